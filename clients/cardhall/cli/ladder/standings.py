"""A ladder's standings as data, for the terminal, and as files."""

from collections import Counter, defaultdict
from html import escape
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

from rich.console import Group, RenderableType

from cardhall.cli.drawing import plain
from cardhall.cli.html_pages import html_page, html_table, interval_plot
from cardhall.cli.ladder.ratings import fit
from cardhall.cli.ladder.store import Entry, Result, Settings
from cardhall.cli.tournament.display import text_table
from cardhall.cli.tournament.files import write_csv
from cardhall.cli.tournament.summary import interval_text, mean_text
from cardhall.engines.bots.intervals import interval

HEADERS = ("Place", "No.", "Bot", "Rating", "95% interval", "Boards", "Forfeits")


def as_data(settings: Settings, bots: list[Entry], results: list[Result]) -> dict[str, Any]:
    ratings, forfeits = fit(results), Counter[int]()
    leads: dict[tuple[int, int], list[float]] = defaultdict(list)
    for result in results:
        leads[result.first, result.second].append(result.lead)
        leads[result.second, result.first].append(-result.lead)
        forfeits[result.first] += result.first_forfeited
        forfeits[result.second] += result.second_forfeited
    ranked = sorted(
        bots, key=lambda bot: -ratings[bot.number].rating if bot.number in ratings else float("inf")
    )
    standings = []
    for place, bot in enumerate(ranked, 1):
        rating, margin = ratings.get(bot.number, (None, None))
        ends = (None, None) if rating is None or margin is None else (rating - margin, rating + margin)
        standings.append(
            {"place": place, "number": bot.number, "name": bot.name, "bot": bot.spec}
            | {"rating": rating, "low": ends[0], "high": ends[1], "forfeits": forfeits[bot.number]}
            | {"boards": sum(len(leads[bot.number, other.number]) for other in bots)}
        )
    duels = [
        {"first": first.name, "second": second.name, **_lead(leads[first.number, second.number])}
        for first, second in combinations(ranked, 2)
        if leads[first.number, second.number]
    ]
    done = sum(result.board <= settings.boards for result in results)
    missing = len(bots) * (len(bots) - 1) // 2 * settings.boards - done
    return {"game": settings.game, "standings": standings, "head_to_head": duels, "boards_missing": missing}


def _lead(leads: list[float]) -> dict[str, Any]:
    mean, low, high = interval(leads)
    return {"boards": len(leads), "mean": mean} | (
        {"low": low, "high": high} if len(leads) > 1 else {"low": None, "high": None}
    )


def _cells(row: dict[str, Any]) -> list[str]:
    figures = [mean_text({"mean": row["rating"]}), interval_text(row), row["boards"], row["forfeits"]]
    return [str(cell) for cell in (row["place"], row["number"], row["name"], *figures)]


def _remarks(data: dict[str, Any]) -> list[str]:
    duels = {(duel["first"], duel["second"]): duel for duel in data["head_to_head"]}
    remarks = []
    for above, below in pairwise(row["name"] for row in data["standings"]):
        if (duel := duels.get((above, below))) and duel["low"] is not None:
            verdict = "" if duel["low"] > 0 or duel["high"] < 0 else ", which is within chance"
            lead = f"{mean_text(duel)} ± {duel['high'] - duel['mean']:.2f} a board"
            remarks.append(f"{above} against {below}: {lead}{verdict}.")
    if data["boards_missing"]:
        remarks.append(f"Boards still to play: {data['boards_missing']:,}.")
    return remarks


def display(data: dict[str, Any]) -> RenderableType:
    table = text_table(*[header.lower() for header in HEADERS], left=("bot",))
    for row in data["standings"]:
        table.add_row(*map(plain, _cells(row)))
    return Group(table, *map(plain, _remarks(data)))


def write_files(folder: Path, settings: Settings, data: dict[str, Any], results: list[Result]) -> None:
    rows = data["standings"]
    names = {row["number"]: row["name"] for row in rows}
    lines = (
        (names[r.first], names[r.second], r.board, r.lead, r.first_forfeited, r.second_forfeited)
        for r in results
    )
    write_csv(folder / "boards.csv", Result._fields, lines)
    duels = [
        [duel["first"], duel["second"], duel["boards"], mean_text(duel), interval_text(duel)]
        for duel in data["head_to_head"]
    ]
    boards = f"{settings.boards:,} {'whole matches' if settings.whole_matches else 'boards'}"
    plot = interval_plot(
        "Each bot's rating, with its 95% interval", [row | {"mean": row["rating"]} for row in rows]
    )
    body = f"""<p>Every two bots play the same {boards}, with {settings.players} seats.
The ratings are in board score, and their mean is zero.
The difference of two is the lead that one bot can expect over the other.</p>
{html_table(HEADERS, map(_cells, rows), [2])}
<h2>Rating, with its 95% interval</h2>
{plot}
{"".join(f"<p>{escape(remark)}</p>" for remark in _remarks(data))}
<h2>Head to head</h2>
{html_table(["First", "Second", "Boards", "Lead", "95% interval"], duels, [0, 1])}
"""
    (folder / "report.html").write_text(html_page(f"The {settings.game} ladder", body), encoding="utf-8")
