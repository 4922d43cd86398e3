"""Imposes, lifts and ends bans and silences."""

from dataclasses import dataclass
from functools import partial

from cardhall.server.identity import sanctions
from cardhall.server.identity.players import DELETED_NAME, Players, Profile, Sanction
from cardhall.server.identity.users import Users
from cardhall.server.jobs import JobRun
from cardhall.server.runtime.text import clean_line
from cardhall.server.runtime.times import milliseconds, now_ms, time_message
from cardhall.server.settings import DAY
from cardhall.server.store import StoreClient
from cardhall.v1 import moderation_service_pb2 as pb
from cardhall.v1.chat_service_pb2 import SilencePlayerRequest
from cardhall.v1.host_service_pb2 import BanPlayerRequest, PlayerDetails

MAX_TEXT_LENGTH = 500  # of a reason, a comment or a note
MAX_SECONDS = 3650 * DAY


@dataclass
class Sanctions:
    players: Players
    users: Users
    store: StoreClient

    async def change(self, kind: sanctions.Kind, request: BanPlayerRequest | SilencePlayerRequest) -> None:
        """A deleted player takes one too, and passes it on to the player as whom their user comes back."""
        reason = clean_line("reason", request.reason, MAX_TEXT_LENGTH, "BAD_SANCTION")
        length, now = milliseconds("duration", request.duration, MAX_SECONDS, "BAD_SANCTION"), now_ms()
        sanction = None if request.lift else Sanction(reason=reason, at=now, until=length and now + length)

        async def put(player: str) -> Profile:
            edit = partial(sanctions.put, kind=kind, sanction=sanction)
            jobs = sanctions.jobs_for(player, kind, sanction)
            return await self.players.change(player, edit, jobs, even_deleted=True)

        named = request.player_id.strip().lower()
        profile = await put(named)
        latest = profile.user_hash and await self.users.find_by_hash(profile.user_hash)
        if latest not in ("", named):
            await put(latest)

    async def end(self, run: JobRun, player: str, until: str) -> None:
        """One that has been replaced since has another end, and stays."""

        def edit(profile: Profile) -> None:
            for kind in sanctions.KINDS:
                if (sanction := sanctions.in_force(profile, kind)) and sanction.until == int(until):
                    sanctions.put(profile, kind, None)

        if await self.players.latest(player) is not None:  # a guest may have expired
            await self.players.change(player, edit, even_deleted=True)
        await self.store.commit(run.ending())


def sanction_message(profile: Profile, kind: sanctions.Kind) -> pb.Sanction | None:
    if (sanction := sanctions.in_force(profile, kind)) is None:
        return None
    return pb.Sanction(
        reason=sanction.reason, create_time=time_message(sanction.at), end_time=time_message(sanction.until)
    )


def player_details(player: str, profile: Profile) -> PlayerDetails:
    return PlayerDetails(
        id=player,
        name=DELETED_NAME if profile.deleted else profile.name,
        user_id=profile.user,
        create_time=time_message(profile.created_at),
        ban=sanction_message(profile, "banned"),
        silence=sanction_message(profile, "silenced"),
        deleted=profile.deleted,
    )
