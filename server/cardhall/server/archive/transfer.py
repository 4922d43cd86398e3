"""The archive's part of an export, which follows the store's: a header, chunks of rows, and a checksum."""

import base64
import hashlib
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from io import TextIOBase
from typing import TYPE_CHECKING, Any, TextIO

from cardhall.server.archive.errors import ArchiveUnavailable
from cardhall.server.archive.rows import Row
from cardhall.server.archive.urls import check_file, location_of
from cardhall.server.store import StoreError

if TYPE_CHECKING:
    from cardhall.server.archive.sql.engine import Engine

_HEADER = '{"kind":"cardhall-archive"'


class StorePart(TextIOBase):
    """An export's lines up to the archive's part. `header` is that part's first line, once it is reached."""

    def __init__(self, lines: TextIO) -> None:
        self.lines, self.header = lines, ""

    def readline(self, size: int = -1) -> str:  # type: ignore[override]  # as TextIOBase's own
        line = "" if self.header else self.lines.readline(size)
        if line.startswith(_HEADER):
            self.header, line = line, ""
        return line


@asynccontextmanager
async def _opened(url: str) -> AsyncIterator["Engine"]:
    from cardhall.server.archive.sql.engine import Engine  # slow to load

    check_file(url)
    engine = Engine(url)
    try:
        await engine.prepare()
        yield engine
    except ArchiveUnavailable as error:
        raise StoreError(f"The archive at {location_of(url)} failed: {error.cause}.") from None
    finally:
        await engine.close()


async def export_archive(url: str, out: TextIO) -> None:
    """Call this after exporting the store, so that a table which moves meanwhile is in both parts."""
    from cardhall.server.archive.sql.migrating import LATEST

    checksum = hashlib.sha256()

    def write(**fields: object) -> None:
        line = json.dumps(fields, separators=(",", ":"), default=lambda data: base64.b64encode(data).decode())
        checksum.update(line.encode())
        out.write(f"{line}\n")

    def take(table: str, rows: list[Row]) -> None:
        binary = [name for name, value in rows[0].items() if isinstance(value, bytes)]
        write(kind="rows", table=table, base64=binary, rows=rows)

    async with _opened(url) as engine:
        write(kind="cardhall-archive", schema=LATEST)
        await engine.read_at_length(lambda db: db.transfer.dump(take))
        write(kind="end", sha256=checksum.hexdigest())


async def check_empty(url: str) -> None:
    async with _opened(url) as engine:
        if not await engine.read(lambda db: db.transfer.is_empty()):
            raise StoreError(
                f"The archive at {location_of(url)} is not empty. Import only into an empty one, "
                "or leave it as it is by --archive off."
            )


async def import_archive(url: str, export: StorePart) -> None:
    """All or nothing."""
    from cardhall.server.archive.sql.migrating import LATEST

    def chunks() -> Iterator[tuple[str, list[Row]]]:
        checksum, text = hashlib.sha256(), export.header
        while (line := json.loads(text))["kind"] != "end":
            if line["kind"] == "rows":
                yield line["table"], [_decoded(row, line["base64"]) for row in line["rows"]]
            elif line["schema"] > LATEST:
                raise StoreError("The export's archive is of a newer cardhall. Upgrade cardhall.")
            checksum.update(text.rstrip("\r\n").encode())
            text = export.lines.readline()
        if line["sha256"] != checksum.hexdigest():
            raise ValueError

    async with _opened(url) as engine:
        try:
            await engine.write(lambda db: db.transfer.load(chunks()), seconds=None)
        except (StoreError, OSError):
            raise
        except Exception:  # whose text may quote a row
            raise StoreError("The export is damaged or cut short in its archive's part.") from None


def _decoded(row: dict[str, Any], binary: list[str]) -> Row:
    return row | {name: base64.b64decode(row[name]) for name in binary}
