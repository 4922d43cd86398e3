"""The SDK against real nodes."""

import asyncio
import pickle
import threading

import pytest

from cardhall.client import BlockingClient, BuiltInBot, CardhallError, Client, load_bot, run_bot
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.redis_servers import RedisServer, free_port

ONE_DEAL = {"max_deals": 1}
BOTS = ["", "random", "random"]


class First:
    def choose(self, turn):
        choice = turn.choices[0]
        return f"{choice.text} {choice.amount.min}" if choice.HasField("amount") else choice.text


async def seated(client, game="libera", seats=BOTS, **settings):
    if not client.token:
        await client.create_guest("Ann")
    table = (await client.create_table(game, seats, **{"options": ONE_DEAL} | settings)).id
    await client.join(table)
    return table


async def test_calls_watches_and_bots_move_on_when_nodes_die(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        NodeProcess(tmp_path, store=redis.url) as killed,
        NodeProcess(tmp_path, store=redis.url) as stopped,
        NodeProcess(tmp_path, store=redis.url) as last,
    ):
        servers = [f"127.0.0.1:{free_port()}", killed.address, stopped.address, last.address]
        async with Client(servers) as client, Client(",".join(servers), HOST_KEY) as host:
            table = await seated(client, options={"max_deals": 4}, bot_pace=0.01)
            playing = asyncio.create_task(run_bot(client, First, [table]))
            faults, numbers = {20: killed.kill, 50: stopped.process.terminate}, []
            async for update in host.watch(table):
                assert not (update.reset and numbers)
                numbers += [event.number for event in update.events]
                for turn in [turn for turn in faults if update.view.turn >= turn]:
                    faults.pop(turn)()
            (view,) = await playing
            assert numbers == list(range(numbers[0], numbers[-1] + 1))
            assert len((await client.get_record(table)).moves) == 4 * 35
        assert view.standing.deals == 4 and last.metric("moves_total") > 0


async def test_a_refusal_is_raised_with_its_code_reason_and_phrase(node):
    async with Client(node.address, sentences=True, face="italian") as client:
        table = await seated(client, "scarto", options={"first_dealer": 0})
        view = await client.get_view(table)
        held = {card.code for zone in view.zones for card in zone.cards}
        card, name = next(
            pair for pair in [(f"{n}H", f"{n} di coppe") for n in range(2, 11)] if pair[0] not in held
        )
        with pytest.raises(CardhallError, match=f"C7: you do not hold {name}") as refusal:
            await client.play_move(table, view.turn, f"discard {card}")
    assert (refusal.value.code, refusal.value.reason) == ("INVALID_ARGUMENT", "ILLEGAL_MOVE")
    assert vars(pickle.loads(pickle.dumps(refusal.value))) == vars(refusal.value)  # as a process pool does
    assert (refusal.value.phrase.key, refusal.value.phrase.text) == (
        "refusal.not_held",
        f"you do not hold {name}",
    )


async def test_a_wrong_address_is_told_clearly():
    with pytest.raises(CardhallError, match="HOST:PORT"):
        Client("http://127.0.0.1:8080")
    async with Client(f"127.0.0.1:{free_port()}", patience=0.2) as client:
        with pytest.raises(CardhallError, match=r"no cardhall node answers at 127\.0\.0\.1:"):
            await client.list_games()


def test_the_blocking_client_plays_a_match(node):
    threads = threading.active_count()
    with BlockingClient(node.address) as client:
        player = client.create_guest("Ann")
        table = client.create_table("libera", BOTS, options=ONE_DEAL, move_time=600).id
        assert (client.join(table), client.get_self()) == (0, player)
        for update in client.watch(table):
            if update.view.choices:
                client.play_move(table, update.view.turn, update.view.choices[0].text)
        assert list(client.get_sheet(table)[0].points) == list(client.get_record(table).scores)
        assert [listed.id for listed in client.my_tables()] == [table]
    assert threading.active_count() <= threads + 1  # gRPC keeps one


async def test_each_table_gets_its_own_bot_with_the_seats_events_and_time(node):
    bots = []

    class Noting(First):
        def __init__(self):
            self.turns = []
            bots.append(self)

        def choose(self, turn):
            self.turns.append((turn, turn.time_left))
            return super().choose(turn)

    async with Client(node.address) as client:
        tables = [await seated(client, options={"max_deals": 2}, move_time=600), await seated(client)]
        views = await run_bot(client, Noting, tables)
    assert [view.table.id for view in views] == tables
    timed, untimed = sorted(bots, key=lambda bot: -len(bot.turns))
    assert {turn.view.table.id for turn, _ in timed.turns} == {tables[0]}
    assert all(500 < left <= 600 for _, left in timed.turns) and all(
        left is None for _, left in untimed.turns
    )
    last = timed.turns[-1][0]
    assert (last.events[0].deal_began.deals, last.events[-1].asked.turn) == (1, last.view.turn)


@pytest.mark.parametrize("game", ["scarto", "ajnc", "rainbow-satire"])
async def test_a_simulation_fits_the_view_and_follows_the_rules(node, game):
    checked = []

    class Simulating(First):
        def choose(self, turn):
            deal = turn.simulate()
            for zone in turn.view.zones:
                if zone.id.startswith("hand/"):
                    assert len(deal.cards(zone.id)) == len(zone.cards)
                    assert {card.code for card in zone.cards} - {""} <= set(deal.cards(zone.id))
            assert (deal.to_act, deal.choices, deal.points) == (turn.seat, list(turn.choices), None)
            with pytest.raises(CardhallError, match="no move of this game"):
                deal.play("dance")
            copy = deal.copy()
            assert copy.play_out() == copy.points and copy.to_act is None and deal.to_act == turn.seat
            checked.append(turn.view.turn)
            return deal.greedy()

    async with Client(node.address) as client:
        seats = BOTS + ["random"] * (game == "rainbow-satire")
        await run_bot(
            client,
            Simulating,
            [await seated(client, game, seats, options={"max_deals": 3 if game == "ajnc" else 1})],
        )
    assert checked


@pytest.mark.parametrize("name", ["random", "Greedy", "search:5"])
async def test_the_built_in_bots_play_over_the_network(node, name):
    async with Client(node.address) as client:
        (view,) = await run_bot(client, load_bot(name), [await seated(client)])
    assert isinstance(load_bot(name)(), BuiltInBot) and view.standing.deals == 1


@pytest.mark.parametrize(
    ("choose", "words"),
    [
        (
            lambda self, turn: 1 / 0,
            "the bot failed: ZeroDivisionError: division by zero .*test_client.py, line",
        ),
        (lambda self, turn: None, "must return a move as a string, not NoneType"),
        (lambda self, turn: "play 7H", "the bot's move 'play 7H' was refused: "),
    ],
)
async def test_a_bot_that_fails_is_reported(node, choose, words):
    async with Client(node.address) as client:
        with pytest.raises(CardhallError, match=words):
            await run_bot(client, type("Bad", (), {"choose": choose}), [await seated(client)])


async def test_a_table_at_which_the_player_has_no_seat_is_not_waited_for(node):
    async with Client(node.address) as client:
        await client.create_guest()
        table = await client.create_table("libera", ["random"] * 3)
        for table_id, reason in [(table.id, "NOT_SEATED"), ("0" * 20, "UNKNOWN_TABLE")]:
            with pytest.raises(CardhallError) as failure:
                await run_bot(client, First, [table_id])
            assert failure.value.reason == reason


@pytest.mark.parametrize(
    ("source", "spec", "words"),
    [
        ("", "missing.py:Bot", "there is no file"),
        ("class Bot: pass", "bot.py", "add the name of its class"),
        ("class Bot: pass", "bot.py:Bot", "has no class Bot with a method `choose`"),
        ("def broken(:", "bot.py:Bot", "SyntaxError: .*line 1"),
        ("\nimport nothing_such", "bot.py:Bot", "ModuleNotFoundError: .*bot.py, line 2"),
    ],
)
def test_a_bot_file_that_does_not_load_is_reported(tmp_path, source, spec, words):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(CardhallError, match=words):
        load_bot(f"{tmp_path}/{spec}")


async def test_a_bot_that_has_hung_at_many_tables_still_plays_the_next(node):
    release, hung = threading.Event(), threading.Semaphore(0)

    class Moody(First):
        def choose(self, turn):
            if turn.view.table.game == "munta":
                hung.release()
                release.wait()
            return super().choose(turn)

    async with Client(node.address) as client:
        for _ in range(40):
            await seated(client, "munta", ["", "random"])
        last = (await client.create_table("libera", BOTS, options=ONE_DEAL, bot_pace=0.01)).id
        await client.join(last)
        try:
            (view,) = await run_bot(client, Moody, [last])
            assert view.standing.deals == 1 and all(hung.acquire(timeout=30) for _ in range(40))
        finally:
            release.set()
