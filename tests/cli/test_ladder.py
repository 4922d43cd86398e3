"""`cardhall ladder`, and its ratings."""

import json
import signal
import subprocess
from itertools import combinations
from random import Random

import pytest
from typer.testing import CliRunner

from cardhall.cli.ladder.ratings import fit
from cardhall.cli.ladder.store import Result, open_store
from cardhall.cli.main import build_app
from cardhall.engines.bots.intervals import interval
from cardhall.engines.errors import BadInput
from cardhall.engines.records.reading import read_record
from tests.support.nodes import CARDHALL, clean_environment, run_cardhall

BOT = (
    "from habit import PLACE\n\nclass Bot:\n    def choose(self, turn):\n        return turn.choices[PLACE]\n"
)
NEW = ["--game", "Munta", "--whole-matches", "-o", "max_deals=1", "--move-time", 60, "--seed", "test"]


def ladder(folder, *flags):
    run = run_cardhall("ladder", "rungs", *flags, "--json", cwd=folder)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def column(data, key):
    return {row["name"]: row[key] for row in data["standings"]}


def test_a_new_version_plays_only_what_is_missing_on_the_same_boards_and_the_old_one_stays(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "habit.py").write_text("PLACE = 0")
    first = ladder(tmp_path, *NEW, "--add", "v1=bot.py:Bot", "--add", "<b>=Greedy", "--boards", 3)
    assert first["boards_played"] == 3 and sum(column(first, "rating").values()) == pytest.approx(0)

    (tmp_path / "habit.py").write_text("PLACE = 99")
    second = ladder(tmp_path, "--add", " v2 = bot.py:Bot", "--add", "<B>=greedy", "--boards", 4)
    assert column(second, "forfeits")["v1"] == 0 and second["standings"][-1]["name"] == "v2"
    sat_out = column(second, "boards")["v2"]
    assert sat_out in (3, 4) and column(second, "forfeits")["v2"] == sat_out
    assert (second["boards_played"], second["boards_missing"]) == (1 + sat_out, 8 - sat_out)

    (tmp_path / "habit.py").write_text("PLACE = 0")
    third = ladder(tmp_path, "--remove", "V2", "--add", "v3=bot.py:Bot")
    assert (third["boards_played"], third["boards_missing"]) == (8, 0)
    assert column(third, "rating")["v3"] == pytest.approx(column(third, "rating")["v1"])
    assert all(row["low"] <= row["rating"] <= row["high"] for row in third["standings"])
    bots = tmp_path / "rungs/bots"
    assert sorted(path.name for path in bots.iterdir()) == ["1", "2", "4"]
    packs = [
        [read_record(file.read_bytes()).replay().packs()[0] for file in sorted(bots.glob(f"{pair}/*-0.json"))]
        for pair in ("2/against/1", "4/against/2")
    ]
    assert packs[0] == packs[1] and len(set(packs[0])) == 4
    page = (tmp_path / "rungs/report.html").read_text()
    assert "<svg" in page and "&lt;b&gt;" in page and "<b>" not in page


@pytest.mark.parametrize("stop", [signal.SIGINT, pytest.param(signal.SIGKILL, marks=pytest.mark.long)])
def test_a_run_that_is_stopped_keeps_its_boards(tmp_path, stop):
    flags = [*map(str, NEW), "--add", "a=random", "--add", "b=greedy", "--boards", "10"]
    command = [CARDHALL, "ladder", "rungs", *flags]
    with subprocess.Popen(command, cwd=tmp_path, env=clean_environment(), stderr=subprocess.PIPE) as run:
        assert run.stderr.readline() == b"1 of 10 boards\n"
        run.send_signal(stop)
        assert b"Traceback" not in run.stderr.read()
    rest = ladder(tmp_path, *flags)
    assert rest["boards_played"] <= 9 and column(rest, "boards") == {"a": 10, "b": 10}
    assert column(rest, "forfeits") == {"a": 0, "b": 0}


@pytest.fixture
def command(tmp_path, monkeypatch):
    """In this process, and without play."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*flags):
        arguments = ["ladder", "rungs", "--boards", "0", "--json", *map(str, flags)]
        return json.loads(CliRunner().invoke(build_app("ladder"), arguments, catch_exceptions=False).stdout)

    return run


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--game", "rose"], "this ladder plays munta"),
        (["--players", 3], "--players differs"),
        (["-o", "max_deals=2"], "--option differs"),
        (["--seed", "other"], "--seed differs"),
        (["--add", "greedy"], "takes NAME=BOT"),
        (["--add", "=greedy"], "1 to 60 printable"),
        (["--add", "A=random"], "already the name of another bot"),
        (["--add", "a=cmd:sh bot.sh"], "an earlier version"),
        (["--remove", "a", "--add", "b=cmd:sh bot.sh", "--add", "c=gredy"], "did you mean 'greedy'"),
        (["--add", "b=missing.py:Bot"], "there is no file"),
        (["--remove", "b"], "no bot on this ladder named 'b'"),
    ],
)
def test_bad_input_changes_nothing(command, tmp_path, flags, cause):
    (tmp_path / "bot.sh").write_text("true")
    before = command(*NEW, "--add", "a=cmd:sh bot.sh")
    (tmp_path / "bot.sh").write_text("false")
    with pytest.raises(BadInput, match=cause):
        command(*flags)
    assert command() == before and column(before, "rating") == {"a": None}
    assert [file.read_text() for file in tmp_path.glob("rungs/bots/*/code/*")] == ["true"]


def test_a_new_ladder_that_fails_leaves_no_folder(command, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    for flags, cause in [
        ([], "no ladder yet"),
        (["--game", "munta", "-o", "max_deals=3"], "--whole-matches"),
        (["--game", "munta", "--add", "a=bot.py:Bot"], "No module named 'habit'.*--in-place"),
    ]:
        with pytest.raises(BadInput, match=cause):
            command(*flags)
        assert not (tmp_path / "rungs").exists()


def test_one_run_at_a_time_holds_a_ladder(command, tmp_path):
    command(*NEW)
    with open_store(tmp_path / "rungs"), pytest.raises(BadInput, match="in use by another run"):
        command()


def results(rng, strengths, boards, share=1.0):
    """Each board suits some bots better than others, in all their meetings."""
    for board in range(boards):
        form = [rng.gauss(strength, 3) for strength in strengths]
        for first, second in combinations(range(len(strengths)), 2):
            if rng.random() < share:
                yield Result(first, second, board, form[first] - form[second] + rng.gauss(0, 1), False, False)


def test_for_two_bots_a_rating_is_the_mean_board_score_with_its_interval():
    played = list(results(Random(1), [1, -1], 20))
    mean, low, _ = interval([result.lead / 2 for result in played])
    assert fit(played)[0] == pytest.approx((mean, mean - low))
    assert fit(played[:1])[1] == (pytest.approx(-played[0].lead / 2), None)


@pytest.mark.parametrize("share", [1.0, 0.5])
def test_the_intervals_hold_the_true_ratings_19_times_in_20(share):
    rng, strengths, held = Random(2), [3, 1, -1.5, -2.5], 0
    for _ in range(250):
        ratings = fit(list(results(rng, strengths, 40, share)))
        held += sum(abs(rating - strengths[bot]) < margin for bot, (rating, margin) in ratings.items())
    assert 925 < held < 975
