import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.engines.errors import BadInput
from cardhall.engines.records.reading import read_record
from cardhall.engines.records.record import record_of
from tests.support.matches import play_at_random, start

CLEAN = record_of(play_at_random(start("libera", max_deals=1))).to_json()
SIGNS = str.maketrans("CDHS", "♣♦♥♠")
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(CLEAN["moves"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["reason", "seat", "max_deals", "start_scores"]), inner, max_size=2)
    ),
    max_leaves=5,
)


def outcome(content):
    match = read_record(content).replay()
    return match.moves, match.standing, match.result


def rewritten(change):
    return CLEAN | {key: [change(text) for text in CLEAN[key]] for key in ("moves", "packs")}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(CLEAN, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(CLEAN).encode("utf-16"),
        json.dumps(CLEAN).upper().replace("FALSE", "false"),
        json.dumps(rewritten(lambda text: f" {text.lower().replace(' ', '   ')}\t")),
        json.dumps(
            rewritten(lambda text: text.translate(SIGNS).replace("10", "T")), ensure_ascii=False
        ).encode(),
        json.dumps(
            CLEAN | {"players": 3.0, "options": {"Max Deals": "1", "first_dealer": None}, "clock": {"a": 1}}
        ),
        json.dumps({"record": CLEAN}),
    ],
    ids=["windows", "utf-16", "capitals", "spacing", "signs", "loose-values", "whole-answer"],
)
def test_a_record_as_people_save_it_replays_like_a_clean_one(content):
    assert outcome(content) == outcome(json.dumps(CLEAN))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (json.dumps(CLEAN)[:-40], "cut short"),
        ("", "cut short"),
        ("game: libera", "not JSON: Expecting value at line 1, column 1"),
        (b'{"game": "\xe9"}', "not utf-8 text"),
        ("[" * 100_000, "nested too deeply"),
        ('{"players": 1' + "0" * 5_000 + "}", "number that is too long"),
        ("[]", "a record must be a JSON object"),
        ('{"moves": []}', 'needs "game"'),
        ('{"game": "libera"}', 'needs "moves"'),
        (json.dumps(CLEAN | {"moves": "suit H"}), '"moves" must be a list'),
        (json.dumps(CLEAN | {"moves": ["suit H", 7]}), 'entry 2 of "moves" must be a string'),
        (json.dumps(CLEAN | {"moves": ["suit H", "suit S"]}), "move 2, 'suit S': L2: "),
        (json.dumps(CLEAN | {"moves": CLEAN["moves"][:-1]}), "played out, but its 34 moves stop short"),
        (
            json.dumps(CLEAN | {"moves": [*CLEAN["moves"], "suit H"]}),
            "move 36, 'suit H': C9: the match is over",
        ),
        (json.dumps(CLEAN | {"players": 5}), "libera is played by 3 or 4 players, not 5"),
        (json.dumps(CLEAN | {"revision": 2}), "needs revision 2 of libera's rules"),
        (json.dumps(CLEAN | {"ending": {"reason": "resigned"}}), 'needs the "seat" that resigned'),
        (json.dumps(CLEAN | {"options": {"max_deals": 1, "Max Deals": 2}}), "max_deals twice"),
    ],
    ids=range(18),
)
def test_a_bad_record_is_refused_with_its_cause(content, words):
    with pytest.raises(BadInput) as refusal:
        outcome(content)
    assert words in str(refusal.value)


@given(key=st.sampled_from(list(CLEAN)), value=JSON)
def test_any_value_in_a_record_replays_or_is_clearly_refused(key, value):
    try:
        assert read_record(json.dumps(CLEAN | {key: value})).replay().setup.game.id == "libera"
    except BadInput as refusal:
        assert str(refusal).isprintable()


@given(place=st.integers(0, 700), junk=st.binary(max_size=3))
def test_damaged_bytes_replay_or_are_clearly_refused(place, junk):
    content = json.dumps(CLEAN).encode()
    try:
        assert read_record(content[:place] + junk + content[place + 1 :]).replay().turn <= 36
    except BadInput as refusal:
        assert str(refusal).isprintable()
