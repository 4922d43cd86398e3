"""`cardhall ladder`."""

import asyncio
import json
import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from cardhall.cli.flags import Options, Players, read_options
from cardhall.cli.ladder import roster, standings
from cardhall.cli.ladder.playing import BoardPlayer, missing_boards, start_bot
from cardhall.cli.ladder.store import FILE, Entry, Settings, Store, open_store
from cardhall.cli.private_server import private_server
from cardhall.cli.tournament import settings as flag
from cardhall.client.programs.bot import is_program
from cardhall.engines.errors import BadInput
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup

MAX_BOARDS = 10_000
KEEP_TABLES_SECONDS = 600  # on the private server


def ladder(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The ladder's folder, which is made if need be.")
    ],
    game: Annotated[str, typer.Option(help="What a new ladder plays; `cardhall games` lists them.")] = "",
    add: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=BOT", help="A built-in name, file.py:Class or cmd:COMMAND. May be repeated."
        ),
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Delete this bot with its results.")
    ] = None,
    boards: Annotated[
        int | None, typer.Option(min=0, max=MAX_BOARDS, help="Boards for every two bots: as before, or 100.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the standings as one line of JSON.")] = False,
    move_time: Annotated[
        float | None, typer.Option(min=0.1, max=3600, help="Seconds for a move: as before, or 10.")
    ] = None,
    players: Players = None,
    option: Options = None,
    whole_matches: flag.WholeMatches = False,
    seed: Annotated[str, typer.Option(help="Any text from which a new ladder's packs follow.")] = "",
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Run the added bots where they are, and keep no copies.")
    ] = False,
    records: Annotated[bool, typer.Option(help="Save every table's record.")] = True,
) -> None:
    """Keep bots and their results in a folder, play only the boards that are missing, and rate them all."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would ignore it
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with _opened(folder, may_be_new=bool(game)) as store:
        settings = _settled(store.settings(), game, players, read_options(option), whole_matches, seed)
        settings.boards = boards or settings.boards
        settings.move_time = move_time or settings.move_time
        _change_roster(store, folder, settings, add or [], remove or [], in_place)
        before, interrupted = len(store.results()), False
        try:
            if boards != 0:
                _play(store, folder, settings, records)
        except KeyboardInterrupt:
            interrupted = True
        results = store.results()
        data = standings.as_data(settings, store.bots(), results)
        standings.write_files(folder, settings, data, results)
    Console(highlight=False, stderr=as_json).print(standings.display(data))
    print(f"The report is {folder / 'report.html'}", file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print(json.dumps(data | {"boards_played": len(results) - before}))
    if interrupted:
        print("Interrupted. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(130)


@contextmanager
def _opened(folder: Path, may_be_new: bool) -> Iterator[Store]:
    """A new ladder that fails before it has settings leaves nothing behind."""
    made = not folder.exists()
    if not (folder / FILE).exists():
        if not may_be_new:
            raise BadInput(f"{folder} is no ladder yet; say what it is to play, by --game")
        if not made and any(folder.glob("bots")):
            raise BadInput(f"{folder} has a `bots` of its own; choose another folder for the ladder")
    folder.mkdir(parents=True, exist_ok=True)
    with open_store(folder) as store:
        try:
            yield store
        finally:
            store.roll_back()
            roster.sweep(folder, store.bots())
            if store.settings() is None:
                with suppress(OSError):
                    for name in (FILE, f"{FILE}-journal"):
                        (folder / name).unlink(missing_ok=True)
                    if made:
                        folder.rmdir()


def _settled(
    kept: Settings | None,
    game: str,
    players: int | None,
    options: dict[str, Any],
    whole_matches: bool,
    seed: str,
) -> Settings:
    """A new ladder's settings, or the kept ones if no flag contradicts them."""
    if kept is None:
        setup = Setup(find_game(game), players, options)
        if not whole_matches and setup.number("max_deals") != Setup(setup.game, players).number("max_deals"):
            raise BadInput("a board has the game's own length; for max_deals to count, pass --whole-matches")
        seed = seed or secrets.token_hex(16)
        return Settings(
            game=setup.game.id, players=setup.seats, options=options, whole_matches=whole_matches, seed=seed
        )
    setup = Setup(find_game(kept.game), kept.players, kept.options)
    if game and find_game(game) is not setup.game:
        raise BadInput(f"this ladder plays {kept.game}; for another game, use another folder")
    for name, differs in {
        "--players": players not in (None, kept.players),
        "--option": bool(options) and Setup(setup.game, kept.players, options).options != setup.options,
        "--whole-matches": whole_matches and not kept.whole_matches,
        "--seed": seed not in ("", kept.seed),
    }.items():
        if differs:
            raise BadInput(f"{name} differs from what this ladder was made with; use another folder")
    return kept


def _change_roster(
    store: Store, folder: Path, settings: Settings, add: list[str], remove: list[str], in_place: bool
) -> None:
    """All or nothing: a bot that does not load leaves the ladder as it was."""
    roster.sweep(folder, store.bots())  # after a run that was killed here
    for name in remove:
        roster.remove(store, name)
    for bot in [roster.add(store, folder, typed, in_place) for typed in add]:
        if bot is not None and ".py" in bot.spec and not is_program(bot.spec):
            _try_out(bot, folder, settings)
    store.set_settings(settings)
    store.commit()


def _try_out(bot: Entry, folder: Path, settings: Settings) -> None:
    process = start_bot(bot, folder, settings)
    try:
        asyncio.run(process.loaded())
    except BadInput as error:
        advice = "; if it needs files that were not copied, pass --in-place" if bot.file else ""
        raise BadInput(f"{error}{advice}") from None
    finally:
        process.stop()


def _play(store: Store, folder: Path, settings: Settings, records: bool) -> None:
    meetings = missing_boards(store, settings.boards)
    if not meetings:
        return
    console, total = Console(stderr=True), sum(len(boards) for _, _, boards in meetings)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        private_server(retention=KEEP_TABLES_SECONDS) as server,
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress,
    ):
        bar = progress.add_task("boards", total=total)

        def on_board() -> None:
            progress.advance(bar)
            played = int(progress.tasks[0].completed)
            if not console.is_terminal and played * 10 // total > (played - 1) * 10 // total:
                print(f"{played} of {total} boards", file=sys.stderr, flush=True)

        player = BoardPlayer(store, folder, settings, records, on_board)
        asyncio.run(player.play(server.grpc_address, meetings))
