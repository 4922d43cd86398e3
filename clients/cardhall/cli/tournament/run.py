"""`cardhall tournament run`: a whole tournament of bots by one command."""

import asyncio
import hashlib
import json
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, TextIO

import typer
from pydantic import BaseModel
from rich.console import Console

from cardhall.cli.flags import Options, Players, Server, Tls, TlsRoots, trust
from cardhall.cli.private_server import private_server
from cardhall.cli.terminal import printable
from cardhall.cli.tournament import settings as flag
from cardhall.cli.tournament.bot_process import BotProcess, Orders
from cardhall.cli.tournament.display import show_progress, standings_display
from cardhall.cli.tournament.files import write_files
from cardhall.cli.tournament.link import link_to
from cardhall.cli.tournament.summary import News, as_data
from cardhall.client import CardhallError, Client, enter_bot
from cardhall.engines.errors import BadInput
from cardhall.v1.tournament_pb2 import ADMISSION_CODES, TournamentSettings
from cardhall.v1.tournament_service_pb2 import WatchTournamentResponse

UNFINISHED = "unfinished"  # a folder within the run's, with its tokens and its private store


class Saved(BaseModel):
    """What an interrupted run resumes from."""

    command: str  # a hash of all that defines the run
    tournament: str
    organiser: str
    tokens: list[list[str]]


def run(
    game: flag.GameName,
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help="Built-in names, path/to/file.py:Name or cmd:COMMAND."),
    ],
    boards: flag.Boards = None,
    move_time: flag.MoveTime = None,
    server: Server = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print the standings as one line of JSON.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="The folder for the results; by default a new one, here.")
    ] = None,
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
    records: Annotated[bool, typer.Option(help="Save every table's record.")] = True,
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Play bots against each other, each in its own process. The same command resumes an interrupted run."""
    settings = flag.settings_from(locals())
    if len(bots) < 2:
        raise BadInput("a tournament needs at least two bots")
    command = hashlib.sha256(
        settings.SerializeToString(deterministic=True) + repr((bots, seed, server)).encode()
    ).hexdigest()
    folder = out or _default_folder(game, command)
    saved = _saved_in(folder)
    if saved.command != command if saved else (folder / "results.json").exists():
        raise BadInput(f"{folder} holds another run; choose another --out")
    for_people = sys.stderr if as_json else sys.stdout
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would ignore it
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with ExitStack() as stack:
            processes = [
                BotProcess(spec, name, seed or None, folder / "stderr" / f"{number}.log")
                for number, (spec, name) in enumerate(zip(bots, _names(bots), strict=True), 1)
            ]
            for process in processes:
                stack.callback(process.stop)
            (folder / UNFINISHED).mkdir(mode=0o700, parents=True, exist_ok=True)
            store = f"sqlite:///{(folder / UNFINISHED).absolute()}/cardhall.sqlite"
            orders = Orders(
                server or stack.enter_context(private_server(store=store)).grpc_address,
                bool(server) and trust(tls, tls_roots),
                [],
            )
            running = _Run(orders, processes, folder, records, bool(server), for_people)
            news = asyncio.run(running.play(saved, settings, seed, command))
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(130) from None
    except (BadInput, CardhallError):
        if _saved_in(folder) is None:  # nothing was played
            shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
            with suppress(OSError):
                folder.rmdir()
        raise
    shutil.rmtree(folder / UNFINISHED)
    Console(highlight=False, stderr=as_json).print(standings_display(news))
    print(f"The report is {folder / 'report.html'}", file=for_people)
    if as_json:
        whereabouts = {"tournament": news.tournament.id, "link": running.link} if server else {}
        print(json.dumps(as_data(news) | whereabouts))


def _names(bots: list[str]) -> list[str]:
    repeats = [bots[: place + 1].count(bot) for place, bot in enumerate(bots)]
    return [bot if repeat == 1 else f"{bot}#{repeat}" for bot, repeat in zip(bots, repeats, strict=True)]


def _default_folder(game: str, command: str) -> Path:
    """This command's unfinished run, or else a new folder."""
    stem = "tournament-" + "".join(char for char in game.lower() if char.isalnum())[:40]
    for folder in Path().glob(f"{stem}-*"):
        if (saved := _saved_in(folder)) and saved.command == command:
            return folder
    return next(folder for folder in (Path(f"{stem}-{number}") for number in count(1)) if not folder.exists())


def _saved_in(folder: Path) -> Saved | None:
    file = folder / UNFINISHED / "run.json"
    return Saved.model_validate_json(file.read_bytes()) if file.exists() else None


@dataclass
class _Run:
    _orders: Orders
    _processes: list[BotProcess]
    _folder: Path
    _records: bool
    _on_shared_server: bool  # a private one ends with the run, and its pages with it
    _for_people: TextIO
    link: str | None = None

    async def play(self, saved: Saved | None, settings: TournamentSettings, seed: str, command: str) -> News:
        async with Client(
            self._orders.server, saved.organiser if saved else "", tls=self._orders.tls
        ) as client:
            if saved is not None:
                print(f"Resuming the run in {self._folder}", file=sys.stderr)
                await self._pause(client, saved)
            for process in self._processes:
                await process.loaded()
            saved = saved or await self._begin(client, settings, seed, command)
            self.link = await link_to(saved.tournament, client) if self._on_shared_server else None
            page = f": {self.link}" if self.link else ""
            print(f"Tournament {saved.tournament}{page}", file=self._for_people, flush=True)
            keepers = []
            for process, tokens in zip(self._processes, saved.tokens, strict=True):
                process.order(self._orders._replace(tokens=tokens))
                keepers.append(asyncio.create_task(process.keep_alive(self._orders._replace(tokens=tokens))))
            try:
                with _ignoring("TOURNAMENT_OVER"):
                    await client.tournaments.start(saved.tournament)
                news = await show_progress(
                    self._as_typed(news) async for news in client.tournaments.watch(saved.tournament)
                )
            except asyncio.CancelledError:
                with suppress(TimeoutError):  # failing that, resuming does it
                    await asyncio.wait_for(self._pause(client, saved), 5)
                raise
            finally:
                for keeper in keepers:
                    keeper.cancel()
            await write_files(client, news, self._folder, self._records)
        return news

    async def _begin(self, client: Client, settings: TournamentSettings, seed: str, command: str) -> Saved:
        await client.create_guest("Organiser")
        settings.admission = ADMISSION_CODES
        tournament = await client.tournaments.create(settings, seed)
        try:
            if len(self._processes) > len(tournament.entry_codes):
                raise BadInput(f"a tournament has at most {len(tournament.entry_codes)} entrants")
            entries = zip(self._processes, tournament.entry_codes, strict=False)
            tokens = [
                await enter_bot(client, tournament.id, printable(each.name)[-60:], code)
                for each, code in entries
            ]
            await client.tournaments.start(tournament.id)
        except (BadInput, CardhallError):
            await client.tournaments.cancel(tournament.id)
            raise
        saved = Saved(command=command, tournament=tournament.id, organiser=client.token, tokens=tokens)
        draft = self._folder / UNFINISHED / "draft.json"
        draft.write_text(saved.model_dump_json())
        draft.replace(draft.with_name("run.json"))
        return saved

    async def _pause(self, client: Client, saved: Saved) -> None:
        """The tables in play are played again, so that no bot forfeits for the interruption."""
        with _ignoring("TOURNAMENT_OVER"):
            await client.tournaments.pause(saved.tournament, replay_tables=True)

    def _as_typed(self, news: WatchTournamentResponse) -> WatchTournamentResponse:
        """The server's names are short, but a bot's may be a long path."""
        for entrant, process in zip(news.tournament.entrants, self._processes, strict=True):
            entrant.name = process.name.encode(errors="replace").decode()
        return news


@contextmanager
def _ignoring(reason: str) -> Iterator[None]:
    try:
        yield
    except CardhallError as error:
        if error.reason != reason:
            raise
