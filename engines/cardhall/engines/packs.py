"""Where shuffled packs come from: a seed, or the packs written in a record."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from cardhall.engines.cards.notation import code_of, read_cards
from cardhall.engines.errors import BadPack, quoted

MAX_PACK_TEXT: Final = 4_000


class Shuffle(NamedTuple):
    """Which shuffle is wanted. All three count from 0."""

    deal: int
    in_deal: int
    in_match: int


PackSource = Callable[[Shuffle], tuple[int, ...]]


def commitment_of(seed: str) -> str:
    """What a table publishes of its seed before anybody sits down."""
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffle_key(seed: str, entropy: Sequence[str]) -> str:
    """What the packs follow from: the seed, and the randomness that each seat added."""
    return ":".join([seed, *entropy]) if any(entropy) else seed


def _random_bytes(seed: str, shuffle: Shuffle, block: int) -> bytes:
    return hmac.digest(seed.encode(), f"{shuffle.deal}/{shuffle.in_deal}/{block}".encode(), "sha256")


def shuffled(pack: Sequence[int], seed: str, shuffle: Shuffle) -> tuple[int, ...]:
    """Fisher and Yates's shuffle on HMAC-SHA-256, as docs/records.md specifies it. Never change it."""
    cards = list(pack)
    size, block = len(cards), 0
    while size > 1:
        for byte in _random_bytes(seed, shuffle, block):
            if size > 1 and byte < 256 - 256 % size:  # higher bytes would favour the first places
                place = byte % size
                size -= 1
                cards[size], cards[place] = cards[place], cards[size]
        block += 1
    return tuple(cards)


def pack_source(pack: Sequence[int], seed: str, written: Sequence[str] = ()) -> PackSource:
    """The written packs in turn, and after them shuffles from the seed. Raises BadPack."""
    preset = [_read_pack(text, pack, number) for number, text in enumerate(written, 1)]

    def next_pack(shuffle: Shuffle) -> tuple[int, ...]:
        return preset[shuffle.in_match] if shuffle.in_match < len(preset) else shuffled(pack, seed, shuffle)

    return next_pack


def _read_pack(text: str, pack: Sequence[int], number: int) -> tuple[int, ...]:
    if len(text) > MAX_PACK_TEXT:
        raise BadPack(f"pack {number} has over {MAX_PACK_TEXT} characters")
    try:
        cards = read_cards(text)
    except ValueError as error:
        raise BadPack(f"pack {number}: {quoted(error.args[0])} is no card") from None
    rest = list(pack)
    for card in cards:
        if card not in rest:
            faults = {0: "is not in this game's pack", 1: "is there twice"}
            fault = faults.get(pack.count(card), f"is there more than {pack.count(card)} times")
            raise BadPack(f"pack {number}: {code_of(card)} {fault}")
        rest.remove(card)
    return cards + tuple(rest)
