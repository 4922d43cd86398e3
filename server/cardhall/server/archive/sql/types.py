"""The types of the archive's columns."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import JSON, DateTime, Dialect, Text, TypeDecorator
from sqlalchemy.dialects.postgresql import JSONB

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)

Id = Text().with_variant(Text(collation="C"), "postgresql")  # in the order of its bytes, as in the store
Json = JSON().with_variant(JSONB(), "postgresql")


class Time(TypeDecorator[int]):
    """A timestamp in UTC to SQL, and milliseconds since 1970 to the server."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MILLISECOND

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value.replace(tzinfo=value.tzinfo or UTC) - _EPOCH) // _MILLISECOND
