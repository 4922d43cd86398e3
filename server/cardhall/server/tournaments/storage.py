"""A tournament to and from its stored record. That of 128 entrants is over 1 MB, so it goes in pieces."""

from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json

from cardhall.server.runtime.work import in_pieces
from cardhall.server.store import unreadable
from cardhall.server.tournaments.state import Board, Duel, Round, Tournament

LARGE_BYTES = 32 * 1024
LARGE_ENTRANTS = 16
LARGE_TABLES = 1_000


def is_large(tournament: Tournament) -> bool:
    tables = sum(len(each.tables) for each in [*tournament.open_boards, *tournament.corrections.values()])
    return len(tournament.entrants) > LARGE_ENTRANTS or tables > LARGE_TABLES


async def read_tournament(data: bytes) -> Tournament:
    if len(data) <= LARGE_BYTES:
        return Tournament.from_stored(data)
    try:
        return await _in_pieces(Tournament.migrated(from_json(data)))
    except ValidationError:
        raise unreadable("Tournament") from None


async def _in_pieces(fields: dict[str, Any]) -> Tournament:
    for kind, parts in (
        (Duel, fields.get("tally", {}).get("duels", {})),
        (Board, fields.get("corrections", {})),
    ):
        async for key in in_pieces(parts):
            parts[key] = kind.model_validate(parts[key])
    async for place in in_pieces(range(len(rounds := fields.get("rounds", [])))):
        rounds[place] = Round.model_validate(rounds[place])
    return Tournament.model_validate(fields)


async def stored_form(tournament: Tournament) -> bytes:
    if not is_large(tournament):
        return tournament.to_stored(exclude_defaults=True)
    plain = partial(BaseModel.model_dump, mode="json", exclude_defaults=True)
    fields = plain(tournament, exclude={"rounds": True, "corrections": True, "tally": {"duels"}})
    duels, corrections = tournament.tally.duels.items(), tournament.corrections.items()
    fields.setdefault("tally", {})["duels"] = {key: plain(each) async for key, each in in_pieces(duels)}
    fields["corrections"] = {key: plain(each) async for key, each in in_pieces(corrections)}
    fields["rounds"] = [plain(each) async for each in in_pieces(tournament.rounds)]
    return to_json(fields | Tournament.format_field())
