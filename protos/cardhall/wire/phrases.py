"""Phrases on the wire, and their sentences for callers who ask."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message

from cardhall.engines.cards.notation import CARDS_BY_CODE, RANK_CODES, RANKS_BY_CODE, code_of
from cardhall.engines.cards.values import NONE
from cardhall.engines.text.english import Speaker
from cardhall.engines.text.phrases import CATALOGUE, Phrase
from cardhall.v1 import words_pb2
from cardhall.wire.cards import decode_cards, decode_suit, encode_cards, encode_suit


@lru_cache(maxsize=512)  # each message holds a few KB, and few phrases recur
def encode_phrase(phrase: Phrase) -> words_pb2.Phrase:
    """The message is shared: copy it before you change it."""
    arguments = zip(CATALOGUE[phrase.key].arguments.items(), phrase.values, strict=True)
    return words_pb2.Phrase(
        key=phrase.key,
        rule=phrase.rule,
        arguments=[
            words_pb2.Argument(name=name, **{kind: _CODERS[kind][0](value)})
            for (name, kind), value in arguments
        ],
    )


def decode_phrase(phrase: words_pb2.Phrase) -> Phrase:
    kinds = [argument.WhichOneof("value") or "text" for argument in phrase.arguments]
    values = [
        _CODERS[kind][1](getattr(argument, kind))
        for kind, argument in zip(kinds, phrase.arguments, strict=True)
    ]
    return Phrase(phrase.key, tuple(values), phrase.rule)


# For each type of argument, how to encode a value and how to decode it.
_CODERS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "seat": (int, int),
    "seats": (lambda seats: {"seats": seats}, lambda listed: tuple(listed.seats)),
    "card": (lambda card: "" if card == NONE else code_of(card), lambda code: CARDS_BY_CODE.get(code, NONE)),
    "cards": (lambda cards: {"codes": encode_cards(cards)}, lambda listed: decode_cards(listed.codes)),
    "suit": (encode_suit, decode_suit),
    "rank": (RANK_CODES.__getitem__, RANKS_BY_CODE.__getitem__),
    "ranks": (
        lambda ranks: {"codes": [RANK_CODES[rank] for rank in ranks]},
        lambda listed: tuple(RANKS_BY_CODE[code] for code in listed.codes),
    ),
    "number": (int, int),
    "text": (str, str),
    "phrase": (encode_phrase, decode_phrase),
}


def fill_sentences(message: Message, speaker: Speaker) -> None:
    """Set `text` on every phrase in the message, however deep."""
    if isinstance(message, words_pb2.Phrase):
        if message.key in CATALOGUE:  # a stored phrase may be of a game that this node lacks
            message.text = speaker.say(decode_phrase(message))
        return
    for field, value in message.ListFields():
        if field.message_type is not None and _can_hold_phrases(field.message_type):
            for part in value if field.is_repeated else [value]:
                fill_sentences(part, speaker)


@cache
def _can_hold_phrases(kind: Descriptor) -> bool:
    if kind.full_name == words_pb2.Phrase.DESCRIPTOR.full_name:
        return True
    inner = [field.message_type for field in kind.fields if field.message_type is not None]
    return kind.file.package == "cardhall.v1" and any(_can_hold_phrases(part) for part in inner)
