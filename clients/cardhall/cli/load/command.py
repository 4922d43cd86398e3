"""The command's flags, and its report."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Annotated, Any

import typer

from cardhall.cli.event_loop import run
from cardhall.cli.flags import Options, Players, Server, Tls, TlsRoots, read_options, trust
from cardhall.cli.games import pick_game
from cardhall.cli.load.crowd import SEATING_PACE, Crowd, Plan, first_of
from cardhall.cli.terminal import printable
from cardhall.client import Client

PACES = {"human": 3.0, "bot": 0.0}
MAX_PACE = 3_600
PERCENTILES = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "p99.9": 0.999, "max": 1.0}


def _read_pace(text: str) -> float:
    text = text.strip().lower()
    try:
        pace = PACES[text] if text in PACES else float(text.removesuffix("s"))
    except ValueError:
        pace = -1
    if not 0 <= pace <= MAX_PACE:
        raise typer.BadParameter(f"give human, bot, or seconds from 0 to {MAX_PACE}", param_hint="--pace")
    return pace


def load(
    server: Server,
    tables: Annotated[int, typer.Option(min=1, max=100_000, help="How many tables to keep going.")] = 100,
    pace: Annotated[
        str, typer.Option(help="Seconds between a table's moves: a number, human (3), or bot (at once).")
    ] = "human",
    seconds: Annotated[float, typer.Option(min=0.1, max=86_400, help="How long to measure.")] = 30,
    spectators: Annotated[int, typer.Option(min=0, max=10_000, help="Spectators at each table.")] = 0,
    tables_per_player: Annotated[
        int, typer.Option(min=1, max=1_000, help="How many tables share their players, and their streams.")
    ] = 1,
    events_only: Annotated[bool, typer.Option("--events-only", help="The seats ask for no views.")] = False,
    views_only: Annotated[bool, typer.Option("--views-only", help="The seats ask for no events.")] = False,
    changes: Annotated[
        bool, typer.Option("--changes", help="The seats ask for changes to their views.")
    ] = False,
    game: Annotated[str, typer.Option(help="The game to play.")] = "scarto",
    players: Players = None,
    option: Options = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as one JSON object.")] = False,
    tls: Tls = False,
    tls_roots: TlsRoots = None,
) -> None:
    """Load nodes of your own with tables of random moves. Exits with 1 if there were errors."""
    plan = Plan(
        server.replace(",", " ").split(),
        options=read_options(option),
        tables=tables,
        pace=_read_pace(pace),
        tables_per_player=tables_per_player,
        events_only=events_only,
        views_only=views_only,
        changes=changes,
        spectators=spectators,
        tls=trust(tls, tls_roots),
    )

    async def measure() -> dict[str, Any]:
        async with Client(plan.servers, tls=plan.tls) as client:
            found = pick_game(await client.list_games(), game)
        async with playing(replace(plan, game=found.id, seats=players or found.default_seat_count)) as crowd:
            crowd.tally.restart()
            await asyncio.sleep(seconds)
            return report_of(crowd)

    report = run(measure())
    print(json.dumps(report) if as_json else _in_words(report))
    if report["errors"]:
        raise typer.Exit(1)


@asynccontextmanager
async def playing(plan: Plan) -> AsyncIterator[Crowd]:
    """A crowd that has sat down at all its tables, and keeps its pace."""
    crowd = Crowd(plan)
    try:
        async with asyncio.TaskGroup() as tasks:
            running = tasks.create_task(crowd.run())
            await crowd.seated.wait()
            await asyncio.sleep(SEATING_PACE)
            yield crowd
            running.cancel()
    except ExceptionGroup as errors:
        raise first_of(errors) from None


def report_of(crowd: Crowd) -> dict[str, Any]:
    crowd.count_the_unanswered()
    tally, plan = crowd.tally, crowd.plan
    seconds = time.monotonic() - tally.began
    delays = {name: tally.delay_ms(share) for name, share in PERCENTILES.items()}
    return {
        "tables": plan.tables,
        "seconds": round(seconds, 2),
        "moves": tally.moves,
        "movesPerSecond": round(tally.moves / seconds, 1),
        "scheduledPerSecond": round(plan.tables / plan.pace, 1) if plan.pace else None,
        "matches": tally.matches,
        "bytesPerSeatAndMove": round(tally.bytes / plan.seats / tally.moves) if tally.moves else None,
        "spectatorUpdates": tally.watched,
        "delayMs": {name: round(delay, 2) for name, delay in delays.items() if delay is not None},
        "errors": dict(tally.errors),
    }


def _in_words(report: dict[str, Any]) -> str:
    scheduled = report["scheduledPerSecond"]
    delays = ", ".join(f"{name} {delay:,.1f} ms" for name, delay in report["delayMs"].items())
    errors = ", ".join(f"{count:,} {printable(reason)}" for reason, count in report["errors"].items())
    return f"""\
{report["tables"]:,} tables for {report["seconds"]:g} s
  moves       {report["moves"]:,}, or {report["movesPerSecond"]:,} a second\
{f" of {scheduled:,} scheduled" if scheduled else ""}
  delay       {delays or "no move fell due"}
  matches     {report["matches"]:,} finished
  spectators  {report["spectatorUpdates"]:,} updates
  errors      {errors or "none"}"""
