import asyncio
import json

from cardhall.cli.load.command import playing, report_of
from cardhall.cli.load.crowd import Plan
from tests.support.nodes import NodeProcess, run_cardhall


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def test_it_keeps_tables_going_on_several_nodes_and_reports(two_nodes):
    def stored():
        return sum(node.metric("moves_total", game="munta") for node in two_nodes)

    before, servers = stored(), ",".join(node.address for node in two_nodes)
    how = ["--game", "Munta", "-o", "max_deals=1", "--pace", " Bot", "--tables-per-player", 2]
    run = run_cardhall(
        "load", "--server", servers, "--tables", 3, "--seconds", 2, "--spectators", 2, "--json", *how
    )
    report = json.loads(run.stdout)
    assert (run.returncode, report["errors"], run.stderr) == (0, {}, "")
    assert 0 < report["moves"] <= stored() - before
    assert report["spectatorUpdates"] > 0
    assert 0 < report["delayMs"]["p50"] <= report["delayMs"]["p99"] <= report["delayMs"]["max"]


def test_bad_flags_are_refused(node):
    slow = run_cardhall("load", "--server", node.address, "--pace", "nan")
    assert slow.returncode == 2 and "human, bot, or seconds" in slow.stderr
    crowded = run_cardhall("load", "--server", node.address, "--players", 9)
    assert (crowded.returncode, crowded.stderr) == (1, "cardhall: scarto is played by 3 players, not 9\n")


async def test_a_stall_delays_every_move_that_fell_due_and_a_crash_is_reported_and_outlived(tmp_path):
    with NodeProcess(tmp_path) as node:
        async with playing(
            Plan([node.address], "libera", options={"max_deals": 1}, tables=1, pace=0.02)
        ) as crowd:
            await until(lambda: crowd.tally.matches > 0 and crowd.tally.delays.total() > 40)
            await until(lambda: any(table.due for table in crowd.tables.values()))
            node.pause()
            crowd.tally.restart()
            await asyncio.sleep(1)
            assert report_of(crowd)["delayMs"]["p50"] > 250 and crowd.tally.delays.total() > 40
            node.kill()
            await asyncio.to_thread(node.start)
            crowd.tally.restart()
            await until(lambda: crowd.tally.matches > 0)
            assert crowd.tally.errors["UNAVAILABLE"] >= 3
