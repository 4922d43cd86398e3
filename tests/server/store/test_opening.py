"""URLs, passwords, TLS, and stores that cannot be opened."""

import asyncio
import shutil
import ssl
import subprocess
import tempfile
from contextlib import suppress
from itertools import chain

import pytest

from cardhall.server.store import Commit, Key, StoreError, StoreUnavailable, open_store
from cardhall.server.store.contract import FORMAT
from cardhall.server.store.redis.keys import FORMAT_KEY
from cardhall.server.store.redis.url import Address, parse_url
from tests.support.certificates import privately_issued
from tests.support.redis_groups import RedisCluster, RedisSentinels, Sentinel
from tests.support.redis_servers import RedisServer, free_port
from tests.support.store_calls import eventually

SECRET = "hunter2"


async def refusal(url):
    with pytest.raises(StoreError) as caught:
        await open_store(url)
    assert SECRET not in str(caught.value)
    return str(caught.value)


async def assert_works(store):
    assert SECRET not in store.location
    for key in (Key(0, "thing"), Key(63, "thing")):
        heard = []
        async with store.listen(key, heard.append):
            await store.commit(Commit(key.partition, puts={key.name: b"x"}, notifies=[key.name]))
            await eventually(heard.copy)
        assert (await store.get(key)).value == b"x"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "must start with"),
        (f"postgres://me:{SECRET}@localhost", "must start with"),
        ("sqlite://x.sqlite", "three slashes"),
        ("sqlite:///", "three slashes"),
        ("sqlite:///:memory:", "must be a file"),
        ("redis://", "HOST:PORT"),
        (f"redis://me:{SECRET}", "HOST:PORT"),
        ("redis://localhost:70000", "HOST:PORT"),
        ("redis://[::1", "HOST:PORT"),
        ("redis://a..b", "HOST:PORT"),
        (f"redis://:{SECRET}/x@localhost", "%2F"),
        (f"redis://{SECRET}@localhost", ":PASSWORD@"),
        ("redis://localhost:1,localhost:2", "redis+cluster://"),
        ("redis://localhost:1/zero", "must be a number"),
        (f"redis://localhost:1?password={SECRET}", "the only options"),
        ("redis://localhost:1?ssl_ca_certs=x", "rediss://"),
        ("rediss://localhost:1?ssl_ca_certs=missing.pem", "does not exist"),
        ("rediss://localhost:1?ssl_check_hostname=maybe", "true or false"),
        ("rediss://localhost:1?ssl_cert_reqs=never", "required or none"),
        (f"rediss://localhost:1?ssl_ca_certs={__file__}", "ssl_ca_certs cannot be used"),
        ("redis+sentinel://localhost:1", "/NAME"),
        ("unix://run/redis.sock", "three slashes"),
        (f"unix://:{SECRET}@", "three slashes"),
        ("unix:///no/such.sock?db=zero", "must be a number"),
        ("unix:///no/such.sock?ssl_cert_reqs=none", "the only options"),
        (f"unix:///no/such.sock?password={SECRET}", "/no/such.sock cannot be reached"),
    ],
)
async def test_a_bad_url_is_refused_with_its_cause(url, cause):
    assert cause in await refusal(url)


def test_a_url_gives_its_hosts_logins_and_database():
    url = parse_url("valkeys+sentinel://me:p%40ss+@one,[::1]:7/cards/3?sentinel_password=a+%26")
    assert url.addresses == [Address("one", 26379), Address("::1", 7)]
    assert (url.service, url.settings.database) == ("cards", 3)
    assert (url.settings.username, url.settings.password) == ("me", "p@ss+")
    assert url.sentinel_settings.password == "a+&"
    assert url.location == "valkeys+sentinel://one:26379,[::1]:7/cards/3"


@pytest.mark.parametrize("form", ["redis://{}", "redis+cluster://{}", "redis+sentinel://{}/cards"])
async def test_an_unreachable_store_is_named(form):
    address = f"127.0.0.1:{free_port()}"
    assert f"{address} cannot be reached" in await refusal(form.format(f":{SECRET}@{address}"))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"*2\r\n$7\r\nversion\r\n$6\r\n6.2.14\r\n", "has version 6.2.14, and cardhall needs 7"),
        (b"-ERR unknown command `HELLO`, with args beginning with: `2`, \r\n", "too old"),
        (b"-LOADING Redis is loading\r\n", "cannot be reached: Redis is loading."),
        (b"-ERR max number of clients reached\r\n", "cannot be reached: max number of clients reached."),
        (b"-NOPERM no permissions\r\n", "refused the connection: no permissions."),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "Protocol error"),
    ],
)
async def test_a_server_that_is_not_a_ready_redis_7_is_refused(answer, cause):
    async def greet(reader, writer):
        await reader.read(100)
        writer.write(answer)
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as impostor:
        assert cause in await refusal(f"redis://127.0.0.1:{impostor.sockets[0].getsockname()[1]}")


async def test_a_redis_of_a_newer_format_is_refused_untouched(server):
    server.client.set(FORMAT_KEY, FORMAT + 1)
    assert f"has format {FORMAT + 1}" in await refusal(server.url)
    assert server.client.info("persistence")["rdb_changes_since_last_save"] == 1


async def test_a_url_that_does_not_fit_the_server_says_why(server):
    assert "DB index is out of range" in await refusal(f"{server.url}/99")
    assert "cluster support disabled" in await refusal(f"redis+cluster://{server.address}")
    assert "names no primary" in await refusal(f"redis+sentinel://{server.address}/cards")
    server.client.replicaof("127.0.0.1", free_port())
    assert "is a replica" in await refusal(server.url)


async def test_a_password_that_the_server_does_not_want_is_refused(server):
    assert "refused the user or password" in await refusal(f"redis://:{SECRET}@{server.address}")


async def test_passwords_and_users(tmp_path, opened):
    with RedisServer(tmp_path, "--requirepass", f"{SECRET}/@") as server:
        assert "needs a password" in await refusal(server.url)
        assert "refused the user or password" in await refusal(f"redis://:{SECRET}@{server.address}")
        await assert_works(await opened(f"redis://:{SECRET}%2F%40@{server.address}"))

        user = ("ACL", "SETUSER", "cards")
        server.client.execute_command(*user, "on", f">{SECRET}", "~cardhall:*", "+@all", "-@dangerous")
        url = f"redis://cards:{SECRET}@{server.address}/2"
        assert "channels" in await refusal(url)
        server.client.execute_command(*user, "&cardhall:*")
        await assert_works(await opened(url))


async def test_a_unix_socket(tmp_path, opened):
    with (
        tempfile.TemporaryDirectory() as short,  # a socket's path has only about 100 bytes
        RedisServer(tmp_path, "--unixsocket", f"{short}/a b.sock", "--requirepass", SECRET) as server,
    ):
        path = f"{short}/a%20b.sock"
        assert "needs a password" in await refusal(f"unix://{path}")
        await assert_works(await opened(f"unix://:{SECRET}@{path}"))
        await assert_works(await opened(f"unix://default@{path}?db=3&password={SECRET}"))
        assert server.client.info("keyspace").keys() == {"db0", "db3"}


async def test_sentinels_have_their_own_password_and_one_of_them_is_enough(tmp_path, opened):
    with RedisSentinels(tmp_path, sentinels=1) as group:
        sentinel = group.sentinels[0]
        assert "Use redis+sentinel://" in await refusal(sentinel.url)
        assert "names no primary for other" in await refusal(f"redis+sentinel://{sentinel.address}/other")
        sentinel.client.execute_command("ACL", "SETUSER", "default", f">{SECRET}")
        assert "needs a password" in await refusal(group.url)
        hosts = f"127.0.0.1:{free_port()},{sentinel.address}"
        await assert_works(await opened(f"redis+sentinel://{hosts}/cards/1?sentinel_password={SECRET}"))


@pytest.fixture
def certificate(tmp_path):
    """The paths of a self-signed certificate for 127.0.0.1 and of its key."""
    cert, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext"
    command = ["openssl", *request.split(), "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return cert, key


def tls_files(cert, key):
    return {"tls-cert-file": cert, "tls-key-file": key, "tls-ca-cert-file": cert}


def serve_tls(server, cert, key):
    port = free_port()
    for name, value in {**tls_files(cert, key), "tls-port": port}.items():
        server.client.config_set(name, value)
    return port


def tls_options(cert, key):
    return f"ssl_ca_certs={cert}&ssl_certfile={cert}&ssl_keyfile={key}"


async def test_tls_checks_the_servers_certificate_and_shows_its_own(server, certificate, opened):
    port, options = serve_tls(server, *certificate), tls_options(*certificate)
    await assert_works(await opened(f"rediss://127.0.0.1:{port}?{options}"))
    assert "certificate verify failed" in await refusal(f"rediss://127.0.0.1:{port}")
    assert "mismatch" in await refusal(f"rediss://localhost:{port}?{options}")
    await assert_works(await opened(f"valkeys://localhost:{port}?{options}&ssl_check_hostname=false"))
    assert f"127.0.0.1:{port}" in await refusal(f"redis://127.0.0.1:{port}")


async def test_tls_without_verification_only_when_asked(server, certificate, opened):
    server.client.config_set("tls-auth-clients", "no")
    url = f"rediss://localhost:{serve_tls(server, *certificate)}?ssl_cert_reqs="
    for word in ("none", "CERT_NONE"):
        await assert_works(await opened(url + word))
    for word in ("required", "optional"):
        assert "certificate verify failed" in await refusal(url + word)


async def test_a_private_authority_is_read_once_and_again_when_renewed(tmp_path, server, opened, monkeypatch):
    default_context, made = ssl.create_default_context, []

    def as_from_python_3_13():
        made.append(context := default_context())
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    async def reconnect():
        assert server.client.client_kill_filter(_type="normal", skipme=True) == 1
        with suppress(StoreUnavailable):  # this call may still find the old connection
            await store.ping()
        await store.ping()

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    authority, cert, key = map(str, privately_issued(tmp_path / "tls"))
    port = serve_tls(server, cert, key)
    server.client.config_set("tls-ca-cert-file", authority)
    options = f"ssl_ca_certs={authority}&ssl_certfile={cert}&ssl_keyfile={key}"
    store = await opened(f"rediss://127.0.0.1:{port}?{options}")
    await reconnect()
    assert len(made) == 1

    authority_again, cert_again, key_again = map(str, privately_issued(tmp_path / "renewed"))
    for old, new in ((authority, authority_again), (cert, cert_again), (key, key_again)):
        shutil.copy(new, old)
    files = tls_files(cert_again, key_again) | {"tls-ca-cert-file": authority_again}
    server.client.config_set(*chain.from_iterable(files.items()))
    await reconnect()
    assert len(made) == 2


async def test_sentinel_over_tls(tmp_path, server, certificate, opened):
    port = free_port()
    settings = [
        *(f"{name} {path}" for name, path in tls_files(*certificate).items()),
        f"tls-port {port}",
        "tls-replication yes",
        f"sentinel monitor cards 127.0.0.1 {serve_tls(server, *certificate)} 1",
    ]
    with Sentinel(tmp_path / "sentinel", *settings):
        await assert_works(
            await opened(f"rediss+sentinel://127.0.0.1:{port}/cards?{tls_options(*certificate)}")
        )


async def test_a_cluster_with_tls_and_a_password(tmp_path, certificate, opened):
    files = [part for name, path in tls_files(*certificate).items() for part in (f"--{name}", path)]
    with RedisCluster(tmp_path, "--requirepass", SECRET, "--tls-cluster", "yes", *files) as cluster:
        address = f"127.0.0.1:{cluster.servers[0].tls_port}"
        await assert_works(await opened(f"rediss+cluster://:{SECRET}@{address}?{tls_options(*certificate)}"))
