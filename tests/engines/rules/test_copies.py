"""`Deal.copy`, on a plugin's deal whose attributes change their types."""

from collections import defaultdict, deque
from dataclasses import replace

import pytest

from cardhall.engines import kit
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game


@pytest.fixture
def deal():
    class Plugin(kit.TrickDeal):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.held = None

        def begin(self):
            self.deal_out(5)
            self.lead(self.forehand)

    setup = kit.Setup(replace(find_game("karnoeffel"), deal=Plugin))
    return Match(setup, pack_source(setup.pack, "")).deal


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (lambda: [1], lambda held: held.append(2)),
        (lambda: {1}, lambda held: held.add(2)),
        (lambda: {"a": 1}, lambda held: held.update(b=2)),
        (lambda: bytearray(1), lambda held: held.append(2)),
        (lambda: [None, [1]], lambda held: held[1].append(2)),
        (lambda: deque([{"a": [{1}]}]), lambda held: held[0]["a"][0].add(2)),
        (lambda: defaultdict(list, a=[1]), lambda held: (held["a"].append(2), held["b"].append(3))),
    ],
)
def test_a_container_that_began_as_none_is_not_shared(deal, make, change):
    assert deal.copy().held is None
    deal.held = make()
    twin = deal.copy()
    assert twin.held == make()
    change(twin.held)
    assert deal.held == make() != twin.held


def test_a_container_may_give_way_to_another_value(deal):
    for value in ([1], None, (1,), 7):
        deal.held = value
        assert deal.copy().held == value


def test_an_attribute_that_comes_later_is_not_shared(deal):
    deal.copy()
    deal.late = [1]
    deal.copy().late.append(2)
    assert deal.late == [1]


def test_a_property_may_give_a_list(deal):
    type(deal).counts = property(lambda self: list(self.tricks))
    twin = deal.copy()
    twin.tricks[0] += 1
    assert (deal.counts, twin.counts) == ([0, 0, 0, 0], [1, 0, 0, 0])


def test_what_is_told_by_its_identity_stays_itself(deal):
    deal.held = [[deal.question]]
    assert deal.copy().held[0][0] is deal.question
