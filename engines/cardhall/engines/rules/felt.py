"""The felt: the only means by which a game moves cards or says anything. It writes the events."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from cardhall.engines.cards.values import NONE, SUIT
from cardhall.engines.packs import PackSource, Shuffle
from cardhall.engines.rules.events import Backs, Event, Lacks, Moved, Noted, Said, Shown, Shuffled, Totals
from cardhall.engines.rules.zones import EVERYONE, NOBODY, PACK, Layout, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

_one_moved: Final = lru_cache(maxsize=2048)(Moved)  # these recur, so matches share them


class Felt:
    """Where the cards lie. `felt[zone]` is the tuple of the cards in a zone.

    A card that moves is seen by whoever may look at the zone that it leaves or the one that it enters,
    and by those in `seen_by`. Nobody else ever learns it. With `events` None, nothing is written.
    """

    def __init__(
        self, layout: Layout, cards: list[tuple[int, ...]], packs: PackSource, events: list[Event] | None
    ) -> None:
        self.layout = layout
        self.cards = cards
        self.packs = packs
        self.events = events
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

    def shuffle(self, keep: tuple[int, ...] = ()) -> None:
        """Gather all the cards but those in the zones to keep, and make a new pack of them."""
        shuffle = self.next_shuffle
        self.next_shuffle = Shuffle(shuffle.deal, shuffle.in_deal + 1, shuffle.in_match + 1)
        for zone in range(len(self.cards)):
            if zone not in keep:
                self.cards[zone] = ()
                self.seers[zone] = self.layout.seers[zone]
        pack = self.packs(shuffle)
        if keep:
            struck = {card for zone in keep for card in self.cards[zone]}
            pack = tuple([card for card in pack if card not in struck])
        self.cards[PACK] = pack
        self.write(Shuffled(keep))

    def draw(self, target: int, size: int = 1, seen_by: int = NOBODY, source: int = PACK) -> tuple[int, ...]:
        """Move cards from the top of the pack, or from the start of a row, and return them."""
        cards = self.cards[source]
        if len(cards) < size:
            raise IndexError(f"{self.layout.zones[source].id} has fewer than {size} cards")
        self.cards[source] = cards[size:]
        self._arrive(cards[:size], source, target, seen_by, "")
        return cards[:size]

    def move(self, card: int, source: int, target: int, seen_by: int = NOBODY, mark: str = "") -> None:
        cards = list(self.cards[source])
        cards.remove(card)
        self.cards[source] = tuple(cards)
        if self.events is None and not self.layout.sorted[target]:  # most of a search's moves
            self.cards[target] += (card,)
        else:
            self._arrive((card,), source, target, seen_by, mark)

    def move_all(self, source: int, target: int, seen_by: int = NOBODY, mark: str = "") -> None:
        cards = self.cards[source]
        if cards:
            self.cards[source] = ()
            self._arrive(cards, source, target, seen_by, mark)

    def _arrive(self, cards: tuple[int, ...], source: int, target: int, seen_by: int, mark: str) -> None:
        if self.layout.sorted[target]:
            self.cards[target] = tuple(sorted(self.cards[target] + cards))
        else:
            self.cards[target] += cards
        if self.events is not None:
            cards = cards if self.layout.zones[target].ordered else tuple(sorted(cards))
            seen_by |= self.seers[source] | self.seers[target]
            if len(cards) == 1:
                self.events.append(_one_moved(source, target, 1, cards, seen_by, mark))
            else:
                self.events.append(Moved(source, target, len(cards), cards, seen_by, mark))

    def show(self, zone: int, cards: Iterable[int] | None = None, to: int = EVERYONE) -> None:
        """Let these cards, or all in the zone, be seen once where they lie."""
        if self.events is not None:
            shown = self.cards[zone] if cards is None else tuple(cards)
            shown = shown if self.layout.zones[zone].ordered else tuple(sorted(shown))
            self.events.append(Shown(zone, len(shown), shown, to | self.seers[zone]))

    def expose(self, zone: int, to: int = EVERYONE) -> None:
        """Let these viewers look at the zone from now until it is next shuffled."""
        self.seers[zone] |= to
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
