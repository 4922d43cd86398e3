"""Which faults are done to which set-up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from faults import archive_faults, failovers, node_faults, store_faults
from faults.receiver_faults import spoil_receiver
from faults.rigs import Kind
from faults.stage import Fault


@dataclass(frozen=True)
class Scenario:
    rig: Kind
    faults: Mapping[str, Fault]  # each round has every one, in a drawn order
    share: float  # of a run's moves
    nodes: int = 2
    tables: int = 30  # in play at once
    seekers: int = 6  # players in quick match
    bots_after: float = 3  # seconds, so that each of their tickets must end
    rounds: int = 8  # about so many, over the scenario's moves
    deals: int = 3  # of a match, at most
    longest: float = 12  # seconds of one fault; longer than the SDK waits for a frozen node
    move_time: float = 25  # shorter than the store is away
    fails_over: bool = False  # so it has all its rounds, however soon the moves are made
    replicas: int = 0  # that the nodes wait for
    first_command: str = ""  # with which the nodes first start, if it is not this checkout's


def _named(*faults: Fault) -> dict[str, Fault]:
    return {fault.__name__.replace("_", " "): fault for fault in faults}


_FAILOVERS = _named(failovers.kill_primary, failovers.cut_off_primary)
SCENARIOS = {
    "nodes": Scenario(
        "proxied",
        _named(
            node_faults.kill_node,
            node_faults.pause_node,
            node_faults.refuse_store_link,
            node_faults.silence_store_link,
            node_faults.lose_store_replies,
            node_faults.lose_node_replies,
            node_faults.restart_nodes_in_turn,
        ),
        0.2,
        nodes=3,
    ),
    "redis": Scenario("redis", _named(store_faults.kill_redis), 0.1),
    "archive": Scenario(
        "archived",
        _named(
            archive_faults.kill_postgres,
            archive_faults.freeze_postgres,
            node_faults.kill_node,
            node_faults.pause_node,
            store_faults.kill_redis,
        ),
        0.1,
    ),
    "sqlite": Scenario("sqlite", _named(node_faults.kill_node), 0.1, nodes=1),
    "sentinel": Scenario(
        "sentinel", _FAILOVERS | _named(failovers.replace_running_primary), 0.09, fails_over=True
    ),
    "cluster": Scenario("cluster", _FAILOVERS | _named(failovers.keep_a_shard_down), 0.09, fails_over=True),
    "sentinel-waiting": Scenario("sentinel", _FAILOVERS, 0.09, fails_over=True, replicas=1),
    "cluster-waiting": Scenario("cluster", _FAILOVERS, 0.09, fails_over=True, replicas=1),
    "slots": Scenario("cluster", _named(store_faults.move_slots), 0.08, replicas=1),
    "clocks": Scenario("redis", _named(node_faults.kill_clock_setter), 0.09),
    "webhooks": Scenario(
        "redis",
        {
            "receiver down for 60 s": partial(spoil_receiver, state="down", seconds=60),
            "receiver slow for 20 s": partial(spoil_receiver, state="slow", seconds=20),
            "receiver failing for 10 s": partial(spoil_receiver, state="failing", seconds=10),
        },
        0.05,
        rounds=1,
    ),
    "outage": Scenario(
        "redis",
        {
            "kill redis for 30 s": partial(store_faults.kill_redis, seconds=30),
            "freeze redis for 30 s": partial(store_faults.freeze_redis, seconds=30),
            "fill redis for 30 s": partial(store_faults.fill_redis, seconds=30),
        },
        0.02,
        rounds=1,
    ),
}


def upgrade_from(release: str) -> Scenario:
    """`release` is the path of its `cardhall` command."""
    faults = {f"upgrade node {number}": node_faults.upgrade_a_node for number in (1, 2, 3)}
    return Scenario("redis", faults, 1, nodes=len(faults), rounds=1, first_command=release)
