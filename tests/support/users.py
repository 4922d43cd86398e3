"""The host's side of identity: its JWTs, and players with their ids."""

import secrets
import time
from typing import NamedTuple

import jwt

JWT_SECRET, OLD_JWT_SECRET = "the-secret-of-the-hosts-jwts-in-tests", "the-secret-that-is-being-rotated-out"
ISSUER, AUDIENCE = "https://host.example", "cardhall"
JWT_CLAIM_FLAGS = ("--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE)
JWT_FLAGS = ("--jwt-secret", f"{JWT_SECRET},{OLD_JWT_SECRET}", *JWT_CLAIM_FLAGS)


def new_user():
    return f"user-{secrets.token_hex(6)}"


def signed(user, key=JWT_SECRET, algorithm="HS256", headers=None, **claims):
    claims = {
        "sub": user,
        "iss": ISSUER,
        "aud": AUDIENCE,
        "iat": time.time(),
        "exp": time.time() + 600,
    } | claims
    return jwt.encode(
        {name: value for name, value in claims.items() if value is not None}, key, algorithm, headers
    )


class Person(NamedTuple):
    id: str
    token: str


async def person(api, name="Ann"):
    made = await api.CreateGuest(name=name)
    return Person(made["player"]["id"], made["token"])


async def people(api, count):
    return [await person(api, f"P{number}") for number in range(count)]


async def seat_all(api, players, creator=None, game="munta", **settings):
    """A started table with these players, in this order."""
    table = await api.table(creator or players[0].token, game, [""] * len(players), **settings)
    for seat, player in enumerate(players):
        await api.JoinTable(player.token, tableId=table, seat=seat)
    return table
