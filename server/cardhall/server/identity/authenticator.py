"""Tells who is behind an `authorization` header."""

import asyncio
import hmac
from typing import TYPE_CHECKING

from cardhall.server.identity import sanctions, tokens
from cardhall.server.identity.callers import Caller, unknown_token
from cardhall.server.identity.named_keys import KEY_PREFIX, NamedKeys
from cardhall.server.identity.players import Players
from cardhall.server.identity.users import Claims, Users
from cardhall.server.runtime.errors import ApiError, unauthenticated
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.times import now_ms
from cardhall.server.settings import Settings, host_keys

if TYPE_CHECKING:
    from cardhall.server.identity.jwts import Jwts


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Authenticator:
    """Accepts the host key, named keys, the host's JWTs and players' tokens."""

    def __init__(self, players: Players, users: Users, named_keys: NamedKeys, settings: Settings) -> None:
        self._players = players
        self._users = users
        self._keys = named_keys
        self._host_hashes = [digest(key) for key in host_keys(settings.host_key)]
        self._jwts: Jwts | None = None
        if settings.jwt_issuer:  # its libraries are slow to load
            from cardhall.server.identity import jwts

            self._jwts = jwts.Jwts(settings)

    def is_host_key(self, token: str) -> bool:
        hashed = digest(token)
        return any(hmac.compare_digest(hashed, known) for known in self._host_hashes)

    def is_known_key(self, token: str) -> bool:
        return token.startswith(KEY_PREFIX) and self._keys.is_known(token)

    async def identify(self, token: str, even_banned: bool = False) -> Caller:
        """Anyone but the holder of the host key. Raises ApiError."""
        if not token:
            message = 'this call needs the header "authorization: Bearer TOKEN"; CreateGuest gives a token'
            raise unauthenticated("TOKEN_MISSING", message)
        if token.startswith(KEY_PREFIX):
            return await self._keys.identify(token)
        if token.count(".") == 2:
            claims = await self.claims_in(token)
            caller = Caller(await self._users.player_for(claims), expires_at=claims.expires_at)
        else:
            caller = await self.holder_of(token)
        if not even_banned:
            sanctions.check(await self._players.profile(caller.player), "banned")
        return caller

    async def claims_in(self, token: str) -> Claims:
        if self._jwts is None:
            raise unauthenticated("TOKEN_INVALID", "this server is not set up to accept JWTs")
        return await self._jwts.verify(token)

    async def revocation_time(self, player: str) -> int:
        """Wait for a time that divides the player's JWTs into earlier and later ones, and give it.

        An `iat` is in whole seconds, so only the start of a second does that.
        """
        profile = await self._players.latest(player)
        if self._jwts is None or profile is None or not profile.user:
            return now_ms()
        next_second = (now_ms() // 1000 + 1) * 1000
        await asyncio.sleep((next_second - now_ms() + 2) / 1000)  # a timer may ring a millisecond early
        return next_second

    async def holder_of(self, token: str) -> Caller:
        player, hashed = token.partition(".")[0], digest(token)
        profile = await self._players.profile(player)
        if profile is None:
            raise unknown_token()
        try:
            found = tokens.find(profile, hashed)
        except ApiError:  # another node may have minted or renewed it just now
            self._players.forget([player])
            found = tokens.find(await self._players.profile(player), hashed)
        return Caller(player, expires_at=found.expires_at, token_hash=hashed)
