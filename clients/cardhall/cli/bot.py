"""`cardhall bot`: plays a bot over the network."""

import asyncio
from typing import Annotated

import typer
from rich.console import Console

from cardhall.cli.flags import Options, Players, Server, Tls, TlsRoots, Token, read_options, trust
from cardhall.cli.games import pick_game
from cardhall.cli.opponents import name_of, own_bot, play_seats
from cardhall.cli.terminal import printable
from cardhall.cli.tournament.display import report_failure, standings_display
from cardhall.client import Client, enter_bot, load_bot, run_bot, run_entrant
from cardhall.v1.table_pb2 import View


def bot(
    bot: Annotated[str, typer.Argument(help="A built-in bot's name, path/to/file.py:Name or cmd:COMMAND.")],
    server: Server,
    table: Annotated[list[str] | None, typer.Option(help="Join this table. May be repeated.")] = None,
    game: Annotated[str, typer.Option(help="Create a table of this game, against other bots.")] = "",
    tournament: Annotated[str, typer.Option(help="Enter this tournament, and play it to its end.")] = "",
    code: Annotated[
        str, typer.Option(help="With --tournament: an entry code, or a partner's team code.")
    ] = "",
    against: Annotated[str, typer.Option(help="With --game: the bot in the other seats.")] = "random",
    players: Players = None,
    option: Options = None,
    name: Annotated[str, typer.Option(help="The name of the new guest; by default the bot's.")] = "",
    token: Token = "",
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Play a bot: at the given tables, in a tournament, or with only --token at all that player's tables."""
    make_bot = load_bot(bot)
    make_opponent = own_bot(against)
    name = name or name_of(bot)
    if not (table or game or tournament or token):
        raise typer.BadParameter(
            "say where to play: --table ID, --game GAME, --tournament ID, or a seated player's --token"
        )

    async def compete() -> None:
        async with Client(server, tls=trust(tls, tls_roots)) as client:
            tokens = token.replace(",", " ").split()
            if not tokens or not await _has_entered(
                client, tournament, tokens[0]
            ):  # it may be the organiser's
                tokens = await enter_bot(client, tournament, name, code)
            print(
                f"Entered. To come back after a crash, run this again with CARDHALL_TOKEN={','.join(tokens)}",
                flush=True,
            )
            news = await run_entrant(client, make_bot, tournament, tokens, report_failure)
        Console(highlight=False).print(standings_display(news))

    async def run() -> None:
        async with Client(server, token, sentences=True, tls=trust(tls, tls_roots)) as client:
            if not token:
                await client.create_guest(name)
            tables, playing = list(table or []), []
            if game:
                size = players or pick_game(await client.list_games(), game).default_seat_count
                seats = [""] + ["" if make_opponent else against] * (size - 1)
                tables.append((await client.create_table(game, seats, options=read_options(option))).id)
            for table_id in tables:
                seat = await client.join(table_id)
                print(f"{printable(table_id)}: playing seat {seat}", flush=True)
            if game and make_opponent:
                playing.append(
                    play_seats(client, make_opponent, name_of(against), tables[-1], range(1, size))
                )
            await asyncio.gather(run_bot(client, make_bot, tables, _report), *playing)

    asyncio.run(compete() if tournament else run())


async def _has_entered(client: Client, tournament: str, token: str) -> bool:
    async with client.as_player(token) as player:
        entrants = (await player.tournaments.standings(tournament)).tournament.entrants
        members = {member.player_id for entrant in entrants for member in entrant.members}
    return token.partition(".")[0] in members - {""}


def _report(view: View) -> None:
    scores = " : ".join(view.standing.written_scores)
    print(printable(f"{view.table.id}: {view.table.result.summary.text} ({scores})"), flush=True)
