"""Which faults are done to which set-up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from faults import node_faults, store_faults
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


def _named(*faults: Fault) -> dict[str, Fault]:
    return {fault.__name__.replace("_", " "): fault for fault in faults}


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
        0.25,
        nodes=3,
    ),
    "redis": Scenario("redis", _named(store_faults.kill_redis), 0.1),
    "sqlite": Scenario("sqlite", _named(node_faults.kill_node), 0.1, nodes=1),
    "sentinel": Scenario(
        "sentinel", _named(store_faults.kill_sentinel_primary, store_faults.fail_over_by_sentinel), 0.15
    ),
    "cluster": Scenario("cluster", _named(store_faults.kill_cluster_primary), 0.12),
    "slots": Scenario("cluster", _named(store_faults.move_slots), 0.08),
    "clocks": Scenario("redis", _named(node_faults.kill_clock_setter), 0.13),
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
        },
        0.02,
        rounds=1,
    ),
}
