"""A finished deal with every card open, as a node replays it: who saw which cards, and what was stated."""

from collections import defaultdict
from dataclasses import replace

from google.protobuf.json_format import MessageToDict

from cardhall.v1.cards_pb2 import Suit
from tests.support.nodes import HOST_KEY


def cards_and_audience(event):
    """The cards that an event moves, shows or names in a move, and who saw them."""
    kind = event.WhichOneof("kind")
    if kind not in ("moved", "shown", "acted"):
        return [], None
    body = getattr(event, kind)
    return (body.move if kind == "acted" else body).cards, body.audience


def is_among(viewer, audience):
    return audience.everyone or viewer in list(audience.seats)


class OpenDeal:
    def __init__(self, deal, positions):
        self.deal = deal
        # Each with how many moves had been made.
        self.events = [(made, event) for made, position in enumerate(positions) for event in position.events]
        self._facts = list(self._facts_and_their_cards())

    @classmethod
    async def replayed(cls, api, deal, table):
        source = {"record": MessageToDict((await api.GetRecord(HOST_KEY, tableId=table)).record)}
        replay = await api.ListPositions(HOST_KEY, source=source, allOpen=True, pageSize=200)
        assert len(replay.positions) == len(deal.moves) + 1
        return cls(deal, replay.positions)

    def first_seen(self, viewer):
        """By card, after how many moves the viewer first saw it."""
        seen = {}
        for made, event in self.events:
            cards, audience = cards_and_audience(event)
            if cards and is_among(viewer, audience):
                seen = dict.fromkeys(cards, made) | seen
        return seen

    def twin(self, viewer, moves, rng):
        """The first moves of a deal in which the cards that the viewer has not yet seen lie elsewhere.

        All that was stated of unseen cards stays true. None if no card could change places.
        """
        seen = self.first_seen(viewer)
        unseen = [card for card in self.deal.packs[0] if seen.get(card, moves + 1) > moves]
        facts = defaultdict(list)
        for made, event, cards in self._facts:
            for card in cards if made <= moves else ():
                facts[card].append((event, cards))
        instead = {card: card for card in self.deal.packs[0]}
        for one in unseen * 3:
            other = rng.choice(unseen)
            tried = instead | {one: instead[other], other: instead[one]}
            if all(
                _holds(fact, [tried[card] for card in cards]) for fact, cards in facts[one] + facts[other]
            ):
                instead = tried
        if all(card == other for card, other in instead.items()):
            return None
        return replace(
            self.deal,
            packs=[[instead[card] for card in pack] for pack in self.deal.packs],
            moves=[
                (seat, " ".join(instead.get(word, word) for word in move.split()))
                for seat, move in self.deal.moves[:moves]
            ],
        )

    def _facts_and_their_cards(self):
        zone_of = {}
        for made, event in self.events:
            kind = event.WhichOneof("kind")
            if kind == "shuffled":
                kept = event.shuffled.kept
                zone_of = {
                    card: zone_of[card] if zone_of.get(card) in kept else "pack"
                    for card in self.deal.packs[0]
                }
            elif kind == "moved":
                zone_of |= dict.fromkeys(event.moved.cards, event.moved.target)
            elif kind in ("lacks", "totals", "backs"):
                zones = event.totals.zones if kind == "totals" else [getattr(event, kind).zone]
                yield made, event, [card for card, zone in zone_of.items() if zone in zones]


def _holds(fact, cards):
    if fact.HasField("lacks"):
        return set(cards).isdisjoint(fact.lacks.cards)
    if fact.HasField("totals"):
        values = dict(zip(fact.totals.cards, fact.totals.values, strict=True))
        return sum(values.get(card, 0) for card in cards) in fact.totals.totals
    return sorted(card[-1] for card in cards) == sorted(
        Suit.Name(suit)[len("SUIT_")] for suit in fact.backs.suits
    )
