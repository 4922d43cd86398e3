import base64
import json
from math import inf, nan
from pathlib import Path

import pytest

from tests.support.api import refused

EXAMPLES = Path(__file__).parents[2] / "engines" / "examples"


def as_file(content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return {"file": base64.b64encode(content).decode()}


def example(name):
    return as_file((EXAMPLES / f"{name}.json").read_bytes())


def felt_of(view):
    keys = ("zones", "notes", "rankOrders", "turn", "toAct", "prompt", "choices", "scores", "lastDeal")
    return {key: view.get(key) for key in keys}


async def played(api, game, seats):
    """A finished match: a token, its record, and what seat 1 saw before each move and at the end."""
    table, tokens = await api.seated(game, [""] * seats, options={"max_deals": 2})
    views = [await api.view(tokens[1], table)]
    while await api.step(table, tokens):
        views.append(await api.view(tokens[1], table))
    return tokens[1], (await api.GetRecord(tokens[1], tableId=table))["record"], views


@pytest.mark.parametrize(("game", "seats"), [("karnoeffel", 4), ("baccarat", 3)])
async def test_a_seats_positions_are_the_views_that_it_had_from_whichever_page(api, game, seats):
    token, record, views = await played(api, game, seats)
    whole = await api.ListPositions(token, source={"record": record}, seat=1)
    assert [felt_of(each["view"]) for each in whole["positions"]] == [felt_of(view) for view in views]
    assert whole["moves"] == len(views) - 1
    began = [
        number
        for number, position in enumerate(whole["positions"])
        for event in position["events"]
        if "dealBegan" in event
    ]
    assert whole["dealStarts"] == began
    for start in (1, began[-1], len(views) - 1, len(views)):
        page = await api.ListPositions(token, source=as_file(record), seat=1, start=start, pageSize=2)
        assert page.get("positions", []) == whole["positions"][start : start + 2]


async def test_all_cards_open_shows_the_hands_and_the_talon_and_a_spectator_neither(api):
    token, source = await api.guest(), example("fortuna--eight-and-four")
    for all_open, open_zones in ((True, {"hand/0", "hand/1", "hand/2", "talon"}), (False, set())):
        (position,) = (await api.ListPositions(token, source=source, allOpen=all_open, pageSize=1))[
            "positions"
        ]
        zones = position["view"]["zones"]
        assert {zone["id"] for zone in zones if any(zone.get("cards", []))} == open_zones


@pytest.mark.parametrize(
    ("name", "suit", "top"),
    [
        ("scarto--reversed-reds", "SUIT_HEARTS", "K Q C J A 2"),
        ("scarto--reversed-reds", "SUIT_CLUBS", "K Q C J 10 9"),
        ("scarto--scart-angel-high", "SUIT_TAROTS", "20 21 19 18 17 16"),
        ("minor-satire--seven-is-highest", "SUIT_SPADES", "7 A K Q J 10"),
        ("subrosa--revolt-over-coup", "SUIT_DIAMONDS", "10 9 8 7 A K"),
    ],
)
async def test_a_view_gives_the_order_of_ranks(api, name, suit, top):
    positions = (await api.ListPositions(await api.guest(), source=example(name)))["positions"]
    orders = [order for each in positions for order in each["view"].get("rankOrders", [])]
    assert (suit, top) in [(order["suit"], " ".join(order["ranks"][:6])) for order in orders]


async def test_a_record_is_checked(api):
    token, record, _ = await played(api, "seventeen-and-four", 2)
    assert await api.CheckRecord(token, source={"record": record}) == {"verified": True}
    checked = await api.CheckRecord(token, source={"record": record | {"seed": "another"}})
    assert "verified" not in checked and "SHA-256" in checked["problem"]


@pytest.mark.parametrize(
    ("fields", "reason", "cause"),
    [
        ({}, "BAD_RECORD", "needs a record"),
        ({"source": as_file(b"\x89PNG")}, "BAD_RECORD", "not JSON"),
        ({"source": as_file({"game": "rose", "moves": ["knock"]})}, "BAD_RECORD", "move 1"),
        ({"source": as_file({"game": "rose", "moves": ["knock"] * 20_001})}, "BAD_RECORD", "20000 moves"),
        ({"source": as_file({"game": "chess", "moves": []})}, "UNKNOWN_GAME", "chess"),
        ({"source": as_file({"game": "rose", "moves": []}), "seat": 4}, "BAD_SEAT", "0 to 3"),
        ({"source": as_file({"game": "rose", "moves": []}), "start": -1}, "BAD_PAGE", "-1"),
    ],
)
async def test_bad_input_is_told_its_cause(api, fields, reason, cause):
    refusal = await refused(api.ListPositions(await api.guest(), **fields))
    assert refusal.reason == reason and cause in refusal.message


@pytest.mark.parametrize("call", ["CheckRecord", "ListPositions"])
@pytest.mark.parametrize("odd", [nan, inf, -inf, 1e308, 2**63, 0.5, [nan, 1, inf], {"deep": [nan]}], ids=str)
async def test_an_odd_number_is_refused_alike_in_a_message_and_in_a_file(either, call, odd):
    token = await either.guest()
    for name in ("max_deals", "start_scores"):
        record = {"game": "libera", "moves": [], "options": {name: odd}}
        for source in ({"record": record}, as_file(record)):
            refusal = await refused(getattr(either, call)(token, source=source))
            assert (refusal.code, refusal.reason) == ("INVALID_ARGUMENT", "BAD_OPTION")
            assert refusal.message.startswith(f"the option {name} must be ")
