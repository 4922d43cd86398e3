"""A tournament's report, as one page."""

from collections.abc import Sequence
from html import escape
from typing import Any

from cardhall.cli.html_pages import (
    COLOURS,
    LABELS,
    WIDTH,
    Axis,
    html_page,
    html_table,
    interval_plot,
    svg,
    svg_line,
    svg_text,
)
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

MAX_POINTS = 400  # on one line


def _over_time(rows: Sequence[dict[str, Any]], results: Sequence[pb.BoardResult]) -> str:
    totals: dict[int, list[tuple[int, float]]] = {row["entrant"]: [(0, 0.0)] for row in rows[: len(COLOURS)]}
    for result in results:
        for score in result.scores:
            if line := totals.get(score.entrant):
                line.append((result.number, line[-1][1] + score.score))
    x = Axis([len(results)], 60, WIDTH - LABELS - 10)
    y = Axis([total for line in totals.values() for _, total in line], 290, 10)
    parts = [svg_text(x(tick), 306, f"{tick:g}", "middle") for tick in x.ticks if tick == int(tick)]
    for tick in y.ticks:
        parts += [
            svg_line(60, y(tick), x(x.ticks[-1]), y(tick), "#8884" if tick else "#888"),
            svg_text(52, y(tick), f"{tick:g}", "end"),
        ]
    for place, (row, colour) in enumerate(zip(rows, COLOURS, strict=False)):
        line = totals[row["entrant"]]
        points = " ".join(
            f"{x(board)},{y(total)}" for board, total in [*line[:: len(line) // MAX_POINTS + 1], line[-1]]
        )
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(svg_text(WIDTH - LABELS, 18 + 20 * place, row["name"], "start", colour))
    return svg("Each entrant's total score after each board", 320, parts)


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
    plot = interval_plot("Each entrant's mean board score, with its 95% interval", rows)
    body = f"""{"".join(f"<p>{escape(line)}</p>" for line in [about, *conclusions(news)])}
<h2>Standings</h2>
{html_table(["", "Entrant", *points, "Boards", "Mean", "95% interval", "Faults", ""], standings, [1])}
<h2>Mean board score, with its 95% interval</h2>
{plot}
<h2>Total score after each board{f", for the first {len(COLOURS)}" if len(rows) > len(COLOURS) else ""}</h2>
{_over_time(rows, results)}
<h2>Head to head</h2>
<p>The first's board score less the second's, on the boards that counted for both.</p>
{html_table(["First", "Second", "Won", "Level", "Lost", "Difference", "95% interval"], duels, [0, 1])}
"""
    return html_page(settings.name, body)
