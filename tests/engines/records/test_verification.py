import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from cardhall.engines.cards.notation import codes_of
from cardhall.engines.cards.values import PACK_32
from cardhall.engines.errors import BadInput
from cardhall.engines.packs import Shuffle, commitment_of, shuffle_key, shuffled
from cardhall.engines.records.reading import read_record
from cardhall.engines.records.record import record_of
from cardhall.engines.records.verification import verify
from cardhall.engines.rules.moves import notation
from cardhall.engines.rules.sheet import Ending, Reason
from tests.support.matches import play_at_random, start
from tests.support.nodes import run_cardhall

ROOT = Path(__file__).parents[3]
DOCS = (ROOT / "docs" / "records.md").read_text()
VECTORS = [
    (seed, json.loads(entropy or "[]"), int(deal), int(shuffle), pack)
    for seed, entropy, deal, shuffle, pack in re.findall(
        r"^\| `(\w+)` \| `?(.*?)`? \| (\d+) \| (\d+) \| `(.*)` \|$", DOCS, re.MULTILINE
    )
]
SEED, ENTROPY = "5e" * 32, ["Ann1", "", "Cy3"]


def written(match, entropy=ENTROPY):
    record = record_of(match)
    record.seed, record.commitment, record.entropy = SEED, commitment_of(SEED), entropy
    return record.to_json() | {"scores": list(match.standing.scores), "winners": list(match.result.winners)}


def begun(game="libera", deals=2):
    return start(game, players=3, seed=shuffle_key(SEED, ENTROPY), max_deals=deals)


HONEST = written(play_at_random(begun()))


def check(record, seen=None):
    verify(read_record(json.dumps(record)), seen)


def with_two_cards_exchanged(pack):
    first, second, *rest = pack.split()
    return " ".join([second, first, *rest])


@pytest.mark.parametrize("game", ["libera", "scarto", "ajnc", "blackjack"])
def test_an_honest_record_holds(game):
    check(written(play_at_random(begun(game, deals=5))), f" {commitment_of(SEED).upper()}\n")


def test_a_match_that_ended_early_or_never_began_holds():
    match = play_at_random(begun(), until=lambda match: match.turn == 40)
    match.end(Ending(Reason.RESIGNED, 0))
    check(written(match))
    unbegun = {key: HONEST[key] for key in ("game", "players", "seed", "commitment")}
    check(unbegun | {"ending": {"reason": "aborted"}, "scores": [0, 0, 0]})
    with pytest.raises(BadInput, match="its winners are"):
        check(unbegun | {"ending": {"reason": "aborted"}, "scores": [0, 0, 0], "winners": [1]})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"packs": [HONEST["packs"][0], with_two_cards_exchanged(HONEST["packs"][1])]},
            "card 1 of pack 2 is",
        ),
        ({"packs": HONEST["packs"][:1]}, "pack 2 is missing"),
        ({"packs": HONEST["packs"] * 2}, "it has 4 packs, but its moves use 2"),
        ({"seed": "6" + SEED[1:]}, "not the SHA-256 of its seed"),
        ({"seed": "other", "commitment": commitment_of("other")}, "of pack 1 is"),
        ({"commitment": ""}, 'no "commitment"'),
        ({"entropy": []}, "of pack 1 is"),
        ({"entropy": ["", "Ann1", "Cy3"]}, "of pack 1 is"),
        ({"entropy": ["Ann1:", "Cy3"]}, "an entry for each of the 3 seats"),
        ({"entropy": ["Ann1", ":", "Cy3"]}, "seat 1's entropy must be up to 64 letters and digits"),
        ({"scores": [HONEST["scores"][0] + 1, *HONEST["scores"][1:]]}, "its scores are"),
        ({"scores": None}, 'needs "scores"'),
        ({"winners": [seat for seat in range(3) if seat not in HONEST["winners"]]}, "its winners are"),
        ({"winners": None}, r"its winners are \[\]"),
        ({"winners": ["Ann"]}, 'needs "winners"'),
        (
            {"ending": {"reason": "resigned", "seat": 1}},
            "resigned by seat 1, but its moves play the match out",
        ),
        ({"ending": None}, 'no "ending"'),
        ({"moves": HONEST["moves"][:-1]}, "stop short"),
        ({"moves": [*HONEST["moves"][:-1], HONEST["moves"][-2]]}, "you do not hold"),
    ],
    ids=range(19),
)
def test_a_changed_record_is_rejected(change, words):
    with pytest.raises(BadInput, match=words):
        check(HONEST | change)


def test_legal_moves_that_alter_the_result_are_rejected():
    moves = [notation(move) for move in play_at_random(begun(), seed=1).moves]
    with pytest.raises(BadInput, match="its scores are"):
        check(HONEST | {"moves": moves})


def test_a_whole_other_record_is_rejected_by_the_commitment_that_was_seen():
    for seen in (commitment_of("other"), ""):
        with pytest.raises(BadInput, match="is not the one that was seen"):
            check(HONEST, seen)


def test_a_record_without_packs_replays_from_its_seed_and_entropy():
    match = read_record(json.dumps(HONEST | {"packs": []})).replay()
    assert [codes_of(pack) for pack in match.packs()] == HONEST["packs"]


def test_the_command_exits_with_0_or_with_1_and_the_reason(tmp_path):
    (tmp_path / "match.json").write_text(json.dumps(HONEST))
    good = run_cardhall("verify", "match.json", cwd=tmp_path)
    assert good.returncode == 0 and "entropy: 0, 2." in good.stdout and HONEST["commitment"] in good.stdout
    bad = run_cardhall("verify", "match.json", "--commitment", "abc", cwd=tmp_path)
    assert (bad.returncode, bad.stdout) == (1, "")
    assert bad.stderr.startswith("cardhall: match.json: its commitment") and "'abc'" in bad.stderr


def test_one_seats_entropy_puts_any_card_in_any_place_equally_often():
    packs = [shuffled(PACK_32, shuffle_key(SEED, ["", str(n)]), Shuffle(0, 0, 0)) for n in range(6_400)]
    seen = Counter(placed for pack in packs for placed in enumerate(pack))
    chi_square = sum((times - 200) ** 2 / 200 for times in seen.values()) * 31 / 32
    assert len(seen) == 32 * 32
    assert 831 < chi_square < 1_102  # the central 99.8% for 31 × 31 degrees of freedom


def test_the_docs_vectors_hold():
    assert len(VECTORS) == 4 and commitment_of("cardhall") in DOCS
    for seed, entropy, deal, shuffle, pack in VECTORS:
        assert codes_of(shuffled(PACK_32, shuffle_key(seed, entropy), Shuffle(deal, shuffle, 0))) == pack


@pytest.mark.deploy
def test_the_javascript_checker_agrees(tmp_path):
    def run(record):
        (tmp_path / "match.json").write_text(json.dumps(record))
        command = ["node", ROOT / "clients/examples/javascript/check-shuffles.mjs", tmp_path / "match.json"]
        return subprocess.run(command, capture_output=True, text=True)

    for seed, entropy, deal, shuffle, pack in VECTORS:
        earlier = [codes_of(shuffled(PACK_32, shuffle_key(seed, entropy), Shuffle(deal, 0, 0)))] * shuffle
        vector = {"seed": seed, "commitment": commitment_of(seed), "entropy": entropy}
        told = run(vector | {"packs": [*earlier, pack], "options": {"max_deals": 20}}).stdout
        assert told.endswith(f"is shuffle {shuffle} of deal {deal}\n")
    for game in ("scarto", "blackjack"):
        assert run(written(play_at_random(begun(game, deals=12)))).returncode == 0
    changed = HONEST | {"packs": [with_two_cards_exchanged(HONEST["packs"][0])]}
    assert "pack 1 does not follow" in run(changed).stderr
    assert "does not fit its hash" in run(HONEST | {"seed": "other"}).stderr
