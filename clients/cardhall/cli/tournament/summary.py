"""The standings as plain data and in words, for the terminal, JSON, CSV and the report alike."""

from typing import Any

from cardhall.v1 import tournament_pb2 as pb
from cardhall.v1.tournament_service_pb2 import GetStandingsResponse, WatchTournamentResponse

News = GetStandingsResponse | WatchTournamentResponse


def _optional(message: Any, field: str) -> Any:
    return getattr(message, field) if message.HasField(field) else None


def _estimate(estimate: pb.Estimate) -> dict[str, Any]:
    return {field: _optional(estimate, field) for field in ("mean", "low", "high")} | {
        "boards": estimate.boards
    }


def word_for(value: int, kind: Any) -> str:
    """An enum's value without its prefix."""
    return str(kind.Name(value).removeprefix(kind.Name(0).removesuffix("UNSPECIFIED")).lower())


def names_of(tournament: pb.Tournament) -> dict[int, str]:
    return {0: "(a bot)"} | {entrant.number: entrant.name for entrant in tournament.entrants}


def as_data(news: News) -> dict[str, Any]:
    tournament, standings, names = news.tournament, news.standings, names_of(news.tournament)
    return {
        "game": tournament.settings.game,
        "status": word_for(tournament.status, pb.TournamentStatus),
        "boards": tournament.boards_played,
        "standings": [
            {
                "place": row.place,
                "name": names[row.entrant.number],
                **_estimate(row.score),
                "faults": row.faults,
                "points": _optional(row, "points"),
                "withdrawn": row.entrant.status == pb.ENTRANT_STATUS_WITHDRAWN,
                "corrected": row.corrected,
                "entrant": row.entrant.number,
            }
            for row in standings.rows
        ],
        "head_to_head": [
            {"first": names[duel.first], "second": names[duel.second], **_estimate(duel.difference)}
            | {"wins": duel.wins, "draws": duel.draws, "losses": duel.losses}
            for duel in standings.head_to_head
        ],
        "deals": standings.deals,
        "deals_saved": _optional(standings, "deals_saved"),
        "verdict": word_for(standings.verdict, pb.Verdict) if standings.verdict else None,
    }


def mean_text(estimate: dict[str, Any]) -> str:
    return "" if estimate["mean"] is None else f"{estimate['mean']:+.2f}"


def interval_text(estimate: dict[str, Any]) -> str:
    return "" if estimate["low"] is None else f"{estimate['low']:+.2f} to {estimate['high']:+.2f}"


def standings_cells(row: dict[str, Any], with_points: bool) -> list[str]:
    """Place, name, perhaps points, boards, mean, interval, faults and remarks."""
    points = [f"{round(row['points'], 2):g}"] if with_points else []
    remarks = ", ".join(remark for remark in ("withdrawn", "corrected") if row[remark])
    figures = [str(row["boards"]), mean_text(row), interval_text(row), str(row["faults"])]
    return [str(row["place"]), row["name"], *points, *figures, remarks]


def conclusions(news: News) -> list[str]:
    """What the figures say, in a sentence or two."""
    data, lines = as_data(news), []
    rows = data["standings"]
    top = {row["name"] for row in rows[:2]}
    duel = next((duel for duel in data["head_to_head"] if {duel["first"], duel["second"]} == top), None)
    if news.tournament.settings.HasField("sequential_test"):
        margin = news.tournament.settings.sequential_test.margin
        by_entry = [row["name"] for row in sorted(rows, key=lambda row: row["entrant"])] + ["", ""]
        answer = {
            "first_is_better": f"{by_entry[0]} is better",
            "second_is_better": f"{by_entry[1]} is better",
            "within_margin": f"the mean scores are within {margin:g} of zero",
        }.get(data["verdict"], "no answer yet")
        lines.append(f"Sequential test, after {data['boards']} boards: {answer}.")
    elif duel is not None and duel["low"] is not None:
        ahead, behind = (duel["first"], duel["second"])[:: 1 if duel["mean"] >= 0 else -1]
        lead = f"{abs(duel['mean']):.2f} ± {duel['high'] - duel['mean']:.2f} a board"
        if duel["low"] > 0 or duel["high"] < 0:
            lines.append(f"On the boards that they shared, {ahead} beats {behind} by {lead}.")
        else:
            lines.append(f"These boards do not tell {ahead} from {behind}: the difference is {lead}.")
    if data["deals_saved"] is not None:
        saved = round(data["deals_saved"])
        gain = f"saved about {saved:,} more" if saved > 0 else "saved none"
        lines.append(f"{data['deals']:,} deals counted; duplicate {gain}.")
    return lines
