import json
import subprocess
import sys

import pytest

from cardhall.engines.records.record import record_of
from tests.support.matches import play, start

# Seat 0 hits on 20, and happens to draw the one point that it needs.
LUCKY_HIT = {
    "game": "seventeen-and-four",
    "players": 2,
    "options": {"max_deals": 1},
    "names": ["Ann\x1b[2J", "Bob"],
    "packs": ["10C 9D 10D JS 9H"],
    "moves": ["bank 20", "bet 10", "hit", "stand"],
}


@pytest.fixture
def analyse(tmp_path):
    def run(record, *flags):
        path = tmp_path / "match.json"
        path.write_text(record if isinstance(record, str) else json.dumps(record))
        command = [sys.executable, "-m", "cardhall.cli", "analyse", path, *flags]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def test_a_move_is_judged_by_what_its_mover_knew_and_not_by_how_it_turned_out(analyse):
    report = json.loads(analyse(LUCKY_HIT, "--json", "--top", "1", "--seat", "0").stdout)
    [mistake] = report["mistakes"]
    assert (mistake["turn"], mistake["seat"], mistake["played"], mistake["better"]) == (3, 0, "hit", "stand")
    assert mistake["hand"] == ["10C", "10D"]
    assert 0 < mistake["low"] < mistake["cost"] < mistake["high"] < 40


def test_a_person_reads_the_mover_the_better_move_and_the_cards(analyse):
    told = analyse(LUCKY_HIT, "--seat", "0").stdout
    assert "Deal 1, move 3, Ann\\x1b[2J: hit\n  better  stand, by " in told
    assert "  hand    10C 10D\n" in told


def test_a_foul_is_not_judged(analyse):
    record = record_of(play(start("minor-satire", max_deals=1), "foul")).to_json()
    assert analyse(record).stdout == "Minor Satire: no move was clearly worse than another.\n"


@pytest.mark.parametrize(
    ("record", "flags", "message"),
    [
        ('{"game": "rose", "moves": [', [], "match.json: it is not whole JSON"),
        (LUCKY_HIT | {"moves": ["bank 20", "hit"]}, [], "match.json: move 2, 'hit'"),
        (LUCKY_HIT | {"moves": []}, [], "match.json: it has no moves to analyse"),
        (LUCKY_HIT, ["--seat", "2"], "--seat must be from 0 to 1"),
    ],
)
def test_bad_input_is_one_line(analyse, record, flags, message):
    run = analyse(record, *flags)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert message in run.stderr
