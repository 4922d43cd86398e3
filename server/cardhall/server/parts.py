"""The logic of a node, without its ports: makes each part, and wires them together."""

from functools import partial

from cardhall.engines.registry import all_games
from cardhall.server.calls import Calls, Method, methods_of
from cardhall.server.chat.lines import Lines
from cardhall.server.chat.readers import Readers
from cardhall.server.due import QUEUES, DueWork
from cardhall.server.feed.herald import Herald, with_names
from cardhall.server.feed.log import Feed
from cardhall.server.feed.webhooks import Webhooks
from cardhall.server.health import Health
from cardhall.server.identity.changes import Changes
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.gate import Gate
from cardhall.server.identity.keys import Keys
from cardhall.server.identity.users import Users
from cardhall.server.identity.warden import Warden
from cardhall.server.ids import Ids
from cardhall.server.limits import RateLimiter
from cardhall.server.lobby.invitations import Invitations
from cardhall.server.lobby.quick_match import QuickMatch
from cardhall.server.metered_store import MeteredStore
from cardhall.server.metrics import Metrics
from cardhall.server.players import Players
from cardhall.server.ratings.ledger import Ledger
from cardhall.server.services.chat import ChatService
from cardhall.server.services.doors import Doors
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
from cardhall.server.streams import OpenStreams
from cardhall.server.tables.following import Following
from cardhall.server.tables.hall import Hall
from cardhall.server.tables.jobs import TableJobs
from cardhall.server.tables.presence import Presence
from cardhall.server.tables.shelves import Shelves
from cardhall.server.tables.tables import Tables
from cardhall.server.tasks import Tasks
from cardhall.server.thinking import Thinking
from cardhall.server.tournaments.director import Director
from cardhall.server.tournaments.tables import BoardTables


class Parts:
    def __init__(self, store: MeteredStore, metrics: Metrics, settings: Settings) -> None:
        limiter = RateLimiter(not settings.no_rate_limits)
        self.thinking = Thinking(settings.own_bot_workers, metrics)
        self.due = due = DueWork(store, metrics)
        self.streams = OpenStreams(settings)
        self.health = Health(store, due, self.streams, metrics)

        changes = Changes(store, due)
        players, keys = Players(store, changes), Keys(store, changes)
        users, erasure = Users(store, players), Erasure(players, store, due, settings)
        gate = Gate(players, users, keys, settings)
        self.calls = Calls(gate, limiter, self.streams, metrics, settings)
        self._warden = Warden(changes, gate, players, keys, self.streams)

        self.hall = hall = Hall(store, due, players, metrics, settings)
        shelves, self._presence = Shelves(store, due, players, settings), Presence(store, due)
        tables = Tables(hall, shelves, Following(hall, self._presence, store), self._presence, store)
        jobs = TableJobs(hall, shelves, store, due, self.thinking, settings)

        feed, named = (
            Feed(store, due, metrics, settings),
            partial(with_names, shelves=shelves, players=players),
        )
        director = Director(BoardTables(tables, feed, settings.chat), feed, store, due, settings)
        doors, ids = Doors(shelves, director), Ids(store)
        herald = Herald(feed, tables, jobs, due, settings)
        self.webhooks = Webhooks(feed, named, store, due, metrics, settings)
        invitations = Invitations(tables, feed, players, due, settings)
        quick_match = QuickMatch(tables, due, metrics, settings)
        ledger = Ledger(players, store, due, metrics, settings)
        lines = Lines(shelves, store, due, settings)
        readers = Readers(lines, shelves, players, store)

        players.on_rename = hall.forget_names
        jobs.on_finish += [director.report, ledger.report, herald.tell_of_result]
        erasure.on_expel += [quick_match.cancel_all, invitations.decline_all, jobs.expel, ledger.unlist]
        erasure.places.update(tournament=director, chat=lines)

        self._watchers = Tasks()
        self.methods: list[Method] = methods_of(
            GameService(settings),
            PlayerService(players, users, gate, erasure, limiter, settings),
            TableService(tables, ids, doors, players, self.thinking, limiter, settings),
            LobbyService(tables, ids, doors, invitations, quick_match, ledger, players, limiter, settings),
            ChatService(lines, readers, shelves, ids, doors, players, erasure, limiter, settings),
            RatingService(ledger, shelves, players, limiter),
            ReplayService(limiter),
            TournamentService(director, ids, players, erasure, store, limiter),
            FeedService(feed, self.webhooks, named, tables),
            HostService(hall, players, users, keys, gate, erasure, due, settings),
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
