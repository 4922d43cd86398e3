"""PlayerService."""

from cardhall.server.calls import Access, Call, open_to
from cardhall.server.limits import GUESTS_BY_ADDRESS, RateLimiter
from cardhall.server.players import Players, clean_name
from cardhall.v1 import player_service_pb2 as pb
from cardhall.v1.table_pb2 import Player


class PlayerService:
    def __init__(self, players: Players, limiter: RateLimiter) -> None:
        self._players = players
        self._limiter = limiter

    @open_to(Access.ANYONE)
    async def create_guest(self, request: pb.CreateGuestRequest, call: Call) -> pb.CreateGuestResponse:
        name = clean_name(request.name)
        if not call.caller.is_host:
            self._limiter.spend(GUESTS_BY_ADDRESS, call.address)
        player, token = await self._players.create_guest(name)
        return pb.CreateGuestResponse(player=Player(id=player, name=name), token=token)

    @open_to(Access.PLAYER)
    async def get_self(self, request: pb.GetSelfRequest, call: Call) -> pb.GetSelfResponse:
        return pb.GetSelfResponse(player=Player(id=call.player, name=await self._players.name(call.player)))
