"""What every call goes through, by either adapter: who calls, how often, and what is counted and logged."""

import asyncio
import re
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, TypeVar

import structlog
from google.protobuf import descriptor_pool
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardhall.server.identity.authenticator import Authenticator, bearer_token
from cardhall.server.identity.callers import Caller, Scope
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import as_api_error, denied
from cardhall.server.runtime.logs import log
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.streams import OpenStreams, StreamSignal
from cardhall.server.settings import Settings
from cardhall.server.store import random_id

F = TypeVar("F", bound=Callable[..., Any])
REQUEST_ID = "x-request-id"
_FIT_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)


class OpenTo(Enum):
    """Who may call a method."""

    ANYONE = "anyone"
    TOKEN = "a player or the host"
    PLAYER = "a player"
    HOST = "the host"


def open_to(access: OpenTo, *scopes: Scope) -> Callable[[F], F]:
    """Marks a service's method with who may call it. One without this mark is not served.

    A named key counts as the host if it has one of the scopes.
    """

    def mark(handler: F) -> F:
        handler.access, handler.scopes = access, scopes  # type: ignore[attr-defined]
        return handler

    return mark


class Method:
    """One method of the protos, with the function that serves it."""

    def __init__(self, descriptor: MethodDescriptor, service: object) -> None:
        self.descriptor = descriptor
        self.name = descriptor.name
        self.service_name = descriptor.containing_service.full_name
        self.request_type = GetMessageClass(descriptor.input_type)
        self.response_type = GetMessageClass(descriptor.output_type)
        self.handler = getattr(service, re.sub(r"(?<!^)(?=[A-Z])", "_", descriptor.name).lower())
        self.access: OpenTo = self.handler.access
        self.scopes: tuple[Scope, ...] = self.handler.scopes


def methods_of(*services: object) -> list[Method]:
    """Each service's class has the name that the protos give it."""
    find = descriptor_pool.Default().FindServiceByName
    return [
        Method(method, each)
        for each in services
        for method in find(f"cardhall.v1.{type(each).__name__}").methods
    ]


@dataclass
class Call:
    """One call or stream, as its handler sees it."""

    token: str = field(repr=False)
    address: str
    request_id: str
    caller: Caller = field(default_factory=Caller)
    signal: StreamSignal = field(init=False)  # of a stream

    @property
    def player(self) -> str:
        return self.caller.player


@dataclass
class Calls:
    """Identifies, limits, counts and logs each call, around its handler."""

    authenticator: Authenticator
    limiter: rates.RateLimiter
    streams: OpenStreams
    metrics: Metrics
    settings: Settings

    def __post_init__(self) -> None:
        self._proxies = [ip_network(str(proxy)) for proxy in self.settings.trusted_proxies]

    def begin(self, authorization: str, peer: str, forwarded_for: str, request_id: str) -> Call:
        """`peer` is the address that the connection came from, without its port."""
        hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
        while hops and self._is_proxy(peer):
            peer = hops.pop()
        return Call(
            bearer_token(authorization),
            _network_of(peer[:64]),
            request_id if _FIT_REQUEST_ID.fullmatch(request_id) else random_id(),
        )

    def _is_proxy(self, address: str) -> bool:
        try:
            return any(_address(address) in network for network in self._proxies)
        except ValueError:
            return False

    async def unary(self, method: Method, call: Call, request: Callable[[], Message]) -> Message:
        """Raises only ApiError. `request` parses the request, so that a bad one is counted too."""
        began = time.perf_counter()
        with self._accounted(method, call):
            try:
                await self._admit(method, call)
                response: Message = await method.handler(request(), call)
                return response
            finally:
                self.metrics.call_seconds.labels(method.name).observe(time.perf_counter() - began)

    async def stream(
        self, method: Method, call: Call, request: Callable[[], object]
    ) -> AsyncGenerator[bytes]:
        """The responses, serialised. A handler in a hurry gives them so itself."""
        with self._accounted(method, call), self.metrics.open_streams.labels(method.name).track_inprogress():
            await self._admit(method, call)
            with self.streams.open(call.player) as call.signal:
                if call.player or call.caller.scopes is not None:
                    call.signal.token, call.signal.expires_at = call.token, call.caller.expires_at
                async with aclosing(method.handler(request(), call)) as responses:
                    async for response in responses:
                        yield response if isinstance(response, bytes) else response.SerializeToString()
                        call.signal.quiet_since = time.monotonic()
                        call.signal.check()

    async def _admit(self, method: Method, call: Call) -> None:
        if self.authenticator.is_host_key(call.token):
            call.caller = Caller(is_host=True)
        elif method.access is OpenTo.ANYONE:
            self.limiter.spend(rates.CALLS_BY_ADDRESS, call.address)
        else:
            if not self.authenticator.is_known_key(call.token):
                self.limiter.spend(rates.CALLS_BY_ADDRESS, call.address)
            call.caller = await self.authenticator.identify(call.token)
            self.limiter.spend(rates.CALLS_BY_PLAYER, call.player)
        if method.access is OpenTo.HOST and not call.caller.is_host:
            raise denied("HOST_ONLY", f"{method.name} needs the host key")
        if method.access is OpenTo.PLAYER and not call.player:
            raise denied(
                "PLAYERS_ONLY",
                f"{method.name} needs a player's token, not the host key",
            )
        if call.caller.scopes is not None and call.caller.scopes.isdisjoint(method.scopes):
            needed = " or ".join(f"a key with SCOPE_{scope.name}" for scope in method.scopes)
            raise denied("SCOPE_MISSING", f"{method.name} needs {needed or 'the host key itself'}")

    @contextmanager
    def _accounted(self, method: Method, call: Call) -> Iterator[None]:
        """Logs hold the reason of a refusal, but never its message, which may name the caller's cards."""
        code, reason = "OK", ""
        structlog.contextvars.bind_contextvars(request_id=call.request_id)
        try:
            yield
        except (asyncio.CancelledError, GeneratorExit):
            code = "CANCELLED"
            raise
        except Exception as caught:
            error = as_api_error(caught)
            code, reason = error.code.name, error.reason
            raise error from None
        finally:
            self.metrics.calls.labels(method.name, code).inc()
            write = log.info if reason and reason != "RATE_LIMITED" else log.debug
            write("call", method=method.name, code=code, reason=reason, player=call.player)


def _address(text: str) -> IPv4Address | IPv6Address:
    """Some proxies, such as Azure's gateway, write IP:PORT or [IP]:PORT."""
    try:
        address = ip_address(text.strip("[]"))
    except ValueError:
        address = ip_address(text.rpartition(":")[0].strip("[]"))
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@lru_cache(maxsize=4096)
def _network_of(address: str) -> str:
    """What a rate is counted by: an IPv4 address, or the /64 that one IPv6 customer gets."""
    try:
        parsed = _address(address)
    except ValueError:
        return "unknown"
    return str(parsed if parsed.version == 4 else ip_network((parsed, 64), strict=False))
