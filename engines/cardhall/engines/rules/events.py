"""What happens at a table. One viewer's events are the only input to that viewer's view or bot."""

from collections.abc import Sequence
from typing import NamedTuple

from cardhall.engines.rules.moves import Move
from cardhall.engines.rules.sheet import Result, SheetRow, Standing
from cardhall.engines.text.phrases import Phrase


class DealBegan(NamedTuple):
    """Clears the notes. The cards stay where they are until they are shuffled or moved."""

    standing: Standing


class StandingChanged(NamedTuple):
    """A game was credited, or the dealer changed, in the middle of a deal."""

    standing: Standing


class Shuffled(NamedTuple):
    """Every card is back in the pack, but for those in the zones `kept`."""

    kept: tuple[int, ...]


class Asked(NamedTuple):
    """It is this seat's turn. Only that seat learns its choices."""

    seat: int
    turn: int
    prompt: Phrase
    choices: tuple[Move, ...]


class Acted(NamedTuple):
    """A move, before its effects. A viewer outside `seen_by` gets it without its cards."""

    seat: int
    move: Move
    seen_by: int
    secret: bool = False  # such a viewer then gets only its verb


class Revealed(NamedTuple):
    """A public fact: this was the seat's last secret move of this verb that was still unknown."""

    seat: int
    move: Move


class Moved(NamedTuple):
    """`size` cards went to the end of `target`. A viewer outside `seen_by` gets no `cards`."""

    source: int
    target: int
    size: int
    cards: tuple[int, ...]
    seen_by: int
    mark: str  # stays on the cards in views until they move again


class Shown(NamedTuple):
    """Cards were seen where they lie. A viewer outside `seen_by` gets no `cards`."""

    zone: int
    size: int
    cards: tuple[int, ...]
    seen_by: int


class Noted(NamedTuple):
    """Sets a public note, or with no phrase removes it. Its name and seat identify it."""

    name: str
    seat: int
    phrase: Phrase | None


class Arranged(NamedTuple):
    """Until the deal ends, hands are best shown with these cards first, in this order."""

    cards: tuple[int, ...]


class Said(NamedTuple):
    """Something that everyone is told once."""

    phrase: Phrase


class Lacks(NamedTuple):
    """A public fact: the zone now holds none of these cards."""

    zone: int
    cards: frozenset[int]


class Totals(NamedTuple):
    """A public fact: the cards now in these zones add up to one of the totals. `values` is by card."""

    zones: tuple[int, ...]
    values: tuple[int, ...]
    totals: tuple[int, ...]


class Backs(NamedTuple):
    """A public fact: the suits of all the cards now in the zone, in the order of the suits."""

    zone: int
    suits: tuple[int, ...]


class DealEnded(NamedTuple):
    row: SheetRow


class MatchEnded(NamedTuple):
    result: Result


Event = (
    DealBegan
    | StandingChanged
    | Shuffled
    | Asked
    | Acted
    | Revealed
    | Moved
    | Shown
    | Noted
    | Arranged
    | Said
    | Lacks
    | Totals
    | Backs
    | DealEnded
    | MatchEnded
)


def as_seen(event: Event, viewer: int) -> Event:
    """The event as one viewer gets it. This is the only place where anything is hidden."""
    if isinstance(event, Moved):
        if not event.seen_by >> viewer & 1:
            return Moved(event.source, event.target, event.size, (), event.seen_by, event.mark)
    elif isinstance(event, Asked):
        if event.seat != viewer:
            return Asked(event.seat, event.turn, event.prompt, ())
    elif isinstance(event, Acted):
        if not event.seen_by >> viewer & 1:
            move = event.move
            rest = Move(move.verb) if event.secret else move._replace(cards=(), targets=(), link="")
            return Acted(event.seat, rest, event.seen_by, event.secret)
    elif isinstance(event, Shown) and not event.seen_by >> viewer & 1:
        return Shown(event.zone, event.size, (), event.seen_by)
    return event


def reveals_in(events: Sequence[Event]) -> dict[int, Move]:
    """The secret moves that were revealed later, by the places of their own events."""
    unknown: dict[tuple[int, str], list[int]] = {}
    known: dict[int, Move] = {}
    for place, event in enumerate(events):
        if isinstance(event, Acted) and event.secret:
            unknown.setdefault((event.seat, event.move.verb), []).append(place)
        elif isinstance(event, Revealed) and unknown.get((event.seat, event.move.verb)):
            known[unknown[event.seat, event.move.verb].pop()] = event.move
    return known
