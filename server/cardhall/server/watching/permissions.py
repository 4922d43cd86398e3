"""Who may look at a table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from cardhall.server.identity.callers import Caller
from cardhall.server.runtime.errors import denied, not_now
from cardhall.server.tables.codes import admits, not_invited
from cardhall.server.tables.messages import is_coming, is_seated, may_be_sealed
from cardhall.server.tables.summaries import Summaries
from cardhall.v1 import table_pb2


def is_expected(summary: table_pb2.Table, player: str) -> bool:
    """Whether the player has a seat, or has one waiting."""
    waiting = summary.status == table_pb2.TABLE_STATUS_WAITING
    reserved = waiting and bool(player) and any(seat.reserved_for.id == player for seat in summary.seats)
    return reserved or is_seated(summary, player)


def runs(summary: table_pb2.Table, caller: Caller) -> bool:
    return caller.is_host or caller.player == summary.creator


@dataclass
class WatchPermissions:
    """Checks a caller against a table's settings for spectators, and against its sealed board."""

    summaries: Summaries
    is_in_play: Callable[[table_pb2.BoardPlace], Awaitable[bool]]  # whether a table of it has yet to end

    async def let_watch(self, summary: table_pb2.Table, caller: Caller, code: str) -> bool:
        """Raises ApiError unless the caller may watch. True if that is only because of their seat."""
        if not is_seated(summary, caller.player) and not is_coming(summary, caller.player):
            await self.check_unsealed(summary)
        if summary.spectators == table_pb2.SPECTATORS_ANYONE or runs(summary, caller):
            return False
        invited = summary.spectators == table_pb2.SPECTATORS_INVITED
        if invited and await self.opens(summary, code):
            return False
        if is_expected(summary, caller.player):
            return True
        if invited:
            raise not_invited("watch", code)
        raise denied("NO_SPECTATORS", "this table has no spectators")

    async def opens(self, summary: table_pb2.Table, code: str) -> bool:
        return bool(code) and admits(await self.summaries.created(summary.id), code)

    async def check_unsealed(self, summary: table_pb2.Table) -> None:
        if may_be_sealed(summary) and await self.is_in_play(summary.board):
            message = "other tables play the same packs, so this is closed until they have all ended"
            raise not_now("BOARD_SEALED", message)
