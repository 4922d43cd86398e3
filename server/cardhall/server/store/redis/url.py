"""Reads a Redis URL. No message quotes one, since any part of a mistyped URL may be a password."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from cardhall.server.runtime.store_errors import StoreError
from cardhall.server.store.redis.tls import TlsContext

SCHEME = re.compile(
    r"(?:(?P<unix>unix)|(?:redis|valkey)(?P<tls>s?)(?:\+(?P<set_up>sentinel|cluster))?)://", re.IGNORECASE
)

_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_TLS_OPTIONS = (*_TLS_FILES, "ssl_check_hostname", "ssl_cert_reqs")
_SENTINEL_OPTIONS = ("sentinel_username", "sentinel_password")
_UNIX_OPTIONS = ("db", "password")


class Address(NamedTuple):
    host: str  # or the path of a Unix socket
    port: int | None  # None for that

    def __str__(self) -> str:
        if self.port is None:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class ConnectionSettings:
    """The login, database and TLS of a connection."""

    username: str | None
    password: str | None = field(repr=False)
    database: int
    tls: TlsContext | None


@dataclass(frozen=True)
class RedisUrl:
    """A parsed URL. `addresses` are those of the Sentinels, if there are any."""

    location: str  # the URL without its login and options
    set_up: str  # "single", "sentinel" or "cluster"
    addresses: list[Address]
    service: str  # the Sentinels' name for the primary
    settings: ConnectionSettings
    sentinel_settings: ConnectionSettings


def parse_url(url: str) -> RedisUrl:
    scheme = SCHEME.match(url)
    assert scheme is not None
    set_up = (scheme["set_up"] or "single").lower()
    login, hosts, parts = _split(url[scheme.end() :])
    if scheme["unix"]:
        return _unix_url(login, hosts, parts)
    addresses = [_address(host, 26379 if set_up == "sentinel" else 6379) for host in hosts.split(",")]
    if set_up == "single" and len(addresses) > 1:
        raise _bad("several hosts need redis+cluster:// or redis+sentinel://")
    service, database = _service_and_database(parts.path, set_up)
    options = _options(parts.query)
    _check_names(options, tls=bool(scheme["tls"]), sentinel=set_up == "sentinel")
    tls = _tls(options) if scheme["tls"] else None
    username, password = map(options.get, _SENTINEL_OPTIONS)
    return RedisUrl(
        location=f"{scheme[0]}{','.join(map(str, addresses))}{parts.path}",
        set_up=set_up,
        addresses=addresses,
        service=service,
        settings=ConnectionSettings(*_login(login), database, tls),
        sentinel_settings=ConnectionSettings(username, password, 0, tls),
    )


def _unix_url(login: str, hosts: str, parts: SplitResult) -> RedisUrl:
    if hosts or not parts.path.strip("/"):
        raise _bad("a socket's path follows three slashes, as in unix:///run/redis/redis.sock")
    options = _options(parts.query)
    if options.keys() - _UNIX_OPTIONS:
        raise _bad(f"the only options of unix:// are {', '.join(_UNIX_OPTIONS)}")
    database = _database(options.get("db", ""))
    settings = ConnectionSettings(*_login(login, options.get("password", "")), database, None)
    location = f"unix://{parts.path}{f'?db={database}' if database else ''}"
    return RedisUrl(location, "single", [Address(unquote(parts.path), None)], "", settings, settings)


def _login(login: str, other_password: str = "") -> tuple[str | None, str | None]:
    username, _, password = map(unquote, login.partition(":"))
    if username and not (password or other_password):
        raise _bad("write a password as :PASSWORD@ or USER:PASSWORD@")
    return username or None, password or other_password or None


def _bad(reason: str) -> StoreError:
    return StoreError(f"The Redis URL is not valid: {reason}.")


def _split(after_scheme: str) -> tuple[str, str, SplitResult]:
    authority = re.split("[/?#]", after_scheme)[0]
    rest = after_scheme.removeprefix(authority)
    if "@" in rest or "#" in rest:
        raise _bad("write / ? # @ in a password as %2F %3F %23 %40")
    login, _, hosts = authority.rpartition("@")
    return login, hosts, urlsplit(f"//host{rest}")


def _address(text: str, default_port: int) -> Address:
    try:
        parts = urlsplit(f"//{text}")
        if parts.hostname and parts.hostname.encode("idna") and parts.port != 0:
            return Address(parts.hostname, parts.port or default_port)
    except ValueError:
        pass
    raise _bad("each address must be HOST or HOST:PORT, with a port from 1 to 65535")


def _service_and_database(path: str, set_up: str) -> tuple[str, int]:
    service, database = "", path.strip("/")
    if set_up == "sentinel":
        service, _, database = database.partition("/")
        if not service:
            raise _bad("it must name the primary, as in redis+sentinel://HOST:PORT/NAME")
    return unquote(service), _database(database)


def _database(text: str) -> int:
    if not re.fullmatch("[0-9]{0,9}", text):
        raise _bad("the database must be a number")
    return int(text or 0)


def _options(query: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    return {name: unquote(value) for name, _, value in pairs}


def _check_names(options: dict[str, str], *, tls: bool, sentinel: bool) -> None:
    for name in options:
        if name in _TLS_OPTIONS and not tls:
            raise _bad(f"{name} needs TLS, as in rediss://")
        if name in _SENTINEL_OPTIONS and not sentinel:
            raise _bad(f"{name} needs redis+sentinel://")
        if name not in _TLS_OPTIONS + _SENTINEL_OPTIONS:
            raise _bad(f"the only options are {', '.join(_TLS_OPTIONS + _SENTINEL_OPTIONS)}")


def _tls(options: dict[str, str]) -> TlsContext:
    paths = {name: Path(options[name]) for name in _TLS_FILES if name in options}
    for name, path in paths.items():
        if not path.is_file():
            raise _bad(f"the file that {name} names does not exist")
    if "ssl_keyfile" in paths and "ssl_certfile" not in paths:
        raise _bad("ssl_keyfile needs ssl_certfile")
    check_hostname = options.get("ssl_check_hostname", "true").lower()
    if check_hostname not in ("true", "false"):
        raise _bad("ssl_check_hostname must be true or false")
    cert_reqs = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if cert_reqs not in ("required", "optional", "none"):  # to a client, the first two are the same
        raise _bad("ssl_cert_reqs must be required or none")
    try:
        return TlsContext(
            verify=cert_reqs != "none",
            check_hostname=check_hostname == "true",
            ca_certs=paths.get("ssl_ca_certs"),
            certfile=paths.get("ssl_certfile"),
            keyfile=paths.get("ssl_keyfile"),
        )
    except OSError as error:
        raise _bad(f"the PEM files of {', '.join(paths)} cannot be used: {error.strerror}") from None
