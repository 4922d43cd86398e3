import asyncio
import base64
import hmac
import json
import time

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from cardhall.engines.records.reading import read_record
from cardhall.server.identity.players import Profile
from cardhall.server.store import Commit, Key, open_store, partition_of
from tests.support.api import GrpcApi, Refused, ending_of, eventually, first_where, refused
from tests.support.nodes import HOST_KEY, NodeProcess, run_cardhall
from tests.support.receivers import Receiver
from tests.support.store_calls import items_in
from tests.support.users import (
    JWT_CLAIM_FLAGS,
    JWT_SECRET,
    OLD_JWT_SECRET,
    Person,
    new_user,
    people,
    person,
    seat_all,
    signed,
)


async def id_of(api, token):
    return (await api.GetSelf(token))["player"]["id"]


async def is_refused(api, token):
    try:
        return not await api.GetSelf(token)
    except Refused as refusal:
        return refusal.code == "UNAUTHENTICATED"


async def notices_of(api, token):
    stream = api.WatchNotices(token)
    await anext(stream)
    return stream


async def test_a_user_is_one_player_on_every_node_and_under_either_secret(pair):
    user = new_user()
    tokens = [signed(user, name=" Zoë  Z "), signed(user, OLD_JWT_SECRET, name="Zoë Z")]
    selves = await asyncio.gather(*[api.GetSelf(token) for api in pair for token in tokens * 3])
    assert all(each == selves[0] for each in selves)
    assert (selves[0]["player"]["name"], selves[0]["userId"]) == ("Zoë Z", user)
    assert await id_of(pair[0], signed(new_user())) != selves[0]["player"]["id"]


@pytest.mark.parametrize(
    "fault",
    [
        {"exp": 1_000_000},
        {"exp": None},
        {"nbf": 4_000_000_000},
        {"iss": "https://other.example"},
        {"iss": "https://host"},
        {"aud": "another-app"},
        {"aud": ["another-app"]},
        {"aud": None},
        {"sub": None},
        {"sub": " "},
        {"sub": "x" * 257},
        {"key": "a-foreign-secret-that-is-long-enough"},
        {"key": None, "algorithm": "none"},
        {"algorithm": "HS384"},
        {"padding": "x" * 6_200},
    ],
    ids=lambda fault: str(fault)[:40],
)
@pytest.mark.filterwarnings("ignore:The HMAC key")
async def test_expired_foreign_and_unsigned_jwts_are_refused(either, fault):
    refusal = await refused(either.GetSelf(signed(new_user(), **fault)))
    expected = "TOKEN_EXPIRED" if fault == {"exp": 1_000_000} else "TOKEN_INVALID"
    assert (refusal.code, refusal.reason) == ("UNAUTHENTICATED", expected)


async def test_public_keys_rotate_and_cannot_serve_as_a_secret(tmp_path):
    keys = {name: rsa.generate_private_key(65537, 2048) for name in ("old", "new")}
    published = ["old"]

    def key_set(*request):
        as_jwk = jwt.algorithms.RSAAlgorithm.to_jwk
        return 200, {}, {"keys": [as_jwk(keys[kid].public_key(), True) | {"kid": kid} for kid in published]}

    def token(kid, key=None):
        return signed("ann", keys[key or kid], "RS256", {"kid": kid})

    with (
        Receiver(key_set) as host,
        NodeProcess(tmp_path, "--jwt-jwks-url", host.url, *JWT_CLAIM_FLAGS, "--no-guests") as node,
    ):
        async with GrpcApi(node) as api:
            assert (await refused(api.CreateGuest())).reason == "NO_GUESTS"
            assert (await refused(api.GetSelf(token("old")))).reason == "KEYS_UNAVAILABLE"
            host.start()
            await eventually(lambda: succeeds(api.GetSelf(token("old"))))
            assert await is_refused(api, token("old", key="new"))
            public = keys["old"].public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
            claims = signed("ann", headers={"kid": "old"}).rpartition(".")[0]
            forged = base64.urlsafe_b64encode(hmac.digest(public, claims.encode(), "sha256")).decode()
            assert await is_refused(api, f"{claims}.{forged.rstrip('=')}")
            published[:] = ["new"]
            await eventually(lambda: succeeds(api.GetSelf(token("new"))))
            assert await is_refused(api, token("old"))


async def succeeds(call):
    try:
        return await call
    except Refused:
        return None


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--jwt-secret", JWT_SECRET], "--jwt-issuer"),
        (["--jwt-secret", "short", *JWT_CLAIM_FLAGS], "32 bytes"),
        (["--jwt-audience-claim", "azp"], "--jwt-issuer"),
        (["--webhook-urls", "http://127.0.0.1:1/"], "--webhook-secrets"),
    ],
)
def test_loose_settings_stop_the_start(flags, cause, tmp_path):
    run = run_cardhall("serve", *flags, cwd=tmp_path)
    assert run.returncode and cause in run.stderr and JWT_SECRET not in run.stderr


async def test_a_guest_who_signs_in_keeps_their_id_tables_and_ratings(pair):
    one, other = pair
    ann, bob = await people(one, 2)
    table, user = await seat_all(one, [ann, bob], rated=True), new_user()
    await one.Resign(bob.token, tableId=table)
    for _ in range(2):
        assert (await one.SignIn(ann.token, jwt=signed(user)))["userId"] == user
    assert await id_of(other, signed(user)) == await id_of(other, ann.token) == ann.id
    assert [each["id"] for each in (await other.ListMyTables(signed(user)))["tables"]] == [table]
    assert (await eventually(lambda: other.GetRatings(signed(user))))["ratings"][0]["wins"] == 1
    assert (await refused(other.SignIn(bob.token, jwt=signed(user)))).reason == "USER_EXISTS"
    assert (await refused(other.SignIn(ann.token, jwt=signed(new_user())))).reason == "NOT_A_GUEST"
    assert "userId" not in await one.GetSelf(bob.token)


async def test_the_host_mints_tokens_for_one_player_who_may_have_been_a_guest(pair):
    one, other = pair
    guest, user = await person(one), new_user()
    first = await one.MintToken(HOST_KEY, userId=user, guestToken=guest.token)
    second = await other.MintToken(HOST_KEY, userId=user, name="Annie")
    assert second["player"] == {"id": guest.id, "name": "Annie"}
    assert {await id_of(one, token) for token in (first["token"], second["token"], signed(user))} == {
        guest.id
    }
    assert (await refused(one.RenewToken(first["token"]))).reason == "NOT_RENEWABLE"
    assert (await refused(one.MintToken(HOST_KEY, userId=user, guestToken="x"))).reason == "BAD_GUEST_TOKEN"


async def test_a_token_expires_with_its_streams_unless_it_is_renewed(two_apis):
    one, other = two_apis
    mint = {"userId": new_user(), "lifetime": "3s", "renewable": True}
    kept, left = [(await one.MintToken(HOST_KEY, **mint))["token"] for _ in range(2)]

    async def renew():
        while await one.RenewToken(kept):
            await asyncio.sleep(0.1)

    renewing = asyncio.create_task(renew())
    kept_stream, left_stream = await notices_of(other, kept), await notices_of(other, left)
    assert (await ending_of(left_stream)).reason == "TOKEN_EXPIRED"
    assert (await refused(one.RenewToken(left))).reason == "TOKEN_EXPIRED"
    await one.JoinTable(kept, tableId=await one.table(kept, "munta", ["", "random"]))
    assert await first_where(kept_stream, lambda news: news.get("notices"))
    renewing.cancel()


async def test_revoking_ends_tokens_jwts_and_streams_on_every_node(two_apis):
    one, other = two_apis
    user = new_user()
    tokens = [(await one.MintToken(HOST_KEY, userId=user))["token"] for _ in range(2)] + [signed(user)]
    player = await id_of(one, tokens[0])
    streams = [await notices_of(other, token) for token in tokens]
    await one.SignOut(tokens[0])
    assert (await ending_of(streams[0])).code == "UNAUTHENTICATED"
    assert [await is_refused(other, token) for token in tokens] == [True, False, False]
    await one.RevokeTokens(HOST_KEY, userId=user)
    assert [(await ending_of(stream)).code for stream in streams[1:]] == ["UNAUTHENTICATED"] * 2
    assert all([await is_refused(api, token) for api in two_apis for token in tokens])
    assert await id_of(other, signed(user)) == player


def in_whole_seconds(user):
    return signed(user, iat=int(time.time()))


@pytest.mark.parametrize("call", ["RevokeTokens", "SignOut", "DeletePlayer", "DeleteSelf"])
async def test_of_jwts_in_whole_seconds_those_before_a_revocation_end_and_those_after_it_work(api, call):
    user = new_user()
    player = await id_of(api, in_whole_seconds(user))
    before = in_whole_seconds(user)
    if call in ("RevokeTokens", "DeletePlayer"):
        await api.call(call, HOST_KEY, {"userId": user})
    else:
        await api.call(call, before, {"everywhere": True} if call == "SignOut" else {})
    after = in_whole_seconds(user)
    assert await is_refused(api, before)
    assert (await id_of(api, after) == player) != call.startswith("Delete")
    assert await is_refused(api, before)  # though a deleted user has a new player by now


async def test_a_deleted_users_jwts_do_not_open_the_guest_that_they_come_back_as(two_apis):
    one, other = two_apis
    user, guest = new_user(), await person(one)
    await one.DeleteSelf(before := signed(user))
    await one.SignIn(guest.token, jwt=signed(user))
    for api in (other, one):
        assert await id_of(api, signed(user)) == guest.id
        assert await is_refused(api, before)


async def test_the_host_can_mint_after_a_revocation_by_a_node_whose_clock_is_ahead(two_nodes, two_apis):
    api, user = two_apis[0], new_user()
    player = await id_of(api, signed(user))
    key, store = Key(partition_of(player), f"player:{player}"), await open_store(two_nodes[0].store)
    profile = Profile(name="Ann", user=user, revoked_at=int(time.time() + 600) * 1000)
    await store.commit(Commit(key.partition, puts={key.name: profile.model_dump_json().encode()}))
    await store.close()
    assert await id_of(api, (await api.MintToken(HOST_KEY, userId=user))["token"]) == player
    assert await is_refused(api, signed(user))


async def test_a_named_key_is_listed_without_its_secret_and_its_streams_end_with_it(two_apis):
    one, other = two_apis
    name = new_user()
    made = await one.CreateKey(HOST_KEY, name=f" {name.upper()}", scopes=["SCOPE_FEED"])
    assert (await refused(other.CreateKey(HOST_KEY, name=name, scopes=["SCOPE_FEED"]))).reason == "KEY_EXISTS"
    assert made["key"] in (await other.ListKeys(HOST_KEY))["keys"] and made["key"]["name"] == name
    assert (await refused(other.ReadFeed(made["secret"][:-1]))).reason == "TOKEN_INVALID"
    stream = other.WatchFeed(made["secret"])
    await anext(stream)
    await one.RevokeKey(HOST_KEY, name=name)
    assert (await ending_of(stream)).reason == "TOKEN_INVALID"
    assert (await refused(one.RevokeKey(HOST_KEY, name=name))).reason == "UNKNOWN_KEY"


async def test_a_new_name_reaches_the_tables_of_every_node(two_apis):
    one, other = two_apis
    ann, bob = await people(one, 2)
    table = await seat_all(one, [ann, bob])

    async def is_named(api):
        return (await api.view(bob.token, table))["table"]["seats"][0]["player"]["name"] == "Anna"

    assert not await is_named(other)
    await one.Rename(ann.token, name="Anna")
    assert await is_named(one)
    await eventually(lambda: is_named(other))


async def test_a_deleted_player_leaves_no_name_or_chat_and_records_still_replay(two_nodes, two_apis):
    one, other = two_apis
    user, name, words = new_user(), f"Name-{new_user()}", f"words of {new_user()}"
    minted = await one.MintToken(HOST_KEY, userId=user, name=name)
    bob = await person(one)
    ann = Person(minted["player"]["id"], minted["token"])
    rated, live = await seat_all(one, [ann, bob], rated=True), await seat_all(one, [ann, bob])
    await one.step(rated, [ann.token, bob.token])
    await one.Resign(bob.token, tableId=rated)
    await eventually(lambda: one.GetRatings(ann.token))
    line = (await one.Say(ann.token, tableId=rated, text=words))["line"]
    club = {
        "tournamentId": (await one.CreateTournament(HOST_KEY, settings={"game": "munta"}))["tournament"]["id"]
    }
    await one.EnterTournament(ann.token, **club)
    chat = other.WatchChat(bob.token, tableId=rated)
    assert (await anext(chat))["lines"] == [line]

    await one.DeleteSelf(ann.token)
    assert await is_refused(one, ann.token)
    assert await first_where(chat, lambda news: news.get("deleted") == [line["id"]])
    assert (await other.to_the_end(bob.token, live))[-1]["view"]["winners"] == [1]
    assert ann.id not in str(await other.ListLeaderboard(bob.token, game="munta", pageSize=1000))

    async def left_the_tournament():
        return name not in str(await other.GetStandings(HOST_KEY, **club))

    await eventually(left_the_tournament)
    record = (await other.GetRecord(bob.token, tableId=rated))["record"]
    assert record["names"] == ["Deleted player", "Ann"]
    assert read_record(json.dumps(record)).replay().result.winners == (0,)
    dump = str(await items_in(two_nodes[0].store))
    assert ann.id in dump and not any(text in dump for text in (name, words, user))
    assert await id_of(other, signed(user)) != ann.id


async def test_a_jwt_of_the_greatest_length_is_always_taken(either):
    token = signed(new_user(), padding="x" * 5_930)
    assert 8_150 < len(token) <= 8_192
    assert len({await id_of(either, token) for _ in range(100)}) == 1
