"""The places on the felt where cards lie, and who may look at each."""

from collections.abc import Sequence
from enum import Enum
from typing import Final, NamedTuple

from cardhall.engines.cards.values import NONE
from cardhall.engines.text.phrases import Phrase, Sentence

# A viewer is a seat or SPECTATOR, and a set of viewers is a mask of bits.
MAX_SEATS: Final = 15
SPECTATOR: Final = 15
NOBODY: Final = 0
EVERYONE: Final = 0xFFFF


def only(viewer: int) -> int:
    return 1 << viewer


class Role(Enum):
    """What a zone is for, which tells a frontend where to draw it."""

    PACK = "pack"  # the cards not dealt
    HAND = "hand"
    RESERVE = "reserve"  # cards that will come to hand later
    TRICK = "trick"
    LAST_TRICK = "last_trick"  # in views only
    WON = "won"
    ASIDE = "aside"  # a scart, a talon, an offer, a cap
    SPENT = "spent"  # thrown away until the next shuffle


class Spread(Enum):
    """How the cards lie. A fan is kept sorted, and events tell the order only of a row."""

    STACK = "stack"
    FAN = "fan"
    ROW = "row"


class Open(Enum):
    """Who sees the cards in a zone, and each card that enters or leaves it."""

    TO_NOBODY = "nobody"
    TO_OWNER = "owner"
    TO_ALL = "all"


class ZoneKind(NamedTuple):
    """A game declares these. One that is `per_seat` gives each seat a zone."""

    name: str
    role: Role
    spread: Spread
    open: Open
    per_seat: bool = False


class Zone:
    """One zone of a table. Its id is its kind's name, and its owner's seat if it has one: `hand/2`."""

    def __init__(self, kind: ZoneKind, owner: int = NONE) -> None:
        self.kind = kind
        self.owner = owner
        self.id = kind.name if owner == NONE else f"{kind.name}/{owner}"
        self.ordered = kind.spread is Spread.ROW or kind.role is Role.PACK
        self.always_in_view = kind.role is Role.HAND or kind.role is Role.TRICK
        self.seers = EVERYONE if kind.open is Open.TO_ALL else NOBODY
        if kind.open is Open.TO_OWNER:
            self.seers = only(owner)
        words = kind.name.replace("_", " ")
        self.label: Phrase = (
            Sentence(f"zone.{kind.name}", f"the {words}")()
            if owner == NONE
            else Sentence(f"zone.seat.{kind.name}", f"{{seat}}'s {words}")(owner)
        )


UNDEALT: Final = ZoneKind("pack", Role.PACK, Spread.STACK, Open.TO_NOBODY)
HAND: Final = ZoneKind("hand", Role.HAND, Spread.FAN, Open.TO_OWNER, per_seat=True)
WAITING: Final = ZoneKind("waiting_cards", Role.RESERVE, Spread.STACK, Open.TO_NOBODY, per_seat=True)
LAID_AWAY: Final = ZoneKind("cards_laid_away", Role.ASIDE, Spread.FAN, Open.TO_OWNER, per_seat=True)
TRICK: Final = ZoneKind("trick", Role.TRICK, Spread.ROW, Open.TO_ALL)
WON: Final = ZoneKind("cards_won", Role.WON, Spread.STACK, Open.TO_NOBODY, per_seat=True)

PACK: Final = 0  # the number of the zone UNDEALT, which every game has


class Layout:
    """The zones of a game for so many seats. The engines know a zone by its place in `zones`."""

    def __init__(self, kinds: Sequence[ZoneKind], seats: int) -> None:
        self.zones: list[Zone] = []
        self.numbers: dict[str, tuple[int, ...]] = {}  # by the kind's name
        for kind in (UNDEALT, *kinds):
            first = len(self.zones)
            self.zones += [Zone(kind, seat) for seat in range(seats)] if kind.per_seat else [Zone(kind)]
            self.numbers[kind.name] = tuple(range(first, len(self.zones)))
        self.sorted = [zone.kind.spread is Spread.FAN for zone in self.zones]
        self.seers = [zone.seers for zone in self.zones]
        self.by_id = {zone.id: number for number, zone in enumerate(self.zones)}
