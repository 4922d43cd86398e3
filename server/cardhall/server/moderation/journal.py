"""What reports and audit entries share: a table of the archive, read newest first, whose rows expire."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardhall.server.archive.fresh import FreshReads
from cardhall.server.archive.rows import Row
from cardhall.server.archive.sources import Write
from cardhall.server.listings.paging import check_page_token, member_at, parts_of
from cardhall.server.runtime.times import now_ms

CLEAN_AT_ONCE = 500


@dataclass
class Journal:
    table: str
    kept_ms: int
    reads: FreshReads

    @property
    def oldest_kept(self) -> int:
        return max(0, now_ms() - self.kept_ms)

    async def page(self, equal: Mapping[str, str], token: str, size: int) -> tuple[list[Row], str]:
        before = parts_of(token) if check_page_token(token) else None
        rows = await self.reads.read(
            lambda db: db.moderation.newest(self.table, equal, self.oldest_kept, before, size + 1)
        )
        return rows[:size], member_at(rows[size - 1]["time"], rows[size - 1]["id"]) if rows[size:] else ""

    async def clean_up(self, write: Write) -> bool:
        expired = await self.reads.archive.read(
            lambda db: db.moderation.oldest(self.table, self.oldest_kept, CLEAN_AT_ONCE)
        )
        if expired:
            await write(lambda db: db.moderation.remove(self.table, expired))
        return len(expired) == CLEAN_AT_ONCE
