"""Bans and silences, as a profile holds them. Each is a flag, with its terms under the flag's name."""

from typing import Literal, get_args

from cardhall.server.identity.erasure import expulsion
from cardhall.server.identity.players import Profile, Sanction
from cardhall.server.jobs import kinds
from cardhall.server.runtime.errors import ApiError, denied
from cardhall.server.runtime.times import now_ms, time_message
from cardhall.server.store import Job

Kind = Literal["banned", "silenced"]
KINDS: tuple[Kind, ...] = get_args(Kind)


def in_force(profile: Profile, kind: Kind) -> Sanction | None:
    return profile.sanctions.get(kind, Sanction()) if getattr(profile, kind) else None


def put(profile: Profile, kind: Kind, sanction: Sanction | None) -> None:
    """None lifts it."""
    setattr(profile, kind, sanction is not None)
    if sanction is None:
        profile.sanctions.pop(kind, None)
    else:
        profile.sanctions[kind] = sanction


def jobs_for(player: str, kind: Kind, sanction: Sanction | None) -> list[Job]:
    """What must be set in the commit that stores it."""
    if sanction is None:
        return []
    end = [kinds.END_SANCTION.at(sanction.until, player, str(sanction.until))] if sanction.until else []
    return [*end, expulsion(player)] if kind == "banned" else end


def inherit(heir: Profile, earlier: Profile) -> None:
    """A user's new player takes on the sanctions of their deleted one, unless its own last longer."""
    for kind in KINDS:
        held = [each for each in (in_force(heir, kind), in_force(earlier, kind)) if each is not None]
        running = [each for each in held if not 0 < each.until <= now_ms()]
        put(heir, kind, max(running, key=lambda each: each.until or float("inf"), default=None))


def inherited_jobs(heir: str, earlier: Profile) -> list[Job]:
    return [job for kind in KINDS for job in jobs_for(heir, kind, in_force(earlier, kind))]


def check(profile: Profile | None, kind: Kind) -> None:
    """Raises ApiError while the sanction is in force."""
    if profile is not None and (sanction := in_force(profile, kind)) is not None:
        raise _refusal(kind, sanction)


def _refusal(kind: Kind, sanction: Sanction) -> ApiError:
    end = time_message(sanction.until)
    until = f" until {end.ToJsonString()}" if end else ""
    message = f"the host has {kind} this player{until}{sanction.reason and ': '}{sanction.reason}"
    return denied("BANNED", message) if kind == "banned" else denied("SILENCED", message)
