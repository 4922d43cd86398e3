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
    """A move: `play 10H`, `bet 1 5`, `title four 7 short`, `add 7H to 6H`.

    It is written in the order of its fields, but `link` and `targets` come straight after `cards`.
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
    targets: tuple[int, ...] = ()  # a second group of cards, such as those that the first takes or joins
    link: str = ""  # a word between `cards` and the other arguments

    @property
    def card(self) -> int:
        """The first of `cards`."""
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
    return range_for(move, [span for span in choices if span.amount <= move.amount <= span.upto]) is not None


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
    words = [move.verb, move.kind, *[code_of(card) for card in move.cards], move.link]
    words += [code_of(card) for card in move.targets]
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
    "CARD": CARD_PATTERN,
    "CARDS": f"{CARD_PATTERN}(?: {CARD_PATTERN})*",
    "SUIT": SUIT_PATTERN,
    "RANK": RANK_PATTERN,
    "SEAT": "[0-9]{1,2}(?![0-9])",
    "N": "[0-9]{1,9}",
}
_FIELDS: Final = {
    "CARD": "cards",
    "CARDS": "cards",
    "SUIT": "suit",
    "RANK": "rank",
    "SEAT": "seat",
    "N": "amount",
}


class Form:
    """One way to write a move, as a rulebook lists it, and the sentence that tells of it.

    The pattern is a verb, perhaps a word, any of CARD or CARDS, SUIT, RANK, SEAT and N in that order,
    and perhaps a last word. The cards may be followed by a linking word, and by a second CARD or CARDS,
    which are the move's targets: `take CARD CARDS`, `swap CARDS for CARDS`, `give CARD to SEAT`.
    A player may name the cards of a group in any order, unless the form is `in_order`.

    The text may name `{seat}` (the mover), `{card}`, `{cards}`, `{target:card}`, `{targets:cards}`,
    `{suit}`, `{rank}`, `{other:seat}` and `{amount}`.

    With `secret=True`, the others learn only the verb. With `secret=False`, everyone learns the whole move.
    Otherwise they learn all but its cards, and those if they see them move.
    """

    def __init__(
        self, pattern: str, key: str, text: str, *, secret: bool | None = None, in_order: bool = False
    ) -> None:
        words = pattern.split()
        self.pattern = pattern
        self.sentence = Sentence(key, text)
        self.secret = secret
        self.in_order = in_order
        self.verb = words[0]
        self.kind = words[1] if len(words) > 1 and words[1] not in _SLOTS else ""
        self.tail = words[-1] if len(words) > 2 and words[-1] not in _SLOTS else ""
        self.link = ""
        self.slots: dict[str, str] = {}  # each field of Move that it fills, with its word in the pattern
        parts: list[str] = []
        for place, word in enumerate(words):
            if word not in _SLOTS:
                if list(self.slots) == ["cards"] and place < len(words) - 1:
                    self.link = word
                parts.append(re.escape(word.upper()))
                continue
            field = "targets" if _FIELDS[word] == "cards" and "cards" in self.slots else _FIELDS[word]
            if field in self.slots:
                raise ValueError(f"the form {pattern!r} has one {word} too many")
            if field == "targets" and self.slots["cards"] == "CARDS" and not self.link:
                raise ValueError(f"the form {pattern!r} needs a word between its two groups of cards")
            self.slots[field] = word
            parts.append(f"(?P<{field}>{_SLOTS[word]})")
        self._reader = re.compile(" ?".join(parts))

    def read(self, text: str) -> Move | None:
        found = self._reader.fullmatch(text)  # which has been through `plain`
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
            NONE,
            read_cards(parts.get("targets", "")),
            self.link,
        )

    def fits(self, move: Move) -> bool:
        return move.verb == self.verb and move.kind == self.kind and move.tail == self.tail

    def tell(self, seat: int, move: Move) -> Phrase:
        values = {
            "seat": seat,
            "card": move.card if move.cards else NONE,
            "cards": move.cards,
            "target": move.targets[0] if move.targets else NONE,
            "targets": move.targets,
            "suit": move.suit,
            "rank": move.rank,
            "other": move.seat,
            "amount": move.amount,
        }
        return self.sentence(*[values[name] for name in self.sentence.arguments])


def form_of(move: Move, forms: Sequence[Form], hidden: bool = False) -> Form:
    """The form in which a move is written. One that is `hidden` may have lost its cards."""
    fitting = [form for form in forms if form.fits(move)]
    if len(fitting) > 1:
        numbers = {"suit": move.suit, "rank": move.rank, "seat": move.seat, "amount": move.amount}
        for form in fitting:
            if all((field in form.slots) == (value != NONE) for field, value in numbers.items()) and (
                "cards" in form.slots if hidden and not move.cards else _takes_the_cards(form, move)
            ):
                return form
    if not fitting:
        raise ValueError(f"{notation(move)!r} has none of the game's forms")
    return fitting[0]


def _takes_the_cards(form: Form, move: Move) -> bool:
    for field, size in (("cards", len(move.cards)), ("targets", len(move.targets))):
        word = form.slots.get(field, "")
        if bool(size) != bool(word) or (size > 1 and word == "CARD"):
            return False
    return form.link == move.link


def as_listed(move: Move, choices: Sequence[Move], forms: Sequence[Form]) -> Move:
    """The move with its cards in the order of the one choice that has them all, if there is just one."""
    if (
        (len(move.cards) < 2 and len(move.targets) < 2)
        or is_among(move, choices)
        or form_of(move, forms).in_order
    ):
        return move
    groups = (sorted(move.cards), sorted(move.targets))
    reordered = {
        move._replace(cards=choice.cards, targets=choice.targets)
        for choice in choices
        if (sorted(choice.cards), sorted(choice.targets)) == groups
    }
    legal = [each for each in reordered if is_among(each, choices)]
    return legal[0] if len(legal) == 1 else move


class MoveHelp(NamedTuple):
    """What a button says of one form of move. A label that is not given is made from the form's pattern."""

    about: Sentence | None = None  # what it does, and what it can win or cost; without arguments
    verb: str = ""  # the label of the verb
    rest: str | None = None  # may name {card}, {cards}, {targets}, {suit}, {rank}, {other} and {amount}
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
PLAY_FORM: Final = Form("play CARD", "move.play", "{seat} plays {card}")  # for a card to a trick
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
