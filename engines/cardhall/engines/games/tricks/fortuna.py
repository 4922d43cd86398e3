"""Fortuna, whose soloist undertakes to win every trick or none, without saying which."""

from typing import Final

from cardhall.engines.cards.values import NONE, PACK_32
from cardhall.engines.games.tricks import fortuna_greedy, move_help
from cardhall.engines.games.tricks.fortuna_rules import (
    BID,
    CALL,
    FORMS,
    GIVE,
    GIVE_CARD,
    GO_ON,
    KEEP,
    STOP,
    TAKE,
    TALON,
    THE_FORTUNA,
    FortunaRules,
)
from cardhall.engines.games.tricks.fortuna_score import TOP_BASE, WINNING_BASE, BasesAndReserves
from cardhall.engines.games.tricks.rules import TRICK_ZONES
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.moves import (
    DISCARD,
    LAY_AWAY_FORM,
    PASS,
    PASS_FORM,
    PLAY,
    PLAY_FORM,
    SHOW,
    SHOW_FORM,
    Move,
)
from cardhall.engines.rules.options import START_SCORES
from cardhall.engines.rules.zones import LAID_AWAY


class FortunaDeal(FortunaRules):
    """Fortuna's rules with its greedy player."""

    def greedy(self) -> Move:
        if self.question is not GO_ON:
            return super().greedy()
        card = fortuna_greedy.card_to_go_on_with(self, [move.card for move in self.legal() if move.cards])
        return STOP if card == NONE else PLAY[card]

    def greedy_opening(self, moves: list[Move]) -> Move:
        if self.question is BID:
            card = fortuna_greedy.card_to_show(self)
            if card != NONE:
                return SHOW[card]
            return CALL if CALL in moves and fortuna_greedy.worth_a_call(self, THE_FORTUNA) else PASS
        if TAKE in moves:
            return KEEP if KEEP in moves and not fortuna_greedy.needs_talon(self) else TAKE
        card = fortuna_greedy.card_to_part_with(self, [move.card for move in moves])
        return GIVE[card] if self.question is GIVE_CARD else DISCARD[card]

    def greedy_card(self, cards: list[int]) -> int:
        return fortuna_greedy.choose_card(self, cards)


FORTUNA: Final = Game(
    id="fortuna",
    name="Fortuna",
    about="One of three players undertakes to win every trick or none, without saying which.",
    seats=(3,),
    pack=PACK_32,
    zones=(*TRICK_ZONES, TALON, LAID_AWAY),
    moves=(PASS_FORM, SHOW_FORM, *FORMS, LAY_AWAY_FORM, PLAY_FORM),
    deal=FortunaDeal,
    scoring=BasesAndReserves(WINNING_BASE, games_to_win=3),
    options=(START_SCORES._replace(high=TOP_BASE),),
    forfeit=15,
    rulebook="cardhall.engines:rulebooks/fortuna.md",
    how_to_play="cardhall.engines:rulebooks/how-to-play/fortuna.md",
    move_help=move_help.FORTUNA,
)
