"""Tells a record's match for a person, with all its cards open."""

from rich.console import Console

from cardhall.cli.drawing import Drawer, plain
from cardhall.engines.cards.faces import Face
from cardhall.engines.match import Match
from cardhall.engines.narration import is_notable
from cardhall.engines.records.record import Record
from cardhall.engines.rules.events import Moved
from cardhall.engines.rules.moves import notation
from cardhall.engines.rules.zones import EVERYONE, PACK, Role
from cardhall.engines.text.english import Speaker
from cardhall.wire.events import encode_event
from cardhall.wire.phrases import fill_sentences


def tell_match(record: Record, face: Face, trace: bool) -> None:
    """With `trace`, each mover's hand and choices come before the move."""
    setup, console = record.setup, Console(highlight=False)
    speaker = Speaker([name[:64] for name in record.names], face)
    drawer = Drawer(console, face, [speaker.name(seat) for seat in range(setup.seats)])
    console.print(plain(f"{setup.game.name}: {', '.join(drawer.names)}", "bold"))
    told = 0
    for match in record.positions():
        for event in match.events[told:]:
            dealt = isinstance(event, Moved) and event.source == PACK and event.seen_by != EVERYONE
            if dealt or is_notable(event):
                message = encode_event(event, setup)
                fill_sentences(message, speaker)
                drawer.tell(message)
        told = len(match.events)
        if match.result is None and (trace or len(match.moves) == len(record.moves)):
            console.print(plain(_position(match, speaker), "dim"))


def _position(match: Match, speaker: Speaker) -> str:
    zones = enumerate(match.setup.layout.zones)
    hands = [number for number, zone in zones if zone.kind.role is Role.HAND and zone.owner == match.to_act]
    held = speaker.face.separator.join(
        speaker.face.card(card) for hand in hands for card in match.deal.felt[hand]
    )
    choices = [
        notation(move) + (f" {move.amount}…{move.upto}" if move.upto >= 0 else "") for move in match.choices
    ]
    return (
        f"  move {match.turn}: {speaker.name(match.to_act)} holds {held or 'nothing'}, "
        f"and is to {speaker.say(match.deal.prompt())}: {', '.join(choices)}"
    )
