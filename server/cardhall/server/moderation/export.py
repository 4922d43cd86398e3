"""All that is held about one player, part by part. Whatever newly holds their data needs a part here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from cardhall.engines.registry import all_games
from cardhall.server.archive.fresh import FreshReads
from cardhall.server.archive.rows import Row
from cardhall.server.chat.history import ChatHistory
from cardhall.server.chat.lines import row_of
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.players import Players, Profile
from cardhall.server.listings.owners import TableLists
from cardhall.server.lobby.invitations import Invitations
from cardhall.server.lobby.quick_match import QuickMatch
from cardhall.server.lobby.requests import ticket_message
from cardhall.server.moderation.sanctions import player_details
from cardhall.server.ratings.ratings import HISTORY, Ratings
from cardhall.server.runtime.limits import bad_page_token, check_length, page_start
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import time_message
from cardhall.server.runtime.work import in_pieces
from cardhall.server.tournaments.reader import TournamentReader
from cardhall.v1.moderation_service_pb2 import ExportPlayerResponse

PAGE_ITEMS = 500
PAGE_STEPS = 100
STEP_ITEMS = 100

Step = tuple[list[tuple[str, Row]], str]  # some items with their kinds, and the cursor of the rest
Part = Callable[[str, str], Awaitable[Step]]  # takes a player and a cursor

# Each kind of item in the archive: its table, the column that names the player, and what they are not told.
ARCHIVED = {
    "chat_line": ("chat_lines", "player_id", ()),
    "rating_change": ("rating_changes", "player_id", ()),
    "statistics": ("statistics", "player_id", ()),
    "tournament_place": ("standings", "player_id", ()),
    "report_made": ("reports", "reporter_id", ("lines", "status", "note", "resolved_by", "resolve_time")),
    "report_received": ("reports", "player_id", ("reporter_id", "comment", "note", "resolved_by")),
    "audit_entry": ("audit_entries", "player_id", ("key_name", "address", "request_id")),
}
_INTERNAL = ("outcomes", "number")


def _fields(message: Message) -> Row:
    return MessageToDict(message, preserving_proto_field_name=True)


def _readable(name: str, value: Any) -> Any:
    """Times become text."""
    if isinstance(value, dict):
        return {each: _readable(each, value[each]) for each in value if value[each] is not None}
    if isinstance(value, list):
        return [_readable(name, each) for each in value]
    is_time = isinstance(value, int) and (name in ("at", "time") or name.endswith(("_time", "_times")))
    time = time_message(value) if is_time else None
    return time.ToJsonString() if time else value


@dataclass
class PlayerExport:
    players: Players
    lists: TableLists
    invitations: Invitations
    quick_match: QuickMatch
    ratings: Ratings
    tournaments: TournamentReader
    chat: ChatHistory
    erasure: Erasure
    reads: FreshReads

    async def page(self, player: str, token: str, for_host: bool) -> ExportPlayerResponse:
        """A token is a part's number and its cursor. The store comes first, since things move on from it."""
        parts: list[Part] = [
            self._profile,
            self._lobby,
            self._tables,
            self._ratings,
            self._entries,
            self._chat,
        ]
        if self.reads.archive.is_on:
            parts += [partial(self._archived, kind, for_host) for kind in ARCHIVED]
            if not token:
                await self.reads.catch_up()
        written, _, cursor = check_length("pageToken", token).partition(":")
        if (number := page_start(written)) >= len(parts) or not cursor.isprintable():
            raise bad_page_token(token)
        page = ExportPlayerResponse()
        for _ in range(PAGE_STEPS):
            items, cursor = await parts[number](player, cursor)
            async for kind, fields in in_pieces(items):
                page.items.add(kind=kind).data.update(_readable("", fields))
            number += not cursor
            if number == len(parts) or len(page.items) >= PAGE_ITEMS:
                break
        page.next_page_token = f"{number}:{cursor}" if number < len(parts) else ""
        return page

    async def _profile(self, player: str, cursor: str) -> Step:
        profile = await self.players.latest(player) or Profile(name="")
        own = {"muted": profile.muted, "blocked": profile.blocked}
        tokens = {"token_expire_times": [token.expires_at for token in profile.tokens]}
        return [("profile", _fields(player_details(player, profile)) | own | tokens)], ""

    async def _lobby(self, player: str, cursor: str) -> Step:
        tickets = await gather([self.quick_match.ticket(game, player) for game in all_games()])
        invitations = [
            ("invitation", {"table_id": table, "inviter_id": each.inviter, "time": each.at})
            for table, each in (await self.invitations.standing(player)).items()
        ]
        return [*invitations, *(("ticket", _fields(ticket_message(each))) for each in tickets if each)], ""

    async def _tables(self, player: str, cursor: str) -> Step:
        tables, more = await self.lists.page(player, cursor, STEP_ITEMS, live_only=False)
        return [("table", _fields(table)) async for table in in_pieces(tables)], more

    async def _ratings(self, player: str, cursor: str) -> Step:
        """A game at a time. Without an archive, the store has the changes."""
        for game in sorted(each for each in all_games() if each > cursor):
            if (skill := await self.ratings.skill(game, player)).matches:
                items = [("rating", {"game": game, "rating": round(skill.points), **skill.known_fields()})]
                if not self.reads.archive.is_on:
                    changes, _ = await self.ratings.history(game, player, 0, HISTORY)
                    items += [("rating_change", {"game": game, **_fields(each)}) for each in changes]
                return items, game
        return [], ""

    async def _entries(self, player: str, cursor: str) -> Step:
        """A tournament at a time."""
        for found in await self.erasure.traced(player, "tournament", cursor, 1):
            tournament = await self.tournaments.find(found)
            if tournament is None:
                return [], found
            names = [each.name for each in tournament.entrants if player in (*each.players, *each.named_by)]
            entry = {"tournament_id": found, "organises": tournament.organiser == player, "entered_as": names}
            return [("tournament", entry)], found
        return [], ""

    async def _chat(self, player: str, cursor: str) -> Step:
        """A table at a time. The cursor is the last table that is done, and how much of the next one is."""
        done, _, position = cursor.partition(":")
        start = page_start(position)
        for table_id in await self.erasure.traced(player, "chat", done, 1):
            lines = await self.chat.stored_by(table_id, player)
            items = [
                ("chat_line", {"match_id": table_id, **row_of(line)})
                for line in lines[start : start + PAGE_ITEMS]
            ]
            return items, f"{done}:{start + PAGE_ITEMS}" if lines[start + PAGE_ITEMS :] else table_id
        return [], ""

    async def _archived(self, kind: str, for_host: bool, player: str, cursor: str) -> Step:
        (table, column, withheld), start = ARCHIVED[kind], page_start(cursor)
        rows = await self.reads.archive.read(
            lambda db: db.moderation.rows_about(table, column, player, start, STEP_ITEMS)
        )
        more = str(start + STEP_ITEMS) if len(rows) == STEP_ITEMS else ""
        if kind == "chat_line":  # less those that the store still has, which were given above
            stored = await gather([self.chat.lines.get(row["match_id"], row["id"]) for row in rows])
            rows = [row for row, line in zip(rows, stored, strict=True) if line is None]
        left_out = {*_INTERNAL, *(() if for_host else withheld)}
        return [(kind, {name: row[name] for name in row.keys() - left_out}) for row in rows], more
