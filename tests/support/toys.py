"""Small games, each of which needs some of the kit's rarer means."""

from dataclasses import replace
from itertools import combinations

from benchmarks.examples import example_games
from cardhall.engines import kit
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source

GO = kit.Sentence("toys.go", "go on", "Y1")
POINTS = kit.Sentence("toys.points", "points", "Y2")
PILE = kit.ZoneKind("pile", kit.Role.ASIDE, kit.Spread.STACK, kit.Open.TO_ALL)
BOX = kit.ZoneKind("box", kit.Role.ASIDE, kit.Spread.STACK, kit.Open.TO_NOBODY)
SEALED = kit.Form("bid N", "toys.move.bid", "{seat} bids {amount}", secret=True)


def begin(game, *packs, seats=None, seed="", deal=0, **options):
    setup = kit.Setup(game, seats, options)
    standing = game.scoring.opening(setup)._replace(deals=deal)
    return Match(setup, pack_source(setup.pack, seed, packs), standing=standing)


class Whist(kit.TrickDeal):
    """Five tricks, in which jokers are the trumps."""

    def begin(self):
        self.deal_out(5)
        self.set_top_trumps((kit.RED_JOKER, kit.JOKER))
        self.open()

    def open(self):
        self.lead(self.forehand)

    def score(self, last_winner):
        sides = self.setup.sides
        return kit.Outcome(tuple(kit.ScoreItem(side, self.tricks_of(side[0]), POINTS()) for side in sides))


WHIST = kit.Game(
    id="toy-whist",
    name="Toy whist",
    about="",
    seats=(3, 6),
    pack=(*kit.pack_of([10, kit.JACK, kit.KING, kit.ACE] * 2), kit.JOKER, kit.JOKER, kit.RED_JOKER),
    zones=(*kit.TRICK_ZONES, PILE, BOX),
    moves=(kit.PLAY_FORM,),
    deal=Whist,
    scoring=kit.Race(9, 1),
    side_counts={6: 2},
)


class SealedBids(Whist):
    """All bid in secret, the bids are revealed, and the highest leads."""

    def open(self):
        self.bids = {}
        self.ask(self.forehand, GO)

    def opening_moves(self):
        return kit.between("bid", 0, 50)

    def open_with(self, move):
        self.bids[self.to_act] = move
        if self.to_act != self.dealer:
            self.ask(self.after(self.to_act), GO)
        else:
            self.tell_bids()
            self.lead(max(self.bids, key=lambda seat: self.bids[seat].amount))

    def tell_bids(self):
        for seat, move in self.bids.items():
            self.felt.reveal(seat, move)


SEALED_BIDS = replace(WHIST, id="toy-sealed-bids", deal=SealedBids, moves=(SEALED, kit.PLAY_FORM))


class Calling(Whist):
    """Forehand calls a card that they lack. Its holder is their partner, and does not say so."""

    def open(self):
        self.called = self.partner = kit.NONE
        self.ask(self.forehand, GO)

    def opening_moves(self):
        return [
            kit.Move("call", cards=(card,)) for card in self.setup.pack if card not in self.hand(self.to_act)
        ]

    def open_with(self, move):
        self.felt.lacks(self.hands[self.to_act], frozenset(move.cards))
        self.called, self.partner = move.card, self.holder(move.card)
        self.lead(self.forehand)

    def score(self, last_winner):
        callers = tuple(sorted({self.forehand, self.partner} - {kit.NONE}))
        others = tuple(seat for seat in range(self.seats) if seat not in callers)
        points = sum(self.tricks[seat] for seat in callers)
        return kit.Outcome((kit.ScoreItem(callers, points, POINTS()),), sides=(callers, others))


CALL = kit.Form("call CARD", "toys.move.call", "{seat} calls {card}", secret=False)
CALLING = replace(
    WHIST, id="toy-calling", seats=(4,), pack=kit.PACK_32, deal=Calling, moves=(CALL, kit.PLAY_FORM)
)


class Swapping(Whist):
    """Each in turn passes one or two cards face down, and the next passes some on."""

    def open(self):
        self.ask(self.forehand, GO)

    def opening_moves(self):
        hand = self.hand(self.to_act)
        groups = [*combinations(hand, 1), *combinations(hand, 2)]
        due = len(hand) - 5
        seat = self.after(self.to_act)
        return [
            kit.Move("give", cards=cards, link="to", seat=seat) for cards in groups if due in (0, len(cards))
        ]

    def open_with(self, move):
        self.felt.move_some(move.cards, self.hands[self.to_act], self.hands[move.seat])
        self.lead(self.forehand) if self.to_act == self.dealer else self.ask(move.seat, GO)


GIVE = kit.Form("give CARDS to SEAT", "toys.move.give", "{seat} gives {cards} to {other:seat}")
SWAPPING = replace(WHIST, id="toy-swapping", seats=(3,), deal=Swapping, moves=(GIVE, kit.PLAY_FORM))
TOYS = {game.id: game for game in (WHIST, SEALED_BIDS, CALLING, SWAPPING)}
UNUSUAL_GAMES = TOYS | {name: example_games()[name] for name in ("doppelkopf", "scopa", "gin-rummy")}
