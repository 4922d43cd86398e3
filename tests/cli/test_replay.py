import json

import pytest

from tests.support.nodes import run_cardhall

OFFER = {
    "game": "rose",
    "names": ["Ann", "\x1b[2JBob"],
    "packs": ["9S 7C 8C 9C 10C JC QC KC  10S AC 7D 8D 10D JD QD KD  10H 7H 8H 9H JH QH KH AH  9D"],
    "moves": ["play 9S", "play 10S", "play 10H", "discard 9D", "offer 7C"],
}


@pytest.fixture
def replay(tmp_path):
    def run(record, *flags):
        (tmp_path / "record.json").write_text(record if isinstance(record, str) else json.dumps(record))
        return run_cardhall("replay", "record.json", *flags, cwd=tmp_path, env={"COLUMNS": "200"})

    return run


def test_json_gives_the_last_position_and_trace_each_one(replay):
    positions = [json.loads(line) for line in replay(OFFER, "--json", "--trace").stdout.splitlines()]
    assert [position["to_act"] for position in positions] == [0, 1, 2, 3, 0, 1]
    last = json.loads(replay(OFFER, "--json").stdout)
    assert last == positions[-1]
    assert (last["deals"], last["last"], last["scores"], last["winners"]) == (0, None, [0, 0, 0, 0], [])
    assert ["7C" in sees for sees in last["sees"]] == [True, False, False, False, False]


def test_without_json_the_match_is_told_for_a_person(replay):
    lines = [line.strip() for line in replay(OFFER).stdout.splitlines()]
    assert lines[0] == r"Rose: Ann, \x1b[2JBob, seat 2, seat 3"
    assert "from the pack to Ann's hand: 7C 8C 9C 10C JC QC KC 9S" in lines
    assert "seat 2 plays 10H" in lines
    assert lines[-1].startswith(r"move 6: \x1b[2JBob holds AC 7D") and "knock" in lines[-1]


def test_a_name_that_is_half_a_character_is_told_too(replay):
    assert "Ann? plays 9S" in replay(OFFER | {"names": ["Ann\ud83d"]}).stdout


def test_a_number_that_is_none_is_refused_by_its_name(replay):
    told = replay(OFFER | {"options": {"max_deals": float("nan")}}).stderr
    assert told.endswith(": the option max_deals must be a whole number from 1 to 10000, not nan\n")


def test_a_record_is_read_and_told_in_a_face(replay):
    told = replay(OFFER | {"moves": ["play 3g", "play 4g", "play 4r"]}, "--face", "Damjanicus").stdout
    assert "Ann plays 3g" in told and "seat 2 plays 4r" in told


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (OFFER | {"moves": ["play 9S", "play 9S"]}, "record.json: move 2, 'play 9S': C7: you do not hold 9S"),
        (json.dumps(OFFER)[:60], "record.json: it is not whole JSON: it is cut short at line 1"),
    ],
)
def test_a_bad_record_ends_the_replay_with_its_cause(replay, record, message):
    run = replay(record, "--json")
    assert (run.returncode, run.stdout, run.stderr) == (1, "", f"cardhall: {message}\n")


def test_a_missing_file_is_named(tmp_path):
    run = run_cardhall("replay", "nothing.json", cwd=tmp_path)
    assert (run.returncode, run.stderr) == (1, "cardhall: nothing.json: No such file or directory\n")


def test_games_and_rules_are_listed():
    listed = run_cardhall("games", env={"COLUMNS": "200"}).stdout
    assert "baccarat  Baccarat, for 3 to 12 players (usually 3)" in listed and listed.count("options: ") == 17
    assert "3, 10 for 3 players" in run_cardhall("games", "Great Satire", env={"COLUMNS": "200"}).stdout
    assert "**K4**" in run_cardhall("rules", "Karnöffel").stdout
    assert "C6" in run_cardhall("rules").stdout
    assert "did you mean 'rose'" in run_cardhall("rules", "roze").stderr
