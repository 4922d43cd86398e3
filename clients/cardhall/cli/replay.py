"""`cardhall replay`: plays records again."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardhall.cli.flags import FaceName, pick_face
from cardhall.cli.telling import tell_match
from cardhall.engines.cards.notation import code_of
from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import BadInput, BadRecord
from cardhall.engines.match import Match
from cardhall.engines.records.reading import MAX_RECORD_BYTES, read_record
from cardhall.engines.records.record import Record
from cardhall.engines.rules.events import as_seen
from cardhall.engines.rules.moves import notation, spelled_out
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.views import View


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Record files.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the last position as a line of JSON.")
    ] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Show the position before each move too.")] = False,
    face: FaceName = "",
) -> None:
    """Replay records, and tell each match. A record may name its cards in the face that is shown."""
    for path in files:
        try:
            with path.open("rb") as file:
                record = read_record(file.read(MAX_RECORD_BYTES + 1))
            cards = pick_face(face, record.setup.game.face)
            record.moves = [cards.to_notation(move) for move in record.moves]
            record.packs = [cards.to_notation(pack) for pack in record.packs]
            if as_json:
                _print_positions(record, trace)
            else:
                tell_match(record, cards, trace)
        except BadInput as error:
            raise BadRecord(f"{path}: {error}") from None


def _print_positions(record: Record, trace: bool) -> None:
    views = {viewer: View(record.setup) for viewer in (*range(record.setup.seats), SPECTATOR)}
    seen = 0
    for match in record.positions() if trace else [record.replay()]:
        for viewer, view in views.items():
            for event in match.events[seen:]:
                view.see(as_seen(event, viewer))
        seen = len(match.events)
        print(json.dumps(_position(match, list(views.values()))))


def _position(match: Match, views: list[View]) -> dict[str, object]:
    return {
        "to_act": None if match.to_act == NONE else match.to_act,
        "legal": [notation(move) for move in spelled_out(match.choices)],
        "deals": match.standing.deals,
        "last": match.sheet[-1].points if match.sheet else None,
        "scores": match.standing.scores,
        "games": match.standing.games,
        "winners": match.result.winners if match.result else [],
        "ending": match.result.ending.reason.value if match.result else None,
        "sees": [[code_of(card) for card in view.face_up()] for view in views],
    }
