"""What the SDK needs of a connection to one node, over gRPC or the WebSocket."""

from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any, Protocol, TypeVar

from google.protobuf.message import Message

M = TypeVar("M", bound=Message)
CALL_SECONDS = 10.0


class Channel(Protocol):
    """Each method is named by the type of its response, is tried once, and raises only CardhallError."""

    async def call(self, request: Message, response_type: type[M], token: str) -> M: ...

    def stream(
        self, requests: Message | AsyncIterator[Message], response_type: type[M], token: str
    ) -> AsyncGenerator[M]:
        """Closing it ends the stream."""

    async def close(self) -> None: ...


def method_of(response_type: Any) -> str:
    """Each file has one service, and each method a response that is named after it."""
    (service,) = response_type.DESCRIPTOR.file.services_by_name.values()
    return f"{service.name}/{response_type.DESCRIPTOR.name.removesuffix('Response')}"
