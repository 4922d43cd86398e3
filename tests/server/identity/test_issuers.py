"""The host's own servers and keys: other issuers' JWTs, a private authority, and a host key that rotates."""

import time

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from cardhall.server.settings import host_key_warnings, host_keys
from tests.support.api import GrpcApi, eventually, refused
from tests.support.certificates import privately_issued
from tests.support.nodes import HOST_KEY, NodeProcess
from tests.support.receivers import WEBHOOK_SECRET, Receiver
from tests.support.users import AUDIENCE, JWT_CLAIM_FLAGS, JWT_FLAGS, signed

KEY = ec.generate_private_key(ec.SECP256R1())
KEY_SET = {"keys": [jwt.algorithms.ECAlgorithm.to_jwk(KEY.public_key(), True) | {"alg": "ES256"}]}


def warnings_of(node, event):
    return [line for line in node.log() if event in line["event"] and line["level"] == "warning"]


async def test_another_claim_can_stand_for_the_audience(tmp_path, api):
    access_token = signed("ann", aud=None, client_id=AUDIENCE, token_use="access", iat=int(time.time()))
    assert "--jwt-audience-claim" in (await refused(api.GetSelf(access_token))).message
    assert await api.GetSelf(signed("ann", aud=["another-app", AUDIENCE]))
    with NodeProcess(tmp_path, *JWT_FLAGS, "--jwt-audience-claim", "client_id") as node:
        async with GrpcApi(node) as own:
            assert (await own.GetSelf(access_token))["userId"] == "ann"
            assert await own.GetSelf(signed("ann", aud="an-api", client_id=AUDIENCE))
            for client in (None, "another-app", f"{AUDIENCE}-2", {AUDIENCE: 1}):
                assert '"client_id"' in (await refused(own.GetSelf(signed("ann", client_id=client)))).message


async def test_a_key_set_with_no_key_for_the_algorithm_is_logged(tmp_path):
    with (
        Receiver(lambda *request: (200, {}, KEY_SET)).start() as host,
        NodeProcess(tmp_path, "--jwt-jwks-url", host.url, *JWT_CLAIM_FLAGS) as node,
    ):
        async with GrpcApi(node) as api:
            assert (await refused(api.GetSelf(signed("ann", KEY, "ES256")))).reason == "TOKEN_INVALID"
        (warning,) = warnings_of(node, "no key for --jwt-algorithm")
    assert (warning["algorithm"], warning["found"]) == ("RS256", "ES256")


async def test_a_private_authority_is_trusted_once_it_is_named_and_until_then_the_log_says_why_not(tmp_path):
    issued, asked = privately_issued(tmp_path), set()

    def answer(path, headers, body):
        asked.add(path)
        return 200, {}, KEY_SET

    with Receiver(answer, issued).start() as host:
        url, token = host.url.replace("//", "//user:hunter2@"), signed("ann", KEY, "ES256")
        flags = ["--jwt-jwks-url", f"{url}/keys", "--jwt-algorithm", "ES256", *JWT_CLAIM_FLAGS]
        flags += ["--webhook-urls", f"{url}/hook", "--webhook-secrets", WEBHOOK_SECRET]
        with NodeProcess(tmp_path, *flags) as node:
            async with GrpcApi(node) as api:
                assert (await refused(api.GetSelf(token))).reason == "KEYS_UNAVAILABLE"
                await api.AbortTable(HOST_KEY, tableId=await api.table(HOST_KEY))
                (failed,) = (await eventually(lambda: api.ListFailedDeliveries(HOST_KEY)))["deliveries"]
            (keys,), (hook,) = warnings_of(node, "JWKS"), warnings_of(node, "webhook")
            for cause in (keys["error"], hook["cause"], failed["lastError"]):
                assert "certificate verify failed" in cause
            assert not asked and "hunter2" not in node.log_file.read_text()

        with NodeProcess(tmp_path, *flags, env={"SSL_CERT_FILE": str(issued.authority)}) as node:
            async with GrpcApi(node) as api:
                assert (await api.GetSelf(token))["userId"] == "ann"
                await api.RetryDeliveries(HOST_KEY)

                async def both_were_reached():
                    return asked == {"/keys", "/hook"}

                await eventually(both_were_reached)


async def test_while_the_host_key_rotates_both_work_and_a_short_piece_does_not(tmp_path):
    new, old = "the-new-host-key", "x7,an old key with spaces"
    with NodeProcess(tmp_path, "--host-key", f"{new},{old}") as node:
        async with GrpcApi(node) as api:
            for key in (new, old, f"{new},{old}"):
                assert await api.ListKeys(key) == {}
            for key in ("x7", "spaces", None):
                assert (await refused(api.ListKeys(key))).code == "UNAUTHENTICATED"
        assert warnings_of(node, "--host-key") and "x7," not in node.log_file.read_text()


@pytest.mark.parametrize(
    ("setting", "pieces", "warns"),
    [
        ("short", [], False),
        ("correct horse internationalisation", [], False),
        ("x7,Qp9", [], True),
        (",", [], False),
        ("the-new-host-key, the-old-host-key", ["the-new-host-key", "the-old-host-key"], False),
        ("the-new-host-key,", ["the-new-host-key"], False),
        ("the-new-host-key,old", ["the-new-host-key"], True),
    ],
)
def test_the_whole_setting_is_always_a_host_key(setting, pieces, warns):
    assert host_keys(setting) == {setting, *pieces}
    assert bool(host_key_warnings(setting)) == warns


def test_without_the_setting_there_is_no_host_key():
    assert (host_keys(""), host_key_warnings("")) == (set(), [])
