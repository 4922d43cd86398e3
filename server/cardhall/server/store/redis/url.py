"""Reads a Redis URL. No message quotes one, since any part of a mistyped URL may be a password."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from cardhall.server.store.contract import StoreError

SCHEME = re.compile(r"(?:redis|valkey)(?P<tls>s?)(?:\+(?P<set_up>sentinel|cluster))?://", re.IGNORECASE)

_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_TLS_OPTIONS = (*_TLS_FILES, "ssl_check_hostname")
_SENTINEL_OPTIONS = ("sentinel_username", "sentinel_password")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Access:
    """How to get into a server. `tls` holds the URL's `ssl_` options."""

    username: str | None
    password: str | None = field(repr=False)
    database: int
    tls: dict[str, str | bool] | None


@dataclass(frozen=True)
class RedisUrl:
    location: str
    set_up: str  # "single", "sentinel" or "cluster"
    addresses: list[Address]
    service: str  # the Sentinels' name for the primary
    access: Access
    sentinel_access: Access


def parse_url(url: str) -> RedisUrl:
    scheme = SCHEME.match(url)
    assert scheme is not None
    set_up = (scheme["set_up"] or "single").lower()
    login, hosts, parts = _split(url[scheme.end() :])
    addresses = [_address(host, 26379 if set_up == "sentinel" else 6379) for host in hosts.split(",")]
    if set_up == "single" and len(addresses) > 1:
        raise _bad("several hosts need redis+cluster:// or redis+sentinel://")
    service, database = _service_and_database(parts.path, set_up)
    options = _options(parts.query, tls=bool(scheme["tls"]), sentinel=set_up == "sentinel")
    tls = _tls(options) if scheme["tls"] else None
    username, _, password = map(unquote, login.partition(":"))
    if username and not password:
        raise _bad("write a password as :PASSWORD@ or USER:PASSWORD@")
    return RedisUrl(
        location=f"{scheme[0]}{','.join(map(str, addresses))}{parts.path}",
        set_up=set_up,
        addresses=addresses,
        service=service,
        access=Access(username or None, password or None, database, tls),
        sentinel_access=Access(options.get("sentinel_username"), options.get("sentinel_password"), 0, tls),
    )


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
    if not re.fullmatch("[0-9]{0,9}", database):
        raise _bad("the database must be a number")
    return unquote(service), int(database or 0)


def _options(query: str, *, tls: bool, sentinel: bool) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    options = {name: unquote(value) for name, _, value in pairs}
    for name in options:
        if name in _TLS_OPTIONS and not tls:
            raise _bad(f"{name} needs TLS, as in rediss://")
        if name in _SENTINEL_OPTIONS and not sentinel:
            raise _bad(f"{name} needs redis+sentinel://")
        if name not in _TLS_OPTIONS + _SENTINEL_OPTIONS:
            raise _bad(f"the only options are {', '.join(_TLS_OPTIONS + _SENTINEL_OPTIONS)}")
    return options


def _tls(options: dict[str, str]) -> dict[str, str | bool]:
    paths = {name: options[name] for name in _TLS_FILES if name in options}
    for name, path in paths.items():
        if not Path(path).is_file():
            raise _bad(f"the file that {name} names does not exist")
    if "ssl_keyfile" in paths and "ssl_certfile" not in paths:
        raise _bad("ssl_keyfile needs ssl_certfile")
    check_hostname = options.get("ssl_check_hostname", "true").lower()
    if check_hostname not in ("true", "false"):
        raise _bad("ssl_check_hostname must be true or false")
    return {**paths, "ssl_check_hostname": check_hostname == "true"}
