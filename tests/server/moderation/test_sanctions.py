"""Bans and silences. The two nodes have no archive."""

import pytest

from tests.support.api import Refused, ending_of, eventually, refused
from tests.support.moderation import user_of
from tests.support.nodes import HOST_KEY
from tests.support.sockets import SocketApi
from tests.support.users import new_user, person, signed


async def is_let_in(api, token):
    try:
        return await api.GetSelf(token)
    except Refused:
        return False


async def test_a_sanction_tells_its_reason_and_ends_by_itself(two_apis):
    one, other = two_apis
    user, ann = await user_of(one)
    table = await one.table(HOST_KEY)
    await one.SilencePlayer(HOST_KEY, userId=user, reason=" Rude\n words ", duration="0.001s")
    await one.SilencePlayer(HOST_KEY, userId=user, reason=" Rude\n words ", duration="3600s")
    silence = (await other.GetSanctions(ann.token))["silence"]
    refusal = await refused(one.Say(ann.token, tableId=table, text="Hello"))
    assert refusal.message == f"the host has silenced this player until {silence['endTime']}: Rude words"

    await one.BanPlayer(HOST_KEY, userId=user, reason="Spam")
    assert (await refused(one.GetSelf(ann.token))).message == "the host has banned this player: Spam"
    assert (await other.GetSanctions(ann.token))["ban"].keys() == {"reason", "createTime"}
    await one.BanPlayer(HOST_KEY, userId=user, duration="0.2s")
    await eventually(lambda: is_let_in(other, ann.token))
    assert await other.GetSanctions(ann.token) == {"silence": silence}


@pytest.mark.parametrize(
    "fields", [{"duration": "-1s"}, {"duration": "315360001s"}, {"reason": "x" * 501}, {"reason": "\x1b[2J"}]
)
async def test_bad_terms_ban_nobody(api, fields):
    ann = await person(api)
    assert (await refused(api.BanPlayer(HOST_KEY, playerId=ann.id, **fields))).code == "INVALID_ARGUMENT"
    assert await api.GetSanctions(ann.token) == {}


async def by_minting(api, user):
    return (await api.MintToken(HOST_KEY, userId=user))["token"]


async def by_jwt(api, user):
    return signed(user)


async def as_a_guest(api, user):
    await api.SignIn(token := await api.guest(), jwt=signed(user))
    return token


@pytest.mark.parametrize("come_back", [by_minting, by_jwt, as_a_guest])
async def test_a_banned_user_deletes_their_data_and_comes_back_banned(two_apis, come_back):
    one, other = two_apis
    user, ann = await user_of(one)
    await one.BanPlayer(HOST_KEY, userId=user, reason="Spam", duration="3600s")
    await one.SilencePlayer(HOST_KEY, userId=user)
    sanctions = await one.GetSanctions(ann.token)
    await one.DeleteSelf(ann.token)
    gone = (await other.GetPlayer(HOST_KEY, userId=user))["player"]
    assert gone == {"id": ann.id, "name": "Deleted player", "deleted": True} | sanctions

    token = await come_back(other, user)
    assert (await refused(other.GetSelf(token))).reason == "BANNED"
    assert await other.GetSanctions(token) == sanctions
    await other.BanPlayer(HOST_KEY, userId=user, lift=True)
    assert (await other.GetSelf(token))["player"]["id"] != ann.id


async def test_a_sanction_on_a_deleted_player_reaches_their_users_next_ones(two_apis):
    one, other = two_apis
    user, ann = await user_of(one)
    await one.DeleteSelf(ann.token)
    await one.SilencePlayer(HOST_KEY, playerId=ann.id, reason="Before")
    await one.DeleteSelf(await by_minting(one, user))
    third = await by_minting(other, user)
    assert (await other.GetSanctions(third))["silence"]["reason"] == "Before"
    await one.BanPlayer(HOST_KEY, playerId=ann.id, reason="After")
    assert (await other.GetSanctions(third))["ban"]["reason"] == "After"


async def test_an_inherited_sanction_ends_too(two_apis):
    api, user = two_apis[0], new_user()
    await api.DeleteSelf(await by_minting(api, user))
    await api.BanPlayer(HOST_KEY, userId=user, duration="1s")
    token = await by_minting(api, user)
    await eventually(lambda: is_let_in(api, token))


async def test_a_ban_closes_the_players_socket_on_another_node_but_not_one_that_others_use(
    two_nodes, two_apis
):
    ann, bob = await person(two_apis[0]), await person(two_apis[0])
    async with SocketApi(two_nodes[1]) as own, SocketApi(two_nodes[1]) as shared:
        bobs, *anns = [
            api.WatchNotices(each.token) for api, each in ((shared, bob), (shared, ann), (own, ann))
        ]
        for stream in (bobs, *anns):
            await anext(stream)
        await two_apis[0].BanPlayer(HOST_KEY, playerId=ann.id)
        assert [(await ending_of(stream)).reason for stream in anns] == ["BANNED"] * 2
        await own.socket.wait_closed()
        assert own.socket.close_code == 1008
        assert await shared.GetSelf(bob.token)
        await bobs.aclose()
    async with SocketApi(two_nodes[1]) as again:
        assert (await refused(again.GetSelf(ann.token))).reason == "BANNED"
        assert await again.DeleteSelf(ann.token) == {}
