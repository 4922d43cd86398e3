"""Where a table's data lies in the store. All of it shares the table's partition."""

from cardhall.engines.errors import quoted
from cardhall.server.runtime.errors import ApiError, invalid, not_found
from cardhall.server.runtime.ids import ID_FORM
from cardhall.server.store import Key, partition_of

LIVE_TABLES = "live-tables"  # an index in each partition


def no_such_table(table_id: str) -> ApiError:
    return not_found("UNKNOWN_TABLE", f"there is no table {quoted(table_id)}")


def clean_table_id(typed: str) -> str:
    """Nothing that a user typed becomes part of a key unless it has the form of an id."""
    table_id = typed.strip().lower()
    if not table_id:
        raise invalid("TABLE_ID_MISSING", "this call needs `tableId`, the id of a table")
    if not ID_FORM.fullmatch(table_id):
        raise no_such_table(typed)
    return table_id


def log_key(table_id: str) -> Key:
    """The table's log, and the topic that tells of its commits."""
    return Key(partition_of(table_id), f"table:{table_id}")


def sheet_key(table_id: str) -> Key:
    """A log with a SheetRow message for each finished deal."""
    return Key(partition_of(table_id), f"sheet:{table_id}")


def summary_key(table_id: str) -> Key:
    """A record with the Table message, without names, as of the last change of seats or status."""
    return Key(partition_of(table_id), f"summary:{table_id}")


def snapshots_key(table_id: str) -> Key:
    """An index of a long table's snapshots, newest first."""
    return Key(partition_of(table_id), f"snapshots:{table_id}")


def code_key(code: str) -> Key:
    """A record with the id of the table that has this invitation code."""
    return Key(partition_of(code), f"code:{code}")


def presence_key(table_id: str) -> Key:
    """An index of the seated players who have a stream open, each with the node that serves it."""
    return Key(partition_of(table_id), f"present:{table_id}")
