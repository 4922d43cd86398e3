"""A node beside those of a newer release, which store what it does not know."""

import json
import typing
from contextlib import aclosing, closing

import pytest
from pydantic import BaseModel
from redis import Redis

from cardhall.server.jobs.kinds import WORK
from cardhall.server.runtime.store_errors import Unreadable
from cardhall.server.store import StoredModel
from cardhall.server.store.contract import MAX_ATTEMPTS
from cardhall.server.store.redis.keys import PREFIXES
from tests.server.watching.test_play_stream import playing
from tests.support.api import eventually, refused
from tests.support.nodes import HOST_KEY
from tests.support.users import people, seat_all


@pytest.fixture
def redis(two_nodes):
    with closing(Redis.from_url(two_nodes[0].store)) as client:
        yield client


def stored(redis, pattern):
    (key,) = redis.keys(f"*:record:{pattern}")
    return key, json.loads(redis.get(key).partition(b"\xff")[2])


def add_news(redis, pattern, *parts):
    """Gives a check that the record has changed since, and that it and these parts have kept the field."""
    key, record = stored(redis, pattern)
    for fields in (record, *[part(record) for part in parts]):
        fields["later"] = [1]
    redis.set(key, b"newer\xff" + json.dumps(record).encode())

    def is_kept():
        _, now = stored(redis, pattern)
        return now != record and all(
            each.get("later") == [1] for each in (now, *[part(now) for part in parts])
        )

    return is_kept


async def test_fields_that_a_node_does_not_know_outlast_its_changes(two_apis, redis):
    api = two_apis[0]
    ann, bob = await people(api, 2)

    async def play_rated(matches):
        await api.Resign(bob.token, tableId=await seat_all(api, [ann, bob], HOST_KEY, rated=True))

        async def is_rated():
            return [each["matches"] for each in (await api.GetRatings(ann.token)).get("ratings", [])] == [
                matches
            ]

        await eventually(is_rated)

    await play_rated(1)
    await api.EnterQuickMatch(ann.token, game="rose")
    made = await api.CreateTournament(HOST_KEY, settings={"game": "munta", "clock": {"moveTime": "9s"}})
    tournament = made["tournament"]["id"]
    checks = [
        add_news(redis, f"player:{ann.id}", lambda profile: profile["tokens"][0]),
        add_news(redis, f"rating:munta:{ann.id}"),
        add_news(redis, f"ticket:rose:{ann.id}"),
        add_news(
            redis, f"tournament:{tournament}", lambda each: each["rules"], lambda each: each["rules"]["clock"]
        ),
    ]
    await api.Rename(ann.token, name="Anna")
    await play_rated(2)
    await api.CancelQuickMatch(ann.token, game="rose")
    await api.CancelTournament(HOST_KEY, tournamentId=tournament)
    assert [is_kept() for is_kept in checks] == [True] * 4


def test_every_part_of_a_record_keeps_such_fields():
    import cardhall.server.wiring  # noqa: F401  (it imports them all)

    def models_in(kind):
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            yield kind
        for argument in typing.get_args(kind):
            yield from models_in(argument)

    fields = [field for record in StoredModel.__subclasses__() for field in record.model_fields.values()]
    parts = {part for field in fields for part in models_in(field.annotation)}
    assert len(parts) > 10 and [part for part in parts if not issubclass(part, StoredModel)] == []


async def test_a_table_that_cannot_be_read_sends_clients_to_another_node(two_apis, redis):
    api = two_apis[0]
    table, tokens = await api.seated()
    (log,) = redis.keys(f"*:log:table:{table}")
    redis.rpush(log, b'newer\xff{"type":"paused","at":1}')
    async with (
        playing(api, tokens[0]) as (_, batches),
        aclosing(api.WatchTable(tokens[0], tableId=table)) as watch,
    ):
        last_batch = anext(batch async for batch in batches if "refusals" in batch)
        for call in (
            api.view(tokens[0], table),
            api.Resign(tokens[0], tableId=table),
            anext(watch),
            last_batch,
        ):
            refusal = await refused(call)
            assert (refusal.code, refusal.reason) == ("UNAVAILABLE", "NODE_TOO_OLD")
    redis.rpop(log)
    assert (await api.view(tokens[0], table))["turn"] == 1


async def test_jobs_that_cannot_be_read_are_handed_back_with_no_attempt_counted(two_nodes, two_apis, redis):
    table = await two_apis[0].table(HOST_KEY)
    (log,) = redis.keys(f"*:log:table:{table}")
    redis.rpush(log, b'newer\xff{"type":"paused","at":1}')
    names, claims = ["later:thing", f"clock:{table}"], f"{PREFIXES[7]}claims:{WORK}"
    redis.hset(claims, mapping=dict.fromkeys(names, f"{MAX_ATTEMPTS - 1} token"))
    redis.zadd(f"{PREFIXES[7]}jobs:{WORK}", dict.fromkeys(names, 1))

    async def are_handed_back():
        return all(each is None or each.startswith(b"1 ") for each in redis.hmget(claims, names))

    await eventually(are_handed_back)
    assert all(1 < due < float("inf") for due in redis.zmscore(f"{PREFIXES[7]}jobs:{WORK}", names))
    redis.zrem(f"{PREFIXES[7]}jobs:{WORK}", *names)
    redis.rpop(log)


def split_the_name(fields):
    fields["first"], fields["last"] = fields.pop("name").split()


def test_a_record_is_migrated_as_it_is_read_and_an_older_node_then_leaves_it():
    class Old(StoredModel):
        name: str

    class New(StoredModel):
        migrations = (split_the_name,)
        first: str
        last: str

    new = New.from_stored(Old(name="Ann Lee", later=1).to_stored())
    assert json.loads(new.to_stored()) == {"first": "Ann", "last": "Lee", "later": 1, "_format": 2}
    assert New.from_stored(new.to_stored()) == new
    for data in (b'{"name": "Ann Lee", "_format": 2}', b'{"name": []}'):
        with pytest.raises(Unreadable):
            Old.from_stored(data)
