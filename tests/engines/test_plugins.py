import json
import os
import re
import subprocess
import sys

import pytest

from tests.support.plugins import HEARTS, install_plugin, write_plugin

VARIANT = """
from dataclasses import replace
from cardhall_hearts import GAME as HEARTS, HeartsDeal, LEAD_THE_TWO

class Leaky(HeartsDeal):
    def begin(self):
        super().begin()
        self.felt.note("hint", LEAD_THE_TWO(self.hand(0)[0]))

GAME = replace(HEARTS, {})
"""
ODD_PLUGINS = {
    "exits": "raise SystemExit('goodbye')",
    "leaky": VARIANT.format("id='leaky', deal=Leaky"),
    "misnamed": VARIANT.format("id='My Game'"),
    "missing": "",
    "no_game": "GAME = 'hearts'",
    "no_pack": VARIANT.format("id='no-pack', pack={}"),
    "no_seats": VARIANT.format("id='no-seats', seats=()"),
    "raises": r"raise RuntimeError('two\nlines')",
    "rewords": "from cardhall.engines.kit import Sentence\nSentence('move.play', 'mine')",
    "squatter": VARIANT.format("id='scarto'"),
    "twin": VARIANT.format("name='Other Hearts'"),
}


@pytest.fixture(scope="module")
def with_hearts(tmp_path_factory):
    return install_plugin(HEARTS, tmp_path_factory.mktemp("hearts"))


@pytest.fixture(scope="module")
def with_odd_plugins(with_hearts, tmp_path_factory):
    source = write_plugin(tmp_path_factory.mktemp("source") / "odd", ODD_PLUGINS)
    target = tmp_path_factory.mktemp("odd")
    install_plugin(source, target)
    return with_hearts | {"PYTHONPATH": os.pathsep.join([str(target), with_hearts["PYTHONPATH"]])}


def cardhall(environment, *arguments):
    command = [sys.executable, "-m", "cardhall.cli", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_an_installed_game_passes_the_check(with_hearts):
    run = cardhall(with_hearts, "check", "Hearts", "--matches", 4, "--boards", 2)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("hearts for 4: all checks pass (matches: 4, moves: ")
    assert "note" not in run.stdout and "warning" not in run.stdout
    assert re.search(r"\n  hand to cards_passed +the owner: \d+\n", run.stdout)
    assert re.search(r"\n  pass CARD +the mover \(the rest learn all but its cards\): \d+\n", run.stdout)
    assert "\n  for 4: 0 of 80 decisions\n" in run.stdout
    assert re.search(r"\n  greedy +[-+][\d.]+ \(.* to .*\)\n  search:30 +[-+]", run.stdout)


def test_its_rulebook_is_installed_with_it(with_hearts):
    code = (
        "import importlib.resources as r; print(r.files('cardhall_hearts').joinpath('rules.md').read_text())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], env=with_hearts).startswith(b"# Hearts")


def test_its_records_replay_only_where_it_is_installed(with_hearts, tmp_path):
    record = tmp_path / "hearts.json"
    record.write_text(json.dumps({"game": "hearts", "packs": ["AS KS QS"], "moves": ["pass AS", "pass KS"]}))
    position = json.loads(cardhall(with_hearts, "replay", record, "--json").stdout)
    assert (position["to_act"], len(position["legal"]), position["sees"][-1]) == (0, 11, [])
    without = cardhall(None, "replay", record, "--json")
    assert (without.returncode, without.stdout) == (1, "")
    assert "there is no game 'hearts'" in without.stderr


def test_plugins_that_cannot_serve_are_reported_and_skipped(with_odd_plugins):
    run = cardhall(with_odd_plugins, "check", "scarto", "--matches", 1, "--boards", 0)
    assert (run.returncode, run.stdout[:29]) == (0, "scarto for 3: all checks pass")
    assert run.stderr.splitlines() == [
        f"cardhall: the plugin {name} (odd.{name}:GAME) is skipped: {why}"
        for name, why in {
            "exits": "it failed to load: SystemExit: goodbye",
            "misnamed": "its id 'My Game' is not a letter and then up to 39 of a-z, 0-9 and -",
            "missing": "it failed to load: AttributeError: module 'odd.missing' has no attribute 'GAME'",
            "no_game": "it is no Game, but of the type str",
            "no_pack": "it failed to load: KeyError: 4",
            "no_seats": "its numbers of seats must be from 1 to 15, not ()",
            "raises": r"it failed to load: RuntimeError: two\nlines",
            "rewords": "it failed to load: ValueError: the key 'move.play' already has another sentence",
            "squatter": "its id 'scarto' is already taken",
            "twin": "its id 'hearts' is already taken",
        }.items()
    ]


def test_the_check_fails_a_faulty_game_and_saves_a_record_of_the_fault(with_odd_plugins, tmp_path):
    record = tmp_path / "fault.json"
    run = cardhall(with_odd_plugins, "check", "leaky", "--matches", 1, "--save", record)
    assert run.returncode == 1
    assert run.stdout.startswith("leaky for 4: 1 of 12 checks fail")
    assert "  secrets: swapping cards that a viewer cannot know changes nothing for them\n" in run.stdout
    assert cardhall(with_odd_plugins, "replay", record, "--json").returncode == 0


def test_the_check_covers_each_number_of_seats_or_the_one_asked_for():
    lines = cardhall(None, "check", "ajnc", "--matches", 1, "--boards", 0).stdout.split("\n\n")[0].split("\n")
    assert [line.split(":")[0] for line in lines] == ["ajnc for 2", "ajnc for 3", "ajnc for 4", "ajnc for 5"]
    refused = cardhall(None, "check", "ajnc", "--players", 6)
    assert (refused.returncode, refused.stderr) == (
        1,
        "cardhall: ajnc is played by 2 or 3 or 4 or 5 players, not 6\n",
    )
