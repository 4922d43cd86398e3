"""Makes a node follow revocations, expiries, bans and new names, in its streams and its caches."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from cardhall.server.identity.authenticator import Authenticator
from cardhall.server.identity.changes import RecentChanges
from cardhall.server.identity.named_keys import KEYS, NamedKeys
from cardhall.server.identity.players import Players
from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.streams import OpenStreams, StreamSignal
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.store import StoreError

ROUND_SECONDS = 2.0
_AT_ONCE = 200


@dataclass
class Revocations:
    """Polls the recent changes, and ends the streams whose tokens are no longer good."""

    changes: RecentChanges
    authenticator: Authenticator
    players: Players
    keys: NamedKeys
    streams: OpenStreams

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            changed = await self.changes.recent()
            if changed:
                self.players.forget(changed)
                self.players.on_rename(changed)
            if KEYS in changed:
                self.keys.forget()
                changed.add("")
            now = now_ms()
            doubtful = [
                signal
                for player, signal in self.streams.all()
                if player in changed or 0 < signal.expires_at <= now
            ]
            for start in range(0, len(doubtful), _AT_ONCE):
                await gather(map(self._check, doubtful[start : start + _AT_ONCE]))

    async def _check(self, signal: StreamSignal) -> None:
        if not signal.token:
            return
        signal.expires_at = 1  # so that it is looked at again, should there be no answer
        with suppress(StoreError):
            try:
                signal.expires_at = (await self.authenticator.identify(signal.token)).expires_at
            except ApiError as error:
                if error.code is not Code.UNAVAILABLE:
                    signal.end(error)
