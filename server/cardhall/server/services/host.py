"""HostService: tokens, keys, and changes to a player or a table. The files `host_*.py` have the rest."""

from dataclasses import dataclass
from functools import partial

from cardhall.server.identity import tokens
from cardhall.server.identity.authenticator import Authenticator
from cardhall.server.identity.callers import Scope, unknown_token
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.named_keys import NamedKey, NamedKeys, clean_key_name
from cardhall.server.identity.players import Players, Profile, no_such_player
from cardhall.server.identity.users import Claims, Users, clean_user_id
from cardhall.server.runtime.errors import ApiError, invalid
from cardhall.server.runtime.text import clean_name
from cardhall.server.runtime.times import milliseconds, time_message
from cardhall.server.settings import Settings
from cardhall.server.tables import decisions
from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.keys import clean_table_id
from cardhall.server.tables.writer import TableWriter
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import host_service_pb2 as pb
from cardhall.v1.table_pb2 import Player

_SCOPES = {pb.Scope.Value(f"SCOPE_{scope.name}"): scope for scope in Scope}


def _key_message(name: str, key: NamedKey) -> pb.Key:
    scopes = [f"SCOPE_{scope.name}" for scope in key.scopes]
    return pb.Key(name=name, scopes=scopes, create_time=time_message(key.created_at))


async def named_player(players: Players, typed: str) -> str:
    """The id of the player whom the host names, who may be deleted."""
    player = typed.strip().lower()
    if not player:
        raise invalid("BAD_USER", "this call needs either `playerId` or `userId`")
    if await players.profile(player) is None:
        raise no_such_player(typed)
    return player


@dataclass
class HostService:
    writer: TableWriter
    players: Players
    users: Users
    keys: NamedKeys
    authenticator: Authenticator
    erasure: Erasure
    settings: Settings

    @open_to(OpenTo.HOST, Scope.MODERATION, Scope.TABLES)
    async def abort_table(self, request: pb.AbortTableRequest, call: Call) -> pb.AbortTableResponse:
        summary = await self.writer.change(
            clean_table_id(request.table_id), decisions.abort, CachedTable.summary
        )
        return pb.AbortTableResponse(table=summary)

    @open_to(OpenTo.HOST, Scope.PLAYERS)
    async def mint_token(self, request: pb.MintTokenRequest, call: Call) -> pb.MintTokenResponse:
        name = clean_name(request.name, "")
        claims = Claims(clean_user_id(request.user_id), name, issued_at=None)
        lifetime = milliseconds("lifetime", request.lifetime, self.settings.token_lifetime, "BAD_LIFETIME")
        if request.guest_token.strip():
            player = await self.users.link(await self._guest(request.guest_token.strip()), claims)
        else:
            player = await self.users.player_for(claims, fresh=True)
        secret, token = tokens.new_token(
            player, lifetime or int(self.settings.token_lifetime * 1000), request.renewable
        )

        def add(profile: Profile) -> None:
            tokens.add(profile, token)
            profile.name = name or profile.name

        renamed = bool(name) and name != await self.players.name(player)
        profile = await self.players.change(player, add, tell=renamed)
        return pb.MintTokenResponse(
            player=Player(id=player, name=profile.name),
            token=secret,
            expire_time=time_message(token.expires_at),
        )

    async def _guest(self, token: str) -> str:
        try:
            return (await self.authenticator.holder_of(token)).player
        except ApiError as error:  # the caller's own token is good
            raise invalid("BAD_GUEST_TOKEN", f"guestToken: {error.message}") from None

    @open_to(OpenTo.HOST, Scope.PLAYERS, Scope.MODERATION)
    async def rename_player(self, request: pb.RenamePlayerRequest, call: Call) -> pb.RenamePlayerResponse:
        player, name = await named_player(self.players, request.player_id), clean_name(request.name)
        await self.players.change(player, lambda profile: setattr(profile, "name", name))
        return pb.RenamePlayerResponse(player=Player(id=player, name=name))

    @open_to(OpenTo.HOST, Scope.PLAYERS)
    async def revoke_tokens(self, request: pb.RevokeTokensRequest, call: Call) -> pb.RevokeTokensResponse:
        player = await named_player(self.players, request.player_id)
        at = await self.authenticator.revocation_time(player)
        await self.players.change(player, partial(tokens.revoke_all, at=at))
        return pb.RevokeTokensResponse()

    @open_to(OpenTo.HOST, Scope.PLAYERS)
    async def delete_player(self, request: pb.DeletePlayerRequest, call: Call) -> pb.DeletePlayerResponse:
        player = await named_player(self.players, request.player_id)
        await self.erasure.delete(player, await self.authenticator.revocation_time(player))
        return pb.DeletePlayerResponse()

    @open_to(OpenTo.HOST)
    async def create_key(self, request: pb.CreateKeyRequest, call: Call) -> pb.CreateKeyResponse:
        name = clean_key_name(request.name)
        if not request.scopes or not set(request.scopes) <= _SCOPES.keys():
            raise invalid("BAD_KEY", f"a key needs some of the scopes {', '.join(pb.Scope.keys()[1:])}")
        key, secret = await self.keys.create(name, [_SCOPES[each] for each in sorted(set(request.scopes))])
        return pb.CreateKeyResponse(key=_key_message(name, key), secret=secret)

    @open_to(OpenTo.HOST)
    async def list_keys(self, request: pb.ListKeysRequest, call: Call) -> pb.ListKeysResponse:
        keys = await self.keys.all()
        return pb.ListKeysResponse(keys=[_key_message(name, keys[name]) for name in sorted(keys)])

    @open_to(OpenTo.HOST, *Scope)
    async def get_own_key(self, request: pb.GetOwnKeyRequest, call: Call) -> pb.GetOwnKeyResponse:
        name = call.caller.key_name
        if not name:
            return pb.GetOwnKeyResponse(key=pb.Key(scopes=pb.Scope.keys()[1:]))
        if (key := (await self.keys.all()).get(name)) is None:  # revoked a moment ago
            raise unknown_token()
        return pb.GetOwnKeyResponse(key=_key_message(name, key))

    @open_to(OpenTo.HOST)
    async def revoke_key(self, request: pb.RevokeKeyRequest, call: Call) -> pb.RevokeKeyResponse:
        await self.keys.revoke(clean_key_name(request.name))
        return pb.RevokeKeyResponse()
