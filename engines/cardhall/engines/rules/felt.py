"""The felt: the only means by which a game moves cards or says anything. It writes the events."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, SupportsIndex

from cardhall.engines.cards.values import NONE, SUIT, by_card
from cardhall.engines.packs import PackSource, Shuffle
from cardhall.engines.rules.events import (
    Arranged,
    Backs,
    Event,
    Lacks,
    Moved,
    Noted,
    Revealed,
    Said,
    Shown,
    Shuffled,
    Totals,
)
from cardhall.engines.rules.moves import Move
from cardhall.engines.rules.viewers import EVERYONE, NOBODY, mask_of_viewers
from cardhall.engines.rules.zones import PACK, Layout, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

_one_moved: Final = lru_cache(maxsize=2048)(Moved)  # these recur, so matches share them


@lru_cache(maxsize=1024)
def one_each(cards: frozenset[int]) -> tuple[int, ...]:
    """The table by which a sum counts these cards."""
    return by_card(dict.fromkeys(cards, 1))


class Felt:
    """Where the cards lie. `felt[zone]` is the tuple of the cards in a zone.

    A card that moves is seen by whoever may look at the zone that it leaves or the one that it enters,
    and by the Viewers in `seen_by`. Nobody else ever learns it. A `mark` stays on it until it moves again.
    """

    def __init__(
        self, layout: Layout, cards: list[tuple[int, ...]], packs: PackSource, events: list[Event] | None
    ) -> None:
        self.layout = layout
        self.cards = cards
        self.packs = packs
        self.events = events  # with None, nothing is written
        self.seers: list[int] = layout.seers.copy()
        self.next_shuffle = Shuffle(0, 0, 0)

    def copy(self) -> "Felt":
        """An independent felt that writes no events."""
        twin = Felt(self.layout, self.cards.copy(), self.packs, None)
        twin.seers = self.seers.copy()
        twin.next_shuffle = self.next_shuffle
        return twin

    def __getitem__(self, zone: int) -> tuple[int, ...]:
        return self.cards[zone]

    def one(self, kind: ZoneKind) -> int:
        """The zone of a kind that the table has once."""
        return self.layout.numbers[kind.name][0]

    def each(self, kind: ZoneKind) -> tuple[int, ...]:
        """The zones of a kind, by seat."""
        return self.layout.numbers[kind.name]

    def series(self, kind: ZoneKind, seat: int = 0) -> tuple[int, ...]:
        """The zones of a kind that is a series, or those of one seat if each has its own."""
        return self.layout.numbers[kind.name][seat * kind.series : (seat + 1) * kind.series]

    def vacant(self, kind: ZoneKind, seat: int = 0) -> int:
        """The first empty zone of a series, or NONE if it is full."""
        return next((zone for zone in self.series(kind, seat) if not self.cards[zone]), NONE)

    def top(self, zone: int) -> int:
        """The card that came last to a stack or a row, or NONE if it is empty."""
        return self.cards[zone][-1] if self.cards[zone] else NONE

    def shuffle(self, keep: tuple[int, ...] = ()) -> None:
        """Gather all the cards but those in the zones to keep, and make a new pack of them."""
        shuffle = self.next_shuffle
        self.next_shuffle = Shuffle(shuffle.deal, shuffle.in_deal + 1, shuffle.in_match + 1)
        pack = self.packs(shuffle)
        if keep:
            pack = self._gathered(pack, keep)
        for zone in range(len(self.cards)):
            if zone not in keep:
                self.cards[zone] = ()
                self.seers[zone] = self.layout.seers[zone]
        self.cards[PACK] = pack
        self.write(Shuffled(keep))

    def _gathered(self, pack: tuple[int, ...], keep: tuple[int, ...]) -> tuple[int, ...]:
        """The pack less the kept cards. Of equal cards, the later ones are struck."""
        left = Counter([card for zone, cards in enumerate(self.cards) if zone not in keep for card in cards])
        gathered: list[int] = []
        for card in pack:
            if left[card]:
                left[card] -= 1
                gathered.append(card)
        return tuple(gathered)

    def draw(
        self, target: int, size: int = 1, seen_by: SupportsIndex = NOBODY, source: int = PACK
    ) -> tuple[int, ...]:
        """Move cards from the top of the pack, or from the start of a row, and return them."""
        cards = self.cards[source]
        if len(cards) < size:
            raise IndexError(f"{self.layout.zones[source].id} has fewer than {size} cards")
        self.cards[source] = cards[size:]
        self._arrive(cards[:size], source, target, seen_by, "")
        return cards[:size]

    def move(
        self, card: int, source: int, target: int, seen_by: SupportsIndex = NOBODY, mark: str = ""
    ) -> None:
        """Move one card."""
        cards = list(self.cards[source])
        if self.layout.has_top[source]:
            _remove_topmost(cards, card)
        else:
            cards.remove(card)
        self.cards[source] = tuple(cards)
        if self.events is None and not self.layout.sorted[target]:  # most of a search's moves
            self.cards[target] += (card,)
        else:
            self._arrive((card,), source, target, seen_by, mark)

    def move_some(
        self, cards: Iterable[int], source: int, target: int, seen_by: SupportsIndex = NOBODY, mark: str = ""
    ) -> None:
        """Move these cards together, such as a meld or a capture."""
        moving, left = tuple(cards), list(self.cards[source])
        for card in moving:
            if self.layout.has_top[source]:
                _remove_topmost(left, card)
            else:
                left.remove(card)
        if moving:
            self.cards[source] = tuple(left)
            self._arrive(moving, source, target, seen_by, mark)

    def move_all(self, source: int, target: int, seen_by: SupportsIndex = NOBODY, mark: str = "") -> None:
        """Move all that a zone holds."""
        cards = self.cards[source]
        if cards:
            self.cards[source] = ()
            self._arrive(cards, source, target, seen_by, mark)

    def _arrive(
        self, cards: tuple[int, ...], source: int, target: int, seen_by: SupportsIndex, mark: str
    ) -> None:
        if self.layout.sorted[target]:
            self.cards[target] = tuple(sorted(self.cards[target] + cards))
        else:
            self.cards[target] += cards
        if self.events is not None:
            seers = self.seers[source] | self.seers[target]
            if seen_by is not NOBODY:
                seers |= mask_of_viewers(seen_by)
            if len(cards) == 1:
                self.events.append(_one_moved(source, target, 1, cards, seers, mark))
                return
            zones = self.layout.zones
            if not (zones[target].ordered or (zones[target].has_top and not zones[source].hides_order)):
                cards = tuple(sorted(cards))
            self.events.append(Moved(source, target, len(cards), cards, seers, mark))

    def show(self, zone: int, cards: Iterable[int] | None = None, to: SupportsIndex = EVERYONE) -> None:
        """Let these cards, or all in the zone, be seen once where they lie."""
        if self.events is not None:
            shown = self.cards[zone] if cards is None else tuple(cards)
            shown = shown if self.layout.zones[zone].ordered else tuple(sorted(shown))
            self.events.append(Shown(zone, len(shown), shown, mask_of_viewers(to) | self.seers[zone]))

    def expose(self, zone: int, to: SupportsIndex = EVERYONE) -> None:
        """Let these viewers look at the zone from now until it is next shuffled."""
        self.seers[zone] |= int(to)
        self.show(zone, to=to)

    def note(self, name: str, phrase: Phrase | None, seat: int = NONE) -> None:
        """Keep something public in view until the deal ends: trumps, the bid, a seat's stake."""
        if self.events is not None:
            self.events.append(Noted(name, seat, phrase))

    def say(self, sentence: Sentence, *values: object) -> None:
        """Tell everyone something once."""
        if self.events is not None:
            self.events.append(Said(sentence(*values)))

    def announce(self, name: str, phrase: Phrase, seat: int = NONE) -> None:
        """Say something, and keep it as a note."""
        self.write(Said(phrase))
        self.note(name, phrase, seat)

    def arrange(self, cards: Iterable[int]) -> None:
        """Say how hands are sorted in this deal: these cards first, in this order, and the rest as usual."""
        if self.events is not None:
            self.events.append(Arranged(tuple(dict.fromkeys(cards))))

    def reveal(self, seat: int, move: Move) -> None:
        """Tell everyone the seat's last secret move of this verb that they do not know yet."""
        self.write(Revealed(seat, move))

    def holds(self, zone: int, cards: Iterable[int], least: int = 1, most: int = NONE) -> None:
        """State that the zone now holds at least so many of these cards, and at most so many if given."""
        if self.events is not None:
            size = len(self.cards[zone])
            most = size if most == NONE else most
            if least or most < size:  # or else it says nothing
                self.totals((zone,), one_each(frozenset(cards)), range(least, most + 1))

    def lacks(self, zone: int, cards: frozenset[int]) -> None:
        """State what everyone can tell by the rules: the zone now holds none of these cards."""
        if self.events is not None:
            self.events.append(Lacks(zone, cards))

    def totals(self, zones: tuple[int, ...], values: tuple[int, ...], totals: Iterable[int]) -> None:
        """State that the cards in these zones add up to one of the totals. `values` is indexed by card."""
        if self.events is not None:
            self.events.append(Totals(zones, values, tuple(totals)))

    def backs(self, zone: int) -> None:
        """Let everyone know the suits of the cards in a zone."""
        if self.events is not None:
            self.events.append(Backs(zone, tuple(sorted([SUIT[card] for card in self.cards[zone]]))))

    def write(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)


def _remove_topmost(cards: list[int], card: int) -> None:
    del cards[-1 - cards[::-1].index(card)]
