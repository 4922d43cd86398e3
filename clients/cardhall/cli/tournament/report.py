"""The report: one page of HTML, with its plots as SVG, that needs nothing else."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from cardhall.cli.tournament.summary import (
    News,
    as_data,
    conclusions,
    interval_text,
    mean_text,
    standings_cells,
    word_for,
)
from cardhall.v1 import tournament_pb2 as pb

WIDTH, LABELS = 760, 190  # of a plot, and of the names beside it
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f", "#8c564b")
MAX_POINTS = 400  # on one line
STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif; }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .7rem; text-align: right; border-bottom: 1px solid #8884; }
.name { text-align: left; overflow-wrap: anywhere; }
svg { width: 100%; font-size: 13px; fill: currentColor; }
"""


class _Axis:
    """Maps values to pixels, with round ticks. It always holds zero."""

    def __init__(self, values: Iterable[float], start: float, stop: float) -> None:
        spread = [0.0, *values]
        span = max(spread) - min(spread) or 1
        power = 10 ** math.floor(math.log10(span / 5))
        step = next(size * power for size in (1, 2, 5, 10) if span / (size * power) <= 7)
        first, last = math.floor(min(spread) / step), math.ceil(max(spread) / step)
        self.ticks = [step * number for number in range(first, max(last, first + 1) + 1)]
        self._start, self._scale = start, (stop - start) / (self.ticks[-1] - self.ticks[0])

    def __call__(self, value: float) -> float:
        return float(round(self._start + (value - self.ticks[0]) * self._scale, 1))


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1) -> str:
    return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}" stroke-width="{width}"/>'


def _text(x: float, y: float, text: str, anchor: str, colour: str = "currentColor") -> str:
    short = text if len(text) <= 26 else "…" + text[-25:]
    return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}" fill="{colour}">{escape(short)}</text>'


def _svg(label: str, height: float, parts: Iterable[str]) -> str:
    return f'<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def _intervals(rows: Sequence[dict[str, Any]]) -> str:
    ends = [row[key] for row in rows for key in ("mean", "low", "high") if row[key] is not None]
    x, bottom, parts = _Axis(ends, LABELS + 15, WIDTH - 25), 26 * len(rows) + 8, []
    for tick in x.ticks:
        parts += [
            _line(x(tick), 0, x(tick), bottom, "#8884" if tick else "#888"),
            _text(x(tick), bottom + 12, f"{tick:g}", "middle"),
        ]
    for place, row in enumerate(rows):
        y, colour = 26 * place + 17, COLOURS[place % len(COLOURS)]
        parts.append(_text(LABELS, y, row["name"], "end"))
        if row["low"] is not None:
            parts.append(_line(x(row["low"]), y, x(row["high"]), y, colour, 3))
        if row["mean"] is not None:
            parts.append(f'<circle cx="{x(row["mean"])}" cy="{y}" r="5" fill="{colour}"/>')
    return _svg("Each entrant's mean board score, with its 95% interval", bottom + 26, parts)


def _over_time(rows: Sequence[dict[str, Any]], results: Sequence[pb.BoardResult]) -> str:
    totals: dict[int, list[tuple[int, float]]] = {row["entrant"]: [(0, 0.0)] for row in rows[: len(COLOURS)]}
    for result in results:
        for score in result.scores:
            if line := totals.get(score.entrant):
                line.append((result.number, line[-1][1] + score.score))
    x = _Axis([len(results)], 60, WIDTH - LABELS - 10)
    y = _Axis([total for line in totals.values() for _, total in line], 290, 10)
    parts = [_text(x(tick), 306, f"{tick:g}", "middle") for tick in x.ticks if tick == int(tick)]
    for tick in y.ticks:
        parts += [
            _line(60, y(tick), x(x.ticks[-1]), y(tick), "#8884" if tick else "#888"),
            _text(52, y(tick), f"{tick:g}", "end"),
        ]
    for place, (row, colour) in enumerate(zip(rows, COLOURS, strict=False)):
        line = totals[row["entrant"]]
        points = " ".join(
            f"{x(board)},{y(total)}" for board, total in [*line[:: len(line) // MAX_POINTS + 1], line[-1]]
        )
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(_text(WIDTH - LABELS, 18 + 20 * place, row["name"], "start", colour))
    return _svg("Each entrant's total score after each board", 320, parts)


def _table(headers: Sequence[str], rows: Iterable[Sequence[object]], names: Sequence[int]) -> str:
    def cells(tag: str, row: Sequence[object]) -> str:
        kinds = [' class="name"' if column in names else "" for column in range(len(row))]
        return (
            "<tr>"
            + "".join(
                f"<{tag}{kind}>{escape(str(cell))}</{tag}>" for kind, cell in zip(kinds, row, strict=True)
            )
            + "</tr>"
        )

    return "<table>" + cells("th", headers) + "".join(cells("td", row) for row in rows) + "</table>"


def report_page(news: News, results: Sequence[pb.BoardResult]) -> str:
    data, settings = as_data(news), news.tournament.settings
    rows, points = data["standings"], ["Points"] * (settings.format in (pb.FORMAT_SWISS, pb.FORMAT_KNOCKOUT))
    format_, dealing = word_for(settings.format, pb.Format), word_for(settings.dealing, pb.Dealing)
    about = f"{settings.game} for {settings.seats}, {format_}, {dealing} dealing: {data['boards']:,} boards, "
    about = f"{about}{data['status']}.".replace("_", " ")
    standings = [standings_cells(row, bool(points)) for row in rows]
    duels = [
        [
            duel["first"],
            duel["second"],
            duel["wins"],
            duel["draws"],
            duel["losses"],
            mean_text(duel),
            interval_text(duel),
        ]
        for duel in data["head_to_head"]
    ]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(settings.name)}</title>
<style>{STYLE}</style>
<h1>{escape(settings.name)}</h1>
{"".join(f"<p>{escape(line)}</p>" for line in [about, *conclusions(news)])}
<h2>Standings</h2>
{_table(["", "Entrant", *points, "Boards", "Mean", "95% interval", "Faults", ""], standings, [1])}
<h2>Mean board score, with its 95% interval</h2>
{_intervals(rows)}
<h2>Total score after each board{f", for the first {len(COLOURS)}" if len(rows) > len(COLOURS) else ""}</h2>
{_over_time(rows, results)}
<h2>Head to head</h2>
<p>The first's board score less the second's, on the boards that counted for both.</p>
{_table(["First", "Second", "Won", "Level", "Lost", "Difference", "95% interval"], duels, [0, 1])}
</html>
"""
