"""Rematches. Their ids follow from the finished table, so all its players are given the same one."""

import secrets
from dataclasses import dataclass

from cardhall.server.identity.blocks import is_apart
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.listings.owners import TableLists
from cardhall.server.runtime.errors import not_now
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import ChatMode, least_chat
from cardhall.server.tables.codes import new_code
from cardhall.server.tables.entries import Created
from cardhall.server.tables.messages import is_seated
from cardhall.server.tables.requests import is_hasty
from cardhall.server.tables.summaries import Summaries
from cardhall.v1 import table_pb2

MAX_REMATCHES = 50  # of one table; each of them can have its own


def _has_room_for(rematch: table_pb2.Table, player: str) -> bool:
    free = [seat for seat in rematch.seats if not seat.bot and not seat.player.id]
    return not rematch.HasField("result") and (
        is_seated(rematch, player) or any(seat.reserved_for.id in ("", player) for seat in free)
    )


@dataclass
class Rematches:
    lists: TableLists
    summaries: Summaries
    ids: RequestIds
    players: Players
    chat: ChatMode

    async def find_or_make(self, finished: table_pb2.Table, player: str) -> str:
        """The id of the table's first rematch at which the player can still play."""
        earlier = await self.summaries.created(finished.id)
        for number in range(MAX_REMATCHES):
            cause = f"rematch/{earlier.seed}" + (f"/{number}" if number else "")
            table_id = await self.ids.for_cause(cause, self.summaries.find)
            rematch = await self.summaries.find(table_id)
            if rematch is None:
                await self.lists.create_table(table_id, await self._like(earlier, finished, table_id, player))
            if rematch is None or _has_room_for(rematch, player):
                return table_id
        raise not_now("NO_REMATCH", f"this table has had {MAX_REMATCHES} rematches")

    async def _is_welcome(self, other: str, player: str) -> bool:
        return await self.players.can_play(other) and not await is_apart(self.players, player, [other])

    async def _like(self, earlier: Created, finished: table_pb2.Table, table_id: str, player: str) -> Created:
        players = {number: seat.player.id for number, seat in enumerate(finished.seats)}
        changes = {
            "at": now_ms(),
            "bots": [seat.bot for seat in finished.seats],
            "reserved": {
                seat: each for seat, each in players.items() if await self._is_welcome(each, player)
            },
            "seed": secrets.token_hex(32),
            "packs": [],
            "creator": player,
            "code": earlier.code and new_code(table_id),
            "chat": least_chat(earlier.chat, self.chat),
            "metadata": {},
            "rematch_of": finished.id,
            "quick_match": False,
        }
        if earlier.visibility == "public" and earlier.rated and is_hasty(earlier.clock):
            changes["visibility"] = "unlisted"
        return earlier.model_copy(update=changes)
