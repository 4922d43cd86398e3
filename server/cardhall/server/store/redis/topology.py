"""Finds out which server holds each partition."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, NamedTuple, TypeVar

from cardhall.server.runtime.store_errors import StoreError, StoreUnavailable
from cardhall.server.store.contract import PARTITIONS
from cardhall.server.store.redis.connection import Connection, ErrorReply, fields_of, info_of
from cardhall.server.store.redis.keys import SLOTS
from cardhall.server.store.redis.url import Address

T = TypeVar("T")


class Topology(NamedTuple):
    """Each partition's primary, as one server sees it. Of two, the one with the later epoch is right."""

    epoch: int
    primaries: list[Address]


async def ask_sentinel(peer: Connection, service: str) -> Topology:
    try:
        # The epoch is asked first, so that it is never newer than the address.
        state, (host, port) = await asyncio.gather(
            peer.call(("SENTINEL", "MASTER", service)),
            peer.call(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", service)),
        )
    except ErrorReply as error:
        raise StoreError(f"The Sentinel at {peer.address} names no primary for {service}: {error}.") from None
    return Topology(int(fields_of(state)["config-epoch"]), [Address(host.decode(), int(port))] * PARTITIONS)


async def ask_cluster(peer: Connection) -> Topology:
    try:
        state, ranges = await asyncio.gather(peer.call(("CLUSTER", "INFO")), peer.call(("CLUSTER", "SLOTS")))
    except ErrorReply as error:
        raise StoreError(f"Redis at {peer.address} does not tell its slots: {error}.") from None
    # A node that is not sure of its own name gives none.
    primaries = [
        Address(host.decode() if host else peer.address.host, port)
        for slot in SLOTS
        for first, last, (host, port, *_), *_ in ranges
        if first <= slot <= last
    ]
    if len(primaries) != PARTITIONS:
        raise StoreUnavailable(f"The Cluster at {peer.address} has slots that no node serves.")
    return Topology(int(info_of(state)["cluster_current_epoch"]), primaries)


async def early_answers(questions: Iterable[Coroutine[Any, Any, T]], grace_s: float) -> list[T]:
    """The first answer, and those that follow within the grace. If all fail, the first one's error."""
    tasks = [asyncio.create_task(question) for question in questions]
    try:
        waiting = set(tasks)
        while waiting:
            done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            if any(task.exception() is None for task in done):
                break
        if waiting:
            await asyncio.wait(waiting, timeout=grace_s)
        answered = [task for task in tasks if task.done() and task.exception() is None]
        return [task.result() for task in answered or tasks]
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
