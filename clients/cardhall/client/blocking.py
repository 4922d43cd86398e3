"""The client for programs without asyncio."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator, Sequence
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from cardhall.client.client import Client
from cardhall.v1.table_service_pb2 import WatchTableResponse
from cardhall.v1.tournament_service_pb2 import (
    EnterTournamentResponse,
    GetStandingsResponse,
    WatchTournamentResponse,
)

P = ParamSpec("P")
T = TypeVar("T")


def _blocking(
    method: Callable[Concatenate[Client, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["BlockingClient", P], T]:
    def call(self: "BlockingClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._wait_for(method(self._client, *args, **kwargs))

    call.__doc__ = method.__doc__
    return call


class BlockingClient:
    """Client's calls, each of which waits for its answer. It takes Client's arguments."""

    def __init__(
        self, servers: str | Sequence[str] = "127.0.0.1:50051", token: str = "", **settings: Any
    ) -> None:
        self._client = Client(servers, token, **settings)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._loop.is_closed():
            self._wait_for(self._client.close())
            self._wait_for(self._loop.shutdown_asyncgens())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    @property
    def token(self) -> str:
        return self._client.token

    create_guest = _blocking(Client.create_guest)
    get_self = _blocking(Client.get_self)
    list_games = _blocking(Client.list_games)
    get_rulebook = _blocking(Client.get_rulebook)
    create_table = _blocking(Client.create_table)
    join = _blocking(Client.join)
    leave = _blocking(Client.leave)
    resign = _blocking(Client.resign)
    my_tables = _blocking(Client.my_tables)
    get_view = _blocking(Client.get_view)
    play_move = _blocking(Client.play_move)
    get_hints = _blocking(Client.get_hints)
    get_sheet = _blocking(Client.get_sheet)
    get_record = _blocking(Client.get_record)
    abort_table = _blocking(Client.abort_table)
    ban_player = _blocking(Client.ban_player)
    retry_parked_work = _blocking(Client.retry_parked_work)

    def watch(self, table_id: str, cursor: str = "") -> Generator[WatchTableResponse]:
        return self._each(self._client.watch(table_id, cursor))

    def enter_tournament(self, tournament_id: str, name: str = "", code: str = "") -> EnterTournamentResponse:
        return self._wait_for(self._client.tournaments.enter(tournament_id, name, code))

    def tournament_standings(self, tournament_id: str) -> GetStandingsResponse:
        return self._wait_for(self._client.tournaments.standings(tournament_id))

    def watch_tournament(self, tournament_id: str) -> Generator[WatchTournamentResponse]:
        return self._each(self._client.tournaments.watch(tournament_id))

    def _each(self, stream: AsyncGenerator[T]) -> Generator[T]:
        try:
            while (message := self._wait_for(anext(stream, None))) is not None:
                yield message
        finally:
            if not self._loop.is_closed() and not stream.ag_running:  # type: ignore[attr-defined]
                self._wait_for(stream.aclose())

    def _wait_for(self, work: Awaitable[T]) -> T:
        async def awaited() -> T:
            return await work

        future = asyncio.run_coroutine_threadsafe(awaited(), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # if Ctrl-C ended the wait
