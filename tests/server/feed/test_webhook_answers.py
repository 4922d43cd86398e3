"""What a receiver can ask of the nodes by its answer."""

import time
from email.utils import formatdate

import pytest
from google.protobuf.timestamp_pb2 import Timestamp

from cardhall.server.feed.posting import MAX_PAUSE_SECONDS, WebhookSender
from cardhall.v1.notice_pb2 import NOTICE_KIND_FINISHED, Notice
from tests.support.api import GrpcApi, eventually
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.receivers import WEBHOOK_SECRET, Receiver
from tests.support.redis_servers import RedisServer


async def finish_a_table(api):
    await api.AbortTable(HOST_KEY, tableId=await api.table(HOST_KEY))


async def failed_deliveries(api, count):
    async def listed():
        deliveries = (await api.ListFailedDeliveries(HOST_KEY)).get("deliveries", [])
        return [deliveries] if len(deliveries) == count else None

    return (await eventually(listed))[0]


async def test_every_node_heeds_410_and_retry_after_until_the_host_retries(tmp_path):
    answers, asked = {"/hook": (410, {}), "/other": (200, {})}, []

    def answer(path, headers, body):
        asked.append(path)
        return *answers[path], {}

    async def has_been_asked(path, count):
        async def enough():
            return asked.count(path) >= count

        await eventually(enough)
        return asked.count(path) == count

    with Receiver(answer).start() as receiver, RedisServer(tmp_path) as redis:
        urls = ",".join(receiver.url + path for path in answers)
        flags = ["--webhook-urls", urls, "--webhook-secrets", WEBHOOK_SECRET]
        with (
            NodeProcess(tmp_path, *flags, store=redis.url) as first,
            NodeProcess(tmp_path, *flags, store=redis.url) as second,
        ):
            async with GrpcApi(first) as one, GrpcApi(second) as other:
                await finish_a_table(one)
                await failed_deliveries(one, 1)
                await finish_a_table(other)
                held = await failed_deliveries(other, 2)
                assert [each.get("attempts", 0) for each in held] == [1, 0]
                assert all("disabled" in each["lastError"] and "nextAttemptTime" not in each for each in held)
                assert await has_been_asked("/other", 2) and asked.count("/hook") == 1
                assert any("410" in line.get("cause", "") for line in first.log() + second.log())

                answers["/hook"] = 200, {}
                assert await other.RetryDeliveries(HOST_KEY) == {"deliveries": 2}
                await failed_deliveries(one, 0)
                await finish_a_table(one)
                assert await has_been_asked("/hook", 4)

                answers["/hook"], before = (503, {"retry-after": 600}), time.time()
                await finish_a_table(one)
                (postponed,) = await failed_deliveries(one, 1)
                (due := Timestamp()).FromJsonString(postponed["nextAttemptTime"])
                assert before + 599 <= due.seconds <= time.time() + 600
                for count in (5, 6):
                    await finish_a_table(other)
                    assert await has_been_asked("/other", count) and asked.count("/hook") == 5

                answers["/hook"] = 200, {}
                await one.RetryDeliveries(HOST_KEY, ids=[postponed["id"]])
                assert await has_been_asked("/hook", 8)

                answers["/hook"] = 429, {"retry-after": 1}
                await finish_a_table(one)
                await failed_deliveries(one, 1)
                answers["/hook"] = 200, {}
                await failed_deliveries(one, 0)  # a pause also ends by itself
        assert redis.client.keys("*hold:*") == []


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [
        (503, "120", 120),
        (503, lambda: formatdate(time.time() + 1_000, usegmt=True), pytest.approx(970, abs=30)),
        (503, "Sun Nov  6 08:49:37 1994", 0),
        (503, "9" * 5_000, MAX_PAUSE_SECONDS),
        (503, "Fri, 31 Dec 9999 23:59:59 GMT", MAX_PAUSE_SECONDS),
        (503, "nan", 0),
        (429, "-5", 1),
        (200, "120", 0),
    ],
    ids=lambda value: str(value)[:8].replace(" ", "-") if isinstance(value, str) else None,
)
async def test_retry_after_is_seconds_or_a_date_within_a_bound(status, retry_after, seconds):
    headers = {"retry-after": retry_after() if callable(retry_after) else retry_after}
    with Receiver(lambda *request: (status, headers, {})).start() as receiver:
        poster = WebhookSender([WEBHOOK_SECRET], 60)
        outcome = await poster.post(receiver.url, Notice(kind=NOTICE_KIND_FINISHED, time={"seconds": 1}))
        await poster.close()
    assert outcome.pause == seconds
