"""`cardhall bot`: plays a bot over the network."""

import asyncio
from typing import Annotated

import typer

from cardhall.cli.flags import Options, Players, Server, Tls, TlsRoots, Token, read_options, trust
from cardhall.cli.games import pick_game
from cardhall.cli.terminal import printable
from cardhall.client import Client, load_bot, run_bot
from cardhall.v1.table_pb2 import View


def bot(
    bot: Annotated[str, typer.Argument(help="A built-in bot's name, or path/to/file.py:Name.")],
    server: Server,
    table: Annotated[list[str] | None, typer.Option(help="Join this table. May be repeated.")] = None,
    game: Annotated[str, typer.Option(help="Create a table of this game, against the server's bots.")] = "",
    against: Annotated[str, typer.Option(help="With --game: the bot in the other seats.")] = "random",
    players: Players = None,
    option: Options = None,
    name: Annotated[str, typer.Option(help="The name of the new guest; by default the bot's.")] = "",
    token: Token = "",
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Play a bot at the given tables until they end, or with only --token at all its player's tables."""
    make_bot = load_bot(bot)
    if not (table or game or token):
        raise typer.BadParameter(
            "say where to play: --table ID, --game GAME, or the --token of a seated player"
        )

    async def run() -> None:
        async with Client(server, token, sentences=True, tls=trust(tls, tls_roots)) as client:
            if not token:
                await client.create_guest(name or bot.rpartition(".py:")[2][:64])
            tables = list(table or [])
            if game:
                seats = [""] + [against] * (
                    (players or pick_game(await client.list_games(), game).default_seat_count) - 1
                )
                tables.append((await client.create_table(game, seats, options=read_options(option))).id)
            for table_id in tables:
                seat = await client.join(table_id)
                print(f"{printable(table_id)}: playing seat {seat}", flush=True)
            await run_bot(client, make_bot, tables, _report)

    asyncio.run(run())


def _report(view: View) -> None:
    scores = " : ".join(view.standing.written_scores)
    print(printable(f"{view.table.id}: {view.table.result.summary.text} ({scores})"), flush=True)
