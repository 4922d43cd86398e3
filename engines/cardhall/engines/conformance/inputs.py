"""Options and moves to try, with a liking for their bounds."""

from collections.abc import Iterator
from itertools import count
from random import Random

from cardhall.engines.cards.notation import RANK_CODES, code_of, codes_of, plain
from cardhall.engines.cards.values import NONE
from cardhall.engines.match import Match
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.moves import Move, is_among, notation, with_amount
from cardhall.engines.rules.options import Option, OptionType, Value


def some_options(game: Game, seats: int, rng: Random) -> Iterator[dict[str, Value]]:
    """Endless sets of options. Each option takes all its telling values, in a new order every round."""
    streams = {name: _in_rounds(option, game, seats, rng) for name, option in game.all_options().items()}
    for _ in count():
        yield {name: next(stream) for name, stream in streams.items()}


def _in_rounds(option: Option, game: Game, seats: int, rng: Random) -> Iterator[Value]:
    for _ in count():
        values = _telling_values(option, game, seats, rng)
        rng.shuffle(values)
        yield from values


def _telling_values(option: Option, game: Game, seats: int, rng: Random) -> list[Value]:
    low, high = option.low, option.high
    if option.type is OptionType.FLAG:
        return [False, True]
    if option.type is OptionType.WORD:
        return list(option.words)
    if option.type is OptionType.SEAT:
        return list(range(low, min(high + 1, seats)))
    small = range(max(low, -12), min(high, 12) + 1) or range(low, high + 1)
    if option.type is OptionType.NUMBER_PER_SEAT:
        sides = len(game.sides(seats))
        lists = [[rng.choice(numbers) for _ in range(sides)] for numbers in (small, (low, high))]
        return [(), (), *[tuple(by_side * (seats // sides)) for by_side in lists]]
    if option.name == "max_deals":  # its upper bound would only take longer
        return [low, option.default, option.default, option.default]
    return [low, rng.choice(small), option.default, high]


def listed(choice: Move) -> str:
    """A choice for people to read, with the bounds of its range."""
    return notation(choice) + ("" if choice.upto == NONE else f" {choice.amount} to {choice.upto}")


def legal_moves(match: Match) -> list[Move]:
    """The choices, with each range as its two ends."""
    return [
        move
        for choice in match.choices
        for move in (
            [choice]
            if choice.upto == NONE
            else [with_amount(choice, choice.amount), with_amount(choice, choice.upto)]
        )
    ]


def illegal_moves(match: Match, rng: Random) -> list[Move]:
    """Well-formed moves of every form that are not among the choices. Many are near misses."""
    setup = match.setup
    zones = enumerate(setup.layout.zones)
    own = [card for number, zone in zones if zone.owner == match.to_act for card in match.deal.felt[number]]
    cards = [*own, *rng.sample(setup.pack, 2)]
    moves = [
        with_amount(choice, amount)
        for choice in match.choices
        if choice.upto != NONE
        for amount in (max(0, choice.amount - 1), choice.upto + 1)
    ]
    for form in setup.game.moves:
        for _ in range(1 if form.pattern.islower() else 6):
            words = [_fill(word, cards, setup.seats, rng) for word in form.pattern.split()]
            move = form.read(plain(" ".join(words)))
            if move is not None:
                moves.append(move)
    return [move for move in dict.fromkeys(moves) if not is_among(move, match.choices)]


def _fill(word: str, cards: list[int], seats: int, rng: Random) -> str:
    if word == "CARD":
        return code_of(rng.choice(cards))
    if word == "CARDS":
        return codes_of(rng.choices(cards, k=rng.randint(1, 4)))
    if word == "SUIT":
        return rng.choice("CDHS")
    if word == "RANK":
        return rng.choice(list(RANK_CODES.values()))
    if word == "SEAT":
        return str(rng.randint(0, seats))
    return str(rng.choice((0, 1, rng.randint(2, 200), 999_999))) if word == "N" else word
