"""Moves, the forms in which a game's moves are written, and their notation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from cardhall.engines.cards.notation import (
    CARD_PATTERN,
    RANK_CODES,
    RANK_PATTERN,
    RANKS_BY_CODE,
    SUIT_CODES,
    SUIT_PATTERN,
    code_of,
    plain,
    read_cards,
)
from cardhall.engines.cards.values import CARD_SLOTS, NONE
from cardhall.engines.errors import MalformedMove, quoted
from cardhall.engines.text.phrases import CATALOGUE, Phrase, Sentence

MAX_MOVE_LENGTH: Final = 200

TOO_LONG: Final = Sentence("refusal.too_long", "a move has at most {limit} characters", plural="limit")
NO_SUCH_MOVE: Final = Sentence(
    "refusal.no_such_move", "{text} is no move of this game, whose moves are: {forms:text}"
)
MISWRITTEN: Final = Sentence("refusal.miswritten", "{text} cannot be read; write it as: {forms:text}")


class Move(NamedTuple):
    """A move, written in the order of these fields: `play 10H`, `bet 1 5`, `title four 7 short`.

    Among the legal moves, one with `upto` stands for each amount from `amount` to that.
    """

    verb: str
    kind: str = ""  # a word before the arguments
    cards: tuple[int, ...] = ()
    suit: int = NONE
    rank: int = NONE
    seat: int = NONE
    amount: int = NONE
    tail: str = ""  # a word after the arguments
    upto: int = NONE

    @property
    def card(self) -> int:
        return self.cards[0]


def between(verb: str, low: int, high: int, seat: int = NONE) -> list[Move]:
    """The legal moves for a range of amounts: one that stands for them all, or none if it is empty."""
    return [Move(verb, seat=seat, amount=low, upto=high)] if low <= high else []


def card_moves(verb: str) -> tuple[Move, ...]:
    """The move with this verb for each card, indexed by card, so that none is made during play."""
    return tuple(Move(verb, cards=(card,)) for card in range(CARD_SLOTS))


def with_amount(choice: Move, amount: int) -> Move:
    return choice._replace(amount=amount, upto=NONE)


def range_for(move: Move, choices: Iterable[Move]) -> Move | None:
    """The range among the choices that differs from the move in nothing but the amount."""
    for choice in choices:
        if choice.upto != NONE and with_amount(choice, move.amount) == move:
            return choice
    return None


def is_among(move: Move, choices: Sequence[Move]) -> bool:
    if move.upto == NONE and move in choices:
        return True
    span = range_for(move, choices)
    return span is not None and span.amount <= move.amount <= span.upto


def spelled_out(choices: Iterable[Move]) -> Iterator[Move]:
    """The choices with each range written out, amount by amount."""
    for choice in choices:
        if choice.upto == NONE:
            yield choice
        else:
            for amount in range(choice.amount, choice.upto + 1):
                yield with_amount(choice, amount)


@lru_cache(maxsize=4096)
def notation(move: Move) -> str:
    """A move as it is written. A range gives the text that its amount must follow."""
    words = [move.verb, move.kind, *[code_of(card) for card in move.cards]]
    if move.suit != NONE:
        words.append(SUIT_CODES[move.suit])
    if move.rank != NONE:
        words.append(RANK_CODES[move.rank])
    if move.seat != NONE:
        words.append(str(move.seat))
    if move.amount != NONE and move.upto == NONE:
        words.append(str(move.amount))
    words.append(move.tail)
    return " ".join([word for word in words if word])


_SLOTS: Final[dict[str, str]] = {
    "CARD": f"(?P<cards>{CARD_PATTERN})",
    "CARDS": f"(?P<cards>{CARD_PATTERN}(?: {CARD_PATTERN})*)",
    "SUIT": f"(?P<suit>{SUIT_PATTERN})",
    "RANK": f"(?P<rank>{RANK_PATTERN})",
    "SEAT": "(?P<seat>[0-9]{1,2})(?![0-9])",
    "N": "(?P<amount>[0-9]{1,9})",
}


class Form:
    """One way to write a move, as a rulebook lists it, and the sentence that tells of it.

    The pattern is a verb, perhaps a word, any of CARD or CARDS, SUIT, RANK, SEAT and N in that order,
    and perhaps a last word. The text may name `{seat}` (the mover), `{card}`, `{cards}`, `{suit}`,
    `{rank}`, `{other:seat}` and `{amount}`.
    """

    def __init__(self, pattern: str, key: str, text: str) -> None:
        words = pattern.split()
        self.pattern = pattern
        self.sentence = Sentence(key, text)
        self.verb = words[0]
        self.kind = words[1] if len(words) > 1 and words[1] not in _SLOTS else ""
        self.tail = words[-1] if len(words) > 2 and words[-1] not in _SLOTS else ""
        self._reader = re.compile(" ?".join([_SLOTS.get(word, re.escape(word.upper())) for word in words]))

    def read(self, text: str) -> Move | None:
        """The move in a text that has been through `plain`, if it has this form."""
        found = self._reader.fullmatch(text)
        if found is None:
            return None
        parts = found.groupdict()
        return Move(
            self.verb,
            self.kind,
            read_cards(parts.get("cards", "")),
            SUIT_CODES.index(parts["suit"]) if "suit" in parts else NONE,
            RANKS_BY_CODE[parts["rank"]] if "rank" in parts else NONE,
            int(parts.get("seat", NONE)),
            int(parts.get("amount", NONE)),
            self.tail,
        )

    def fits(self, move: Move) -> bool:
        return move.verb == self.verb and move.kind == self.kind and move.tail == self.tail

    def tell(self, seat: int, move: Move) -> Phrase:
        values = {
            "seat": seat,
            "card": move.card if move.cards else NONE,
            "cards": move.cards,
            "suit": move.suit,
            "rank": move.rank,
            "other": move.seat,
            "amount": move.amount,
        }
        return self.sentence(*[values[name] for name in self.sentence.arguments])


class MoveHelp(NamedTuple):
    """What a button says of one form of move. A label that is not given is made from the form's pattern."""

    about: Sentence | None = None  # what it does, and what it can win or cost; without arguments
    verb: str = ""
    rest: str | None = None  # may name {card}, {cards}, {suit}, {rank}, {other} and {amount}
    high_stakes: bool = False  # a frontend should ask before it is made


def own_prompt(prompt: Phrase, choices: Sequence[Move]) -> Phrase:
    """The prompt less what it offers in vain. That can tell of hidden cards, so it is for the mover alone."""
    sentence = CATALOGUE.get(prompt.key)
    if sentence is None:
        return prompt
    for verb, narrower in sentence.narrower:
        if verb not in [choice.verb for choice in choices]:
            values = dict(zip(sentence.arguments, prompt.values, strict=True))
            kept = tuple([values[name] for name in narrower.arguments])
            return own_prompt(Phrase(narrower.key, kept, prompt.rule), choices)
    return prompt


def read_move(text: str, forms: Sequence[Form]) -> Move:
    """The move that a person or a program wrote. Raises MalformedMove."""
    if len(text) > MAX_MOVE_LENGTH:
        raise MalformedMove(TOO_LONG(MAX_MOVE_LENGTH))
    cleaned = plain(text)
    meant = [form for form in forms if cleaned.startswith(form.verb.upper())]
    for form in meant:
        move = form.read(cleaned)
        if move is not None:
            return move
    complaint = MISWRITTEN if meant else NO_SUCH_MOVE
    raise MalformedMove(complaint(quoted(text), ", ".join([form.pattern for form in meant or forms])))


# Forms and moves that many games have.
PLAY_FORM: Final = Form("play CARD", "move.play", "{seat} plays {card}")
LAY_AWAY_FORM: Final = Form("discard CARD", "move.lay_away", "{seat} lays {card} away")
SHOW_FORM: Final = Form("show CARD", "move.show", "{seat} shows {card}")
PASS_FORM: Final = Form("pass", "move.pass", "{seat} passes")
FOUL_FORM: Final = Form("foul", "move.foul", "{seat} is charged with a foul")
ONLY_PASS: Final = Sentence("prompt.pass", "pass")
PLAY: Final = card_moves("play")
DISCARD: Final = card_moves("discard")
SHOW: Final = card_moves("show")
PASS: Final = Move("pass")
FOUL: Final = Move("foul")
