"""A bot in a tournament: it has a player for each seat that it may fill."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, aclosing

from cardhall.client.bots import Bot
from cardhall.client.client import Client
from cardhall.client.errors import CardhallError
from cardhall.client.runner import run_bot
from cardhall.v1.tournament_service_pb2 import EnterTournamentResponse, WatchTournamentResponse


async def enter_bot(client: Client, tournament_id: str, name: str, code: str = "") -> list[str]:
    """Enter with as many new guests as an entrant needs. Keep their tokens, to play or to come back."""
    tokens: list[str] = []
    needed = 1
    while len(tokens) < needed:
        async with client.as_player("") as player:
            await player.create_guest(name)
            entry = await player.tournaments.enter(tournament_id, name, code)
        tokens.append(player.token)
        code, needed = entry.team_code, len(tokens) + _missing(entry)
    return tokens


def _missing(entry: EnterTournamentResponse) -> int:
    return entry.tournament.players_per_entrant - len(entry.tournament.entrants[entry.entrant - 1].members)


async def run_entrant(
    client: Client,
    make_bot: Callable[[], Bot],
    tournament_id: str,
    tokens: Sequence[str],
    on_failure: Callable[[str, CardhallError], None] = lambda table, error: None,
) -> WatchTournamentResponse:
    """Play until the tournament is over, and give its last news. A bot that fails forfeits that board."""
    try:
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
            players = [await stack.enter_async_context(client.as_player(token)) for token in tokens]
            playing = [
                tasks.create_task(run_bot(player, make_bot, on_failure=on_failure)) for player in players
            ]
            async with aclosing(players[0].tournaments.watch(tournament_id)) as stream:
                async for news in stream:
                    last = news
            for task in playing:
                task.cancel()
    except* CardhallError as failures:
        raise failures.exceptions[0] from None
    return last
