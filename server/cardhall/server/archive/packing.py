"""A finished table's logs to and from the bytes that the archive holds. Later releases must read these."""

import zlib
from typing import NamedTuple

from cardhall.server.archive.rows import Packed
from cardhall.server.store import Entry
from cardhall.v1.table_service_pb2 import ListSheetRowsResponse

_LEVEL = 3  # higher ones take twice the time, and save little


class Logs(NamedTuple):
    """What the store held of a table, beside its summary and chat."""

    entries: list[Entry]
    sheet: list[Entry]
    snapshots: list[str]


def sheet_of(logs: Logs) -> ListSheetRowsResponse:
    sheet = ListSheetRowsResponse()
    for row in logs.sheet:
        sheet.rows.add().MergeFromString(row.data)
    return sheet


def pack(logs: Logs) -> Packed:
    """Entries and snapshots are JSON without a line end, so they go one to a line."""
    parts = (
        "\n".join([entry.id for entry in logs.entries]).encode(),
        b"\n".join([entry.data for entry in logs.entries]),
        sheet_of(logs).SerializeToString(),
        "\n".join(logs.snapshots).encode(),
    )
    return Packed(*(zlib.compress(part, _LEVEL) for part in parts))


def unpack(packed: Packed) -> Logs:
    ids, entries, sheet, snapshots = map(zlib.decompress, packed)
    rows = ListSheetRowsResponse.FromString(sheet).rows
    return Logs(
        [Entry(*pair) for pair in zip(ids.decode().split("\n"), entries.split(b"\n"), strict=True)],
        [Entry(str(number), row.SerializeToString()) for number, row in enumerate(rows)],
        snapshots.decode().split("\n") if snapshots else [],
    )
