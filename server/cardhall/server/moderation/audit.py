"""The audit trail. An entry is stored before its call runs, so that no crash leaves a change without one."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

from google.protobuf.json_format import MessageToDict, SerializeToJsonError

from cardhall.engines.errors import BadInput
from cardhall.server.archive.fresh import FreshReads
from cardhall.server.archive.outbox import Outbox
from cardhall.server.archive.rows import Row
from cardhall.server.identity.players import PLAYER_ID, Players
from cardhall.server.moderation.journal import Journal
from cardhall.server.runtime.errors import ApiError, Code
from cardhall.server.runtime.ids import ID_FORM, new_id
from cardhall.server.runtime.logs import log
from cardhall.server.runtime.times import now_ms, time_message
from cardhall.server.settings import Settings
from cardhall.server.store import StoredModel, StoreError
from cardhall.v1 import host_service_pb2 as pb

MAX_DETAIL_LENGTH = 500
# The fields of requests that an entry holds. Any other may be a secret, a hidden card or personal data.
_DETAILS = {
    *("reason", "duration", "lift", "line_id", "report_id", "status", "all_open"),
    *("lifetime", "renewable", "scopes", "ids", "game", "rated", "seat", "bot", "bots"),
    *("entrant", "member", "approve", "round", "replay_tables", "result", "table", "points", "places"),
}
_KEY_REQUESTS = (pb.CreateKeyRequest, pb.RevokeKeyRequest)  # whose `name` is not a player's


class Entry(StoredModel):
    id: str
    time: int
    key_name: str
    address: str
    request_id: str
    method: str
    player_id: str | None = None
    table_id: str | None = None
    tournament_id: str | None = None
    details: dict[str, str]
    in_doubt: bool = True

    def concerns(self, message: Any) -> None:
        """Take the player, the table and the tournament from a request or a response."""
        for name, form in (("player", PLAYER_ID), ("table", ID_FORM), ("tournament", ID_FORM)):
            for part in (message, *(getattr(message, each, None) for each in ("substitute", "report"))):
                given = getattr(part, f"{name}_id", "") or getattr(getattr(part, name, None), "id", "")
                if form.fullmatch(given := given.strip().lower()):
                    setattr(self, f"{name}_id", given)


def _details(request: Any) -> Iterator[tuple[str, str]]:
    wanted = _DETAILS | {"name"} if isinstance(request, _KEY_REQUESTS) else _DETAILS
    for field, value in request.ListFields():
        if field.name in wanted:
            with suppress(ValueError, SerializeToJsonError):  # a malformed one, which its call will refuse
                (written,) = MessageToDict(type(request)(**{field.name: value})).values()
                yield field.json_name, _as_text(written)
    if reserved := [seat.reserved_for for seat in getattr(request, "seats", ()) if seat.reserved_for]:
        yield "reservedFor", _as_text(reserved)


def _as_text(value: object) -> str:
    text = ", ".join(map(_as_text, value)) if isinstance(value, list) else str(value)
    return (text.lower() if isinstance(value, bool) else text)[:MAX_DETAIL_LENGTH].replace("\0", "")


def _changed_nothing(error: BaseException) -> bool:
    in_doubt = (Code.UNAVAILABLE, Code.INTERNAL)
    return isinstance(error, BadInput) or (isinstance(error, ApiError) and error.code not in in_doubt)


class AuditTrail:
    """Without an archive, it only writes the log."""

    def __init__(self, players: Players, reads: FreshReads, settings: Settings) -> None:
        self.outbox = Outbox(
            "audit", Entry, lambda db, rows: db.moderation.put_audit_entries(rows), reads.queue
        )
        self.journal = Journal("audit_entries", int(settings.audit_retention * 1000), reads)
        self._players = players
        self._is_stored = reads.archive.is_on

    @asynccontextmanager
    async def recording(
        self, method: str, request: Any, key: str, address: str, request_id: str
    ) -> AsyncIterator[Entry]:
        """Around a call. A refusal leaves no entry, and any other failure leaves it in doubt."""
        entry = Entry(
            id=new_id(),
            time=now_ms(),
            key_name=key,
            address=address,
            request_id=request_id,
            method=method,
            details=dict(_details(request)),
        )
        entry.concerns(request)
        if self._is_stored:
            await self.outbox.add(entry.id, entry, is_draft=True)
        try:
            yield entry
        except BaseException as error:
            if not _changed_nothing(error):
                _log(entry)
            elif self._is_stored:
                with suppress(StoreError):
                    await self.outbox.drop_draft(entry.id)
            raise
        entry.in_doubt = False
        _log(entry)
        if self._is_stored:
            with suppress(StoreError):  # the change is made, and the draft stands for it
                await self.outbox.add(entry.id, entry)

    async def page(self, equal: Mapping[str, str], token: str, size: int) -> tuple[list[pb.AuditEntry], str]:
        rows, more = await self.journal.page(equal, token, size)
        return [await self._message(row) for row in rows], more

    async def _message(self, row: Row) -> pb.AuditEntry:
        return pb.AuditEntry(
            **{name: row[name] for name in row.keys() - {"time", "key_name", "player_id"}},
            time=time_message(row["time"]),
            key=row["key_name"],
            player=await self._players.message(row["player_id"]) if row["player_id"] else None,
        )


def _log(entry: Entry) -> None:
    given = {name: value for name, value in entry.known_fields("id", "time").items() if value is not None}
    log.info("audit", audit_id=entry.id, **given)
