"""The user's own bots as opponents. The server runs only built-in ones, so these are played from here."""

import asyncio
from collections.abc import Callable, Iterable

from cardhall.cli.tournament.display import report_failure
from cardhall.client import Bot, Client, load_bot, run_bot
from cardhall.client.programs.bot import is_program


def own_bot(spec: str) -> Callable[[], Bot] | None:
    """What makes the bot, or None for a name that is left to the server."""
    return load_bot(spec) if is_program(spec) or ".py" in spec else None


def name_of(spec: str) -> str:
    return spec.rpartition(".py:")[2][-64:]


async def play_seats(
    client: Client, make_bot: Callable[[], Bot], name: str, table: str, seats: Iterable[int]
) -> None:
    """Each as a new guest, until the table ends. A bot that fails resigns."""

    async def play(seat: int) -> None:
        async with client.as_player("") as player:
            await player.create_guest(name)
            await player.join(table, seat)
            await run_bot(player, make_bot, [table], on_failure=lambda _, error: report_failure(name, error))

    await asyncio.gather(*map(play, seats))
