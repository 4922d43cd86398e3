import hashlib
import hmac
import re
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from cardhall.engines.cards.notation import codes_of
from cardhall.engines.cards.values import PACK_32, PACK_78
from cardhall.engines.errors import BadPack
from cardhall.engines.packs import Shuffle, pack_source, shuffled

FIRST = Shuffle(0, 0, 0)


def as_the_docs_say(size, seed, deal, in_deal):
    blocks = (
        hmac.new(seed.encode(), f"{deal}/{in_deal}/{n}".encode(), hashlib.sha256).digest() for n in count()
    )
    stream = (byte for block in blocks for byte in block)
    places = list(range(size))
    for n in range(size, 1, -1):
        other = next(byte for byte in stream if byte < 256 - 256 % n) % n
        places[n - 1], places[other] = places[other], places[n - 1]
    return places


@pytest.mark.parametrize("pack", [PACK_32, PACK_78])
def test_the_shuffle_is_the_specified_one(pack):
    for deal in range(50):
        assert list(shuffled(pack, "é", Shuffle(deal, 2, 7))) == [
            pack[i] for i in as_the_docs_say(len(pack), "é", deal, 2)
        ]


def test_the_docs_example_holds():
    docs = (Path(__file__).parents[2] / "docs" / "records.md").read_text()
    assert codes_of(shuffled(PACK_32, "cardhall", FIRST)) in re.sub(r"\s+", " ", docs)


def test_every_order_is_as_likely_as_another():
    orders = Counter(shuffled(range(5), str(seed), FIRST) for seed in range(24_000))
    chi_square = sum((seen - 200) ** 2 / 200 for seen in orders.values())
    assert len(orders) == 120
    assert 75 < chi_square < 173  # the central 99.8% for 119 degrees of freedom


def test_a_redeal_shifts_no_later_pack():
    source = pack_source(PACK_32, "seed")
    assert source(Shuffle(1, 0, 1)) == source(Shuffle(1, 0, 4)) != source(Shuffle(1, 1, 1))


def test_a_written_pack_may_stop_short_and_the_seed_follows_it():
    source = pack_source(PACK_32, "seed", ["AS 7C"])
    assert codes_of(source(FIRST)[:4]) == "AS 7C 8C 9C"
    assert sorted(source(FIRST)) == list(PACK_32)
    assert source(Shuffle(1, 0, 1)) == shuffled(PACK_32, "seed", Shuffle(1, 0, 1))
    with pytest.raises(BadPack, match="pack 2: 2H is not in this game's pack"):
        pack_source(PACK_32, "", ["AS", "2H"])
