"""`cardhall export` and `cardhall import`."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, TextIO, cast

import typer

from cardhall.server.archive.copier import STATE
from cardhall.server.archive.transfer import StorePart, check_empty, export_archive, import_archive
from cardhall.server.archive.urls import file_of, location_of
from cardhall.server.settings import archive_url
from cardhall.server.store import StoreError, open_store
from cardhall.server.store.transfer import export_store, import_store

DEFAULT_STORE = "sqlite:///cardhall.sqlite"
STANDARD_STREAM = Path("-")

StoreUrl = Annotated[
    str, typer.Option(envvar="CARDHALL_STORE", metavar="URL", help="sqlite:///PATH or a Redis URL.")
]
ArchiveUrl = Annotated[
    str,
    typer.Option(envvar="CARDHALL_ARCHIVE", metavar="URL", help="As for serve.", show_default=False),
]


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, or - for standard output.")],
    store: StoreUrl = DEFAULT_STORE,
    archive: ArchiveUrl = "",
) -> None:
    """Write a whole store and its archive to a file. On Redis, stop the nodes first."""
    with _explained("write", file), _created(file) as out:
        location = asyncio.run(_export(store, _archive_url(store, archive), out))
    typer.echo(f"Exported {location}.", err=True)


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export, or - for standard input.")],
    store: StoreUrl = DEFAULT_STORE,
    archive: ArchiveUrl = "",
) -> None:
    """Fill an empty store and archive from an export. No node may be running on them."""
    with _explained("read", file), _opened(file) as lines:
        location = asyncio.run(_import(store, _archive_url(store, archive), StorePart(lines)))
    typer.echo(f"Imported into {location}.", err=True)


def _archive_url(store: str, archive: str) -> str:
    try:
        return archive_url(store.strip(), archive)
    except ValueError as error:
        raise StoreError(f"{error}.") from None


def _holds_anything(archive: str) -> bool:
    return file.exists() if (file := file_of(archive)) else bool(archive)


async def _export(url: str, archive: str, out: TextIO) -> str:
    store = await open_store(url, "export")
    try:
        await export_store(store, out)
        had_archive = await store.get(STATE) is not None
    finally:
        await store.close()
    if _holds_anything(archive):
        await export_archive(archive, out)
        return f"{store.location} and {location_of(archive)}"
    if had_archive:
        typer.echo(
            "The store has had an archive, which is not in this export. Name it by --archive.", err=True
        )
    return store.location


async def _import(url: str, archive: str, export: StorePart) -> str:
    store = await open_store(url, "import")
    try:
        if _holds_anything(archive) and await store.is_empty():  # or else the store's refusal comes first
            await check_empty(archive)
        await import_store(store, cast(TextIO, export))
        if export.header and archive:
            await store.set_importing(True)  # so that no node opens it without its archive
            await import_archive(archive, export)
            await store.set_importing(False)
            return f"{store.location} and {location_of(archive)}"
    finally:
        await store.close()
    if export.header:
        typer.echo("The export's archive, with the finished tables, was left out: give --archive.", err=True)
    return store.location


@contextmanager
def _explained(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot {verb} {file}: {error.strerror}.") from None


def _opened(file: Path) -> AbstractContextManager[TextIO]:
    if file == STANDARD_STREAM:
        return nullcontext(_in_utf8(sys.stdin))
    return file.open(encoding="utf-8")


def _in_utf8(stream: TextIO) -> TextIO:
    if isinstance(stream, TextIOWrapper):
        stream.reconfigure(encoding="utf-8")
    return stream


@contextmanager
def _created(file: Path) -> Iterator[TextIO]:
    """An export holds the seeds of live tables, so only its owner may read it. A failed one is removed."""
    if file == STANDARD_STREAM:
        yield _in_utf8(sys.stdout)
        sys.stdout.flush()
        return
    file.touch(mode=0o600, exist_ok=False)
    try:
        with file.open("w", encoding="utf-8") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
    except BaseException:
        file.unlink()
        raise
