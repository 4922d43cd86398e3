"""`cardhall play`: a table in the terminal, against bots or friends."""

import asyncio
import getpass
import os
import shlex
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer
from google.protobuf import json_format
from rich.console import Console
from rich.markup import escape

from cardhall.cli.flags import (
    FaceName,
    Options,
    Players,
    Server,
    Tls,
    TlsRoots,
    Token,
    pick_face,
    read_options,
    trust,
)
from cardhall.cli.games import pick_game
from cardhall.cli.opponents import name_of, own_bot, play_seats
from cardhall.cli.private_server import private_server
from cardhall.cli.sitting import Sitting
from cardhall.cli.terminal import own_command, printable
from cardhall.client import BlockingClient, Bot, CardhallError, Client
from cardhall.engines.errors import BadInput, BadSeatCount


def play(
    game: Annotated[str, typer.Argument(help="What to play; `cardhall games` lists them.")],
    server: Server = "",
    players: Players = None,
    bots: Annotated[
        str,
        typer.Option(
            help="Your opponents: random, greedy, search:easy, search, search:hard, or your own bot."
        ),
    ] = "search",
    friends: Annotated[int, typer.Option(min=0, help="Leave so many seats open for friends.")] = 0,
    table: Annotated[str, typer.Option(help="Join this table, and create none.")] = "",
    option: Options = None,
    name: Annotated[str, typer.Option(help="What the others call you; by default your login.")] = "",
    face: FaceName = "",
    pace: Annotated[
        float | None, typer.Option(min=0, max=60, help="Seconds for a bot's move; 0.5 in a terminal.")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(help="Save the finished match here, for replay and analyse.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="Without --server: this machine's address, for friends elsewhere.")
    ] = "127.0.0.1",
    token: Token = "",
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Play a match. Without --server it runs on a private server, and is gone when you leave."""
    if table and not server:
        raise typer.BadParameter("--table needs the --server that holds it")
    if record is not None and (
        record.is_dir() or not os.access(record if record.exists() else record.parent, os.W_OK)
    ):
        raise BadInput(f"cannot write the record to {record}")
    make_bot = own_bot(bots)
    if make_bot and server:
        raise BadInput(
            "with --server, leave seats open by --friends, and seat your bot by `cardhall bot --table`"
        )
    console = Console(highlight=False)
    with ExitStack() as stack:
        address = server or stack.enter_context(private_server(host=host)).grpc_address
        secure = trust(tls, tls_roots) if server else False
        with BlockingClient(address, tls=secure) as visitor:
            described = pick_game(visitor.list_games(), game)
        cards = pick_face(face, described.face)
        wording = {"sentences": True, "face": cards.name}
        client = stack.enter_context(BlockingClient(address, token if server else "", tls=secure, **wording))
        if not client.token:
            client.create_guest(name or login_name())
        if not table:
            counts = [count for count in described.seat_counts if count > friends]
            seats = players or max(described.default_seat_count, min(counts, default=0))
            if friends >= seats:
                raise BadSeatCount(f"a table of {seats} has no room for you and {friends} more")
            table = client.create_table(
                described.id,
                [""] * (1 + friends) + ["" if make_bot else bots] * (seats - 1 - friends),
                options=read_options(option),
                bot_pace=(0.5 if sys.stdout.isatty() else 0) if pace is None else pace,
                hints=not friends,
            ).id
            if make_bot:
                opponents = _play_seats(address, make_bot, name_of(bots), table, range(1 + friends, seats))
                threading.Thread(target=asyncio.run, args=(opponents,), daemon=True).start()
        client.join(table)
        arguments = shlex.join(
            ["play", described.id, "--server", address, "--table", table, *(["--tls"] if secure else [])]
        )
        if friends:
            print(f"A friend joins with:\n  cardhall {arguments}", flush=True)
        if not Sitting(client, table, console, cards).play():
            if server:
                print(f"To come back:\n  CARDHALL_TOKEN={client.token} {own_command()} {arguments}")
            return
        if record is not None:  # before the check, since a false record is worth keeping
            saved = json_format.MessageToJson(client.get_record(table, check=False))
            record.write_text(saved + "\n", encoding="utf-8")
        console.print(_verdict(client, table), style="dim")
        if friends and not server:
            time.sleep(1)  # for the friends to fetch their records before the server goes


async def _play_seats(address: str, make_bot: Callable[[], Bot], name: str, table: str, seats: range) -> None:
    with suppress(CardhallError):  # the private server goes when the player leaves
        async with Client(address) as client:
            await play_seats(client, make_bot, name, table, seats)


def _verdict(client: BlockingClient, table_id: str) -> str:
    try:
        check = client.check_record(table_id)
    except CardhallError as error:
        if error.reason == "RECORD_FALSE":
            raise
        return f"The shuffle was not checked: {escape(printable(error.message))}"
    if not check.record.commitment:
        return "The shuffle was not checked: this table published no hash of its seed."
    if not check.replayed:
        return "The seed fits the table's hash. To check the packs too, install this game here."
    sources = "the table's hash" + (" and your own randomness" if check.own_entropy else "")
    return f"The shuffle was checked against {sources}."


def login_name() -> str:
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return ""
