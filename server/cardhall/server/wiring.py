"""A node without its ports: makes each part, and connects the parts that do not know of each other."""

from contextlib import suppress
from functools import partial

from cardhall.engines.registry import all_games
from cardhall.server.archive.fresh import FreshReads
from cardhall.server.archive.matches import MatchSource
from cardhall.server.archive.parts import ArchiveParts
from cardhall.server.archive.players import PlayerSource
from cardhall.server.bots.pool import BotPool
from cardhall.server.chat.history import ChatHistory
from cardhall.server.chat.lines import ChatLines, notify_chat
from cardhall.server.chat.watchers import ChatWatchers
from cardhall.server.feed.log import Feed
from cardhall.server.feed.table_notices import TableNotices
from cardhall.server.feed.webhooks import Webhooks
from cardhall.server.identity.authenticator import Authenticator
from cardhall.server.identity.changes import RecentChanges
from cardhall.server.identity.erasure import Erasure
from cardhall.server.identity.named_keys import NamedKeys
from cardhall.server.identity.players import Players
from cardhall.server.identity.request_ids import RequestIds
from cardhall.server.identity.revocations import Revocations
from cardhall.server.identity.users import Users
from cardhall.server.jobs import JobRunner, in_batches, kinds
from cardhall.server.listings.allowances import Allowances
from cardhall.server.listings.live import LiveTables
from cardhall.server.listings.owners import TableLists, schedule_list_checks
from cardhall.server.listings.public import relist
from cardhall.server.lobby.invitations import Invitations, schedule_invitations
from cardhall.server.lobby.quick_match import QuickMatch
from cardhall.server.lobby.rematches import Rematches
from cardhall.server.moderation.audit import AuditTrail
from cardhall.server.moderation.export import PlayerExport
from cardhall.server.moderation.permissions import Permissions
from cardhall.server.moderation.reports import Reports
from cardhall.server.moderation.sanctions import Sanctions
from cardhall.server.moderation.search import PlayerSearch
from cardhall.server.ratings.archiving import RatingSource
from cardhall.server.ratings.ranks import Ranks
from cardhall.server.ratings.ratings import Ratings
from cardhall.server.runtime.clock import CLOCK
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.rates import RateLimiter
from cardhall.server.runtime.scheduler import Scheduler
from cardhall.server.runtime.streams import OpenStreams
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.services.chat import ChatService
from cardhall.server.services.feed import FeedService
from cardhall.server.services.games import GameService
from cardhall.server.services.host import HostService
from cardhall.server.services.host_lookups import HostLookups
from cardhall.server.services.host_moderation import HostModeration
from cardhall.server.services.host_operations import HostOperations
from cardhall.server.services.lobby import LobbyService
from cardhall.server.services.moderation import ModerationService
from cardhall.server.services.players import PlayerService
from cardhall.server.services.ratings import RatingService
from cardhall.server.services.replays import ReplayService
from cardhall.server.services.tables import TableService
from cardhall.server.services.tournaments import TournamentService
from cardhall.server.settings import Settings
from cardhall.server.store import StoreClient, StoreError
from cardhall.server.tables.jobs import TableJobs, skipping_dead_tables
from cardhall.server.tables.summaries import Summaries
from cardhall.server.tables.writer import TableWriter
from cardhall.server.tournaments.archiving import TournamentSource
from cardhall.server.tournaments.runner import TournamentRunner
from cardhall.server.tournaments.tables import BoardTables
from cardhall.server.transport.calls import Calls, Method, methods_of
from cardhall.server.transport.health import Health
from cardhall.server.watching.permissions import WatchPermissions
from cardhall.server.watching.presence import Presence
from cardhall.server.watching.watchers import Watchers


class Wiring:
    """All the parts of one node."""

    def __init__(self, store: StoreClient, metrics: Metrics, settings: Settings) -> None:
        limiter = RateLimiter(not settings.no_rate_limits)
        scheduler = Scheduler(not settings.no_rate_limits)
        self._jobs = jobs = JobRunner(store, scheduler, metrics)
        self._loops, self._store = Tasks(), store
        self.bots = bots = BotPool(settings.own_bot_workers, metrics)
        self.streams = OpenStreams(settings)
        self.health = Health(store, jobs, self.streams, metrics)

        changes, ids = RecentChanges(store), RequestIds(store)
        players, keys = Players(store, changes), NamedKeys(store, changes)
        users, erasure = Users(store, players), Erasure(players, store, settings)
        authenticator = Authenticator(players, users, keys, settings)
        self._revocations = Revocations(changes, authenticator, players, keys, self.streams)

        # Reading a table through `anywhere` may wait for the archive, so what keeps play going uses `live`.
        self.archive = archive = ArchiveParts(store, metrics, settings)
        anywhere, made_before = archive.with_store, Summaries(archive.with_store_if_up, players)
        self.writer = writer = TableWriter(anywhere, jobs, players, metrics, settings)
        summaries, live = Summaries(anywhere, players), Summaries(store, players)
        lists = TableLists(writer, live, summaries, anywhere, Allowances(store), store, settings)
        self._presence = presence = Presence(store)
        watchers = Watchers(writer, presence, store)

        feed = Feed(store, metrics, settings)
        notices = TableNotices(
            feed, writer, summaries, presence, store, int(settings.turn_notice_delay * 1000)
        )
        self._webhooks = webhooks = Webhooks(feed, summaries, store, metrics, settings)
        invitations = Invitations(writer, live, feed, players, store, settings)
        rematches = Rematches(lists, made_before, ids, players, settings.chat)
        quick_match = QuickMatch(lists, players, store, metrics, settings)
        ratings = Ratings(players, store, metrics, archive.queue, settings.late_job_ms)
        chat = ChatLines(live, store, archive.database, settings)
        chat_watchers = ChatWatchers(chat, summaries, players, store)
        boards = BoardTables(writer, live, lists, presence, feed, store, settings.chat)
        tournaments = TournamentRunner(boards, feed, archive.queue, store, settings)
        permissions = WatchPermissions(summaries, tournaments.is_in_play)

        reads, history = FreshReads(archive.database, archive.queue), ChatHistory(chat)
        sanctions, search = Sanctions(players, users, store), PlayerSearch(players, users, reads)
        reports, audit = Reports(history, players, ids, reads, settings), AuditTrail(players, reads, settings)
        export = PlayerExport(
            players, lists, invitations, quick_match, ratings, tournaments.reader, history, erasure, reads
        )
        rules = Permissions(players, summaries, settings)
        self.calls = Calls(
            authenticator, users, rules, audit, limiter, scheduler, self.streams, metrics, settings
        )

        players.on_rename = watchers.renew_names
        writer.before_commit += [relist, schedule_list_checks]
        writer.before_commit += [notices.schedule, schedule_invitations, notify_chat]
        on_finish = [tournaments.report, ratings.report, notices.tell_of_result, lists.tidy_all]
        tables = TableJobs(writer, summaries, store, bots, settings, on_finish)
        jobs.on_clock_set_back.append(tables.look_at_all_clocks)
        erasure.on_expel += [quick_match.cancel_all, invitations.decline_all, lists.expel, ratings.unlist]
        erasure.places.update(tournament=tournaments, chat=chat)

        copying = (archive.database, archive.queue, store, lists)
        match_source = MatchSource(*copying, chat, tournaments.is_in_play, settings)
        player_source = PlayerSource(*copying, erasure, settings)
        archive.copier.sources += [match_source, player_source, RatingSource(ratings)]
        archive.copier.sources.append(TournamentSource(tournaments.reader, archive.queue))
        archive.copier.clean_ups += [match_source.clean_up, player_source.clean_up]
        archive.copier.sources += [reports.outbox, audit.outbox]
        archive.copier.clean_ups += [reports.journal.clean_up, audit.journal.clean_up]
        players.before_commit = player_source.note

        jobs.handle(kinds.TIME_OUT, skipping_dead_tables(store, tables.time_out))
        jobs.handle(kinds.PLAY_BOT, skipping_dead_tables(store, tables.play_bot))
        jobs.handle(kinds.WRAP_UP, tables.wrap_up)
        jobs.handle(kinds.EXPIRE_TABLE, tables.expire)
        jobs.handle(kinds.TIDY_LIST, lambda run, owner, table_id: lists.tidy(owner, table_id))
        jobs.handle(kinds.RESTORE_LIST, lists.restore)
        jobs.handle(kinds.FORGET_NODE, presence.forget_node)
        jobs.handle(kinds.FORGET_CHANGE, changes.forget)
        jobs.handle(kinds.EXPEL_PLAYER, erasure.expel)
        jobs.handle(kinds.END_SANCTION, sanctions.end)
        jobs.handle(kinds.CHECK_TRACE, erasure.check_trace)
        jobs.handle(kinds.TELL_OF_START, notices.tell_of_start)
        jobs.handle(kinds.TELL_OF_TURN, skipping_dead_tables(store, notices.tell_of_turn))
        jobs.handle(kinds.ROTATE_FEED, feed.rotate)
        jobs.handle(kinds.SEND_WEBHOOKS, in_batches(store, webhooks.send_some))
        jobs.handle(kinds.INVITE_RESERVED, invitations.invite_reserved)
        jobs.handle(kinds.TELL_OF_DECLINE, invitations.tell_of_decline)
        jobs.handle(kinds.CLEAR_INVITATIONS, invitations.clear)
        jobs.handle(kinds.MATCH_TICKETS, in_batches(store, quick_match.match_some, pause=0.1))
        jobs.handle(kinds.EXPIRE_TICKET, quick_match.expire)
        jobs.handle(kinds.MAKE_MATCHED_TABLE, quick_match.make_table)
        jobs.handle(kinds.EXPIRE_CHAT, chat.expire)
        jobs.handle(kinds.RATE_RESULTS, in_batches(store, ratings.rate_some))
        jobs.handle(kinds.EXPIRE_RESULT, ratings.expire_result)
        jobs.handle(kinds.ADVANCE_TOURNAMENT, tournaments.advance)
        jobs.handle(kinds.ARCHIVE_TABLE, match_source.offer)
        jobs.handle(kinds.QUEUE_FOR_ARCHIVE, archive.queue.take_note)
        jobs.handle(kinds.COPY_TO_ARCHIVE, in_batches(store, archive.copier.copy_some, pause=0.5))
        jobs.handle(kinds.FILL_ARCHIVE, in_batches(store, archive.filling.fill))

        table_parts = (writer, summaries, lists, watchers, permissions, ids, players, anywhere, limiter)
        self.methods: list[Method] = methods_of(
            GameService(settings),
            PlayerService(players, users, authenticator, erasure, limiter, settings),
            TableService(*table_parts, settings, presence, bots, made_before),
            LobbyService(*table_parts, settings, invitations, rematches, quick_match, ratings),
            ChatService(
                chat,
                chat_watchers,
                summaries,
                permissions,
                ids,
                players,
                erasure,
                sanctions,
                limiter,
                settings,
            ),
            RatingService(
                ratings, Ranks(ratings, archive.database), archive.database, summaries, players, limiter
            ),
            ReplayService(limiter),
            TournamentService(tournaments, ids, players, erasure, store, limiter),
            FeedService(feed, webhooks, summaries, lists, watchers, store),
            HostService(writer, players, users, keys, authenticator, erasure, settings),
            HostLookups(search, players, lists, LiveTables(live), summaries, history, chat_watchers),
            HostModeration(sanctions, reports, audit, players, lambda: self.methods),
            HostOperations(jobs, store, archive.database, self.health, metrics, self.refresh_gauges),
            ModerationService(reports, export, invitations, summaries, permissions, players, limiter),
        )
        metrics.start_at_zero([method.name for method in self.methods], kinds.QUEUES, all_games())

    async def refresh_gauges(self) -> None:
        await self.health.refresh_gauges()
        with suppress(StoreError):
            await self.archive.copier.refresh_gauge()

    def start(self) -> None:
        self.archive.start()
        self._jobs.start()
        self._loops.keep_running(partial(CLOCK.follow, self._store.raw.time_ns))
        self._loops.keep_running(self._revocations.watch)
        self._loops.keep_running(self._presence.settle_for_ever)

    async def stop(self, grace: float) -> None:
        await self._loops.stop()
        await self._jobs.stop(grace)
        await self._webhooks.close()
