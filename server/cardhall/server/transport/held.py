"""Bounds the memory that one player's requests and unread messages can take."""

from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.limits import MAX_HELD_BYTES


class HeldBytes:
    def __init__(self) -> None:
        self._by_player: dict[str, int] = {}

    def add(self, player: str, size: int) -> None:
        held = self._by_player.get(player, 0)
        if player and held > MAX_HELD_BYTES:
            message = f"over {MAX_HELD_BYTES >> 20} MiB of your requests and unread messages are waiting"
            raise ApiError(Code.RESOURCE_EXHAUSTED, "RATE_LIMITED", message, retry_after=1)
        self._by_player[player] = held + size

    def remove(self, player: str, size: int) -> None:
        if held := self._by_player.pop(player, 0) - size:
            self._by_player[player] = held
