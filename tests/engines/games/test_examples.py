"""The rulebooks' worked examples, each a record with the position that it must reach."""

import json

import pytest

from cardhall.engines.cards.values import NONE
from tests.support.deals import EXAMPLES, example
from tests.support.matches import legal


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_example_reaches_its_position(path):
    expected = json.loads(path.read_bytes())["expect"]
    if "legal" in expected:
        expected["legal"].sort()
    match = example(path.stem)
    reached = {
        "to_act": None if match.to_act == NONE else match.to_act,
        "legal": sorted(legal(match)),
        "deals": match.standing.deals,
        "last": list(match.sheet[-1].points) if match.sheet else None,
        "scores": list(match.standing.scores),
        "games": list(match.standing.games),
        "winners": list(match.result.winners) if match.result else [],
    }
    assert {key: reached[key] for key in expected} == expected
