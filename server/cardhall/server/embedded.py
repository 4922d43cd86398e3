"""A node inside another asyncio program. What is named here is public."""

from contextlib import AbstractAsyncContextManager
from typing import Any, Literal

from pydantic import ValidationError
from pydantic_settings import PydanticBaseSettingsSource

from cardhall.server.errors import StartupError
from cardhall.server.node import Node, run_node
from cardhall.server.settings import Settings
from cardhall.server.store import StoreError

__all__ = ["Node", "StartupError", "StoreError", "serve"]


class _Arguments(Settings):
    workers: Literal[1] = 1  # more would be processes of their own

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[PydanticBaseSettingsSource, ...]:
        return (sources["init_settings"],)


def serve(**settings: Any) -> AbstractAsyncContextManager[Node]:
    """Serve on the running loop while entered. Raises StartupError or StoreError if the node cannot start.

    The settings are the flags of `cardhall serve`, as in `grpc_port=0`. The environment is not read, no
    signal is caught, and the log goes to the standard logger "cardhall".
    """
    try:
        return run_node(_Arguments(**settings))
    except ValidationError as invalid:  # whose own text would quote secrets
        faults = [": ".join([*map(str, fault["loc"][:1]), fault["msg"]]) for fault in invalid.errors()]
        raise StartupError("; ".join(faults).replace("Value error, ", "")) from None
