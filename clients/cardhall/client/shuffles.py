"""What a client saw of its tables' commitments, what entropy it added, and the check of their records."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from cardhall.client.errors import CardhallError
from cardhall.engines.errors import BadInput, BadRecord, UnknownGame
from cardhall.engines.records.verification import check_commitment, verify
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_WAITING, Record, Table
from cardhall.wire.records import decode_record

REMEMBERED_TABLES = 10_000


class RecordCheck(NamedTuple):
    """A record in which no fault was found, and how far the check went."""

    record: Record
    replayed: (
        bool  # its packs, moves and result hold; false for preset packs, or a game that is not installed
    )
    commitment_seen: bool  # its seed is the one to which the table was committed before its end
    own_entropy: bool  # it has the entropy that this client added


@dataclass
class Seen:
    commitment: str
    entropy: str | None = None  # to send with each join; None until that is decided
    seat: int | None = None  # once a join has been answered


class Shuffles:
    def __init__(self) -> None:
        self._seen: LRUCache[str, Seen] = LRUCache(REMEMBERED_TABLES)

    def of(self, table_id: str) -> Seen | None:
        return self._seen.get(table_id.strip().lower())

    def saw(self, table: Table, player_id: str | None = None) -> Seen:
        """The first commitment stands. Without the player's id, only an empty table is known to lack them."""
        seen = self._seen.get(table.id) or Seen(table.commitment)
        if table.status != TABLE_STATUS_FINISHED:
            self._seen[table.id] = seen
        sitting = [seat.player.id for seat in table.seats if seat.HasField("player")]
        if seen.entropy is None and (player_id is not None or not sitting):
            takes_entropy = table.commitment and not table.quick_match and not table.HasField("board")
            in_time = table.status == TABLE_STATUS_WAITING and player_id not in sitting
            seen.entropy = secrets.token_hex(16) if takes_entropy and in_time else ""
        return seen

    def left(self, table_id: str) -> None:
        if seen := self.of(table_id):
            seen.entropy = seen.seat = None


def check_record(record: Record, seen: Seen | None) -> RecordCheck:
    """Raises CardhallError."""
    commitment = seen.commitment if seen is not None and seen.commitment else None
    if commitment is None and not record.commitment:
        return RecordCheck(record, False, False, False)
    try:
        check_commitment(record.seed, record.commitment, commitment)
        own_entropy = _check_entropy(record, seen)
        return RecordCheck(record, _replays(record), commitment is not None, own_entropy)
    except BadInput as fault:
        raise CardhallError("DATA_LOSS", "RECORD_FALSE", f"the record does not hold: {fault}") from None


def _check_entropy(record: Record, seen: Seen | None) -> bool:
    if seen is None or not seen.entropy or seen.seat is None or not record.packs:
        return False
    if record.entropy[seen.seat : seen.seat + 1] != [seen.entropy]:
        raise BadRecord(
            f"seat {seen.seat} lacks the entropy that this client sent, as if another had joined first"
        )
    return True


def _replays(record: Record) -> bool:
    try:
        verify(decode_record(record))
    except UnknownGame:
        return False
    return True
