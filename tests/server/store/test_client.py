import asyncio

from cardhall.server.runtime.metrics import Metrics
from cardhall.server.store import Key
from cardhall.server.store.client import StoreClient


async def test_transactions_that_race_each_take_effect_once(store):
    client, counter = StoreClient(store, Metrics()), Key(3, "counter")

    async def add_one(commit):
        number = int(await commit.get(counter) or 0) + 1
        commit.puts[counter.name] = b"%d" % number
        return number

    numbers = await asyncio.gather(*[client.transact(3, add_one) for _ in range(20)])
    assert sorted(numbers) == list(range(1, 21)) and (await client.get(counter)).value == b"20"
