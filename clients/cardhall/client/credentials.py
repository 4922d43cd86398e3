"""What a client calls with: a token, which is kept from expiring, or a source of fresh JWTs."""

import asyncio
import inspect
import re
import time
from collections.abc import Awaitable, Callable

from cardhall.client.errors import CardhallError
from cardhall.v1.player_service_pb2 import CreateGuestResponse, RenewTokenResponse

TokenSource = Callable[[], str | Awaitable[str]]

_PLAYERS_TOKEN = re.compile(r"[0-9a-f]{16}\.[0-9a-f]{64}")
LONGEST_WAIT_SECONDS = 3_600.0  # since a machine's timers stand still while it sleeps
SHORTEST_WAIT_SECONDS = 0.2
RETRY_SECONDS = 5.0
CLOSING_SECONDS = 2.0  # for the first renewal, or a program that runs briefly would never make one


class Credentials:
    def __init__(self, token: str | TokenSource, renew: Callable[[], Awaitable[RenewTokenResponse]]) -> None:
        self.token = _checked(token) if isinstance(token, str) else ""
        self._source = None if isinstance(token, str) else token
        self._fetching = asyncio.Lock()
        self._renew = renew
        self._renewing: asyncio.Task[None] | None = None
        self._first_renewal: asyncio.Task[float | None] | None = None

    async def current(self) -> str:
        if self._source is not None and not self.token:
            async with self._fetching:
                if not self.token:
                    fresh = await asyncio.to_thread(self._source)
                    self.token = _checked(await fresh if inspect.isawaitable(fresh) else fresh)
        return self.token

    def refused(self, token: str) -> bool:
        """True if another can be had."""
        if self._source is not None and token == self.token:
            self.token = ""
        return self._source is not None

    def accepted(self) -> None:
        """A token that the user gave may be close to its end, so it is renewed on its first use."""
        if self._renewing is None and self._source is None and _PLAYERS_TOKEN.fullmatch(self.token):
            self._first_renewal = asyncio.create_task(self._renew_once())
            self._renewing = asyncio.create_task(self._keep_renewing(self._first_renewal))

    def become(self, guest: CreateGuestResponse) -> None:
        self.drop()
        self.token = guest.token
        if guest.HasField("expire_time"):
            wait = (guest.expire_time.ToMilliseconds() / 1000 - time.time()) / 2
            self._renewing = asyncio.create_task(self._keep_renewing(wait))

    def drop(self) -> None:
        self._stop_renewing()
        self.token, self._source, self._renewing, self._first_renewal = "", None, None, None

    async def close(self) -> None:
        try:
            if self._first_renewal is not None:
                await asyncio.wait([self._first_renewal], timeout=CLOSING_SECONDS)
        finally:
            self._stop_renewing()

    def _stop_renewing(self) -> None:
        for task in (self._renewing, self._first_renewal):
            if task is not None:
                task.cancel()

    async def _keep_renewing(self, first_wait: float | Awaitable[float | None]) -> None:
        wait = await first_wait if inspect.isawaitable(first_wait) else first_wait
        while wait is not None:
            await asyncio.sleep(min(max(wait, SHORTEST_WAIT_SECONDS), LONGEST_WAIT_SECONDS))
            wait = await self._renew_once()

    async def _renew_once(self) -> float | None:
        """The seconds until the next renewal; None if the token can have none."""
        try:
            renewed = await self._renew()
        except CardhallError as error:
            return RETRY_SECONDS if error.code in ("UNAVAILABLE", "RESOURCE_EXHAUSTED", "INTERNAL") else None
        # `renew_time` is half-way, so this needs no agreement between our clock and the server's.
        return (renewed.expire_time.ToMilliseconds() - renewed.renew_time.ToMilliseconds()) / 1000


def _checked(token: object) -> str:
    if not (isinstance(token, str) and token.strip().isascii() and token.strip().isprintable()):
        raise CardhallError("UNAUTHENTICATED", "TOKEN_INVALID", "a token is a string of printable ASCII")
    return token.strip()
