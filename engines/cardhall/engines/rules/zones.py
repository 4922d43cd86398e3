"""The places on the felt where cards lie, and who may look at each."""

from collections.abc import Sequence
from enum import Enum
from typing import Final, NamedTuple

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules import viewers
from cardhall.engines.text.phrases import Phrase, Sentence

# A viewer is a seat or SPECTATOR. Events hold a set of viewers as a plain mask of bits.
MAX_SEATS: Final = 15
SPECTATOR: Final = 15
NOBODY: Final[int] = int(viewers.NOBODY)
EVERYONE: Final[int] = int(viewers.EVERYONE)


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
    """How the cards lie."""

    STACK = "stack"  # on top of each other; whoever may look sees which came last
    FAN = "fan"  # kept sorted, so that their order tells nothing
    ROW = "row"  # side by side, in the order in which they came


class Open(Enum):
    """Who sees the cards in a zone, and each card that enters or leaves it."""

    TO_NOBODY = "nobody"
    TO_OWNER = "owner"
    TO_ALL = "all"


class ZoneKind(NamedTuple):
    """A kind of place where cards lie. A game lists its kinds, and the felt has their zones."""

    name: str
    role: Role
    spread: Spread
    open: Open
    per_seat: bool = False  # each seat has its own
    series: int = 0  # if not 0, a row of up to so many zones, such as melds; views leave out the empty ones


class Zone:
    """One zone of a table. Its id has its kind's name, any place in a series, and any owner: `meld.1/2`."""

    def __init__(self, kind: ZoneKind, owner: int = NONE, place: int = 0) -> None:
        self.kind = kind
        self.owner = owner
        self.id = kind.name + (f".{place}" if place else "") + ("" if owner == NONE else f"/{owner}")
        self.ordered = kind.spread is Spread.ROW or kind.role is Role.PACK
        self.has_top = kind.spread is Spread.STACK and kind.open is not Open.TO_NOBODY
        # Its order may tell who laid which card, so cards that leave it together do not show that.
        self.hides_order = not (
            kind.spread is Spread.FAN or kind.role is Role.PACK or kind.open is Open.TO_ALL
        )
        self.always_in_view = kind.role is Role.HAND or kind.role is Role.TRICK
        self.seers = EVERYONE if kind.open is Open.TO_ALL else NOBODY
        if kind.open is Open.TO_OWNER:
            self.seers = 1 << owner
        words = kind.name.replace("_", " ")
        self.label: Phrase = (
            Sentence(f"zone.{kind.name}", f"the {words}")()
            if owner == NONE
            else Sentence(f"zone.seat.{kind.name}", f"{{seat}}'s {words}")(owner)
        )


UNDEALT: Final = ZoneKind("pack", Role.PACK, Spread.STACK, Open.TO_NOBODY)
HAND: Final = ZoneKind("hand", Role.HAND, Spread.FAN, Open.TO_OWNER, per_seat=True)  # the usual hand
WAITING: Final = ZoneKind("waiting_cards", Role.RESERVE, Spread.STACK, Open.TO_NOBODY, per_seat=True)
LAID_AWAY: Final = ZoneKind("cards_laid_away", Role.ASIDE, Spread.FAN, Open.TO_OWNER, per_seat=True)
TRICK: Final = ZoneKind("trick", Role.TRICK, Spread.ROW, Open.TO_ALL)
WON: Final = ZoneKind("cards_won", Role.WON, Spread.STACK, Open.TO_NOBODY, per_seat=True)

PACK: Final = 0  # the zone of the cards not dealt, which every game has


class Layout:
    """The zones of a game for so many seats. The engines know a zone by its place in `zones`."""

    def __init__(self, kinds: Sequence[ZoneKind], seats: int) -> None:
        self.zones: list[Zone] = []
        self.numbers: dict[str, tuple[int, ...]] = {}  # by the kind's name
        for kind in (UNDEALT, *kinds):
            first = len(self.zones)
            owners = list(range(seats)) if kind.per_seat else [NONE]
            places = list(range(1, kind.series + 1)) or [0]
            self.zones += [Zone(kind, owner, place) for owner in owners for place in places]
            self.numbers[kind.name] = tuple(range(first, len(self.zones)))
        self.sorted = [zone.kind.spread is Spread.FAN for zone in self.zones]
        self.has_top = [zone.has_top for zone in self.zones]
        self.seers = [zone.seers for zone in self.zones]
        self.by_id = {zone.id: number for number, zone in enumerate(self.zones)}
