"""The archive's parts that need nothing of tables, made together."""

from cardhall.server.archive.copier import Copier
from cardhall.server.archive.database import Archive
from cardhall.server.archive.filling import Filling
from cardhall.server.archive.queue import ArchiveQueue
from cardhall.server.archive.reading import StoreWithArchive, StoreWithArchiveIfUp
from cardhall.server.runtime.metrics import Metrics
from cardhall.server.runtime.tasks import Tasks
from cardhall.server.settings import Settings
from cardhall.server.store import StoreClient


class ArchiveParts:
    """A node without an archive has them too, and they do next to nothing."""

    def __init__(self, store: StoreClient, metrics: Metrics, settings: Settings) -> None:
        self.database = database = Archive(settings, metrics)
        self.queue = ArchiveQueue(store, database.is_on)
        self.copier = Copier(database, self.queue, store, metrics, settings)
        self.filling = Filling(store, self.copier.sources, database.is_on)
        self.with_store = StoreWithArchive(store, database)
        self.with_store_if_up = StoreWithArchiveIfUp(store, database)
        self._tasks = Tasks()
        database.on_up = lambda: self._tasks.keep_running(self.queue.add)  # which asks for a batch

    def start(self) -> None:
        self.database.start()
        if not self.database.is_on:
            self._tasks.keep_running(self.filling.watch_without_archive)

    async def stop(self) -> None:
        await self.database.close()
        await self._tasks.stop()
