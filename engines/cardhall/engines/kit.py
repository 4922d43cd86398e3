"""All that a game from another package may import. These names keep their meaning; the rest may change."""

from cardhall.engines.cards.values import (
    ACE,
    CAVALIER,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    JOKER,
    KING,
    NONE,
    PACK_32,
    PACK_52,
    QUEEN,
    RANK,
    RED_JOKER,
    SPADES,
    SUIT,
    by_card,
    by_rank,
    card_of,
    pack_of,
)
from cardhall.engines.games.tricks.family import TrickDeal
from cardhall.engines.games.tricks.rules import TRICK_ZONES, Duty
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Counting, Game, Scoring, Setup
from cardhall.engines.rules.moves import PLAY_FORM, Form, Move, MoveHelp, between
from cardhall.engines.rules.options import flag, number, word
from cardhall.engines.rules.scoring import Race
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.viewers import EVERYONE, Viewers, only
from cardhall.engines.rules.zones import HAND, PACK, Open, Role, Spread, ZoneKind
from cardhall.engines.text.phrases import Phrase, Sentence

__all__ = [
    "ACE", "CAVALIER", "CLUBS", "DIAMONDS", "EVERYONE", "HAND", "HEARTS", "JACK", "JOKER", "KING", "NONE",
    "PACK", "PACK_32", "PACK_52", "PLAY_FORM", "QUEEN", "RANK", "RED_JOKER", "SPADES", "SUIT", "TRICK_ZONES",
    "Counting", "Deal", "Duty", "Felt", "Form", "Game", "Move", "MoveHelp", "Open", "Outcome", "Phrase",
    "Race", "Role", "ScoreItem", "Scoring", "Sentence", "Setup", "Spread", "Standing", "TrickDeal",
    "Viewers", "ZoneKind",
    "between", "by_card", "by_rank", "card_of", "flag", "number", "only", "pack_of", "word",
]  # fmt: skip
