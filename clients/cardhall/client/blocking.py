"""The client for programs without asyncio."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator, Sequence
from functools import update_wrapper
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from cardhall.client.chat import Chat
from cardhall.client.client import Client
from cardhall.client.credentials import TokenSource
from cardhall.client.feed import Feed
from cardhall.client.identity import Account, Keys, Users
from cardhall.client.lobby import WITHDRAWING_SECONDS, Lobby
from cardhall.client.moderation import Moderation, Support
from cardhall.client.ratings import Ratings
from cardhall.client.tournaments import Tournaments

P = ParamSpec("P")
T = TypeVar("T")


class _Waiting:
    """Stands for an asynchronous object, whose calls run on a loop in another thread."""

    def __init__(self, inner: Any, loop: asyncio.AbstractEventLoop) -> None:
        self._inner = inner
        self._loop = loop

    def _wait_for(self, work: Awaitable[T]) -> T:
        async def awaited() -> T:
            return await work

        future = asyncio.run_coroutine_threadsafe(awaited(), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # if Ctrl-C ended the wait


def _blocking(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[_Waiting, P], T]:
    def call(self: _Waiting, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._wait_for(method(self._inner, *args, **kwargs))

    update_wrapper(call, method)
    return call


def _each(
    method: Callable[Concatenate[Any, P], AsyncGenerator[T]],
) -> Callable[Concatenate[_Waiting, P], Generator[T]]:
    def call(self: _Waiting, /, *args: P.args, **kwargs: P.kwargs) -> Generator[T]:
        stream = method(self._inner, *args, **kwargs)
        try:
            while (message := self._wait_for(anext(stream, None))) is not None:
                yield message
        finally:
            if not self._loop.is_closed() and not stream.ag_running:  # type: ignore[attr-defined]
                self._wait_for(stream.aclose())

    update_wrapper(call, method)
    return call


class BlockingAccount(_Waiting):
    get = _blocking(Account.get)
    rename = _blocking(Account.rename)
    sign_in = _blocking(Account.sign_in)
    sign_out = _blocking(Account.sign_out)
    delete = _blocking(Account.delete)


class BlockingChat(_Waiting):
    say = _blocking(Chat.say)
    mute = _blocking(Chat.mute)
    delete = _blocking(Chat.delete)
    silence = _blocking(Chat.silence)
    watch = _each(Chat.watch)


class BlockingFeed(_Waiting):
    read = _blocking(Feed.read)
    retry_deliveries = _blocking(Feed.retry_deliveries)
    watch = _each(Feed.watch)
    watch_label = _each(Feed.watch_label)
    failed_deliveries = _each(Feed.failed_deliveries)


class BlockingKeys(_Waiting):
    create = _blocking(Keys.create)
    all = _blocking(Keys.all)
    own = _blocking(Keys.own)
    revoke = _blocking(Keys.revoke)


class BlockingLobby(_Waiting):
    get = _blocking(Lobby.get)
    invite = _blocking(Lobby.invite)
    decline = _blocking(Lobby.decline)
    seat_bot = _blocking(Lobby.seat_bot)
    rematch = _blocking(Lobby.rematch)
    enter = _blocking(Lobby.enter)
    ticket = _blocking(Lobby.ticket)
    cancel = _blocking(Lobby.cancel)
    quick_match = _blocking(Lobby.quick_match)
    tables = _each(Lobby.tables)
    notices = _each(Lobby.notices)


class BlockingModeration(_Waiting):
    report = _blocking(Moderation.report)
    block = _blocking(Moderation.block)
    blocked = _blocking(Moderation.blocked)
    sanctions = _blocking(Moderation.sanctions)
    export = _blocking(Moderation.export)


class BlockingRatings(_Waiting):
    of = _blocking(Ratings.of)
    of_match = _blocking(Ratings.of_match)
    history = _blocking(Ratings.history)
    leaderboard = _each(Ratings.leaderboard)
    around = _blocking(Ratings.around)
    statistics = _blocking(Ratings.statistics)
    matches = _each(Ratings.matches)


class BlockingSupport(_Waiting):
    player = _blocking(Support.player)
    rename = _blocking(Support.rename)
    health = _blocking(Support.health)
    resolve = _blocking(Support.resolve)
    find_players = _each(Support.find_players)
    tables_of = _each(Support.tables_of)
    live_tables = _each(Support.live_tables)
    chat = _each(Support.chat)
    parked_jobs = _each(Support.parked_jobs)
    reports = _each(Support.reports)
    audit = _each(Support.audit)


class BlockingTournaments(_Waiting):
    create = _blocking(Tournaments.create)
    enter = _blocking(Tournaments.enter)
    all = _blocking(Tournaments.all)
    leave = _blocking(Tournaments.leave)
    review = _blocking(Tournaments.review)
    start = _blocking(Tournaments.start)
    pause = _blocking(Tournaments.pause)
    cancel = _blocking(Tournaments.cancel)
    substitute = _blocking(Tournaments.substitute)
    correct = _blocking(Tournaments.correct)
    standings = _blocking(Tournaments.standings)
    results = _blocking(Tournaments.results)
    watch = _each(Tournaments.watch)


class BlockingUsers(_Waiting):
    mint_token = _blocking(Users.mint_token)
    revoke_tokens = _blocking(Users.revoke_tokens)
    delete = _blocking(Users.delete)


class BlockingClient(_Waiting):
    """Client's calls, each of which waits for its answer. It takes Client's arguments."""

    _inner: Client

    def __init__(
        self, servers: str | Sequence[str] = "127.0.0.1:50051", token: str | TokenSource = "", **settings: Any
    ) -> None:
        super().__init__(Client(servers, token, **settings), asyncio.new_event_loop())
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.account = BlockingAccount(self._inner.account, self._loop)
        self.chat = BlockingChat(self._inner.chat, self._loop)
        self.feed = BlockingFeed(self._inner.feed, self._loop)
        self.keys = BlockingKeys(self._inner.keys, self._loop)
        self.lobby = BlockingLobby(self._inner.lobby, self._loop)
        self.moderation = BlockingModeration(self._inner.moderation, self._loop)
        self.ratings = BlockingRatings(self._inner.ratings, self._loop)
        self.support = BlockingSupport(self._inner.support, self._loop)
        self.tournaments = BlockingTournaments(self._inner.tournaments, self._loop)
        self.users = BlockingUsers(self._inner.users, self._loop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._loop.is_closed():
            self._wait_for(self._wind_down())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _wind_down(self) -> None:
        """A call that Ctrl-C cut short may still be tidying up, as `quick_match` withdraws its ticket."""
        if tidying := [task for task in asyncio.all_tasks() if task.cancelling()]:
            await asyncio.wait(tidying, timeout=WITHDRAWING_SECONDS)
        await self._inner.close()
        await self._loop.shutdown_asyncgens()
        await self._loop.shutdown_default_executor()

    @property
    def token(self) -> str:
        return self._inner.token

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
    check_record = _blocking(Client.check_record)
    abort_table = _blocking(Client.abort_table)
    ban_player = _blocking(Client.ban_player)
    retry_parked_work = _blocking(Client.retry_parked_work)
    watch = _each(Client.watch)
