"""PlayerService."""

from dataclasses import dataclass
from functools import partial

from cardhall.server.identity import tokens
from cardhall.server.identity.authenticator import Authenticator
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.players import Players, Profile
from cardhall.server.identity.users import Users
from cardhall.server.runtime import rates
from cardhall.server.runtime.errors import already_exists, denied, invalid
from cardhall.server.runtime.text import clean_name
from cardhall.server.runtime.times import now_ms, time_message
from cardhall.server.settings import Settings
from cardhall.server.store import random_id
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import player_service_pb2 as pb
from cardhall.v1.table_pb2 import Player


@dataclass
class PlayerService:
    players: Players
    users: Users
    authenticator: Authenticator
    erasure: Erasure
    limiter: rates.RateLimiter
    settings: Settings

    @open_to(OpenTo.ANYONE)
    async def create_guest(self, request: pb.CreateGuestRequest, call: Call) -> pb.CreateGuestResponse:
        name, player = clean_name(request.name), random_id()
        if not call.caller.is_host:
            if self.settings.no_guests:
                raise denied("NO_GUESTS", "this server takes only the host's users")
            self.limiter.spend(rates.GUESTS_BY_ADDRESS, call.address)
        secret, token = tokens.new_token(player, int(self.settings.token_lifetime * 1000), renewable=True)
        await self.players.create(player, Profile(name=name, tokens=[token]))
        return pb.CreateGuestResponse(
            player=Player(id=player, name=name), token=secret, expire_time=time_message(token.expires_at)
        )

    @open_to(OpenTo.PLAYER)
    async def get_self(self, request: pb.GetSelfRequest, call: Call) -> pb.GetSelfResponse:
        profile = await self.players.latest(call.player) or Profile(name="")
        response = pb.GetSelfResponse(
            player=Player(id=call.player, name=profile.name), user_id=profile.user, muted=profile.muted
        )
        if request.muted_players and profile.muted:
            self.limiter.spend(rates.LOBBY_PAGES_BY_PLAYER, call.player)
            response.muted_players.extend([await self.players.message(each) for each in profile.muted])
        return response

    @open_to(OpenTo.PLAYER)
    async def rename(self, request: pb.RenameRequest, call: Call) -> pb.RenameResponse:
        name = clean_name(request.name)
        self.limiter.spend(rates.CHANGES_BY_PLAYER, call.player)
        await self.players.change(call.player, lambda profile: setattr(profile, "name", name))
        return pb.RenameResponse(player=Player(id=call.player, name=name))

    @open_to(OpenTo.PLAYER)
    async def renew_token(self, request: pb.RenewTokenRequest, call: Call) -> pb.RenewTokenResponse:
        hashed = call.caller.token_hash
        profile = await self.players.change(call.player, partial(tokens.renew, token_hash=hashed), tell=False)
        expiry = tokens.find(profile, hashed).expires_at
        return pb.RenewTokenResponse(
            expire_time=time_message(expiry), renew_time=time_message((now_ms() + expiry) // 2)
        )

    @open_to(OpenTo.PLAYER)
    async def sign_in(self, request: pb.SignInRequest, call: Call) -> pb.SignInResponse:
        if not request.jwt.strip():
            raise invalid("JWT_MISSING", "this call needs `jwt`, the host's token for the user")
        self.limiter.spend(rates.CHANGES_BY_PLAYER, call.player)
        claims = await self.authenticator.claims_in(request.jwt.strip())
        if await self.users.link(call.player, claims) != call.player:
            message = "this user has a player already; send the JWT as the token to be that player"
            raise already_exists("USER_EXISTS", message)
        return pb.SignInResponse(player=await self.players.message(call.player), user_id=claims.user)

    @open_to(OpenTo.PLAYER)
    async def sign_out(self, request: pb.SignOutRequest, call: Call) -> pb.SignOutResponse:
        hashed = call.caller.token_hash
        if not hashed and not request.everywhere:
            raise invalid("NOT_REVOCABLE", "one JWT cannot be revoked alone; `everywhere` revokes them all")
        if request.everywhere:
            revoke = partial(tokens.revoke_all, at=await self.authenticator.revocation_time(call.player))
        else:
            revoke = partial(tokens.revoke, token_hash=hashed)
        await self.players.change(call.player, revoke)
        return pb.SignOutResponse()

    @open_to(OpenTo.PLAYER, even_banned=True)
    async def delete_self(self, request: pb.DeleteSelfRequest, call: Call) -> pb.DeleteSelfResponse:
        await self.erasure.delete(call.player, await self.authenticator.revocation_time(call.player))
        return pb.DeleteSelfResponse()
