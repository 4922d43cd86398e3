"""`cardhall export` and `cardhall import`."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Literal, TextIO

import typer

from cardhall.server.store import StoreError, open_store
from cardhall.server.store.transfer import export_store, import_store

DEFAULT_STORE = "sqlite:///cardhall.sqlite"
STANDARD_STREAM = Path("-")

StoreUrl = Annotated[
    str, typer.Option(envvar="CARDHALL_STORE", metavar="URL", help="sqlite:///PATH or a Redis URL.")
]


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, or - for standard output.")],
    store: StoreUrl = DEFAULT_STORE,
) -> None:
    """Write a whole store to a file. On Redis, stop the nodes first."""
    with _explained("write", file), _created(file) as out:
        location = asyncio.run(_transfer(store, "export", out))
    typer.echo(f"Exported {location}.", err=True)


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export, or - for standard input.")],
    store: StoreUrl = DEFAULT_STORE,
) -> None:
    """Fill an empty store from an export. No node may be running on it."""
    with _explained("read", file), _opened(file) as lines:
        location = asyncio.run(_transfer(store, "import", lines))
    typer.echo(f"Imported into {location}.", err=True)


async def _transfer(url: str, purpose: Literal["export", "import"], file: TextIO) -> str:
    store = await open_store(url, purpose)
    try:
        await (export_store if purpose == "export" else import_store)(store, file)
    finally:
        await store.close()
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
