"""What one viewer sees of a match, worked out from that viewer's events and nothing else."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from cardhall.engines.cards.values import NONE, SUIT
from cardhall.engines.rules.events import (
    Acted,
    Arranged,
    Asked,
    Backs,
    DealBegan,
    DealEnded,
    Event,
    MatchEnded,
    Moved,
    Noted,
    Shown,
    Shuffled,
    StandingChanged,
)
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import own_prompt
from cardhall.engines.rules.sheet import Result, SheetRow, Standing
from cardhall.engines.rules.zones import EVERYONE, NOBODY, PACK, Open, Role, Spread, Zone, ZoneKind
from cardhall.engines.text.phrases import Phrase

LAST_TRICK: Final = Zone(ZoneKind("last_trick", Role.LAST_TRICK, Spread.ROW, Open.TO_ALL))
SHOWN: Final = "shown"  # the mark of a card that everyone has seen, in a zone that not everyone sees


class Sight(NamedTuple):
    """One card as the viewer sees it. A back has no card, though it may have a suit."""

    card: int = NONE
    suit: int = NONE
    mark: str = ""
    played_by: int = NONE
    won_by: int = NONE


BACK: Final = Sight()
_TAKEN: Final = Sight(mark="taken")
Sights = tuple[Sight, ...]
_sight: Final = lru_cache(maxsize=4096)(Sight)  # finding one is quicker than making it


class View:
    """What a viewer sees. Give it that viewer's events in order, from any deal that began with a shuffle.

    With `forgets` off, cards that were seen being set aside in a closed stack stay face up.
    """

    def __init__(self, setup: Setup, events: Iterable[Event] = (), forgets: bool = True) -> None:
        self.setup = setup
        self._forgets = forgets
        self.standing: Standing = setup.game.scoring.opening(setup)
        self.asked: Asked | None = None
        self.notes: dict[tuple[str, int], Phrase] = {}  # by name and seat
        self.card_order: tuple[int, ...] = ()  # the cards that a hand shows first
        self.last_row: SheetRow | None = None
        self.result: Result | None = None
        self._zones: list[Zone] = setup.layout.zones
        self._cards: list[Sights] = [()] * len(self._zones)
        self._cards[PACK] = (BACK,) * len(setup.pack)
        self._last_trick: list[tuple[Sight, int]] = []  # each card with the pile that it went to
        self._gathering = False  # whether the move in hand has already taken cards from the trick
        for event in events:
            self.see(event)

    def zones(self) -> list[tuple[Zone, Sights]]:
        """Each card of the pack once. Empty zones are left out, but for hands and the trick."""
        cards = self._cards.copy()
        for _, pile in self._last_trick:
            cards[pile] = cards[pile][1:]
        zones = [
            (zone, cards[number])
            for number, zone in enumerate(self._zones)
            if cards[number] or zone.always_in_view
        ]
        if self._last_trick:
            zones.append((LAST_TRICK, tuple([sight for sight, _ in self._last_trick])))
        return zones

    def face_up(self) -> list[int]:
        return [sight.card for _, sights in self.zones() for sight in sights if sight.card != NONE]

    def see(self, event: Event) -> None:
        if isinstance(event, Moved):
            self._move(event)
        elif isinstance(event, Asked):
            prompt = own_prompt(event.prompt, event.choices) if event.choices else event.prompt
            self.asked = event if prompt is event.prompt else event._replace(prompt=prompt)
        elif isinstance(event, Acted):
            self.asked = None
            self._gathering = False
        elif isinstance(event, Shown):
            self._show(event)
        elif isinstance(event, Noted):
            if event.phrase is None:
                self.notes.pop((event.name, event.seat), None)
            else:
                self.notes[event.name, event.seat] = event.phrase
        elif isinstance(event, Backs):
            self._colour_backs(event)
        elif isinstance(event, Shuffled):
            self._cards = [sights if zone in event.kept else () for zone, sights in enumerate(self._cards)]
            self._cards[PACK] = (BACK,) * (
                len(self.setup.pack) - sum([len(sights) for sights in self._cards])
            )
            self._last_trick = []
        elif isinstance(event, DealBegan):
            self.standing = event.standing
            self.notes = {}
            self.card_order = ()
            self._last_trick = []
        elif isinstance(event, Arranged):
            self.card_order = event.cards
        elif isinstance(event, StandingChanged):
            self.standing = event.standing
        elif isinstance(event, DealEnded):
            self.last_row = event.row
            self.standing = event.row.standing
        elif isinstance(event, MatchEnded):
            self.result = event.result
            self.asked = None

    def _move(self, event: Moved) -> None:
        source, target = self._zones[event.source], self._zones[event.target]
        left = list(self._cards[event.source])
        if source.kind.role is Role.WON:
            self._last_trick = []
        if source.kind.role is Role.TRICK and target.kind.role is Role.WON:
            if not self._gathering:
                self._last_trick = []
            self._gathering = True
            taken = list(event.cards)
            for card, suit, mark, played_by, _ in left:
                if card in taken:
                    taken.remove(card)
                    self._last_trick.append((_sight(card, suit, mark, played_by, target.owner), event.target))
        if event.cards:
            played_by = source.owner if target.kind.role is Role.TRICK else NONE
            mark = event.mark or (SHOWN if event.seen_by == EVERYONE and target.seers != EVERYONE else "")
            moving = []
            last_of_equals = self.setup.doubled and not source.ordered  # the topmost, or the shown one
            for card in event.cards:
                was = left.pop(-1 - _place_of(card, left[::-1]) if last_of_equals else _place_of(card, left))
                stays = event.size > 1 and (was.mark != SHOWN or target.seers != EVERYONE)
                moving.append(_sight(card, SUIT[card], mark or (was.mark if stays else ""), played_by))
            if left and event.seen_by != EVERYONE:  # the others no longer know which cards are here
                left = [sight._replace(mark="") if sight.mark == SHOWN else sight for sight in left]
        elif event.size == len(left):
            moving, left = left, []
        else:  # any of them may have gone, so none is known any more
            moving, left = [BACK] * event.size, [BACK] * (len(left) - event.size)
        self._cards[event.source] = tuple(left)
        self._lay(event.target, [*self._cards[event.target], *moving])

    def _show(self, event: Shown) -> None:
        sights = list(self._cards[event.zone])
        mark = SHOWN if event.seen_by == EVERYONE and self._zones[event.zone].seers != EVERYONE else ""
        rest = sights.copy()  # so that two equal cards get two places
        for card in event.cards:
            place = _place_of(card, rest)
            rest[place] = _TAKEN
            sights[place] = Sight(card, SUIT[card], sights[place].mark or mark, sights[place].played_by)
        self._lay(event.zone, sights)

    def _colour_backs(self, event: Backs) -> None:
        suits = list(event.suits)
        known = [sight for sight in self._cards[event.zone] if sight.card != NONE]
        for sight in known:
            suits.remove(sight.suit)
        self._lay(event.zone, known + [Sight(NONE, suit) for suit in suits])

    def _lay(self, number: int, sights: list[Sight]) -> None:
        zone = self._zones[number]
        closed = zone.kind.spread is Spread.STACK and zone.seers == NOBODY
        remembered = zone.kind.role is Role.RESERVE or (zone.kind.role is Role.ASIDE and not self._forgets)
        if closed and not remembered:
            self._cards[number] = (BACK,) * len(sights)
        else:
            self._cards[number] = tuple(sights if zone.ordered or zone.has_top else sorted(sights))


def _place_of(card: int, sights: list[Sight]) -> int:
    """Where a card that comes to light was lying: face up, or as a back that fits it."""
    for place, sight in enumerate(sights):
        if sight.card == card:
            return place
    coloured = _sight(NONE, SUIT[card])
    return sights.index(coloured if coloured in sights else BACK)
