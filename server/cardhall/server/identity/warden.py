"""Makes a node follow revocations, expiries, bans and new names, in its streams and its caches."""

import asyncio
from contextlib import suppress

from cardhall.server.errors import ApiError, Code
from cardhall.server.identity.changes import Changes
from cardhall.server.identity.gate import Gate
from cardhall.server.identity.keys import KEYS, Keys
from cardhall.server.metered_store import now_ms
from cardhall.server.players import Players
from cardhall.server.store import StoreError
from cardhall.server.streams import OpenStreams, Signal

ROUND_SECONDS = 2.0
_AT_ONCE = 200


class Warden:
    def __init__(
        self,
        changes: Changes,
        gate: Gate,
        players: Players,
        keys: Keys,
        streams: OpenStreams,
    ) -> None:
        self._changes = changes
        self._gate = gate
        self._players = players
        self._keys = keys
        self._streams = streams

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            changed = await self._changes.recent()
            if changed:
                self._players.forget(changed)
                self._players.on_rename(changed)
            if KEYS in changed:
                self._keys.forget()
                changed.add("")
            now = now_ms()
            doubtful = [
                signal
                for player, signal in self._streams.all()
                if player in changed or 0 < signal.expires_at <= now
            ]
            for start in range(0, len(doubtful), _AT_ONCE):
                await asyncio.gather(*map(self._check, doubtful[start : start + _AT_ONCE]))

    async def _check(self, signal: Signal) -> None:
        if not signal.token:
            return
        signal.expires_at = 1  # so that it is looked at again, should there be no answer
        with suppress(StoreError):
            try:
                signal.expires_at = (await self._gate.identify(signal.token)).expires_at
            except ApiError as error:
                if error.code is not Code.UNAVAILABLE:
                    signal.end(error)
