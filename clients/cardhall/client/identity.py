"""Who may call: a player's `Client.account`, and the host's `Client.users` and `Client.keys`."""

from collections.abc import Sequence

from cardhall.client.connection import Connection
from cardhall.client.settings import duration, enum_name, listed
from cardhall.v1 import host_service_pb2 as host
from cardhall.v1 import player_service_pb2 as players
from cardhall.v1.table_pb2 import Player


class Account:
    def __init__(self, connection: Connection) -> None:
        self._credentials = connection.credentials
        self._call = connection.call

    async def get(self) -> players.GetSelfResponse:
        """The player, the host's id for the user, and whom they have muted."""
        return await self._call(players.GetSelfRequest(), players.GetSelfResponse)

    async def rename(self, name: str) -> Player:
        return (await self._call(players.RenameRequest(name=name), players.RenameResponse)).player

    async def sign_in(self, jwt: str) -> players.SignInResponse:
        """Make this guest the user whom the host's JWT names. The guest's token stays good."""
        return await self._call(players.SignInRequest(jwt=jwt.strip()), players.SignInResponse)

    async def sign_out(self, everywhere: bool = False) -> None:
        await self._call(players.SignOutRequest(everywhere=everywhere), players.SignOutResponse)
        self._credentials.drop()

    async def delete(self) -> None:
        await self._call(players.DeleteSelfRequest(), players.DeleteSelfResponse)
        self._credentials.drop()


class Users:
    """`user_id` is the host's own id for a user."""

    def __init__(self, connection: Connection) -> None:
        self._call = connection.call

    async def mint_token(
        self,
        user_id: str,
        name: str = "",
        *,
        lifetime: float | None = None,
        renewable: bool = False,
        guest_token: str = "",
    ) -> host.MintTokenResponse:
        request = host.MintTokenRequest(
            user_id=user_id,
            name=name,
            lifetime=duration(lifetime),
            renewable=renewable,
            guest_token=guest_token,
        )
        return await self._call(request, host.MintTokenResponse)

    async def revoke_tokens(self, user_id: str = "", *, player_id: str = "") -> None:
        await self._call(
            host.RevokeTokensRequest(user_id=user_id, player_id=player_id), host.RevokeTokensResponse
        )

    async def delete(self, user_id: str = "", *, player_id: str = "") -> None:
        await self._call(
            host.DeletePlayerRequest(user_id=user_id, player_id=player_id), host.DeletePlayerResponse
        )


class Keys:
    def __init__(self, connection: Connection) -> None:
        self._call = connection.call

    async def create(self, name: str, scopes: Sequence[str]) -> str:
        """Gives the secret. Scopes are words, such as "tables" and "feed"."""
        named = [enum_name(host.Scope, scope) or host.SCOPE_UNSPECIFIED for scope in listed(scopes)]
        return (
            await self._call(host.CreateKeyRequest(name=name, scopes=named), host.CreateKeyResponse)
        ).secret

    async def all(self) -> list[host.Key]:
        return list((await self._call(host.ListKeysRequest(), host.ListKeysResponse)).keys)

    async def own(self) -> host.Key:
        """The client's own. The host key has no name."""
        return (await self._call(host.GetOwnKeyRequest(), host.GetOwnKeyResponse)).key

    async def revoke(self, name: str) -> None:
        await self._call(host.RevokeKeyRequest(name=name), host.RevokeKeyResponse)
