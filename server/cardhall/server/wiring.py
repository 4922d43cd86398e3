"""The logic of a node, without its ports: makes each part, and wires them together."""

from functools import partial

from cardhall.engines.registry import all_games
from cardhall.server.bots.pool import BotPool
from cardhall.server.chat.lines import ChatLines
from cardhall.server.chat.watchers import ChatWatchers
from cardhall.server.feed.log import Feed
from cardhall.server.feed.table_notices import TableNotices, with_names
from cardhall.server.feed.webhooks import Webhooks
from cardhall.server.identity.authenticator import Authenticator
from cardhall.server.identity.changes import RecentChanges
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.named_keys import NamedKeys
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.identity.revocations import Revocations
from cardhall.server.identity.users import Users
from cardhall.server.jobs.runner import QUEUES, JobRunner
from cardhall.server.listings.owners import TableLists
from cardhall.server.lobby.invitations import Invitations
from cardhall.server.lobby.quick_match import QuickMatch
from cardhall.server.ratings.ratings import Ratings
from cardhall.server.runtime.limits import RateLimiter
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.streams import OpenStreams
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.services.chat import ChatService
from cardhall.server.services.feed import FeedService
from cardhall.server.services.games import GameService
from cardhall.server.services.host import HostService
from cardhall.server.services.lobby import LobbyService
from cardhall.server.services.players import PlayerService
from cardhall.server.services.ratings import RatingService
from cardhall.server.services.replays import ReplayService
from cardhall.server.services.tables import TableService
from cardhall.server.services.tournaments import TournamentService
from cardhall.server.settings import Settings
from cardhall.server.store.client import StoreClient
from cardhall.server.tables.jobs import TableJobs
from cardhall.server.tables.tables import Tables
from cardhall.server.tables.writer import TableWriter
from cardhall.server.tournaments.runner import TournamentRunner
from cardhall.server.tournaments.tables import BoardTables
from cardhall.server.transport.calls import Calls, Method, methods_of
from cardhall.server.transport.health import Health
from cardhall.server.watching.permissions import WatchPermissions
from cardhall.server.watching.presence import Presence
from cardhall.server.watching.watchers import Following


class Wiring:
    def __init__(self, store: StoreClient, metrics: Metrics, settings: Settings) -> None:
        limiter = RateLimiter(not settings.no_rate_limits)
        self.thinking = BotPool(settings.own_bot_workers, metrics)
        self.due = due = JobRunner(store, metrics)
        self.streams = OpenStreams(settings)
        self.health = Health(store, due, self.streams, metrics)

        changes = RecentChanges(store, due)
        players, keys = Players(store, changes), NamedKeys(store, changes)
        users, erasure = Users(store, players), Erasure(players, store, due, settings)
        authenticator = Authenticator(players, users, keys, settings)
        self.calls = Calls(authenticator, limiter, self.streams, metrics, settings)
        self._warden = Revocations(changes, authenticator, players, keys, self.streams)

        self.writer = writer = TableWriter(store, due, players, metrics, settings)
        lists, self._presence = TableLists(store, due, players, settings), Presence(store, due)
        tables = Tables(writer, lists, Following(writer, self._presence, store), self._presence, store)
        jobs = TableJobs(writer, lists, store, due, self.thinking, settings)

        feed, named = (
            Feed(store, due, metrics, settings),
            partial(with_names, lists=lists, players=players),
        )
        director = TournamentRunner(BoardTables(tables, feed, settings.chat), feed, store, due, settings)
        permissions, ids = WatchPermissions(lists, director), RequestIds(store)
        herald = TableNotices(feed, tables, jobs, due, settings)
        self.webhooks = Webhooks(feed, named, store, due, metrics, settings)
        invitations = Invitations(tables, feed, players, due, settings)
        quick_match = QuickMatch(tables, due, metrics, settings)
        ratings = Ratings(players, store, due, metrics, settings)
        lines = ChatLines(lists, store, due, settings)
        readers = ChatWatchers(lines, lists, players, store)

        players.on_rename = writer.forget_names
        jobs.on_finish += [director.report, ratings.report, herald.tell_of_result]
        erasure.on_expel += [quick_match.cancel_all, invitations.decline_all, jobs.expel, ratings.unlist]
        erasure.places.update(tournament=director, chat=lines)

        self._watchers = Tasks()
        self.methods: list[Method] = methods_of(
            GameService(settings),
            PlayerService(players, users, authenticator, erasure, limiter, settings),
            TableService(tables, ids, permissions, players, self.thinking, limiter, settings),
            LobbyService(
                tables, ids, permissions, invitations, quick_match, ratings, players, limiter, settings
            ),
            ChatService(lines, readers, lists, ids, permissions, players, erasure, limiter, settings),
            RatingService(ratings, lists, players, limiter),
            ReplayService(limiter),
            TournamentService(director, ids, players, erasure, store, limiter),
            FeedService(feed, self.webhooks, named, tables),
            HostService(writer, players, users, keys, authenticator, erasure, due, settings),
        )
        metrics.start_at_zero([method.name for method in self.methods], QUEUES, all_games())

    def start(self) -> None:
        self.due.start()
        self._watchers.start(self._warden.watch())
        self._watchers.start(self._presence.settle_for_ever())

    async def stop(self, grace: float) -> None:
        await self._watchers.stop()
        await self.due.stop(grace)
        await self.webhooks.close()
