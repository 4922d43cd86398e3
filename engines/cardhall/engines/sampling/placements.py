"""Draws placements: a place for every card that agrees with what is known at one moment."""

from random import Random
from typing import Final, NamedTuple

from cardhall.engines.cards.masks import mask_of, mask_of_copies, mask_of_pack
from cardhall.engines.cards.values import SUIT_CARDS, total
from cardhall.engines.sampling.counting import Bin, BinFiller, Quota, TooManyStates
from cardhall.engines.sampling.knowledge import Knowledge, Sum
from cardhall.engines.sampling.shuffling import shuffle

FAIR_TRIES: Final = 100
MENDING_TRIES: Final = 150


class _Share(NamedTuple):
    """The unseen cards of one zone, or of one suit in it."""

    zone: int
    size: int
    may_hold: int


class PlacementSampler:
    """Draws placements that fit masks, suits and exact sums by counting, and other sums by trying again."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._sure: list[list[int]] = [[] for _ in knowledge.sizes]  # the cards that can lie only here
        self._unseen: list[int] = []
        self._sort_cards()
        self._fair_tries = FAIR_TRIES
        self._groups: list[list[_Share]] = []  # for each bin, the shares that it is split into
        exact = [bound for bound in knowledge.sums if len(bound.totals) == 1]
        try:
            self._filler = self._count(exact)
        except TooManyStates:
            exact = []
            self._filler = self._count(exact)
        self._loose = [bound for bound in knowledge.sums if bound not in exact]

    def draw(self, rng: Random) -> list[list[int]] | None:
        """The cards of each zone, or None if this try found none."""
        for _ in range(self._fair_tries):
            placement = self._fill(rng)
            if placement is None or all(bound.holds_in(placement) for bound in self._loose):
                self._fair_tries = min(FAIR_TRIES, 2 * self._fair_tries)
                return placement
        self._fair_tries //= 4
        placement = self._fill(rng)
        return placement if placement is not None and self._mend(placement, rng) else None

    def _sort_cards(self) -> None:
        masks = self._knowledge.may_hold
        once = twice = 0
        for mask in masks:
            twice |= once & mask
            once |= mask
        pack = self._knowledge.pack
        self._unseen = [card for card in pack if twice >> card & 1]
        for zone, mask in enumerate(masks):
            sure = mask & ~twice
            if sure:
                self._sure[zone] = [card for card in pack if sure >> card & 1]

    def _shares(self) -> list[_Share]:
        knowledge, unseen = self._knowledge, mask_of(tuple(self._unseen))
        shares: list[_Share] = []
        for zone, sure in enumerate(self._sure):
            mask, suits = knowledge.may_hold[zone] & unseen, knowledge.suits.get(zone)
            if suits is None:
                shares.append(_Share(zone, knowledge.sizes[zone] - len(sure), mask))
                continue
            for suit, cards in enumerate(SUIT_CARDS):
                suited = mask_of_copies(cards, mask_of_pack(knowledge.setup.pack))
                size = suits.count(suit) - (suited & mask_of(tuple(sure))).bit_count()
                shares.append(_Share(zone, size, mask & suited))
        return [share for share in shares if share.size]

    def _count(self, sums: list[Sum]) -> BinFiller:
        """Shares that are under the same facts make one bin."""
        groups: dict[tuple[int, tuple[bool, ...]], list[_Share]] = {}
        for share in self._shares():
            facts = (share.may_hold, tuple([share.zone in bound.zones for bound in sums]))
            groups.setdefault(facts, []).append(share)
        self._groups = list(groups.values())
        bins = [Bin(sum([share.size for share in group]), group[0].may_hold) for group in self._groups]
        quotas: list[Quota] = []
        for bound in sums:
            places = [place for place, group in enumerate(self._groups) if group[0].zone in bound.zones]
            seen = sum([total(bound.values, self._sure[zone]) for zone in bound.zones])
            quotas.append(Quota(tuple(places), bound.values, min(bound.totals) - seen))
        return BinFiller(self._unseen, bins, quotas)

    def _fill(self, rng: Random) -> list[list[int]] | None:
        filled = self._filler.draw(rng)
        if filled is None:
            return None
        placement = [sure.copy() for sure in self._sure]
        for cards, group in zip(filled, self._groups, strict=True):
            if len(group) > 1:
                shuffle(cards, rng)
            for share in group:
                placement[share.zone] += cards[: share.size]
                del cards[: share.size]
        return placement

    def _mend(self, placement: list[list[int]], rng: Random) -> bool:
        """Deal each sum that fails new cards from the zones under no sum. This is not quite uniform."""
        knowledge = self._knowledge
        bound_zones = {zone for bound in knowledge.sums for zone in bound.zones}.union(knowledge.suits)
        spare = self._places([zone for zone in range(len(placement)) if zone not in bound_zones])
        for bound in self._loose:
            own = self._places(sorted(bound.zones))
            for _ in range(MENDING_TRIES if spare else 0):
                if bound.holds_in(placement):
                    break
                for zone, place in own:
                    other, other_place = spare[int(rng.random() * len(spare))]
                    card, other_card = placement[zone][place], placement[other][other_place]
                    if knowledge.may_hold[zone] >> other_card & knowledge.may_hold[other] >> card & 1:
                        placement[zone][place], placement[other][other_place] = other_card, card
        return all(bound.holds_in(placement) for bound in knowledge.sums)

    def _places(self, zones: list[int]) -> list[tuple[int, int]]:
        """Where the unseen cards of these zones stand in a placement."""
        sizes = self._knowledge.sizes
        return [(zone, place) for zone in zones for place in range(len(self._sure[zone]), sizes[zone])]
