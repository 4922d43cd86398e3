"""A node inside another asyncio program. What is named here is public."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any

from pydantic import ValidationError
from pydantic_settings import PydanticBaseSettingsSource

from cardhall.server.moderation.hook import PlayerCall, Refusal
from cardhall.server.node import Node, run_node
from cardhall.server.runtime.errors import PortInUse, StartupError
from cardhall.server.settings import Settings
from cardhall.server.store import StoreError

__all__ = ["Node", "PlayerCall", "Refusal", "StartupError", "StoreError", "serve"]


class _Arguments(Settings):
    """Settings that do not read the environment."""

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[PydanticBaseSettingsSource, ...]:
        return (sources["init_settings"],)


def serve(**settings: Any) -> AbstractAsyncContextManager[Node]:
    """Serve on the running loop while entered. Raises StartupError or StoreError if the node cannot start.

    The settings are the flags of `cardhall serve`, as in `grpc_port=0`. The environment is not read, no
    signal is caught, and the log goes to the standard logger "cardhall". `workers` starts no process:
    it says how many call this with the same settings, and lets them share the ports. `hook` may be the
    function itself.
    """
    try:
        return _serving(_Arguments(**settings))
    except ValidationError as invalid:  # whose own text would quote secrets
        faults = [": ".join([*map(str, fault["loc"][:1]), fault["msg"]]) for fault in invalid.errors()]
        raise StartupError("; ".join(faults).replace("Value error, ", "")) from None


@asynccontextmanager
async def _serving(settings: Settings) -> AsyncIterator[Node]:
    # A web server that reloads starts its new workers before the old ones have stopped.
    spare_metrics_ports = 2 * settings.workers - 1 if settings.workers > 1 else 0
    async with AsyncExitStack() as stack:
        try:
            node = await stack.enter_async_context(run_node(settings, spare_metrics_ports))
        except PortInUse as error:
            hint = ", or if several workers call serve(), give it `workers`" if settings.workers == 1 else ""
            raise StartupError(f"{error}{hint}") from None
        yield node
