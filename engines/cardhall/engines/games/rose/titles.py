"""Subrosa's titles: which of them a hand holds, and what they are worth (S3 to S5, S10, S11)."""

from functools import cache, lru_cache
from typing import Final, NamedTuple

from cardhall.engines.cards.values import (
    ACE,
    JACK,
    LOWER_HOUSE,
    RANK,
    RANKS_32,
    SUIT,
    SUITS,
    UPPER_HOUSE,
    card_of,
    pack_of,
    total,
)
from cardhall.engines.games.rose.ranking import USUAL
from cardhall.engines.games.rose.title_rankings import (
    GREAT_REVOLT,
    RAINBOW,
    SMALL_COUP,
    SMALLS,
    TitleRanking,
    special_suit,
)
from cardhall.engines.rules.moves import Move
from cardhall.engines.text.phrases import Phrase, Sentence

RUN_VALUES: Final = {3: 6, 4: 10, 5: 15}
RISING: Final = RANKS_32[::-1] * 2  # S3: the 7 follows the ace
LOWER_CARDS: Final = frozenset(pack_of(LOWER_HOUSE))
UPPER_CARDS: Final = frozenset(pack_of(UPPER_HOUSE))
HANDS_REMEMBERED: Final = 4096

RUN: Final = Sentence("subrosa.run", "the run {cards}", "S3")
SIX: Final = Sentence("subrosa.six", "six {suit}", "S3")
FOUR: Final = Sentence("subrosa.four", "four of the rank {rank}", "S3")
GREATS_NAME: Final = Sentence("subrosa.greats", "greats", "S3")
SMALLS_NAME: Final = Sentence("subrosa.smalls", "smalls", "S5")
COUP_NAME: Final = Sentence("subrosa.small_coup", "the Small Coup", "S5")
RAINBOW_NAME: Final = Sentence("subrosa.rainbow", "a rainbow", "S5")
REVOLT_NAME: Final = Sentence("subrosa.great_revolt", "the Great Revolt", "S5")
SEVEN: Final = Sentence("subrosa.seven", "seven {suit}", "S5")
EIGHT: Final = Sentence("subrosa.eight", "eight {suit}", "S10")
SHORT: Final = Sentence("subrosa.short", "{title:phrase}, {lacking} short", "S11", plural="lacking")


class Title(NamedTuple):
    """A combination that a hand can declare, with its value and what it does to the play."""

    move: Move
    name: Phrase
    value: int
    cards: tuple[int, ...] = ()  # those that are shown
    great: bool = False
    ranking: TitleRanking | None = None
    egalite: int = 0  # S6: how much more it is worth in Égalité
    lacking: int = 0  # S11
    ruled_out: frozenset[int] = frozenset()  # what would have been shown too, had the hand held it


GREATS_TITLE: Final = Title(Move("title", "greats"), GREATS_NAME(), 25)
SMALLS_TITLE: Final = Title(Move("title", "smalls"), SMALLS_NAME(), 35, (), True, SMALLS, 20)
RAINBOW_TITLE: Final = Title(Move("title", "rainbow"), RAINBOW_NAME(), 45, (), True, RAINBOW, 20)


@cache
def four_of(rank: int) -> Title:
    move, cards = Move("title", "four", rank=rank), pack_of((rank,))
    if rank == ACE:  # S5
        return Title(move, COUP_NAME(), 40, cards, True, SMALL_COUP, 20)
    if rank == 7:
        return Title(move, REVOLT_NAME(), 50, cards, True, GREAT_REVOLT, 20)
    return Title(move, FOUR(rank), 30 if rank >= JACK else 20, cards)  # S3


@cache
def runs_and_six(cards: tuple[int, ...]) -> tuple[Title, ...]:
    """S3, among sorted cards of one suit."""
    suit = SUIT[cards[0]]
    rising = [card_of(rank, suit) for rank in RISING]
    titles: list[Title] = []
    for size, value in RUN_VALUES.items():
        for start in range(8):
            run = tuple(rising[start : start + size])
            if set(run) <= set(cards):
                titles.append(
                    Title(Move("title", "run", run), RUN(run), value + total(USUAL.values, run), run)
                )
    if len(cards) >= 6:
        six = cards[-6:]
        higher = frozenset([card for card in rising if card > six[0] and card not in six])
        value = 20 + total(USUAL.values, six)
        titles.append(Title(Move("title", "six", suit=suit), SIX(suit), value, six, ruled_out=higher))
    return tuple(titles)


@lru_cache(HANDS_REMEMBERED)
def complete_titles(hand: tuple[int, ...]) -> tuple[Title, ...]:
    """The titles of S3 and of the first four rows of S5 in a sorted hand."""
    titles: list[Title] = []
    for suit in SUITS:
        cards = tuple([card for card in hand if SUIT[card] == suit])
        if len(cards) >= 3:
            titles += runs_and_six(cards)
    ranks = [RANK[card] for card in hand]
    titles += [four_of(rank) for rank in RANKS_32 if ranks.count(rank) == 4]
    if len(hand) == 8:
        if UPPER_CARDS.issuperset(hand):
            titles.append(GREATS_TITLE._replace(cards=hand))
        if LOWER_CARDS.issuperset(hand):
            titles.append(SMALLS_TITLE._replace(cards=hand))
        if len(set(ranks)) == 8:
            titles.append(RAINBOW_TITLE._replace(cards=hand))
    return tuple(titles)


def inner_titles(title: Title) -> list[Title]:
    """S4."""
    if title.lacking or title.move.kind not in ("greats", "smalls", "rainbow"):
        return []
    return best_choice(
        [inner for inner in complete_titles(title.cards) if len(inner.cards) < 8 and not inner.great]
    )


def best_choice(titles: list[Title]) -> list[Title]:
    """Those of these titles that are worth most together, with no card used twice."""
    if not titles:
        return []
    first, rest = titles[0], titles[1:]
    with_first = [first, *best_choice([title for title in rest if set(title.cards).isdisjoint(first.cards)])]
    return max(with_first, best_choice(rest), key=lambda choice: sum([title.value for title in choice]))


def long_suit_titles(hand: tuple[int, ...]) -> list[Title]:
    """Seven of a suit (S5), or eight (S10), in a sorted hand of eight."""
    suit = SUIT[hand[1]]
    cards = tuple([card for card in hand if SUIT[card] == suit])
    if len(cards) == 8:
        moves = [Move("title", "eight", suit=suit, tail=tail) for tail in ("claim", "extend")]
        return [Title(move, EIGHT(suit), 45, cards, great=True) for move in moves]
    if len(cards) < 7:
        return []
    eighth = next(card_of(rank, suit) for rank in RANKS_32 if card_of(rank, suit) not in cards)
    move = Move("title", "seven", suit=suit)
    return [Title(move, SEVEN(suit), 75, cards, True, special_suit(eighth), ruled_out=frozenset([eighth]))]


@lru_cache(HANDS_REMEMBERED)
def short_titles(hand: tuple[int, ...]) -> tuple[Title, ...]:
    """S11, in a sorted hand of eight."""
    first = {RANK[card]: card for card in hand[::-1]}  # of each rank, in the order C D H S
    rainbow = [card for card in LOWER_CARDS | UPPER_CARDS if card <= first.get(RANK[card], card)]
    titles: list[Title] = []
    for title, size, belonging in (
        (SMALLS_TITLE, 8, LOWER_CARDS),
        (four_of(ACE), 4, frozenset(four_of(ACE).cards)),
        (RAINBOW_TITLE, 8, frozenset(rainbow)),
        (four_of(7), 4, frozenset(four_of(7).cards)),
    ):
        cards = tuple([card for card in hand if card in belonging])
        lacking = size - len(cards)
        if 1 <= lacking <= 3:
            move, name = title.move._replace(tail="short"), SHORT(title.name, lacking)
            ruled_out = belonging.difference(cards)
            titles.append(
                title._replace(move=move, name=name, cards=cards, lacking=lacking, ruled_out=ruled_out)
            )
    return tuple(titles)
