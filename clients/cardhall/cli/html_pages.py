"""Pages of HTML, with their plots as SVG, that need nothing else."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

WIDTH, LABELS = 760, 190  # of a plot, and of the names beside it
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f", "#8c564b")
STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif; }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .7rem; text-align: right; border-bottom: 1px solid #8884; }
.name { text-align: left; overflow-wrap: anywhere; }
svg { width: 100%; font-size: 13px; fill: currentColor; }
"""


class Axis:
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


def svg_line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1) -> str:
    return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}" stroke-width="{width}"/>'


def svg_text(x: float, y: float, text: str, anchor: str, colour: str = "currentColor") -> str:
    short = text if len(text) <= 26 else "…" + text[-25:]
    return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}" fill="{colour}">{escape(short)}</text>'


def svg(label: str, height: float, parts: Iterable[str]) -> str:
    return f'<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def interval_plot(label: str, rows: Sequence[dict[str, Any]]) -> str:
    """Each row has a `name`, and a `mean`, `low` and `high` that may be None."""
    ends = [row[key] for row in rows for key in ("mean", "low", "high") if row[key] is not None]
    x, bottom, parts = Axis(ends, LABELS + 15, WIDTH - 25), 26 * len(rows) + 8, []
    for tick in x.ticks:
        parts += [
            svg_line(x(tick), 0, x(tick), bottom, "#8884" if tick else "#888"),
            svg_text(x(tick), bottom + 12, f"{tick:g}", "middle"),
        ]
    for place, row in enumerate(rows):
        y, colour = 26 * place + 17, COLOURS[place % len(COLOURS)]
        parts.append(svg_text(LABELS, y, row["name"], "end"))
        if row["low"] is not None:
            parts.append(svg_line(x(row["low"]), y, x(row["high"]), y, colour, 3))
        if row["mean"] is not None:
            parts.append(f'<circle cx="{x(row["mean"])}" cy="{y}" r="5" fill="{colour}"/>')
    return svg(label, bottom + 26, parts)


def html_table(headers: Sequence[str], rows: Iterable[Sequence[object]], names: Sequence[int]) -> str:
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


def html_page(title: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>{STYLE}</style>
<h1>{escape(title)}</h1>
{body}</html>
"""
