"""The SDK's calls for identity, the lobby, ratings, chat and the feed."""

import asyncio
import inspect
import secrets
import socket
import time
from contextlib import aclosing

import jwt
import pytest

from cardhall.client import BlockingClient, CardhallError, Client, run_bot
from cardhall.v1.lobby_service_pb2 import TICKET_STATUS_CANCELLED, TICKET_STATUS_WAITING
from cardhall.v1.notice_pb2 import NOTICE_KIND_FINISHED, NOTICE_KIND_INVITED
from cardhall.v1.table_pb2 import CHAT_MODE_PHRASES, TABLE_STATUS_PLAYING
from tests.client.test_client import First
from tests.support.api import eventually
from tests.support.nodes import HOST_KEY, NodeProcess

JWT_SECRET = "a-secret-of-the-host-for-its-jwts"


@pytest.fixture(scope="module")
def own_node(tmp_path_factory):
    jwts = ("--jwt-secret", JWT_SECRET, "--jwt-issuer", "club", "--jwt-audience", "cardhall")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        webhook = ("--webhook-urls", url, "--webhook-secrets", "whsec_" + "A" * 32)
        with NodeProcess(tmp_path_factory.mktemp("sdk"), *jwts, *webhook, "--ticket-timeout", 4) as node:
            yield node


@pytest.fixture
async def clients(own_node):
    async with (
        Client(own_node.address, HOST_KEY) as host,
        host.as_player("") as ann,
        host.as_player("") as bob,
    ):
        await ann.create_guest("Ann")
        await bob.create_guest("Bob")
        yield host, ann, bob


def jwt_for(user, seconds=600):
    claims = {"iss": "club", "aud": "cardhall", "sub": user, "iat": time.time(), "exp": time.time() + seconds}
    return jwt.encode(claims, JWT_SECRET)


async def reason_of(call):
    with pytest.raises(CardhallError) as refusal:
        await call
    return refusal.value.reason


async def first(stream, wanted=lambda message: True):
    async with aclosing(stream):
        async for message in stream:
            if wanted(message):
                return message
    raise AssertionError("the stream ended")


def test_the_blocking_client_has_every_call(node):
    def calls(group):
        return {name for name, _ in inspect.getmembers(group, inspect.ismethod) if not name.startswith("_")}

    client = Client(node.address)
    with BlockingClient(node.address) as blocking:
        assert calls(client) - calls(blocking) == {"as_player", "play"}
        for group in (name for name in vars(client) if not name.startswith("_")):
            assert calls(getattr(blocking, group)) == calls(getattr(client, group)) != set()
        blocking.create_guest()
        table = blocking.create_table("munta", ["", ""], visibility=" Public", chat="phrases")
        assert table.chat == CHAT_MODE_PHRASES and table in blocking.lobby.tables("munta", status="waiting")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"visibility": "pubic"}, "did you mean 'public'"),
        ({"move_tim": 3}, "did you mean 'move_time'"),
        ({"reserved": {2: "someone"}}, "the seats are 0 to 1"),
    ],
)
async def test_a_mistyped_setting_is_refused(node, settings, words):
    async with Client(node.address) as client:
        with pytest.raises(CardhallError, match=words):
            await client.create_table("munta", ["", ""], **settings)


async def test_a_private_table_from_invitation_to_rematch(clients):
    _, ann, bob = clients
    table = await ann.create_table("libera", ["", "", ""], visibility="private")
    code = (await ann.lobby.get(table.id)).invitation_code
    await ann.lobby.invite(table.id, (await bob.get_self()).id)
    (notice,) = (await first(bob.lobby.notices(), lambda news: news.notices)).notices
    assert (notice.kind, notice.invitation_code) == (NOTICE_KIND_INVITED, code)
    await bob.lobby.decline(table.id)
    assert not (await first(bob.lobby.notices())).notices
    assert (await bob.lobby.get(code=code)).table.id == (await bob.get_view(table.id, code)).table.id
    assert [await ann.join(table.id), await bob.join(table.id, code=code)] == [0, 1]
    assert (await ann.lobby.seat_bot(table.id, 2, "random")).status == TABLE_STATUS_PLAYING
    await first(ann.watch(table.id, presence=True), lambda update: update.view.connected == [0])
    await bob.resign(table.id)
    assert (await ann.lobby.rematch(table.id)).id == (await bob.lobby.rematch(table.id)).id != table.id


async def test_quick_match_seats_two_and_their_result_is_rated_and_fed(clients):
    host, *players = clients
    wishes = {"seats": 2, "rated": True, "options": {"max_deals": 1}}
    table, same = await asyncio.gather(*[each.lobby.quick_match("munta", **wishes) for each in players])
    await asyncio.gather(*[run_bot(each, First, [table.id]) for each in players])
    assert same.id == table.id and (await players[0].check_record(table.id))[1:] == (True, True, False)
    (change,) = await eventually(lambda: players[0].ratings.history("munta"))
    rating = (await players[0].ratings.of())["munta"]
    assert (change.table_id, change.after) == (table.id, rating.rating)
    assert rating.player in [each.player async for each in host.ratings.leaderboard("munta")]

    def tells_the_result(news):
        return any((each.kind, each.table.id) == (NOTICE_KIND_FINISHED, table.id) for each in news.notices)

    await first(host.feed.watch(), tells_the_result)
    assert tells_the_result(await host.feed.read(page_size=1_000))

    async def failed():
        return [delivery.id async for delivery in host.feed.failed_deliveries()]

    assert await host.feed.retry_deliveries((await eventually(failed))[0]) == 1


async def test_quick_match_ends_with_its_ticket_and_withdraws_it_when_cancelled(clients):
    _, ann, bob = clients
    expiring = asyncio.create_task(reason_of(bob.lobby.quick_match("scarto")))
    waiting = asyncio.create_task(ann.lobby.quick_match("rose"))

    async def has_a_ticket():
        tickets = await asyncio.gather(ann.lobby.ticket("rose"), return_exceptions=True)
        return not isinstance(tickets[0], CardhallError)

    await eventually(has_a_ticket)
    waiting.cancel()
    await asyncio.wait([waiting])
    assert (await ann.lobby.ticket("rose")).status == TICKET_STATUS_CANCELLED
    assert (await ann.lobby.enter("rose")).status == TICKET_STATUS_WAITING
    assert (await ann.lobby.cancel("rose")).status == TICKET_STATUS_CANCELLED
    assert await expiring == "TICKET_EXPIRED"


async def test_chat_with_muting_deleting_and_silencing(clients):
    host, ann, bob = clients
    table, bobs_id = (await ann.create_table("munta", ["", ""])).id, (await bob.get_self()).id
    await asyncio.gather(ann.join(table), bob.join(table))
    async with aclosing(ann.chat.watch(table)) as chat:
        phrase = (await anext(chat)).phrases[0].key
        line = await bob.chat.say(table, phrase=phrase)
        assert list((await anext(chat)).lines) == [line]
        await host.chat.delete(table, line.id)
        assert (await anext(chat)).deleted == [line.id]
    await ann.chat.mute(bobs_id)
    assert (await ann.account.get()).muted == [bobs_id]
    await host.chat.silence(bobs_id)
    with pytest.raises(CardhallError):
        await bob.chat.say(table, "hello")


async def test_a_label_is_watched_with_a_named_key(clients):
    host = clients[0]
    async with host.as_player(await host.keys.create("scores", ["Tables", "feed"])) as service:
        table = await service.create_table("munta", ["", ""], labels="cup", metadata={"round": "1"})
        async with aclosing(service.feed.watch_label("cup")) as stream:
            assert (await anext(stream)).joined[0].table.metadata == {"round": "1"}
            await host.abort_table(table.id)
            assert (await anext(stream)).updates[0].events[-1].HasField("match_ended")
    assert [key.name for key in await host.keys.all()] == ["scores"]
    await host.keys.revoke("scores")
    assert await host.keys.all() == []


async def test_signing_in_and_out_and_deleting(clients):
    host, ann, bob = clients
    player = await ann.account.rename("Anna")
    assert (await ann.account.sign_in(jwt_for("anna"))).player == player
    async with host.as_player((await host.users.mint_token("anna")).token) as tablet:
        assert await tablet.get_self() == player
        await ann.account.sign_out()
        await host.users.revoke_tokens("anna")
        assert ann.token == "" and (await reason_of(tablet.get_self())).startswith("TOKEN_")
    await host.users.delete("anna")
    assert (await host.users.mint_token("anna")).player.id != player.id
    await bob.account.delete()
    assert bob.token == ""


async def test_a_token_is_renewed_if_it_can_be(clients, own_node):
    host = clients[0]

    async def use(token):
        async with host.as_player(token) as brief:
            await brief.get_self()

    def renewals(code):
        return own_node.metric("calls_total", method="RenewToken", code=code)

    before = renewals("OK")
    await use((await host.users.mint_token("cy", renewable=True)).token)
    await use((await host.users.mint_token("cy")).token)
    assert renewals("OK") == before + 1
    async with host.as_player((await host.users.mint_token("cy", lifetime=4, renewable=True)).token) as cy:
        await cy.get_self()
        await asyncio.sleep(5)
        await cy.get_self()
    assert renewals("OK") >= before + 3


@pytest.mark.parametrize("waits", [False, True], ids=["plain", "async"])
async def test_a_fresh_jwt_is_fetched_once_when_the_last_is_refused(own_node, waits):
    user = secrets.token_hex(4)
    jwts = [jwt_for(user, -60), jwt_for(user)]

    async def later():
        return jwts.pop(0)

    async with Client(own_node.address, later if waits else lambda: jwts.pop(0)) as client:
        selves = await asyncio.gather(*[client.account.get() for _ in range(5)])
    assert {each.user_id for each in selves} == {user} and jwts == []
    async with Client(own_node.address, lambda: jwt_for(user, -60)) as client:
        assert await reason_of(first(client.lobby.notices())) == "TOKEN_EXPIRED"
