"""The settings of a Redis server that can lose data."""

from cardhall.server.runtime.store_errors import StoreError, StoreUnavailable
from cardhall.server.store.redis.connection import fields_of, info_of
from cardhall.server.store.redis.router import Router


async def risks_of_shard(router: Router, partition: int, awaited: int) -> list[str]:
    server = f"Redis at {router.primaries[partition]}"
    info = info_of(await _ask(router, partition, "INFO") or b"")
    config = fields_of(await _ask(router, partition, "CONFIG", "GET", "appendfsync", "save") or [])
    risks = (_eviction_risk(info), _persistence_risk(info, config), _replica_risk(info, awaited))
    return [f"{server} {risk}" for risk in risks if risk]


async def _ask(router: Router, partition: int, *command: str) -> bytes | None:
    """None if the command is blocked, as CONFIG is by many managed services."""
    try:
        reply: bytes = await router.call(partition, command)
    except StoreUnavailable:
        raise
    except StoreError:
        return None
    return reply


def _eviction_risk(info: dict[str, str]) -> str | None:
    policy = info.get("maxmemory_policy")
    if policy is None:
        return "does not tell its maxmemory-policy. Make sure that it is noeviction."
    if policy.startswith("allkeys"):  # the volatile policies drop only keys that expire, and ours do not
        return f"has maxmemory-policy {policy}, and drops live tables when it is full. Set noeviction."
    return None


def _persistence_risk(info: dict[str, str], config: dict[str, str]) -> str | None:
    if info.get("aof_enabled") == "0":
        loss = "everything" if config.get("save") == "" else "all since its last snapshot"
        return f"has appendonly off, so a crash loses {loss}. Set appendonly yes and appendfsync always."
    sync = config.get("appendfsync")
    if sync is None:
        return "does not tell its appendfsync. Unless that is always, a crash can lose the latest moves."
    if sync != "always":
        return f"has appendfsync {sync}, so a crash can lose the latest moves. Set appendfsync always."
    return None


def _replica_risk(info: dict[str, str], awaited: int) -> str | None:
    if "connected_slaves" not in info:
        return None
    replicas = int(info["connected_slaves"])
    has = f"has {replicas} replica{'s' * (replicas != 1)}"
    if replicas and not awaited:
        return f"{has}, so a failover can lose the latest moves. Set --wait-for-replicas."
    if replicas < awaited:
        return f"{has}, and --wait-for-replicas is {awaited}, so nothing can be written until it has more."
    if replicas and replicas == awaited:
        return f"{has}, and this node waits for as many, so the loss of any server stops all writes. Add one."
    return None
