"""Requests from a node to the host's own servers: for keys, and with webhooks."""

import ssl

import certifi
import httpx

from cardhall.server.runtime.trust import system_trust


def web_trust() -> ssl.SSLContext:
    trust = system_trust()
    trust.load_verify_locations(certifi.where())  # some Pythons come with no authority
    return trust


def http_client(trust: ssl.SSLContext) -> httpx.AsyncClient:
    """It reads no proxy setting and follows no redirect. The caller limits the time of a whole exchange."""
    return httpx.AsyncClient(
        verify=trust, trust_env=False, timeout=None, limits=httpx.Limits(max_connections=None)
    )


def cause_of(error: httpx.HTTPError) -> str:
    """What the system or TLS said. httpx's own text may hold the URL's password."""
    link: BaseException | None = error
    while link is not None:
        if isinstance(link, OSError) and link.errno:
            return f"{type(link).__name__}: {link}"
        link = link.exceptions[0] if isinstance(link, ExceptionGroup) else link.__cause__ or link.__context__
    return type(error).__name__
