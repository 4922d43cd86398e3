"""Records as JSON, which nodes of several releases read and write side by side."""

import json
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from cardhall.server.runtime.logs import ThrottledLog
from cardhall.server.runtime.store_errors import Unreadable

Migration = Callable[[dict[str, Any]], None]  # changes a record's fields to those of the next format
_FORMAT = "_format"  # the field that holds a record's format, from 2 on
_LOG = ThrottledLog()


def unreadable(kind: str) -> Unreadable:
    _LOG.warning("this node cannot read what is stored, and leaves it to a newer one", cause=kind)
    return Unreadable()


class StoredModel(BaseModel):
    """A record, or a part of one. It keeps the fields that a newer release has added.

    So change what you have loaded, or a `model_copy` of it, and do not build it anew.
    """

    model_config = ConfigDict(extra="allow")
    migrations: ClassVar[Sequence[Migration]] = ()  # of a whole record: the first is from format 1 to 2

    @classmethod
    def from_stored(cls, data: bytes) -> Self:
        """Raises Unreadable."""
        if cls.migrations or _FORMAT.encode() in data:
            data = json.dumps(cls.migrated(json.loads(data))).encode()
        try:
            return cls.model_validate_json(data)
        except ValidationError:
            raise unreadable(cls.__name__) from None

    @classmethod
    def migrated(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A record's fields, brought to this release's format. Raises Unreadable."""
        done = fields.pop(_FORMAT, 1) - 1
        if done > len(cls.migrations):
            raise unreadable(cls.__name__)
        for migrate in cls.migrations[done:]:
            migrate(fields)
        return fields

    def to_stored(self, exclude_defaults: bool = False) -> bytes:
        record = self.model_copy(update=self.format_field()) if self.migrations else self
        return record.model_dump_json(exclude_defaults=exclude_defaults).encode()

    @classmethod
    def format_field(cls) -> dict[str, int]:
        return {_FORMAT: len(cls.migrations) + 1} if cls.migrations else {}

    def known_fields(self, *but: str) -> dict[str, Any]:
        """As `model_dump`, without the named fields and those that only a newer release knows."""
        return {
            name: value.known_fields(*but) if isinstance(value, StoredModel) else value
            for name, value in vars(self).items()
            if name not in but
        }
