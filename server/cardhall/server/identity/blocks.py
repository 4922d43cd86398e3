"""Who is kept apart from whom. A block is in the blocker's profile, and holds both ways."""

from collections.abc import Iterable

from cardhall.server.identity.players import Players, Profile
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import too_many

MAX_BLOCKED = 1_000


async def blocked_by(players: Players, player: str) -> list[str]:
    profile = await players.profile(player)
    return profile.blocked if profile else []


async def is_apart(players: Players, player: str, others: Iterable[str]) -> bool:
    """Whether the player has blocked any of the others, or one of them has blocked the player."""
    for other in set(others) - {"", player}:
        if other in await blocked_by(players, player) or player in await blocked_by(players, other):
            return True
    return False


async def set_block(players: Players, player: str, other: str, lift: bool) -> None:
    def edit(profile: Profile) -> None:
        profile.blocked = sorted(set(profile.blocked) - {other} if lift else {*profile.blocked, other})
        if len(profile.blocked) > MAX_BLOCKED:
            raise too_many("TOO_MANY_BLOCKED", "blocked players", MAX_BLOCKED)

    if other == player:
        raise invalid("BAD_USER", "playerId names another player than yourself")
    await players.change(player, edit)
