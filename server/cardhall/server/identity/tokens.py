"""Players' tokens. Each holds its player's id, so that one read checks it, and is stored as a hash."""

import hmac
import secrets

from cardhall.server.identity.callers import unknown_token
from cardhall.server.identity.players import Profile, Token
from cardhall.server.runtime.errors import not_now, unauthenticated
from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.times import now_ms

MAX_TOKENS = 100  # of one player; another one ends the one that would expire first
RENEWAL_STEP = 100  # a token is renewed once it has used up this part of its lifetime


def new_token(player: str, lifetime: int, renewable: bool) -> tuple[str, Token]:
    secret = f"{player}.{secrets.token_hex(32)}"
    return secret, Token(hash=digest(secret), expires_at=now_ms() + lifetime, lifetime=lifetime * renewable)


def add(profile: Profile, token: Token) -> None:
    live = sorted((each for each in profile.tokens if each.expires_at > now_ms()), key=lambda t: t.expires_at)
    profile.tokens = [*live[1 - MAX_TOKENS :], token]


def find(profile: Profile | None, token_hash: str) -> Token:
    """Raises ApiError unless the token is good."""
    for token in profile.tokens if profile else ():
        if hmac.compare_digest(token.hash, token_hash):
            if token.expires_at <= now_ms():
                raise unauthenticated("TOKEN_EXPIRED", "the token has expired")
            return token
    raise unknown_token()


def renew(profile: Profile, token_hash: str) -> None:
    token = find(profile, token_hash) if token_hash else None
    if token is None or not token.lifetime:
        raise not_now("NOT_RENEWABLE", "only the host can give this token more time")
    renewed = now_ms() + token.lifetime
    if renewed - token.expires_at >= token.lifetime // RENEWAL_STEP:
        token.expires_at = renewed


def revoke(profile: Profile, token_hash: str) -> None:
    profile.tokens = [token for token in profile.tokens if token.hash != token_hash]


def revoke_all(profile: Profile, at: int) -> None:
    profile.tokens, profile.revoked_at = [], max(at, profile.revoked_at)
