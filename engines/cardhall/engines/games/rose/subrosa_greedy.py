"""The greedy player's choice among Subrosa's titles."""

from typing import Final

from cardhall.engines.games.rose.greedy import powers_of
from cardhall.engines.games.rose.titles import Title, inner_titles

SHORT_RATING: Final = 1.8  # the least rating on which to promise the higher tally


def best_title(titles: list[Title], hand: tuple[int, ...], joker: int) -> Title | None:
    """The most valuable. A short one is a wager, made only for one card and on a strong hand."""
    best, most = None, 0
    for title in titles:
        if title.move.tail == "claim" or title.lacking > 1:  # to extend wins the game too, and scores
            continue
        if title.move.kind == "eight":
            return title
        if title.lacking and title.ranking and powers_of(title.ranking, joker).rating(hand) < SHORT_RATING:
            continue
        value = title.value + sum([inner.value for inner in inner_titles(title)])
        if value > most:
            best, most = title, value
    return best
