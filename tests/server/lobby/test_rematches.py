"""What follows when somebody declines, leaves, or asks again."""

import pytest

from tests.support.api import events_of, eventually, first_where
from tests.support.nodes import HOST_KEY
from tests.support.users import people, seat_all


async def finished(api, players, **settings):
    table = await seat_all(api, players, **settings)
    await api.Resign(players[0].token, tableId=table)
    return table


async def rematch(api, player, table):
    return (await api.Rematch(player.token, tableId=table))["table"]


async def declines_on(stream):
    def declines(news):
        return [each for each in news.get("notices", []) if each["kind"] == "NOTICE_KIND_DECLINED"]

    return declines(await first_where(stream, declines))


async def is_listed(api, table):
    waiting = await api.ListTables(HOST_KEY, status="TABLE_STATUS_WAITING", pageSize=1000)
    return table in [each["id"] for each in waiting.get("tables", [])]


@pytest.mark.parametrize("sits_first", [False, True])
async def test_a_seat_that_is_given_up_is_free_and_the_table_is_told(pair, sits_first):
    one, other = pair
    ann, bob, eve, joe = await people(one, 4)
    old = await finished(one, [ann, bob, eve], visibility="VISIBILITY_PUBLIC")
    ids = {"tableId": (await rematch(one, ann, old))["id"]}
    await one.JoinTable(ann.token, **ids)
    assert not await is_listed(one, ids["tableId"])
    if sits_first:
        await other.JoinTable(bob.token, **ids)
    for _ in range(2):
        await (other.LeaveTable if sits_first else other.DeclineInvitation)(bob.token, **ids)

    (notice,) = await declines_on(one.WatchNotices(ann.token))
    assert notice["decliner"] == {"id": bob.id, "name": "P1"}
    opening = await one.first(ann.token, ids["tableId"])
    assert opening["view"]["table"]["declined"] == [notice["decliner"]]
    told = [event["seatChanged"] for event in events_of([opening])][1 + sits_first :]
    assert told == [{"seat": 1, "change": "SEAT_CHANGE_LEFT" if sits_first else "SEAT_CHANGE_DECLINED"}]
    assert await is_listed(one, ids["tableId"])
    assert await one.JoinTable(joe.token, **ids) == {"seat": 1}


async def test_a_plain_invitation_that_is_declined_is_told_but_a_strangers_refusal_is_not(api):
    ann, bob, eve = await people(api, 3)
    table = await api.table(ann.token)
    await api.InvitePlayer(ann.token, tableId=table, playerId=bob.id)
    feed = api.WatchFeed(HOST_KEY)
    for player in (eve, bob):
        await api.DeclineInvitation(player.token, tableId=table)
    (notice,) = await declines_on(api.WatchNotices(ann.token))
    assert (notice["decliner"]["id"], notice["recipients"]) == (bob.id, [{"playerId": ann.id}])
    await first_where(feed, lambda news: notice["id"] in [each["id"] for each in news.get("notices", [])])
    await api.JoinTable(bob.token, tableId=table)
    assert "declined" not in (await api.view(ann.token, table))["table"]


async def test_the_hosts_reservation_outlasts_leaving_but_not_declining(api):
    (ann,) = await people(api, 1)
    made = await api.CreateTable(HOST_KEY, game="munta", seats=[{"reservedFor": ann.id}, {}])
    ids = {"tableId": made["table"]["id"]}
    await api.JoinTable(ann.token, **ids)
    for call, kept in ((api.LeaveTable, True), (api.DeclineInvitation, False)):
        await call(ann.token, **ids)
        assert ("reservedFor" in (await api.GetTable(HOST_KEY, **ids))["table"]["seats"][0]) == kept


async def test_a_rematch_that_is_closed_left_or_filled_is_followed_by_another(api):
    ann, bob = await people(api, 2)
    old = await finished(api, [ann, bob])
    closed = (await rematch(api, ann, old))["id"]
    await api.CloseTable(ann.token, tableId=closed)
    left = (await rematch(api, ann, old))["id"]
    await api.JoinTable(ann.token, tableId=left)
    await api.LeaveTable(ann.token, tableId=left)
    filled = (await rematch(api, ann, old))["id"]
    await api.JoinTable(ann.token, tableId=filled)
    await api.SeatBot(ann.token, tableId=filled, seat=1)
    assert (await rematch(api, ann, old))["id"] == filled
    last = await rematch(api, bob, old)
    await api.Resign(ann.token, tableId=filled)
    assert await rematch(api, ann, old) == last and last["status"] == "TABLE_STATUS_WAITING"
    assert len({closed, left, filled, last["id"]}) == 4


async def test_whoever_has_declined_a_private_rematch_can_come_after_all(api):
    ann, bob = await people(api, 2)
    seats = [{"reservedFor": each.id} for each in (ann, bob)]
    made = await api.CreateTable(ann.token, game="munta", seats=seats, visibility="VISIBILITY_PRIVATE")
    old = made["table"]["id"]
    for player in (ann, bob):
        await api.JoinTable(player.token, tableId=old)
    await api.Resign(ann.token, tableId=old)
    again = (await rematch(api, ann, old))["id"]
    await api.DeclineInvitation(bob.token, tableId=again)
    code = (await api.Rematch(bob.token, tableId=old))["invitationCode"]
    assert (await api.GetTable(bob.token, invitationCode=code))["table"]["id"] == again


async def test_no_seat_is_kept_for_a_deleted_player(api):
    ann, bob, eve = await people(api, 3)
    old = await finished(api, [ann, bob, eve])
    await api.DeleteSelf(bob.token)
    again = await rematch(api, ann, old)
    assert ["reservedFor" in seat for seat in again["seats"]] == [True, False, True]
    await first_where(api.WatchNotices(eve.token), bool)
    await api.DeleteSelf(eve.token)

    async def is_free():
        return "reservedFor" not in (await api.view(ann.token, again["id"]))["table"]["seats"][2]

    await eventually(is_free)
