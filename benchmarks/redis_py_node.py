"""redis_py_node.py pooled|pipelined serve ...: a node with redis-py's asyncio client in the place of ours.

It knows only a single Redis without a password, and has no retries and no recovery, so it flatters redis-py.
"""

import asyncio
import sys
from contextlib import asynccontextmanager

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import NoScriptError

from cardhall.cli.main import main
from cardhall.server.store.contract import PARTITIONS
from cardhall.server.store.listeners import Listeners
from cardhall.server.store.redis import store
from cardhall.server.store.redis.scripts import as_eval

TIMEOUT_S = 30  # long, as the benchmark pauses the node


class Pooled:
    """In the place of `Router`. Each command takes a connection from the pool, as is usual."""

    def __init__(self, url, replicas):
        self.primaries = url.addresses * PARTITIONS
        host, port = url.addresses[0]
        # A socket timeout would cost a task for each write, where `asyncio.timeout` costs only a timer.
        pool = BlockingConnectionPool(
            host=host, port=port, protocol=2, max_connections=100, timeout=None, socket_timeout=None
        )
        self.redis = Redis.from_pool(pool)
        self.redis.response_callbacks.clear()  # the store reads raw replies

    async def start(self):
        await self.redis.ping()

    def shards(self):
        return [0]

    async def call(self, partition, command, confirmed=False):
        try:
            return await self._send(command)
        except NoScriptError:
            return await self._send(as_eval(command))

    async def close(self):
        await self.redis.aclose()

    async def _send(self, command):
        async with asyncio.timeout(TIMEOUT_S):
            return await self.redis.execute_command(*command)


class Pipelined(Pooled):
    """One pipeline is under way at a time, and the commands that come meanwhile make up the next."""

    def __init__(self, url, replicas):
        super().__init__(url, replicas)
        self._waiting = []
        self._sending = None

    def _send(self, command):
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((command, reply))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._drain())
        return reply

    async def _drain(self):
        while self._waiting:
            batch, self._waiting = self._waiting, []
            pipeline = self.redis.pipeline(transaction=False)
            for command, _ in batch:
                pipeline.execute_command(*command)
            async with asyncio.timeout(TIMEOUT_S):
                answers = await pipeline.execute(raise_on_error=False)
            for (_, reply), answer in zip(batch, answers, strict=True):
                if not reply.done():
                    (reply.set_exception if isinstance(answer, Exception) else reply.set_result)(answer)


class PubSub:
    """In the place of `Subscriptions`: one task reads redis-py's `PubSub`."""

    def __init__(self, router, settings):
        self._pubsub = router.redis.pubsub()
        self._listeners = Listeners()
        self._confirmed = {}
        self._sending = asyncio.Lock()
        self._reading = None

    @asynccontextmanager
    async def listen(self, partition, channel, hear):
        try:
            with self._listeners.registered(channel, hear):
                if channel not in self._confirmed:
                    self._confirmed[channel] = asyncio.Event()
                    async with self._sending:
                        await self._pubsub.ssubscribe(channel)
                if self._reading is None or self._reading.done():
                    self._reading = asyncio.create_task(self._read())
                await self._confirmed[channel].wait()
                yield
        finally:
            if channel not in self._listeners:
                del self._confirmed[channel]
                async with self._sending:
                    await self._pubsub.sunsubscribe(channel)

    async def close(self):
        if self._reading is not None:
            self._reading.cancel()
        await self._pubsub.aclose()

    async def _read(self):
        async for message in self._pubsub.listen():
            if message["type"] == "smessage":
                self._listeners.notify(message["channel"], message["data"].decode())
            elif message["type"] == "ssubscribe" and message["channel"] in self._confirmed:
                self._confirmed[message["channel"]].set()


if __name__ == "__main__":
    store.Router = {"pooled": Pooled, "pipelined": Pipelined}[sys.argv.pop(1)]
    store.Subscriptions = PubSub
    main()
