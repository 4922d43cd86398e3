"""What Prometheus sees of a node. No label names a table, a player or a card."""

from collections.abc import Iterable
from itertools import product

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)
# One for the whole process, so that any part can start a task without being handed the node's metrics.
TASK_FAILURES = Counter("task_failures", "Background tasks that failed", namespace="cardhall", registry=None)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.registry.register(TASK_FAILURES)
        self.calls = self._counter("calls", "Calls that ended", "method", "code")
        self.call_seconds = self._histogram("call_seconds", "How long unary calls took", "method")
        self.open_streams = self._gauge("open_streams", "Streams open on this node", "method")
        self.open_sockets = self._gauge("open_sockets", "WebSockets open on this node")
        self.stalled_readers = self._counter("stalled_readers", "Streams dropped because nobody read them")
        self.moves = self._counter("moves", "Moves that this node stored", "game")
        self.matches = self._counter("matches_finished", "Tables that this node finished", "reason")
        self.live_tables = self._gauge("live_tables", "Waiting and playing tables in the whole store")
        self.timeouts = self._counter("timeouts", "Seats whose time ran out")
        self.game_faults = self._counter(
            "game_faults", "Tables stopped by a fault in their game's code", "game"
        )
        self.conflicts = self._counter("conflicts", "Commits that lost a race with another node")
        self.lost_tails = self._counter("lost_tails", "Times that a table's log had lost entries known here")
        self.cache = self._counter("cache_lookups", "Tables found in the cache, or replayed", "result")
        self.cached_tables = self._gauge("cached_tables", "Tables in this node's memory")
        self.cached_events = self._gauge("cached_events", "What those tables count towards --cache-events")
        self.replayed_entries = self._counter(
            "replayed_entries", "Entries of tables' logs that were replayed"
        )
        self.store_seconds = self._histogram("store_seconds", "How long the store took", "operation")
        self.store_errors = self._counter("store_errors", "Store calls that failed", "error")
        self.ready = self._gauge("ready", "1 while /readyz passes")
        self.due_lag = self._histogram("due_work_lag_seconds", "How late jobs began", "queue")
        self.job_failures = self._counter(
            "due_work_failures", "Jobs that failed and will be retried", "queue"
        )
        self.parked = self._gauge("parked_jobs", "Jobs in the whole store that failed too often", "queue")
        self.bot_decisions = self._counter("bot_decisions", "Moves that bots thought about", "result")
        self.bot_queue = self._gauge("bot_queue", "Bots' turns that are being thought about, or wait for it")
        self.bot_effort = self._gauge("bot_effort", "The share of its budget that the last bot got")
        self.bot_restarts = self._counter("bot_pool_restarts", "Times that a thinking process died or hung")
        self.quick_matches = self._counter("quick_matches", "Tables that quick match filled", "game")
        self.rated_matches = self._counter("rated_matches", "Results that moved ratings", "game")
        self.notices = self._counter("notices", "Notices added to the feed", "kind")
        self.webhook_attempts = self._counter("webhook_attempts", "Deliveries that were sent", "result")
        self.failed_deliveries = self._gauge("failed_deliveries", "Deliveries whose last attempt failed")
        self.archived = self._counter("archived", "Items that this node copied into the archive", "kind")
        self.archive_waiting = self._gauge("archive_waiting", "Items in the store that wait for the archive")
        self.archive_down = self._gauge("archive_down", "1 while this node's archive does not answer")
        self.archive_errors = self._counter("archive_errors", "Queries and copies that failed")
        self.loop_lag = self._histogram("event_loop_lag_seconds", "How late the event loop woke")

    def start_at_zero(self, methods: Iterable[str], queues: Iterable[str], games: Iterable[str]) -> None:
        """Make the series that alerts watch. Prometheus sees no rise in one that first appears above zero."""
        for method, code in product(methods, ("OK", "INTERNAL", "UNAVAILABLE")):
            self.calls.labels(method, code)
        for metric, queue in product((self.due_lag, self.job_failures, self.parked), queues):
            metric.labels(queue)
        for game in games:
            self.game_faults.labels(game)
        for error in ("StoreFull", "StoreUnavailable"):
            self.store_errors.labels(error)
        for result in ("delivered", "failed"):
            self.webhook_attempts.labels(result)

    def _counter(self, name: str, about: str, *labels: str) -> Counter:
        return Counter(name, about, labels, namespace="cardhall", registry=self.registry)

    def _gauge(self, name: str, about: str, *labels: str) -> Gauge:
        return Gauge(name, about, labels, namespace="cardhall", registry=self.registry)

    def _histogram(self, name: str, about: str, *labels: str) -> Histogram:
        return Histogram(name, about, labels, namespace="cardhall", registry=self.registry, buckets=_SECONDS)
