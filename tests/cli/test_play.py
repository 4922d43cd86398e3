"""`cardhall play`, driven as a person would."""

import re
import shlex

import psutil
import pytest

from cardhall.cli.typed_moves import Unclear, complete
from cardhall.client import BlockingClient
from cardhall.engines.cards.faces import FACES
from cardhall.engines.records.reading import read_record
from cardhall.engines.registry import all_games
from cardhall.wire.cards import encode_choice
from tests.support.matches import play, start
from tests.support.nodes import run_cardhall
from tests.support.terminal_player import Player, play_in_process

HAND = "7S 8S 9S 10S JS QS KS AS"


def test_a_whole_match_against_bots_needs_no_server(tmp_path):
    with Player(
        "play",
        "libera",
        "--bots",
        "greedy",
        "-o",
        "max_deals=2",
        "--name",
        "Ann",
        "--record",
        tmp_path / "r.json",
    ) as ann:
        ann.read_until_asked()
        children = psutil.Process(ann.process.pid).children()
        assert ann.type("suit Z") == "'suit Z' cannot be read; write it as: suit SUIT\n"
        assert ann.type("number 5").startswith("L2: ")
        assert "resign" in ann.type("help")
        assert re.match(r"  \w+ \w+  [+-]\d", ann.type("hint"))
        assert "**L12**" in ann.type("rules")
        ann.play_to_the_end()
    assert ann.process.returncode == 0
    assert "the match goes to " in ann.screen and "deal 2 is over" in ann.screen
    assert read_record((tmp_path / "r.json").read_bytes()).names == ["Ann", "greedy 1", "greedy 2"]
    assert not psutil.wait_procs(children, timeout=30)[1] or all(
        c.status() == psutil.STATUS_ZOMBIE for c in children if c.is_running()
    )


def test_a_friend_joins_by_the_printed_command_and_names_stay_text():
    with Player("play", "munta", "--friends", 1, "--name", "[red]Ann[/]") as ann:
        command = shlex.split(ann.read_until(r"A friend joins with:\n(.*)\n")[1])
        assert command[:3] == ["cardhall", "play", "munta"]
        with Player(*command[1:], "--name", "Bob") as bob:
            ann.read_until_asked()
            ann.send("7")
            assert "[red]Ann[/] bets 7" in bob.read_until_asked()
            bob.send("resign")
            for player in (bob, ann):
                player.read_until(r"Bob resigns, and the match goes to \[red\]Ann\[/\]\n")
    assert (ann.process.returncode, bob.process.returncode) == (0, 0)


def test_whoever_leaves_a_shared_server_is_told_how_to_come_back(node):
    left = run_cardhall("play", "rose", "--server", node.address, "--bots", "random", input="")
    token, arguments = re.search(r"CARDHALL_TOKEN=(\S+) \S+ (.*)", left.stdout).groups()
    back = run_cardhall(*arguments.split(), env={"CARDHALL_TOKEN": token}, input="resign\n")
    assert (left.returncode, back.returncode) == (0, 0)
    assert "resigns, and the match goes to random 1 and random 3" in back.stdout


@pytest.mark.parametrize("game", all_games())
def test_every_game_is_drawn_and_played_by_typing_what_is_listed(node, game, monkeypatch):
    face = list(FACES.values())[list(all_games()).index(game) % len(FACES)]
    seats = max(all_games()[game].seats)
    with BlockingClient(node.address, sentences=True, face=face.name) as client:
        client.create_guest("Ann")
        table = client.create_table(game, [""] + ["random"] * (seats - 1), options={"max_deals": 1}).id
        client.join(table)
        screen = play_in_process(client, table, face, monkeypatch)
    assert "deal 1 is over" in screen and "the match goes to" in screen


def test_a_card_or_a_number_alone_is_enough_where_one_move_fits():
    def typed(match, text, face="french"):
        return complete(text, [encode_choice(choice) for choice in match.choices], FACES[face])

    rose = start("rose", f"{HAND} 7H")
    assert typed(rose, "t♠") == typed(rose, "4g", "damjanicus") == "play 10S"
    assert typed(rose, "AH") == "play AH"  # for the server to say why not
    assert typed(start("ajnc"), "12") == "bank 12"
    assert (typed(start("libera"), "hearts"), typed(start("libera"), "Upper")) == ("suit H", "house upper")
    for text, words in [("7h", "say which: play 7H or discard 7H"), ("", "type one of the moves")]:
        with pytest.raises(Unclear, match=words):
            typed(play(start("rose", f"{HAND} 7H"), "play 7S"), text)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["scatro"], "did you mean 'scarto'?"),
        (["scarto", "--players", 4], "scarto is played by 3 players, not 4"),
        (["scarto", "--friends", 3], "no room for you and 3 more"),
        (["scarto", "-o", "fool=joker"], "excuse or top_trump"),
        (["scarto", "--face", "italien"], "did you mean 'italian'?"),
        (["scarto", "--record", "no-such-folder/match.json"], "cannot write the record to no-such-folder"),
        (["scarto", "--table", "nope"], "there is no table 'nope'"),
    ],
)
def test_a_bad_request_gets_one_line(node, arguments, words):
    run = run_cardhall("play", *arguments, "--server", node.address, input="")
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1) and words in run.stderr


def test_whoever_missed_turns_is_not_asked_for_each_of_them(node):
    with BlockingClient(node.address) as client:
        client.create_guest()
        table = client.create_table("libera", ["", "random", "random"], options={"max_deals": 1}).id
        with Player(
            "play", "libera", "--server", node.address, "--table", table, "--token", client.token
        ) as ann:
            ann.read_until_asked()
            for update in client.watch(table):  # the same player, on another device
                if update.view.choices and update.view.turn > 12:
                    break
                if update.view.choices:
                    client.play_move(table, update.view.turn, update.view.choices[0].text)
            assert "turn 1 has been played" in ann.type("number 1")
            ann.play_to_the_end()
    assert ann.screen.count("has been played") == 1 and "the match goes to" in ann.screen
