"""`cardhall analyse`: lists the moves of a record that cost most."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import typer
from rich.console import Console
from rich.progress import track

from cardhall.cli.terminal import printable
from cardhall.engines.bots.analysis import Mistake, find_mistake
from cardhall.engines.bots.levels import MAX_SIMULATIONS
from cardhall.engines.cards.notation import code_of
from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import BadInput, BadOption, BadRecord
from cardhall.engines.records.reading import MAX_RECORD_BYTES, read_record
from cardhall.engines.records.record import Record
from cardhall.engines.rules.moves import Move, is_among, notation
from cardhall.engines.rules.zones import Role
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View


class Finding(NamedTuple):
    turn: int
    deal: int
    seat: int
    played: Move
    mistake: Mistake
    view: View  # the mover's


def analyse(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A record file.")],
    seat: Annotated[int | None, typer.Option(help="Judge only this seat's moves.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many moves to list.")] = 10,
    simulations: Annotated[
        int, typer.Option(min=10, max=MAX_SIMULATIONS, help="For each move; more find smaller mistakes.")
    ] = 200,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON.")] = False,
) -> None:
    """List the moves of a match that cost most, each judged by what its mover knew."""
    record = _read(file)
    if seat is not None and not 0 <= seat < record.setup.seats:
        raise BadOption(f"--seat must be from 0 to {record.setup.seats - 1} for this record, not {seat}")
    findings = sorted(_find(record, seat, simulations), key=lambda finding: -finding.mistake.cost.mean)
    if as_json:
        mistakes = [_to_json(finding) for finding in findings[:top]]
        print(json.dumps({"game": record.setup.game.id, "found": len(findings), "mistakes": mistakes}))
        return
    if not findings:
        print(f"{record.setup.game.name}: no move was clearly worse than another.")
        return
    print(f"{record.setup.game.name}: the costliest mistakes, {min(top, len(findings))} of {len(findings)}.")
    print("A cost is the board score lost in that deal, on average over what the mover could not see.")
    for finding in findings[:top]:
        print()
        for line in _tell(finding, Speaker(record.names)):
            print(printable(line))


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MAX_RECORD_BYTES + 1))
        record.replay()  # so that a fault is told before the long work
    except BadInput as error:
        raise BadRecord(f"{path}: {error}") from None
    if not record.moves:
        raise BadRecord(f"{path}: it has no moves to analyse")
    return record


def _find(record: Record, seat: int | None, simulations: int) -> Iterator[Finding]:
    console = Console(stderr=True)
    texts = track(record.moves, "Analysing", console=console, transient=True, disable=not console.is_terminal)
    for text, match in zip(texts, record.positions(), strict=False):
        played, mover = match.read(text), match.to_act
        if seat in (None, mover) and is_among(played, match.choices):  # a foul is the referee's move
            events = match.seen_by(mover, match.anchor)
            mistake = find_mistake(record.setup, events, played, simulations, Random(match.turn))
            if mistake is not None:
                view = View(record.setup, events)
                yield Finding(match.turn, match.standing.deals + 1, mover, played, mistake, view)


def _cards(finding: Finding, *roles: Role) -> list[str]:
    """What the mover saw in the zones of these roles that are the mover's own or the table's."""
    return [
        code_of(sight.card)
        for zone, sights in finding.view.zones()
        if zone.kind.role in roles and zone.owner in (finding.seat, NONE)
        for sight in sights
        if sight.card != NONE
    ]


def _tell(finding: Finding, speaker: Speaker) -> Iterator[str]:
    better, cost = finding.mistake
    mover = speaker.name(finding.seat)
    yield f"Deal {finding.deal}, move {finding.turn}, {mover}: {notation(finding.played)}"
    yield f"  better  {notation(better)}, by {cost.mean:.2f} ± {cost.high - cost.mean:.2f}"
    for label, role in (("hand", Role.HAND), ("beside", Role.ASIDE), ("trick", Role.TRICK)):
        if cards := _cards(finding, role):
            yield f"  {label:8}{' '.join(cards)}"


def _to_json(finding: Finding) -> dict[str, object]:
    better, cost = finding.mistake
    return {
        "turn": finding.turn,
        "deal": finding.deal,
        "seat": finding.seat,
        "played": notation(finding.played),
        "better": notation(better),
        "cost": round(cost.mean, 3),
        "low": round(cost.low, 3),
        "high": round(cost.high, 3),
        "hand": _cards(finding, Role.HAND),
        "trick": _cards(finding, Role.TRICK),
    }
