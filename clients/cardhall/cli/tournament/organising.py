"""The subcommands that create, direct and follow a tournament on a shared server."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from cardhall.cli.drawing import plain
from cardhall.cli.flags import Options, Players, Server, Tls, TlsRoots, trust
from cardhall.cli.tournament import settings as flag
from cardhall.cli.tournament.display import show_progress, standings_display
from cardhall.cli.tournament.files import write_files
from cardhall.cli.tournament.link import link_to
from cardhall.cli.tournament.summary import as_data, names_of
from cardhall.client import Client
from cardhall.engines.errors import BadInput, quoted
from cardhall.engines.rules.options import read_whole
from cardhall.v1.tournament_pb2 import TOURNAMENT_STATUS_PAUSED, TournamentStatus

SAFE_SEED_LENGTH = 20

Id = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="The tournament's id.")]
Organiser = Annotated[
    str, typer.Option(envvar="CARDHALL_TOKEN", help="The organiser's token, or the host key.")
]
EntrantNumber = Annotated[int, typer.Argument(min=1, max=10**6, metavar="NO", help="The entrant's number.")]


def _connected(
    work: Callable[[Client], Awaitable[object]], server: str, token: str, tls: bool | bytes
) -> None:
    async def run() -> None:
        async with Client(server, token, tls=tls) as client:
            if not token:
                await client.create_guest("Organiser")
            await work(client)

    asyncio.run(run())


def _direct(
    tournament: str, work: Callable[[Client], Awaitable[object]], server: str, token: str, tls: bool | bytes
) -> None:
    async def and_show(client: Client) -> None:
        await work(client)
        Console(highlight=False).print(
            standings_display(await client.tournaments.standings(tournament), duels=False)
        )

    _connected(and_show, server, token, tls)


def create(
    game: flag.GameName,
    server: Server,
    name: Annotated[str, typer.Option(help="What people call it.")] = "",
    club: Annotated[
        bool, typer.Option("--club", help="People play whole matches, and you start each round.")
    ] = False,
    listed: Annotated[bool, typer.Option("--listed", help="Anyone can find it, by `list`.")] = False,
    admission: Annotated[str, typer.Option(help="open, approval or codes.")] = "",
    bot: Annotated[
        list[str] | None, typer.Option(help="A built-in bot for the server to enter. May be repeated.")
    ] = None,
    boards: flag.Boards = None,
    move_time: flag.MoveTime = None,
    seed: flag.Seed = "",
    format_: flag.Format = "",
    dealing: flag.Dealing = "",
    entrants: flag.Entrants = "",
    rounds: flag.Rounds = None,
    whole_matches: flag.WholeMatches = False,
    margin: flag.Margin = None,
    alpha: flag.Alpha = 0.05,
    beta: flag.Beta = 0.05,
    tables_at_once: flag.AtOnce = None,
    forfeits: flag.Forfeits = None,
    players: Players = None,
    option: Options = None,
    token: Organiser = "",
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Create a tournament for others to enter."""
    settings = flag.settings_from(locals())

    async def work(client: Client) -> None:
        made = await client.tournaments.create(settings, seed, bot or [])
        if 0 < len(seed) < SAFE_SEED_LENGTH:
            print("An entrant who guesses this short --seed knows every hand.", file=sys.stderr)
        where = f"--server {server}" + (" --tls" if tls or tls_roots else "")
        entry = where + (" --code CODE" if made.entry_codes else "")
        print(f"Tournament {made.id} takes entries.")
        print(f"  people: cardhall tournament enter {made.id} {entry}")
        print(f"  bots:   cardhall bot BOT --tournament {made.id} {entry}")
        if made.entry_codes:
            print("Each code is good once:", *made.entry_codes)
        print(
            "To direct it:"
            if token
            else f"To direct it, keep this token:\n  export CARDHALL_TOKEN={client.token}"
        )
        print(f"  cardhall tournament start {made.id} {where}")
        if link := await link_to(made.id, client):
            print(f"Its page, to enter or follow it in a browser: {link}")

    _connected(work, server, token, trust(tls, tls_roots))


def review(
    tournament: Id,
    entrant: EntrantNumber,
    approve: Annotated[
        bool, typer.Option("--approve/--remove", help="After the start, --remove withdraws it.")
    ],
    server: Server,
    token: Organiser,
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Approve an entrant, or turn it away."""
    _direct(
        tournament,
        lambda client: client.tournaments.review(tournament, entrant, approve),
        server,
        token,
        trust(tls, tls_roots),
    )


def start(
    tournament: Id, server: Server, token: Organiser, tls: Tls = False, tls_roots: TlsRoots = None
) -> None:
    """Start, go on after a pause, or start a club evening's next round."""

    async def work(client: Client) -> None:
        now = (await client.tournaments.standings(tournament)).tournament
        await client.tournaments.start(
            tournament, now.round + (now.status != TOURNAMENT_STATUS_PAUSED and now.settings.club)
        )

    _direct(tournament, work, server, token, trust(tls, tls_roots))


def pause(
    tournament: Id, server: Server, token: Organiser, tls: Tls = False, tls_roots: TlsRoots = None
) -> None:
    """Let the tables in play finish, and begin no other."""
    _direct(
        tournament, lambda client: client.tournaments.pause(tournament), server, token, trust(tls, tls_roots)
    )


def cancel(
    tournament: Id, server: Server, token: Organiser, tls: Tls = False, tls_roots: TlsRoots = None
) -> None:
    """End it now. The results so far stand."""
    _direct(
        tournament, lambda client: client.tournaments.cancel(tournament), server, token, trust(tls, tls_roots)
    )


def substitute(
    tournament: Id,
    entrant: EntrantNumber,
    server: Server,
    token: Organiser,
    bot: Annotated[str, typer.Option(help="Seat this built-in bot.")] = "",
    player: Annotated[str, typer.Option(help="Or this player, whose id `enter --substitute` prints.")] = "",
    second: Annotated[
        bool, typer.Option("--second", help="Replace a pair's second player, not its first.")
    ] = False,
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Put another player or a bot in an entrant's seat, at a table in play too."""
    _direct(
        tournament,
        lambda client: client.tournaments.substitute(
            tournament, entrant, int(second), player=player, bot=bot
        ),
        server,
        token,
        trust(tls, tls_roots),
    )


def _numbers(flag_name: str, typed: str) -> list[int]:
    read = [read_whole(word, -(10**9), 10**9) for word in typed.replace(",", " ").replace("−", "-").split()]
    if None in read:
        raise BadInput(f"{flag_name} takes whole numbers, as `results` lists them, and not {quoted(typed)}")
    return [number or 0 for number in read]


def correct(
    tournament: Id,
    result: Annotated[
        int, typer.Argument(min=1, max=10**9, help="The result's number, as `results` lists it.")
    ],
    points: Annotated[str, typer.Option(help="Each seat's points, with commas between: --points=12,-4,-8")],
    server: Server,
    token: Organiser,
    places: Annotated[str, typer.Option(help="In a whole match, each seat's place: --places=2,1,3")] = "",
    table: Annotated[int, typer.Option(min=0, max=10**6, help="Which of that result's tables.")] = 0,
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Set a table's points. The standings then show the result as corrected."""
    numbers, ranks = _numbers("--points", points), _numbers("--places", places)
    _direct(
        tournament,
        lambda client: client.tournaments.correct(tournament, result, numbers, table, ranks),
        server,
        token,
        trust(tls, tls_roots),
    )


def follow(
    tournament: Id,
    server: Server,
    once: Annotated[
        bool, typer.Option("--once", help="Show how it stands now, and do not wait for its end.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the standings as one line of JSON.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the report, JSON, CSV and records to this folder.")
    ] = None,
    token: Organiser = "",
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Show the entries, and then live standings until the end."""

    async def work(client: Client) -> None:
        news = await (
            client.tournaments.standings(tournament)
            if once
            else show_progress(client.tournaments.watch(tournament))
        )
        if out is not None:
            await write_files(client, news, out, records=True)
        if as_json:
            print(json.dumps(as_data(news)))
        else:
            Console(highlight=False).print(standings_display(news))

    _connected(work, server, token, trust(tls, tls_roots))


def results(
    tournament: Id, server: Server, token: Organiser = "", tls: Tls = False, tls_roots: TlsRoots = None
) -> None:
    """List each table's points, seat by seat."""

    async def work(client: Client) -> None:
        console, names = (
            Console(highlight=False),
            names_of((await client.tournaments.standings(tournament)).tournament),
        )
        for result in await client.tournaments.results(tournament):
            for place, table in enumerate(result.tables):
                points = table.points or [
                    "forfeited" if table.HasField("forfeited") and seat == table.forfeited else "-"
                    for seat in range(len(table.entrants))
                ]
                seats = ", ".join(
                    f"{names[entrant]} {own}" for entrant, own in zip(table.entrants, points, strict=True)
                )
                line = f"result {result.number}, table {place} (round {result.round}): {seats}"
                line += f"; places {','.join(map(str, table.places))}" if table.places else ""
                console.print(plain(line + " (corrected)" * table.corrected), soft_wrap=True)

    _connected(work, server, token, trust(tls, tls_roots))


def leave(
    tournament: Id,
    server: Server,
    token: Annotated[str, typer.Option(envvar="CARDHALL_TOKEN", help="The token with which you entered.")],
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Take your entry back. After the start, this withdraws your partner too."""
    _direct(
        tournament, lambda client: client.tournaments.leave(tournament), server, token, trust(tls, tls_roots)
    )


def list_all(
    server: Server,
    own: Annotated[
        bool, typer.Option("--own", help="Those that you organise or play in, by --token.")
    ] = False,
    token: Organiser = "",
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """List the tournaments that are listed and not over, or your own."""
    if own and not token:
        raise BadInput("--own needs your --token")

    async def work(client: Client) -> None:
        console, found = Console(highlight=False), await client.tournaments.all(own)
        for each in found:
            status = TournamentStatus.Name(each.status).removeprefix("TOURNAMENT_STATUS_").replace("_", " ")
            line = f"{each.id}  {each.settings.game}, {status.lower()}: {each.settings.name}"
            console.print(plain(line), soft_wrap=True)
        if not found:
            print("There are none.")

    _connected(work, server, token, trust(tls, tls_roots))
