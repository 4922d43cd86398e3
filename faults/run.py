"""Runs one scenario: load, rounds of faults, time for the tables to end, and then the checker."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from cardhall.client import CardhallError, Client
from cardhall.server.jobs.kinds import QUEUES
from cardhall.server.store import PARTITIONS, Entry, Key, open_store
from cardhall.server.store.contract import Store
from cardhall.server.tables.keys import LIVE_TABLES, log_key
from cardhall.v1.table_pb2 import Record
from faults.archive_checker import check_archive, read_archive
from faults.checker import Findings, check_table
from faults.load import Load
from faults.rigs import running_rig
from faults.scenarios import Scenario
from faults.services import Services
from faults.services_checker import check_services
from faults.stage import Stage
from tests.support.nodes import CARDHALL

LEAST_MOVES_BETWEEN_FAULTS = 30
STALL_SECONDS = 90  # without a move
SETTLING_SECONDS = 360  # a webhook that has met two faults of its receiver is next tried after 300
_ALL = 1_000_000  # more than any log or index here holds


@asynccontextmanager
async def staged(scenario: Scenario, folder: Path, seed: str) -> AsyncIterator[Stage]:
    flags = ["--wait-for-replicas", str(scenario.replicas)] if scenario.replicas else []
    async with (
        running_rig(scenario.rig, folder, scenario.nodes, flags, scenario.first_command or CARDHALL) as rig,
        Load(
            rig.addresses,
            [] if scenario.first_command else rig.sockets,  # which release 0.1 lacks
            Random(f"load {seed}"),
            scenario.move_time,
            scenario.deals,
        ) as load,
    ):
        services = Services(load, rig.receiver)
        await services.add_seekers(scenario.seekers, scenario.bots_after, Random(f"seekers {seed}"))
        yield Stage(
            rig,
            load,
            services,
            Random(f"faults {seed}"),
            Findings(),
            scenario.longest,
            awaits_replicas=scenario.replicas > 0,
        )


async def run_scenario(
    scenario: Scenario, folder: Path, seed: str, moves: int, tell: Callable[[str], None] = print
) -> Findings:
    """Whole rounds of faults, at least one, until so many moves are made."""
    async with staged(scenario, folder, seed) as stage:
        await play(stage, scenario, moves, tell)
        await _check(stage)
        return stage.findings


async def play(stage: Stage, scenario: Scenario, moves: int, tell: Callable[[str], None]) -> None:
    async with asyncio.TaskGroup() as tasks:
        stage.load.start(tasks, scenario.tables)
        for seeker in stage.services.seekers:
            stage.load.start_opener(seeker.seek())
        following = tasks.create_task(stage.services.follow_the_feed())
        try:
            await _do_faults(stage, scenario, moves, tell)
            await _let_tables_end(stage)
            await _check_services(stage)
        except TimeoutError as error:
            stage.findings.violations.append(f"the run stalled. {error}")
        stage.load.stop()
        following.cancel()


async def _do_faults(stage: Stage, scenario: Scenario, moves: int, tell: Callable[[str], None]) -> None:
    between = max(LEAST_MOVES_BETWEEN_FAULTS, math.ceil(moves / scenario.rounds / len(scenario.faults)))
    for _ in range(scenario.rounds):
        for name in stage.rng.sample(list(scenario.faults), len(scenario.faults)):
            await _play_on(stage, between)
            tell(f"{stage.load.moves:>9,} moves: {name}")
            await scenario.faults[name](stage)
            stage.findings.counts["faults"] += 1
        if stage.load.moves >= moves and not scenario.fails_over:
            break
    await _play_on(stage, max(LEAST_MOVES_BETWEEN_FAULTS, moves - stage.load.moves))


async def _while_moves_are_made(load: Load, pause: float) -> AsyncIterator[None]:
    """Ticks for as long as play goes on, however slowly. Raises TimeoutError once it has stalled."""
    most, deadline = load.moves, time.monotonic() + STALL_SECONDS
    while time.monotonic() < deadline:
        yield
        await asyncio.sleep(pause)
        if load.moves > most:
            most, deadline = load.moves, time.monotonic() + STALL_SECONDS
    raise TimeoutError(f"No move was made for {STALL_SECONDS} s.")


async def _play_on(stage: Stage, moves: int) -> None:
    """So that each fault meets tables in full play."""
    enough = stage.load.moves + moves
    await asyncio.sleep(stage.seconds() / 8)
    async for _ in _while_moves_are_made(stage.load, 0.05):
        if stage.load.moves >= enough:
            return


async def _let_tables_end(stage: Stage) -> None:
    """Raises TimeoutError if they stall."""
    load = stage.load
    load.open_no_more()
    async with _reading(stage) as store:
        async for _ in _while_moves_are_made(load, 0.3):
            if not all(opener.done() for opener in load.openers):
                continue
            live = await _live_tables(store)
            if not live and not load.attended:
                break
            for table_id in (live & load.tables.keys()) - load.attended:  # its ending was lost
                load.attend(load.tables[table_id])
    feeds = [feed for table in load.tables.values() for feed in table.feeds if feed.updates]
    deadline = time.monotonic() + STALL_SECONDS / 3
    while not all(feed.is_over for feed in feeds) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.2)


async def _check_services(stage: Stage) -> None:
    """Ratings, notices and retried webhooks come a while after their tables' ends."""
    deadline = time.monotonic() + SETTLING_SECONDS
    while True:
        findings = check_services(await stage.services.evidence(), stage.failovers)
        if not findings.violations or time.monotonic() > deadline:
            break
        await asyncio.sleep(1)
    stage.findings.violations += findings.violations
    stage.findings.counts += findings.counts
    stage.findings.counts["webhooks turned away"] += stage.rig.receiver.turned_away


@asynccontextmanager
async def _reading(stage: Stage) -> AsyncIterator[Store]:
    store = await open_store(stage.rig.store_url, "export")
    try:
        yield store
    finally:
        await store.close()


async def _live_tables(store: Store) -> set[str]:
    indexes = [store.members(Key(partition, LIVE_TABLES), "", _ALL) for partition in range(PARTITIONS)]
    return {table_id for index in await asyncio.gather(*indexes) for table_id in index}


async def _check(stage: Stage) -> None:
    findings = stage.findings
    async with _reading(stage) as store:
        archived = await _archived_logs(stage, store) if stage.rig.postgres else {}
        for table in stage.load.tables.values():
            log = archived.get(table.id) or await store.read(log_key(table.id), 0, _ALL)
            check_table(table, log, await record_of(stage.load.host, table.id), stage.failovers, findings)
        for table_id in await _live_tables(store) - stage.load.tables.keys():
            findings.violations.append(f"table {table_id}: it is live, and no client was told of it")
        if parked := sum([await store.parked(part, queue) for part in range(PARTITIONS) for queue in QUEUES]):
            findings.violations.append(f"{parked} jobs are parked")
    for node in stage.rig.nodes:
        lines = node.log_file.read_text().splitlines()
        if errors := [line for line in lines if '"error"' in line or line.startswith("Traceback")]:
            findings.violations.append(f"{node.log_file} has {len(errors)} errors, first {errors[0]}")


async def _archived_logs(stage: Stage, store: Store) -> dict[str, list[Entry]]:
    """Every table must leave the store, and the archive's plain tables must agree with their logs."""
    stored, deadline = list(stage.load.tables), time.monotonic() + SETTLING_SECONDS
    while stored and time.monotonic() < deadline:
        await asyncio.sleep(1)
        stored = [table_id for table_id in stored if await store.read(log_key(table_id), 0, 1)]
    logs, rows = await read_archive(stage.rig.postgres.url())
    stage.findings.violations += [f"table {table_id}: it has not left the store" for table_id in stored]
    stage.findings.violations += check_archive(logs, rows)
    stage.findings.counts["archived"] += len(logs)
    return logs


async def record_of(client: Client, table_id: str) -> Record | None:
    try:
        return await client.get_record(table_id)
    except CardhallError as error:
        if error.reason not in ("UNKNOWN_TABLE", "MATCH_NOT_OVER"):
            raise
        return None
