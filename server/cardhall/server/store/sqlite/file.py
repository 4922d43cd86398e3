"""Opens, checks and locks the database file."""

import sqlite3
from contextlib import ExitStack, closing
from importlib.resources import files
from pathlib import Path

from cardhall.server.runtime.store_errors import StoreError, StoreFull, StoreUnavailable
from cardhall.server.store.contract import FORMAT
from cardhall.server.store.portable import Purpose, check_usable

APPLICATION_ID = int.from_bytes(b"card")


def connect(path: Path) -> sqlite3.Connection:
    # Waiting for a lock would stop the event loop, so the wait is short.
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=0.25)


def open_file(path: Path, purpose: Purpose, held: ExitStack) -> sqlite3.Connection:
    """Return the connection for writing. Closing `held` closes it and unlocks the file."""
    try:
        _check_path(path, purpose)
        db = connect(path)
        held.callback(db.close)
        _is_set_up(db, path, purpose)  # before locking, to leave nothing beside a file that is not ours
        if purpose == "export":
            db.execute("PRAGMA query_only = ON")
            return db
        _lock(path, held)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync does not reach the disk
        if not _is_set_up(db, path, purpose):
            schema = files(__package__).joinpath("schema.sql").read_text()
            db.executescript(
                f"BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT}; COMMIT;"
            )
    except sqlite3.Error as error:
        if _has_code(error, sqlite3.SQLITE_NOTADB):
            raise _foreign(path) from None
        raise StoreError(f"Cannot open {path}: {error}.") from None
    except OSError as error:
        raise StoreError(f"Cannot open {path}: {error.strerror}.") from None
    return db


def is_importing(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM marks WHERE name = 'importing'").fetchone() is not None


def store_error(path: Path, error: sqlite3.Error) -> StoreError:
    if is_full(error):
        return StoreFull(f"There is no room left for {path}.")
    return StoreUnavailable(f"Cannot use {path}: {error}.")


def is_full(error: sqlite3.Error) -> bool:
    return _has_code(error, sqlite3.SQLITE_FULL)


def _has_code(error: sqlite3.Error, code: int) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == code


def _foreign(path: Path) -> StoreError:
    return StoreError(f"{path} is not a cardhall database.")


def _check_path(path: Path, purpose: Purpose) -> None:
    if not path.parent.is_dir():
        raise StoreError(f"Cannot open {path}: the folder {path.parent} does not exist.")
    if path.is_dir():
        raise StoreError(f"Cannot open {path}: it is a folder.")
    if not path.exists():
        if purpose == "export":
            raise StoreError(f"Cannot open {path}: there is no such file.")
        path.touch(mode=0o600)  # it will hold the seeds of live tables


def _is_set_up(db: sqlite3.Connection, path: Path, purpose: Purpose) -> bool:
    """False for a blank file. Raises if the file is somebody else's, or not fit for the purpose."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID:
        if application or purpose == "export" or db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _foreign(path)
        return False
    (found_format,) = db.execute("PRAGMA user_version").fetchone()
    check_usable(str(path), purpose, found_format, importing=found_format == FORMAT and is_importing(db))
    return True


def _lock(path: Path, held: ExitStack) -> None:
    """Hold a transaction on an empty file beside the database. The system ends it with the process.

    The database itself stays open to readers, such as a backup.
    """
    lock = held.enter_context(closing(connect(path.with_name(f"{path.name}-lock"))))
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if _has_code(error, sqlite3.SQLITE_BUSY):
            raise StoreError(
                f"{path} is in use by another cardhall process. A SQLite store serves one node; "
                "for more, use Redis."
            ) from None
        raise
