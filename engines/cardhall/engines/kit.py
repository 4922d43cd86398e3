"""All that a game from another package may import. These names keep their meaning; the rest may change."""

from cardhall.engines.cards import (
    ACE,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    KING,
    NONE,
    PACK_32,
    PACK_52,
    QUEEN,
    RANK,
    SPADES,
    SUIT,
    by_card,
    by_rank,
    card_of,
    pack_of,
)
from cardhall.engines.deal import Deal
from cardhall.engines.felt import Felt
from cardhall.engines.game import Game
from cardhall.engines.games.tricks.family import TRICK_ZONES, Duty, TrickDeal
from cardhall.engines.moves import PLAY_FORM, Form, Move, between
from cardhall.engines.options import flag, number, word
from cardhall.engines.scoring import Race, Scoring
from cardhall.engines.setup import Setup
from cardhall.engines.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.words import Phrase, Sentence
from cardhall.engines.zones import HAND, PACK, Open, Role, Spread, ZoneKind, only

__all__ = [
    "ACE", "CLUBS", "DIAMONDS", "HAND", "HEARTS", "JACK", "KING", "NONE", "PACK", "PACK_32", "PACK_52",
    "PLAY_FORM", "QUEEN", "RANK", "SPADES", "SUIT", "TRICK_ZONES",
    "Deal", "Duty", "Felt", "Form", "Game", "Move", "Open", "Outcome", "Phrase", "Race", "Role", "ScoreItem",
    "Scoring", "Sentence", "Setup", "Spread", "Standing", "TrickDeal", "ZoneKind",
    "between", "by_card", "by_rank", "card_of", "flag", "number", "only", "pack_of", "word",
]  # fmt: skip
