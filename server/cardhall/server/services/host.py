"""HostService."""

from cardhall.server.calls import Access, Call, open_to
from cardhall.server.due import WORK, DueWork
from cardhall.server.metered_store import now_ms
from cardhall.server.players import CACHE_SECONDS, Players
from cardhall.server.store import Job
from cardhall.server.tables import decisions
from cardhall.server.tables.hall import Hall
from cardhall.server.tables.keys import clean_table_id
from cardhall.server.tables.room import Room
from cardhall.v1 import host_service_pb2 as pb


class HostService:
    def __init__(self, hall: Hall, players: Players, due: DueWork) -> None:
        self._hall = hall
        self._players = players
        self._due = due

    @open_to(Access.HOST)
    async def abort_table(self, request: pb.AbortTableRequest, call: Call) -> pb.AbortTableResponse:
        summary = await self._hall.change(clean_table_id(request.table_id), decisions.abort, Room.summary)
        return pb.AbortTableResponse(table=summary)

    @open_to(Access.HOST)
    async def ban_player(self, request: pb.BanPlayerRequest, call: Call) -> pb.BanPlayerResponse:
        player = request.player_id.strip().lower()
        # By then every node refuses the player, so no seat can be taken after the job has looked.
        expel = Job(WORK, f"expel:{player}", now_ms() + CACHE_SECONDS * 1000)
        await self._players.set_banned(player, not request.lift, [] if request.lift else [expel])
        return pb.BanPlayerResponse()

    @open_to(Access.HOST)
    async def retry_parked_work(
        self, request: pb.RetryParkedWorkRequest, call: Call
    ) -> pb.RetryParkedWorkResponse:
        return pb.RetryParkedWorkResponse(jobs=await self._due.retry_parked())
