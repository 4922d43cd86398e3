import asyncio
import gc
import re
import socket
from contextlib import AsyncExitStack, aclosing
from pathlib import Path
from types import SimpleNamespace
from weakref import WeakValueDictionary

import pytest

from cardhall.client import Client
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.rates import GUESTS_BY_ADDRESS, Rate, RateLimiter
from cardhall.server.settings import Settings
from cardhall.server.tables.cache import CachedTable, TableCache
from tests.support.api import GrpcApi, HttpApi, Refused, envelope, eventually, refused
from tests.support.nodes import HOST_KEY, NodeProcess


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    flags = ["--max-tables-per-player", 3, "--max-streams-per-player", 2, "--max-watchers-per-table", 2]
    flags += ["--trusted-proxies", "127.0.0.1/32", "--stall-timeout", 1, "--cache-events", 300]
    with NodeProcess(tmp_path_factory.mktemp("strict"), *flags, rate_limits=True) as node:
        yield node


def is_exhausted(refusal, reason):
    return (refusal.code, refusal.reason, "RetryInfo" in refusal.details) == (
        "RESOURCE_EXHAUSTED",
        reason,
        True,
    )


async def test_a_player_has_only_so_many_live_tables(strict):
    async with GrpcApi(strict) as api:
        token = await api.guest()
        tables = [await api.table(token) for _ in range(3)]
        assert is_exhausted(await refused(api.table(token)), "TOO_MANY_TABLES")
        another = await api.table(HOST_KEY)
        assert is_exhausted(await refused(api.JoinTable(token, tableId=another)), "TOO_MANY_TABLES")
        assert await api.JoinTable(token, tableId=tables[0]) == {"seat": 0}
        other = await api.guest()
        for _ in range(5):  # a table that was left does not count
            left = await api.table(HOST_KEY)
            await api.JoinTable(other, tableId=left)
            await api.LeaveTable(other, tableId=left)
        await api.AbortTable(HOST_KEY, tableId=tables[1])

        async def joined():
            return isinstance(
                (await asyncio.gather(api.JoinTable(token, tableId=another), return_exceptions=True))[0], dict
            )

        await eventually(joined)


async def test_streams_and_spectators_are_limited_but_a_seat_is_let_in(strict):
    async with GrpcApi(strict) as api, AsyncExitStack() as streams:
        table, tokens = await api.seated()

        async def watch(token):
            return await anext(
                await streams.enter_async_context(aclosing(api.WatchTable(token, tableId=table)))
            )

        for _ in range(2):
            await watch(await api.guest())
        assert is_exhausted(await refused(watch(await api.guest())), "TOO_MANY_WATCHERS")
        for _ in range(2):
            await watch(tokens[0])
        assert is_exhausted(await refused(watch(tokens[0])), "TOO_MANY_STREAMS")


async def use_up_guests(api):
    while True:
        results = await asyncio.gather(*[api.guest() for _ in range(100)], return_exceptions=True)
        if refusal := next((result for result in results if isinstance(result, Refused)), None):
            return refusal


async def test_rates_are_counted_by_the_address_that_a_trusted_proxy_gives(strict):
    async with (
        GrpcApi(strict, {"x-forwarded-for": "198.51.100.9, 192.0.2.1"}) as api,
        HttpApi(strict, {"x-forwarded-for": "198.51.100.77, 192.0.2.1"}) as same_client,
        HttpApi(strict, {"x-forwarded-for": "192.0.2.2"}) as another,
    ):
        refusal = await use_up_guests(api)
        assert is_exhausted(refusal, "RATE_LIMITED") and "new guests from one address" in refusal.message
        before = strict.metric("calls_total", method="CreateGuest", code="OK")
        await use_up_guests(same_client)
        assert (
            strict.metric("calls_total", method="CreateGuest", code="OK") - before < GUESTS_BY_ADDRESS.burst
        )
        assert len(await asyncio.gather(*[another.guest() for _ in range(50)])) == 50


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("192.0.2.3:50001", "192.0.2.3:50002, 127.0.0.1:443", "192.0.2.4:50001"),
        ("[2001:db8:0:1::7]:50001", "[2001:db8:0:1::8]", "[2001:db8:0:2::7]:50001"),
    ],
)
async def test_a_forwarded_address_may_have_a_port(strict, first, same, other):
    async with (
        GrpcApi(strict, {"x-forwarded-for": first}) as api,
        GrpcApi(strict, {"x-forwarded-for": same}) as same_client,
        HttpApi(strict, {"x-forwarded-for": other}) as another,
    ):
        await use_up_guests(api)
        assert len(await asyncio.gather(*[another.guest() for _ in range(50)])) == 50
        before = strict.metric("calls_total", method="CreateGuest", code="OK")
        await use_up_guests(same_client)
        assert (
            strict.metric("calls_total", method="CreateGuest", code="OK") - before < GUESTS_BY_ADDRESS.burst
        )


async def test_a_forwarded_address_from_anyone_else_is_ignored_and_the_sdk_waits(tmp_path):
    with NodeProcess(tmp_path, rate_limits=True) as node:
        async with (
            GrpcApi(node, {"x-forwarded-for": "192.0.2.1"}) as api,
            GrpcApi(node, {"x-forwarded-for": "192.0.2.2"}) as liar,
        ):
            await use_up_guests(api)
            before = node.metric("calls_total", method="CreateGuest", code="OK")
            await use_up_guests(liar)
            assert (
                node.metric("calls_total", method="CreateGuest", code="OK") - before < GUESTS_BY_ADDRESS.burst
            )
            assert len(await asyncio.gather(*[api.CreateGuest(HOST_KEY) for _ in range(30)])) == 30
        async with Client(node.address) as client:
            assert len({(await client.create_guest()).id for _ in range(5)}) == 5


def test_a_bucket_gives_its_burst_to_each_subject_and_says_how_long_to_wait():
    limiter, rate = RateLimiter(enabled=True), Rate("tries", per_second=0.001, burst=3)
    for subject in "aaabbb":
        limiter.spend(rate, subject)
    with pytest.raises(ApiError, match="too many tries") as refusal:
        limiter.spend(rate, "a")
    assert 900 < refusal.value.retry_after <= 1000


async def test_readers_who_stall_are_dropped(strict):
    small_window = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    async with GrpcApi(strict) as api, GrpcApi(strict, options=small_window) as stalling:
        options = {"max_deals": 10_000, "target": 1_000_000}
        table = await api.table(HOST_KEY, "rose", ["random"] * 4, options=options)
        stream = stalling.WatchTable(HOST_KEY, tableId=table)
        await anext(stream)
        body = envelope(b'{"tableId": "%b", "sentences": true}' % table.encode())
        with socket.socket() as raw:
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            raw.connect(("127.0.0.1", strict.http_port))
            raw.sendall(
                b"POST /cardhall.v1.TableService/WatchTable HTTP/1.1\r\n"
                b"host: x\r\nauthorization: Bearer %b\r\n"
                b"content-type: application/connect+json\r\ncontent-length: %d\r\n\r\n%b"
                % (HOST_KEY.encode(), len(body), body)
            )

            async def both_dropped():
                await asyncio.sleep(0.5)
                return strict.metric("stalled_readers_total") >= 2 and strict.metric("open_streams") == 0

            await eventually(both_dropped, 150)
        await stream.aclose()
        await api.AbortTable(HOST_KEY, tableId=table)


async def test_a_table_that_fell_out_of_the_cache_is_replayed(strict):
    async with GrpcApi(strict) as api:
        tables = [await api.seated() for _ in range(5)]
        misses = strict.metric("cache_lookups_total", result="miss")
        for _ in range(3):
            for table, tokens in tables:
                await api.step(table, tokens)
        assert [(await api.view(HOST_KEY, table))["turn"] for table, _ in tables] == [4] * 5
        assert strict.metric("cache_lookups_total", result="miss") >= misses + 10


async def test_finished_tables_get_a_tenth_of_the_cache_and_push_out_no_live_one():
    cache, rooms = TableCache(10_000), WeakValueDictionary()
    for number in range(500):
        room = rooms[number] = CachedTable(f"{number:016x}")
        room.table = SimpleNamespace(events=[], result=None, anchor=0, first_event=0, head=None)
        cache.keep(room)
        if number >= 50:
            room.table.result = "over"
            cache.keep(room)
    gc.collect()
    assert sorted(rooms) == [*range(50), *range(490, 500)]


def test_the_docs_give_every_rate_and_setting():
    docs = Path(__file__).parents[3] / "docs"
    table = (docs / "limits.md").read_text()
    guide = "".join((docs / f"{page}.md").read_text() for page in ("operating", "identity", "lobby", "feed"))
    for rate in [value for value in vars(rates).values() if isinstance(value, Rate)]:
        assert re.search(
            rf"{rate.what} \| {rate.per_second:,} a second, after {rate.burst:,} at once", table, re.I
        ), rate
    for name in Settings.model_fields:
        assert f"`--{name.replace('_', '-')}" in table + guide, name
