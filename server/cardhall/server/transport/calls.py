"""What every call goes through, by any transport: who calls, how often, and what is counted and logged."""

import asyncio
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, TypeVar

import structlog
from google.protobuf import descriptor_pool
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardhall.server.identity.authenticator import Authenticator, bearer_token
from cardhall.server.identity.callers import Caller, Scope
from cardhall.server.identity.users import Users
from cardhall.server.moderation.audit import AuditTrail
from cardhall.server.moderation.permissions import Permissions
from cardhall.server.runtime import rates
from cardhall.server.runtime.accounts import Lane
from cardhall.server.runtime.errors import ApiError, as_api_error, denied, invalid
from cardhall.server.runtime.limits import MAX_REQUEST_BYTES, MAX_USUAL_REQUEST_BYTES
from cardhall.server.runtime.logs import log
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.scheduler import Scheduler
from cardhall.server.runtime.streams import OpenStreams, StreamSignal
from cardhall.server.runtime.work import add_cost, work_for
from cardhall.server.settings import Settings
from cardhall.server.store import confirmed_reads, random_id
from cardhall.server.transport.held import HeldBytes
from cardhall.server.transport.parsing import Body
from cardhall.server.transport.user_ids import replace_user_ids, takes_user_ids

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
REQUEST_ID = "x-request-id"
CALL_SECONDS, BYTE_SECONDS = 0.000_3, 5e-9  # about what a transport spends, where no step is timed
MOVES = ("PlayMove", "Resign")  # which the host's hook must never hold up
_FIT_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)


class OpenTo(Enum):
    """Who may call a method."""

    ANYONE = "anyone"
    TOKEN = "a player or the host"
    PLAYER = "a player"
    HOST = "the host"


def open_to(
    access: OpenTo, *scopes: Scope, takes_much: bool = False, even_banned: bool = False
) -> Callable[[F], F]:
    """Marks a service's method with who may call it. One without this mark is not served.

    A named key counts as the host if it has one of the scopes. With `takes_much`, a player's request may be
    as large as the host's.
    """

    def mark(handler: F) -> F:
        handler.marks = (access, scopes, takes_much, even_banned)  # type: ignore[attr-defined]
        return handler

    return mark


class Method:
    """One method of the protos, with the function that serves it."""

    def __init__(self, descriptor: MethodDescriptor, parts: list[object]) -> None:
        self.descriptor = descriptor
        self.name = descriptor.name
        self.service_name = descriptor.containing_service.full_name
        self.request_type = GetMessageClass(descriptor.input_type)
        self.response_type = GetMessageClass(descriptor.output_type)
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", descriptor.name).lower()
        (self.handler,) = (getattr(part, name) for part in parts if hasattr(part, name))
        self.only_reads = descriptor.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS
        self.takes_user_ids = takes_user_ids(descriptor.input_type)
        self.access, self.scopes, self.takes_much, self.even_banned = self.handler.marks


def methods_of(*services: object) -> list[Method]:
    """Each service's class has the name that the protos give it, or names it as `part_of`."""
    parts: dict[str, list[object]] = {}
    for each in services:
        parts.setdefault(getattr(each, "part_of", type(each).__name__), []).append(each)
    find = descriptor_pool.Default().FindServiceByName
    return [Method(method, parts[name]) for name in parts for method in find(f"cardhall.v1.{name}").methods]


@dataclass
class Call:
    """One call or stream, as its handler sees it."""

    token: str = field(repr=False)
    address: str
    request_id: str
    caller: Caller = field(default_factory=Caller)
    signal: StreamSignal = field(init=False)  # of a stream

    def __post_init__(self) -> None:
        if not _FIT_REQUEST_ID.fullmatch(self.request_id):
            self.request_id = random_id()

    @property
    def player(self) -> str:
        return self.caller.player


@dataclass
class Calls:
    """Identifies, limits, counts and logs each call, around its handler."""

    authenticator: Authenticator
    users: Users
    permissions: Permissions
    audit: AuditTrail
    limiter: rates.RateLimiter
    scheduler: Scheduler
    streams: OpenStreams
    metrics: Metrics
    settings: Settings

    def __post_init__(self) -> None:
        self._held = HeldBytes()
        self._proxies = [ip_network(str(proxy)) for proxy in self.settings.trusted_proxies]

    def run(self, call: Coroutine[Any, Any, T]) -> Coroutine[Any, Any, T]:
        """A transport passes all its work on a call through here. It waits only once its caller is known."""
        return self.scheduler.run(call, at_once=True)

    def address_of(self, peer: str, forwarded_for: str) -> str:
        """What rates are counted by. `peer` is where the connection came from, without its port."""
        hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
        while hops and self._is_proxy(peer):
            peer = hops.pop()
        return _network_of(peer[:64])

    def begin(self, authorization: str, peer: str, forwarded_for: str, request_id: str) -> Call:
        return Call(bearer_token(authorization), self.address_of(peer, forwarded_for), request_id)

    def _is_proxy(self, address: str) -> bool:
        try:
            return any(_address(address) in network for network in self._proxies)
        except ValueError:
            return False

    async def unary(self, method: Method, call: Call, body: Body) -> bytes:
        """The response, serialised. Raises only ApiError."""
        began = time.perf_counter()
        with self._accounted(method, call):
            try:
                await self._admit(method, call)
                # A repeated call may find its work done, but not yet on the replicas.
                with self.holding(call, body.data), confirmed_reads(not method.only_reads):
                    response = await self._handle(method, call, await self._parse(method, call, body))
                return _serialised(response)
            finally:
                self.metrics.call_seconds.labels(method.name).observe(time.perf_counter() - began)

    async def _handle(self, method: Method, call: Call, request: Message) -> Any:
        """A player's change must be permitted, and the host's is recorded."""
        if method.takes_user_ids:
            await replace_user_ids(request, call.caller, self.users)
        if method.only_reads or method.name in MOVES:
            return await method.handler(request, call)
        await self.permissions.check_game(method.name, request)
        if not call.caller.is_host:
            request = await self.permissions.check_player(method.name, request, call.player, call.address)
            return await method.handler(request, call)
        who = (call.caller.key_name, call.address, call.request_id)
        async with self.audit.recording(method.name, request, *who) as entry:
            response = await method.handler(request, call)
            entry.concerns(response)
        return response

    async def stream(
        self, method: Method, call: Call, request: Body | AsyncIterator[Message]
    ) -> AsyncGenerator[bytes]:
        """The responses, serialised."""
        with self._accounted(method, call), self.metrics.open_streams.labels(method.name).track_inprogress():
            await self._admit(method, call)
            parsed = await self._parse(method, call, request) if isinstance(request, Body) else request
            await work_for(call.player, Lane.STREAM, "" if call.caller.is_host else call.address)
            with self.streams.open(player := call.player) as call.signal:
                if call.player or call.caller.scopes is not None:
                    call.signal.token, call.signal.expires_at = call.token, call.caller.expires_at
                async with aclosing(method.handler(parsed, call)) as responses:
                    async for response in responses:
                        response = _serialised(response)
                        self._held.add(player, len(response))
                        try:
                            yield response
                        finally:
                            self._held.remove(player, len(response))
                        del response  # or each quiet stream would keep its last message
                        call.signal.quiet_since = time.monotonic()
                        call.signal.check()

    async def _parse(self, method: Method, call: Call, body: Body) -> Message:
        most = MAX_REQUEST_BYTES if method.takes_much or call.caller.is_host else MAX_USUAL_REQUEST_BYTES
        if len(body.data) > most:
            raise invalid(
                "TOO_LONG", f"a {method.name} request has at most {most} bytes, not {len(body.data)}"
            )
        return await body.parse(method.request_type)

    @contextmanager
    def holding(self, call: Call, data: bytes) -> Iterator[None]:
        self._held.add(call.player, len(data))
        try:
            yield
        finally:
            self._held.remove(call.player, len(data))

    async def _admit(self, method: Method, call: Call) -> None:
        add_cost(CALL_SECONDS)
        if self.authenticator.is_host_key(call.token):
            call.caller = Caller(is_host=True)
        elif method.access is OpenTo.ANYONE:
            self.limiter.spend(rates.CALLS_BY_ADDRESS, call.address)
        else:
            if not self.authenticator.is_known_key(call.token):
                self.limiter.spend(rates.CALLS_BY_ADDRESS, call.address)
            call.caller = await self.authenticator.identify(call.token, method.even_banned)
            self.limiter.spend(rates.CALLS_BY_PLAYER, call.player)
        await work_for(call.player, Lane.CALL, "" if call.caller.is_host else call.address)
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
        except ApiError as error:
            code, reason = error.code.name, error.reason
            raise
        except Exception as caught:
            refusal = as_api_error(caught)
            code, reason = refusal.code.name, refusal.reason
            try:
                raise refusal from None
            finally:
                del refusal  # or it and this frame would make a reference cycle
        finally:
            self.metrics.calls.labels(method.name, code).inc()
            write = log.info if reason and reason != "RATE_LIMITED" else log.debug
            write("call", method=method.name, code=code, reason=reason, player=call.player)


def _serialised(response: Message | bytes) -> bytes:
    """A handler gives bytes itself if it is in a hurry, or shares them with other calls."""
    data = response if isinstance(response, bytes) else response.SerializeToString()
    add_cost(len(data) * BYTE_SECONDS)
    return data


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
