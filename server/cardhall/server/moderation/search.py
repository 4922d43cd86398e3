"""Finds players: by their ids in the store, and by their names in the archive."""

from dataclasses import dataclass

from cardhall.server.archive.fresh import FreshReads
from cardhall.server.archive.rows import search_name
from cardhall.server.identity.players import PLAYER_ID, Players
from cardhall.server.identity.users import MAX_USER_ID_LENGTH, Users
from cardhall.server.moderation.sanctions import player_details
from cardhall.server.runtime.errors import ApiError, invalid
from cardhall.server.runtime.limits import bad_page_token
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.text import clean_line
from cardhall.v1.host_service_pb2 import PlayerDetails

_BEFORE_ALL = "0" * 16  # as a page's token, which is the last player that was found by name


@dataclass
class PlayerSearch:
    players: Players
    users: Users
    archive: FreshReads

    async def details(self, player: str) -> PlayerDetails | None:
        profile = await self.players.latest(player)
        return player_details(player, profile) if profile else None

    async def find(self, query: str, token: str, size: int) -> tuple[list[PlayerDetails], str]:
        """An id or a user id is found without the archive too."""
        start = search_name(clean_line("query", query, MAX_USER_ID_LENGTH, "BAD_QUERY"))
        if not start:
            raise invalid("BAD_QUERY", "this call needs `query`: a name or its start, or an id")
        if token and not PLAYER_ID.fullmatch(token):
            raise bad_page_token(token)
        ids = dict.fromkeys([start, await self.users.find(query.strip())])
        exact = {each.id: each for each in await gather(map(self.details, ids)) if each is not None}
        try:
            named = await self.archive.read(lambda db: db.moderation.players_named(start, token, size + 1))
        except ApiError:
            if token or not exact:
                raise
            named = []
        first = [] if token else list(exact.values())
        room = max(0, size - len(first))
        found = await gather([self.details(each) for each in named[:room] if each not in exact])
        others = [each for each in found if each is not None and not each.deleted]
        return [*first, *others], [_BEFORE_ALL, *named][room] if named[room:] else ""
