"""Bots that are programs: what they are told, and what becomes of those that misbehave."""

import asyncio
import json
import shlex
import sys
from contextlib import suppress

import psutil
import pytest

from cardhall.client import CardhallError, Client, load_bot, run_bot
from cardhall.client.programs.process import MAX_ERROR_BYTES
from cardhall.v1.sheet_pb2 import END_REASON_PLAYED_OUT

# It does what its argument says on its first turn ever, and plays well otherwise.
PROGRAM = """
import json, os, pathlib, subprocess, sys, time
here = pathlib.Path(sys.argv[0]).parent

def note(name, text):
    with open(here / name, "a") as file:
        print(text.strip(), file=file)

def ask(request):
    print(request, flush=True)
    note("lines", sys.stdin.readline())

def write(text):
    return lambda: print(text, flush=True)

def flood(text, stream=sys.stdout):
    while True:
        stream.write(text)

say = write("{}")
note("pids", str(os.getpid()))
for line in sys.stdin:
    note("lines", line)
    if choices := json.loads(line).get("choices"):
        move = choices[0]["text"]
        say = write(move)
        if not (here / "done").exists():
            (here / "done").touch()
            daemon = 'sh -c "trap \\'\\' TERM HUP; echo \\\\$\\\\$ >> pids; exec sleep 600" &'
            subprocess.run(daemon, shell=True, cwd=here, start_new_session=True)
            while len((here / "pids").read_text().split()) < 2:
                time.sleep(0.01)
            print("first turn", file=sys.stderr, flush=True)
            exec(sys.argv[1])
        say()
note("ended", "its input")
"""


@pytest.fixture
async def client(node):
    async with Client(node.address) as client:
        await client.create_guest()
        yield client


@pytest.fixture
def program(tmp_path):
    pools = []

    def load(first_turn="pass"):
        (tmp_path / "my bot.py").write_text(PROGRAM)
        command = shlex.join([sys.executable, str(tmp_path / "my bot.py"), first_turn])
        pools.append(load_bot(f" CMD: {command}", "a seed", tmp_path / "log"))
        return pools[-1]

    yield load
    for pool in pools:
        pool.close()


async def play(client, pool, move_time=60):
    """One deal of Libera in seat 0. Gives its last view and the bot's failures."""
    seats, failures = ["", "greedy", "greedy"], []
    clock = {"move_time": move_time, "on_timeout": "bot_moves"}
    table = await client.create_table("libera", seats, options={"max_deals": 1}, **clock)
    await client.join(table.id)
    (view,) = await run_bot(client, pool, [table.id], on_failure=lambda _, error: failures.append(str(error)))
    while pool._seated:
        await asyncio.sleep(0.01)
    return view, failures


def lines(folder):
    return [json.loads(line) for line in (folder / "lines").read_text().splitlines()]


def still_running(folder):
    found = []
    for pid in map(int, (folder / "pids").read_text().split()):
        with suppress(psutil.NoSuchProcess):
            found += [pid] * (psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    return found


async def test_one_process_plays_table_after_table_and_hears_each_event_once(client, program, tmp_path):
    pool = program()
    views = [(await play(client, pool))[0] for _ in range(2)]
    pool.close()
    assert [view.table.result.reason for view in views] == [END_REASON_PLAYED_OUT] * 2
    assert (tmp_path / "ended").read_text() == "its input\n" and still_running(tmp_path) == []
    told = lines(tmp_path)
    assert [line["type"] for line in told] == ["start", *["turn"] * 11, "end"] * 2
    start, first, *_, end = told[:13]
    assert (start["seat"], start["table"]["id"]) == (0, views[0].table.id)
    assert first["seat"] == first["view"]["seat"] == 0 and 0 < first["timeLeft"] <= 60
    number = next(choice for choice in first["choices"] if choice["text"] == "suit C")
    assert "amount" not in number and end["view"]["table"]["result"]["winners"]
    numbers = [int(event["number"]) for line in told[1:13] for event in line["events"]]
    assert numbers == list(range(numbers[0], numbers[-1] + 1)) and "matchEnded" in end["events"][-1]
    assert [json.dumps(line).count('"choices"') for line in told[:13]] == [0, *[1] * 11, 0]
    assert (tmp_path / "log").read_text() == f"{views[0].table.id} seat 0: first turn\n"


async def test_samples_keep_the_seats_own_cards_and_guess_the_others(client, program, tmp_path):
    await play(client, program("ask('?sample 3'); ask('? Simulate\\r')"))
    _, turn, sampled, simulated = lines(tmp_path)[:4]
    own = next(zone for zone in turn["view"]["zones"] if zone["id"] == "hand/0")
    hands = [sample["cards"] for sample in sampled["samples"]]
    assert [sorted(cards["hand/0"]) for cards in hands] == [sorted(card["code"] for card in own["cards"])] * 3
    assert len({tuple(cards["hand/1"]) for cards in hands}) == 3
    assert len({card for zone in hands[0].values() for card in zone}) == 32
    (sample,) = simulated["samples"]
    assert [len(points) for points in sample["points"]] == [3] * len(turn["choices"])


async def test_a_refused_move_is_explained_and_may_be_mended(client, program, tmp_path):
    view, failures = await play(client, program("say = write('number 5')"))
    again = lines(tmp_path)[2]
    assert "a house has the numbers 1 to 4" in again["refused"] and again["events"] == []
    assert (view.table.result.reason, failures) == (END_REASON_PLAYED_OUT, [])


@pytest.mark.parametrize(
    ("first_turn", "cause"),
    [
        ("sys.exit(3)", "ended with status 3"),
        ("os.kill(os.getpid(), 11)", "ended with status 139"),
        ("time.sleep(600)", "did not answer in time"),
        ("flood('x' * 999)", "a line of over 1,000 bytes"),
        ("flood('y\\n')", "wrote 'y' when it was not its turn"),
        ("flood('?sample 20\\n')", "does not read its input"),
        ("flood('e' * 99 + '\\n', sys.stderr)", "did not answer in time"),
        ("say = write(move + '\\n' + move)", "when it was not its turn"),
        ("say = write('?sample 1001')", "N from 1 to 1000"),
        ("write = lambda _: lambda: os.write(1, b'\\xff\\0\\n'); say = write('')", "was refused"),
    ],
    ids=["exit", "crash", "hang", "long line", "many lines", "deaf", "noisy", "twice", "greedy", "nonsense"],
)
async def test_a_program_that_misbehaves_loses_that_table_alone(client, program, tmp_path, first_turn, cause):
    pool = program(first_turn)
    failures = []
    while not (tmp_path / "log").exists():  # on a busy machine it may not even start in so short a time
        (tmp_path / "done").unlink(missing_ok=True)
        _, failures = await play(client, pool, 3 if "in time" in cause else 60)
    assert len(failures) == 1 and cause in failures[0]
    assert still_running(tmp_path) == []
    log = (tmp_path / "log").read_text()
    assert "first turn" in log and len(log) < MAX_ERROR_BYTES + 200
    view, failures = await play(client, pool)
    assert (view.table.result.reason, failures) == (END_REASON_PLAYED_OUT, [])


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("cmd:", "a command must follow"),
        ("cmd:no-such-program x", "there is no program no-such-program"),
        ("cmd:sh 'open", "No closing quotation"),
        ("cmd:README.md", "name its interpreter"),
    ],
)
def test_a_command_that_cannot_run_is_refused_at_once(spec, cause):
    with pytest.raises(CardhallError, match=cause):
        load_bot(spec)


async def test_a_server_runs_no_command(client, tmp_path):
    with pytest.raises(CardhallError, match="only its built-in bots"):
        await client.create_table("munta", ["", f"cmd:touch {tmp_path}/ran"])
    assert not (tmp_path / "ran").exists()
