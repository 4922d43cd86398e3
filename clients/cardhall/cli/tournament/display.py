"""Standings and progress in a terminal."""

import sys
from collections.abc import AsyncGenerator
from contextlib import aclosing

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from cardhall.cli.drawing import plain
from cardhall.cli.terminal import printable
from cardhall.cli.tournament.summary import (
    News,
    as_data,
    conclusions,
    interval_text,
    mean_text,
    standings_cells,
    word_for,
)
from cardhall.client import CardhallError
from cardhall.v1 import tournament_pb2 as pb
from cardhall.v1.tournament_service_pb2 import WatchTournamentResponse

MAX_DUELS_SHOWN = 28  # those of eight entrants; the report has them all


def text_table(*headers: str, left: tuple[str, ...]) -> Table:
    columns = [
        Column(header, justify="left" if header in left else "right", overflow="fold") for header in headers
    ]
    return Table(*columns, box=None, header_style="dim", pad_edge=False)


def standings_display(news: News, duels: bool = True) -> RenderableType:
    data, tournament = as_data(news), news.tournament
    heading = plain(f"{tournament.settings.name}: {data['status'].replace('_', ' ')}", "bold")
    if tournament.status == pb.TOURNAMENT_STATUS_OPEN:
        entries = text_table("no.", "entrant", "players", "status", left=("entrant", "status"))
        for entrant in tournament.entrants:
            players = f"{len(entrant.members)} of {tournament.players_per_entrant}"
            entries.add_row(
                str(entrant.number), plain(entrant.name), players, word_for(entrant.status, pb.EntrantStatus)
            )
        return Group(heading, entries)
    heading.append(f", round {tournament.round}" if tournament.round > 1 or tournament.settings.club else "")
    points = ["points"] if any(row["points"] is not None for row in data["standings"]) else []
    rows = text_table(
        "place",
        "no.",
        "entrant",
        *points,
        "boards",
        "mean",
        "95% interval",
        "faults",
        "",
        left=("entrant", ""),
    )
    for row in data["standings"]:
        place, *cells = standings_cells(row, bool(points))
        rows.add_row(place, str(row["entrant"]), *map(plain, cells))
    parts: list[RenderableType] = [heading, rows]
    if duels and 1 < len(data["head_to_head"]) <= MAX_DUELS_SHOWN and not tournament.settings.club:
        pairs = text_table(
            "first", "second", "won-level-lost", "difference", "95% interval", left=("first", "second")
        )
        for duel in data["head_to_head"]:
            record = f"{duel['wins']}-{duel['draws']}-{duel['losses']}"
            pairs.add_row(
                *map(plain, (duel["first"], duel["second"], record, mean_text(duel), interval_text(duel)))
            )
        parts += ["", pairs]
    return Group(*parts, *([] if tournament.settings.club else map(plain, conclusions(news))))


async def show_progress(stream: AsyncGenerator[WatchTournamentResponse]) -> WatchTournamentResponse:
    """A bar and live standings on standard error, until the stream ends. Gives its last news."""
    console = Console(stderr=True, highlight=False)
    progress = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console)
    bar, tenths = progress.add_task("boards"), 0
    with Live(console=console, transient=True, redirect_stdout=False, vertical_overflow="ellipsis") as live:
        async with aclosing(stream):
            async for news in stream:
                played, planned = news.tournament.boards_played, news.tournament.boards_planned
                progress.update(bar, completed=played, total=planned or None)
                if console.is_terminal:
                    live.update(Group(progress, standings_display(news, duels=False)))
                elif planned and played * 10 // planned > tenths:
                    tenths = played * 10 // planned
                    console.print(f"{played} of {planned} boards")
    return news


def report_failure(table_id: str, error: CardhallError, name: str = "") -> None:
    print(printable(f"{name or table_id}: {error}"), file=sys.stderr, flush=True)
