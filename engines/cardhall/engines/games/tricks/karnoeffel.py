"""Karnöffel, in which only some of the trumps have any power."""

from typing import ClassVar, Final

from cardhall.engines.cards.values import ACE, JACK, KING, QUEEN, RANK, SUIT, heights_of, pack_of
from cardhall.engines.games.tricks import move_help
from cardhall.engines.games.tricks.family import TrickDeal
from cardhall.engines.games.tricks.karnoeffel_greedy import choose_card
from cardhall.engines.games.tricks.rules import RANKS, TRICK_ZONES, Duty
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.moves import PLAY_FORM
from cardhall.engines.rules.scoring import Race
from cardhall.engines.rules.sheet import Outcome, ScoreItem
from cardhall.engines.rules.viewers import EVERYONE
from cardhall.engines.text.phrases import Sentence

PLAIN_RANKS: Final = (KING, QUEEN, JACK, 10, 9, 8, 7, 6, 5, 4, 3, ACE)  # K1
HEIGHTS: Final = heights_of(PLAIN_RANKS)

# K4: the rungs of the ladder, by rank.
TRUMP_RUNGS: Final = {JACK: 1, 7: 2, 6: 3, ACE: 4, 3: 6, 4: 8, 5: 10}
SUIT_LED_RUNGS: Final = {KING: 5, QUEEN: 7, JACK: 9}
LOWEST_RUNG: Final = 11

FACE_UP: Final = Sentence("karnoeffel.face_up", "{seat} is dealt {card} face up", "K2")
THREE_TRICKS: Final = Sentence("karnoeffel.three_tricks", "the first side to take three tricks", "K5")


class KarnoeffelDeal(TrickDeal):
    rule: ClassVar[str] = "K3"

    def begin(self) -> None:
        self.felt.shuffle()
        face_up: list[int] = []
        for seat in self.in_turn(self.forehand):  # K2
            face_up += self.felt.draw(self.hands[seat], 1, EVERYONE)
            self.felt.draw(self.hands[seat], 4)
            self.felt.say(FACE_UP, seat, face_up[-1])
        self.heights = HEIGHTS
        self.felt.note("ranks", RANKS(PLAIN_RANKS))
        self.set_trumps(SUIT[min(face_up, key=lambda card: HEIGHTS[card])])
        self.lead(self.forehand)

    def duties_when(self, led: int) -> tuple[Duty, ...]:
        return ()  # K3

    def strength(self, card: int) -> int:
        """K4."""
        suit, rank = SUIT[card], RANK[card]
        if suit == self.trumps and rank in TRUMP_RUNGS:
            if rank == 7 and self.felt.cards[self.trick][0] != card:
                return 0
            rung = TRUMP_RUNGS[rank]
        elif suit == self.led:
            rung = SUIT_LED_RUNGS.get(rank, LOWEST_RUNG)
        else:
            return 0
        return 100 * (LOWEST_RUNG - rung) + HEIGHTS[card]

    def after_trick(self, winner: int) -> None:
        if self.tricks_of(winner) == 3:  # K5
            self.finish(self.score(winner))
        else:
            self.lead(winner)

    def score(self, last_winner: int) -> Outcome:
        return Outcome((ScoreItem(self.setup.side(last_winner), 1, THREE_TRICKS()),))

    def greedy_card(self, cards: list[int]) -> int:
        return choose_card(self, cards)


KARNOEFFEL: Final = Game(
    id="karnoeffel",
    name="Karnöffel",
    about="A game of the fifteenth century: five cards each, no duty to follow, and trumps of uneven power.",
    seats=(4,),
    pack=pack_of(PLAIN_RANKS),
    zones=TRICK_ZONES,
    moves=(PLAY_FORM,),
    deal=KarnoeffelDeal,
    scoring=Race(target=5, games_to_win=1),  # K5
    partners=True,
    face="swiss",
    clockwise=True,
    forfeit=2,
    rulebook="cardhall.engines:rulebooks/karnoeffel.md",
    how_to_play="cardhall.engines:rulebooks/how-to-play/karnoeffel.md",
    move_help=move_help.KARNOEFFEL,
)
