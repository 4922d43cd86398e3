"""Checks the host's own JWTs. Nothing in a token chooses the algorithm, or where its key comes from."""

import asyncio
import time
from typing import Any, NamedTuple

import httpx
import jwt

from cardhall.server.identity.users import MAX_USER_ID_LENGTH, Claims
from cardhall.server.runtime.errors import ApiError, Code, unauthenticated
from cardhall.server.runtime.logs import ThrottledLog
from cardhall.server.runtime.outgoing import cause_of, http_client, web_trust
from cardhall.server.settings import Settings

MAX_JWT_LENGTH = 8_192
LEEWAY_SECONDS = 5
KEYS_SECONDS = 300  # for which a key set is used before it is fetched again
FETCH_GAP_SECONDS = 2  # so that made-up key ids cannot flood the host's server
FETCH_TIMEOUT_SECONDS = 5


class _SigningKey(NamedTuple):
    id: str | None
    key: Any


def _refused(cause: str) -> ApiError:
    return unauthenticated("TOKEN_INVALID", f"the JWT is refused: {cause}")


def _why_no_keys(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"it answered with status {error.response.status_code}"
    if isinstance(error, httpx.HTTPError):
        return f"it could not be reached ({cause_of(error)})"
    if isinstance(error, TimeoutError):
        return f"it did not answer within {FETCH_TIMEOUT_SECONDS} seconds"
    return 'its answer is not a key set, which is JSON with a list of "keys"'


class Jwts:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._algorithm = settings.jwt_algorithm or ("RS256" if settings.jwt_jwks_url else "HS256")
        self._keys = [_SigningKey(None, secret) for secret in settings.jwt_secret]
        self._fetched_at = self._tried_at = -float("inf")
        self._fetching = asyncio.Lock()
        self._trust = web_trust()
        self._log = ThrottledLog()

    async def verify(self, token: str) -> Claims:
        """Raises ApiError."""
        try:
            if len(token) > MAX_JWT_LENGTH:
                raise _refused(f"it has over {MAX_JWT_LENGTH} characters")
            claims = self._decode(token, await self._keys_for(jwt.get_unverified_header(token).get("kid")))
            self._check_audience(claims)
            issued_at, expires_at = float(claims.get("iat", 0)), float(claims["exp"]) + LEEWAY_SECONDS
            user, name = claims["sub"].strip(), claims.get("name")
            if not 0 < len(user) <= MAX_USER_ID_LENGTH or not user.isprintable():
                raise _refused(f"its subject must be a line of 1 to {MAX_USER_ID_LENGTH} characters")
            return Claims(
                user, name if isinstance(name, str) else "", int(issued_at * 1000), int(expires_at * 1000)
            )
        except jwt.ExpiredSignatureError:
            raise unauthenticated("TOKEN_EXPIRED", "the JWT has expired") from None
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise _refused(ascii(str(error)[:200])[1:-1]) from None

    def _decode(self, token: str, keys: list[Any]) -> dict[str, Any]:
        for key in keys:
            try:
                return jwt.decode(
                    token,
                    key,
                    [self._algorithm],
                    issuer=self._settings.jwt_issuer,
                    leeway=LEEWAY_SECONDS,
                    options={"require": ["exp", "iss", "sub"], "verify_aud": False},
                )
            except jwt.InvalidSignatureError:
                continue
        raise _refused("none of the host's keys has signed it")

    def _check_audience(self, claims: dict[str, Any]) -> None:
        name = self._settings.jwt_audience_claim
        if (given := claims.get(name)) is None:
            raise _refused(f'it has no "{name}" claim; the server\'s --jwt-audience-claim can name another')
        if self._settings.jwt_audience not in (given if isinstance(given, list) else [given]):
            raise _refused(f'its "{name}" claim is not the server\'s --jwt-audience')

    async def _keys_for(self, key_id: str | None) -> list[Any]:
        def fitting() -> list[Any]:
            return [key for own_id, key in self._keys if own_id in (None, key_id) or key_id is None]

        stale = time.monotonic() - self._fetched_at > KEYS_SECONDS and not self._fetching.locked()
        if self._settings.jwt_jwks_url and (stale or not fitting()):
            async with self._fetching:
                if time.monotonic() - self._tried_at > FETCH_GAP_SECONDS:
                    await self._fetch()
            if not fitting() and self._fetched_at < self._tried_at:
                message = "the host's keys cannot be fetched; try again"
                raise ApiError(Code.UNAVAILABLE, "KEYS_UNAVAILABLE", message, FETCH_GAP_SECONDS)
        return fitting()

    async def _fetch(self) -> None:
        """After a failure, the keys that were fetched last stay in force."""
        try:
            async with asyncio.timeout(FETCH_TIMEOUT_SECONDS), http_client(self._trust) as client:
                response = (await client.get(self._settings.jwt_jwks_url)).raise_for_status()
            entries = response.json()["keys"]
            self._keys = [key for entry in entries for key in self._usable(entry)]
            self._fetched_at = self._tried_at = time.monotonic()
        except (httpx.HTTPError, TimeoutError, ValueError, KeyError, TypeError, AttributeError) as error:
            self._log.warning("the JWKS URL gave no keys", error=_why_no_keys(error))
            self._tried_at = time.monotonic()
            return
        if not self._keys:
            kinds = {str(entry.get("alg") or entry.get("kty")) for entry in entries}
            self._log.warning(
                "the JWKS URL has no key for --jwt-algorithm",
                algorithm=self._algorithm,
                found=", ".join(sorted(kinds))[:200],
            )

    def _usable(self, entry: dict[str, Any]) -> list[_SigningKey]:
        if entry.get("use", "sig") != "sig" or entry.get("alg", self._algorithm) != self._algorithm:
            return []
        try:
            return [_SigningKey(entry.get("kid"), jwt.PyJWK(entry, self._algorithm).key)]
        except jwt.PyJWTError:  # a key of another type
            return []
