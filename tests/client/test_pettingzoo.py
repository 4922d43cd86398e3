"""The PettingZoo environment, and its observations at a real table."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from google.protobuf import json_format
from pettingzoo.test import api_test, seed_test

from cardhall.client import Client, run_bot
from cardhall.client.pettingzoo import CardhallEnv, move_for, observe, pick_move
from cardhall.engines.cards.notation import codes_of, read_cards
from cardhall.engines.cards.values import PACK_32
from cardhall.engines.errors import BadInput
from cardhall.engines.registry import all_games
from cardhall.engines.rules.moves import notation
from tests.support.plugins import HEARTS
from tests.support.toys import UNUSUAL_GAMES

ROOT = Path(__file__).parents[2]
TABLES = [(game.id, seats) for game in all_games().values() for seats in sorted(game.seats)]

# PettingZoo warns of these for every game with masks but its own.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably should be", "ignore:Observation is not a NumPy array"
)


def dealt(game, pack, moves="", **settings):
    env = CardhallEnv(game, **settings)
    env.reset(seed=0, options={"packs": [pack]})
    for move in filter(None, moves.split(", ")):
        env.step({text: action for action, text in env.legal_moves().items()}[move])
    return env


def same(one, other):
    return all(np.array_equal(one[part], other[part]) for part in ("observation", "action_mask"))


@pytest.fixture
def hearts(monkeypatch):
    game = runpy.run_path(str(HEARTS / "cardhall_hearts" / "__init__.py"))["GAME"]
    monkeypatch.setitem(all_games(), game.id, game)


@pytest.mark.parametrize("game", [*all_games(), "hearts"])
def test_pettingzoos_own_tests_pass(game, hearts):
    api_test(CardhallEnv(game), num_cycles=100)
    seed_test(lambda: CardhallEnv(game), num_cycles=100)


@pytest.mark.parametrize("pick_cards", [False, True])
@pytest.mark.parametrize("game", UNUSUAL_GAMES)
def test_games_with_equal_cards_melds_and_secrets_pass_them_too(game, pick_cards, unusual_games):
    api_test(CardhallEnv(game, pick_cards=pick_cards), num_cycles=60)


@pytest.mark.parametrize("game", ["scopa", "gin-rummy", "toy-swapping", "subrosa"])
def test_with_picks_an_action_keeps_its_meaning_and_greedy_makes_its_own_moves(game, unusual_games):
    env, meanings = CardhallEnv(game, options={"max_deals": 3}, pick_cards=True), {}
    env.reset(seed=0)
    while moves := env.legal_moves():
        for action, text in moves.items():
            meaning = text if text.startswith("pick") else text.split()[0]
            assert meanings.setdefault(action, meaning) == meaning
        wanted, turn = env._match.deal.greedy(), env._match.turn
        while env._match.turn == turn:
            env.step(env.greedy_action())
        assert env._match.moves[-1] == wanted
    assert any(text.startswith("pick") for text in meanings.values())


def test_picks_narrow_the_mask_and_show_only_to_their_own_seat(unusual_games):
    pack = "5C 5H 2S 3S KD 5D AC"
    before, env = (dealt("scopa", pack, moves, pick_cards=True) for moves in ("", "pick target 5H, pick KD"))
    assert set(env.legal_moves().values()) == {"pick target 5C", "pick target 2S", "pick target 3S"}
    assert same(env.observe("seat_1"), before.observe("seat_1"))
    assert (env.observe("seat_0")["observation"] - before.observe("seat_0")["observation"]).sum() == 2
    done = dealt("scopa", pack, "pick target 5H, pick KD, pick target 5C", pick_cards=True)
    assert list(done.legal_moves().values()) == ["take KD 5C 5H"]


def test_at_a_table_a_policy_picks_from_what_the_environment_would_show(unusual_games):
    env = dealt("scopa", "5C 5H 2S 3S KD 5D AC", pick_cards=True)
    turn = SimpleNamespace(seat=0, _setup=env._setup, _engine_events=env._match.seen_by(0))

    def policy(seen):
        assert same(seen, env.observe("seat_0"))
        env.step(action := max(env.legal_moves()))
        return action

    assert pick_move(turn, policy) == notation(env._match.moves[0]) == "take KD 5H 2S 3S"


def test_each_of_two_equal_cards_counts_a_half(unusual_games):
    env = dealt("doppelkopf", "9C 9C 10C KC KC AC AC 9D 9D KD KD AD")
    own_hand = env.observe("seat_0")["observation"][24:48]
    assert list(own_hand[:3]) == [1, 0.5, 0]


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_each_legal_move_has_an_action_of_its_own(game, seats):
    env, rng = CardhallEnv(game, seats, {"max_deals": 3}), Random(0)
    env.reset(seed=0)
    while moves := env.legal_moves():
        choices = env._match.choices
        widths = [1 if choice.upto < 0 else min(48, choice.upto - choice.amount + 1) for choice in choices]
        assert len(set(moves.values())) == sum(widths)
        assert max(moves) < env.action_space("seat_0").n
        env.step(rng.choice(list(moves)))


def test_amounts_are_all_there_or_spread_from_end_to_end():
    moves = list(dealt("two-headed-lion", "").legal_moves().values())
    assert (len(moves), moves[:3], moves[-1]) == (49, ["pass", "bid 1", "bid 3"], "bid 100")
    assert list(dealt("two-headed-lion", "", "bid 97").legal_moves().values())[1:] == [
        "bid 98",
        "bid 99",
        "bid 100",
    ]


def test_only_the_seat_to_act_has_actions_and_an_illegal_one_changes_nothing():
    env = dealt("blackjack", "")
    before = env.observe("seat_0")
    assert np.flatnonzero(before["action_mask"]).tolist() == [0, 1, 2, 3, 4]
    assert not env.observe("seat_1")["action_mask"].any()
    for action in (5, -1, None, "bet 1", 1.0):
        with pytest.raises(ValueError, match="is not a legal action now"):
            env.step(action)
    assert same(env.observe("seat_0"), before)


def test_an_unknown_game_is_refused_with_the_list():
    with pytest.raises(BadInput, match="scarto"):
        CardhallEnv("skat")


def test_hidden_cards_do_not_change_an_observation():
    pack = list(PACK_32)
    swapped = [*pack[:9], pack[31], *pack[10:31], pack[9]]  # between seats 1 and 3
    moves = "play 7C, discard 7D, play 7H, discard 7S"
    one, other = dealt("rose", codes_of(pack), moves), dealt("rose", codes_of(swapped), moves)
    assert [same(one.observe(seat), other.observe(seat)) for seat in one.agents] == [True, False, True, False]


def test_a_card_laid_away_changes_only_its_owners_observation():
    one, other = (dealt("scarto", "", f"discard {card}") for card in ("T10", "T11"))
    assert [same(one.observe(seat), other.observe(seat)) for seat in one.agents] == [True, True, False]


def test_an_observation_remembers_the_cards_won_and_the_suits_not_followed():
    pack = "7C 8C 9C 10C 7S  7D 8D 9D 10D 8S  JC 7H 8H 9H 9S  QC JH QH KH 10S"
    hands = [read_cards(hand) for hand in pack.split("  ")]
    rest = [card for card in PACK_32 if not any(card in hand for hand in hands)]
    full = codes_of(
        card for seat, hand in enumerate(hands) for card in (*hand, *rest[3 * seat : 3 * seat + 3])
    )
    env = dealt("minor-satire", full, "active, play 7C, play 7D, play JC, play QC")
    places = env.observe("seat_0")["observation"][: 10 * 32].reshape(10, 32)

    def cards(zone, value):
        return codes_of(np.array(PACK_32)[places[zone] == value].tolist())

    assert cards(6, 1) == "" and cards(7, 1) == "7C JC QC 7D"  # seat 1's cards won
    assert cards(2, -1).startswith("7C 8C 9C 10C JC QC")  # seat 1's hand


def test_the_rewards_are_the_board_scores():
    env = dealt("rose", "AH KH QH JH AS AC AD KS", render_mode="ansi")
    while env.legal_moves():
        env.step(env.greedy_action())
    assert list(env.rewards.values()) == [100, -100, 100, -100]
    assert "seat 0 announces open play" in env.render().splitlines()


@pytest.mark.parametrize("game", ["ajnc", "baccarat", "libera", "rainbow-satire", "subrosa"])
async def test_a_real_table_gives_the_same_observations(node, game):
    few_chips = {"max_deals": 10, "chips": 16}  # so that each amount that greedy names has an action
    options, rng, steps = few_chips if game in ("ajnc", "baccarat") else {"max_deals": 2}, Random(0), []

    class Recording:
        def choose(self, turn):
            seen = observe(turn)
            action = rng.choice(np.flatnonzero(seen["action_mask"])[:3])
            steps.append((turn.view.turn, seen, action))
            return move_for(turn, action)

    env = CardhallEnv(game, options=options)
    async with Client(node.address) as client:
        await client.create_guest()
        table = await client.create_table(game, [""] + ["greedy"] * (env.max_num_agents - 1), options=options)
        await client.join(table.id)
        await run_bot(client, Recording, [table.id])
        record = json_format.MessageToDict(await client.get_record(table.id))
    env.reset(options={"packs": record["packs"]})
    assert steps
    for turn, seen, action in steps:
        while env._match.turn < turn:
            env.step(env.greedy_action())
        assert same(env.observe("seat_0"), seen)
        env.step(action)


def test_the_sample_learns_and_then_plays(node):
    sample = ROOT / "clients" / "examples" / "train_and_play.py"
    run = subprocess.run([sys.executable, sample, node.address], capture_output=True, text=True, check=True)
    told = re.fullmatch(
        r"it came to beat random play by (\d+) points a deal\nat the table, seat 0 scored -?\d+\n", run.stdout
    )
    assert int(told[1]) > 20


async def test_the_code_in_the_docs(node):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "pettingzoo.md").read_text(), re.DOTALL):
        exec(code, names)
    assert any(names["totals"].values()) and sum(names["totals"].values()) == pytest.approx(0)
    async with Client(node.address) as client:
        await client.create_guest()
        table = await client.create_table("libera", ["", "random", "random"], options={"max_deals": 1})
        await client.join(table.id)
        (view,) = await run_bot(client, names["FirstAction"], [table.id])
    assert view.winners


def test_the_sdk_does_not_need_the_extra():
    code = "import sys, cardhall.client; print({'pettingzoo', 'gymnasium', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
