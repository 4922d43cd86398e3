"""All live tables, for the host. There is no index by filter, so a page looks through so many of them."""

from dataclasses import dataclass
from typing import NamedTuple

from cardhall.server.listings.paging import Filter, first_members
from cardhall.server.runtime.ids import ID_FORM
from cardhall.server.runtime.limits import bad_page_token
from cardhall.server.runtime.tasks import gather
from cardhall.server.runtime.times import now_ms
from cardhall.server.tables.entries import Credited, read_entry
from cardhall.server.tables.keys import LIVE_TABLES, log_key
from cardhall.server.tables.summaries import Summaries
from cardhall.v1 import table_pb2

MAX_LOOKED_AT = 2_000
_AT_ONCE = 100
_LAST_ENTRIES = 20


class IdleTable(NamedTuple):
    summary: table_pb2.Table
    idle_ms: int


@dataclass
class LiveTables:
    """It replays no log, so it also lists a table that this node could not serve."""

    summaries: Summaries  # of the tables in the store

    async def page(self, token: str, size: int, fits: Filter, idle_ms: int) -> tuple[list[IdleTable], str]:
        if token and not ID_FORM.fullmatch(token):
            raise bad_page_token(token)
        ids = await first_members(self.summaries.store, LIVE_TABLES, token, MAX_LOOKED_AT + 1)
        looked_at, found = ids[:MAX_LOOKED_AT], []
        for start in range(0, len(looked_at), _AT_ONCE):
            tables = await gather([self._read(each, fits) for each in looked_at[start : start + _AT_ONCE]])
            found += [each for each in tables if each is not None and each.idle_ms >= idle_ms]
            if len(found) > size:
                return found[:size], found[size - 1].summary.id
        return found, looked_at[-1] if ids[MAX_LOOKED_AT:] else ""

    async def _read(self, table_id: str, fits: Filter) -> IdleTable | None:
        summary = await self.summaries.find(table_id)
        if summary is None or summary.HasField("result") or not fits(summary):
            return None
        last = await self.summaries.store.read_last(log_key(table_id), _LAST_ENTRIES)
        entries = (read_entry(each.data) for each in reversed(last))
        moved = (entry.at for entry in entries if not isinstance(entry, Credited))  # an outage is no move
        return IdleTable(summary, max(0, now_ms() - next(moved, summary.create_time.ToMilliseconds())))
