"""The part of HostService for a node's health and the parked jobs."""

import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import product

from prometheus_client import Gauge

from cardhall.server.archive.database import Archive
from cardhall.server.identity.callers import Scope
from cardhall.server.jobs import JobRunner, kinds
from cardhall.server.runtime.limits import page_size, page_start
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms, time_message
from cardhall.server.store import PARTITIONS, StoreClient
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.server.transport.health import Health
from cardhall.v1 import host_service_pb2 as pb


def _total(gauge: Gauge) -> int:
    return int(sum(sample.value for family in gauge.collect() for sample in family.samples))


@dataclass
class HostOperations:
    part_of = "HostService"

    jobs: JobRunner
    store: StoreClient
    archive: Archive
    health: Health
    metrics: Metrics
    refresh_gauges: Callable[[], Awaitable[None]]
    started_at: int = field(default_factory=now_ms)

    @open_to(OpenTo.HOST, Scope.READ, Scope.OPERATIONS)
    async def get_health(self, request: pb.GetHealthRequest, call: Call) -> pb.GetHealthResponse:
        await self.refresh_gauges()
        metrics = self.metrics
        return pb.GetHealthResponse(
            hostname=socket.gethostname(),
            version=version("cardhall"),
            start_time=time_message(self.started_at),
            not_ready=await self.health.why_not_ready(),
            has_archive=self.archive.is_on,
            archive_down=bool(_total(metrics.archive_down)),
            archive_waiting=_total(metrics.archive_waiting),
            live_tables=_total(metrics.live_tables),
            parked_jobs=_total(metrics.parked),
            failed_deliveries=_total(metrics.failed_deliveries),
            open_streams=_total(metrics.open_streams),
            open_sockets=_total(metrics.open_sockets),
        )

    @open_to(OpenTo.HOST, Scope.READ, Scope.OPERATIONS)
    async def list_parked_jobs(
        self, request: pb.ListParkedJobsRequest, call: Call
    ) -> pb.ListParkedJobsResponse:
        start, size, store = page_start(request.page_token), page_size(request.page_size), self.store.raw
        places = list(product(range(PARTITIONS), kinds.QUEUES))
        counts = await gather([store.parked(*place) for place in places])
        page = pb.ListParkedJobsResponse(
            next_page_token=str(start + size) if sum(counts) > start + size else ""
        )
        for (partition, queue), count in zip(places, counts, strict=True):
            if start < count and len(page.jobs) < size:
                names = await store.parked_names(partition, queue, start, size - len(page.jobs))
                page.jobs.extend([pb.ParkedJob(queue=queue, name=name) for name in names])
            start = max(0, start - count)
        return page

    @open_to(OpenTo.HOST, Scope.OPERATIONS)
    async def retry_parked_work(
        self, request: pb.RetryParkedWorkRequest, call: Call
    ) -> pb.RetryParkedWorkResponse:
        return pb.RetryParkedWorkResponse(jobs=await self.jobs.retry_parked())
