"""Where a tournament's data lies in the store. All of it shares the tournament's partition."""

from cardhall.engines.errors import quoted
from cardhall.server.runtime.errors import ApiError, not_found
from cardhall.server.runtime.ids import ID_FORM
from cardhall.server.store import Key, partition_of

# Indexes in each partition, of the tournaments that are not over: all of them, and the listed ones.
LIVE_TOURNAMENTS, LISTED_TOURNAMENTS = "live-tournaments", "listed-tournaments"


def no_such_tournament(tournament_id: str) -> ApiError:
    return not_found("UNKNOWN_TOURNAMENT", f"there is no tournament {quoted(tournament_id)}")


def clean_tournament_id(typed: str) -> str:
    if not ID_FORM.fullmatch(typed.strip().lower()):
        raise no_such_tournament(typed)
    return typed.strip().lower()


def state_key(tournament_id: str) -> Key:
    """Its record, and the topic that tells of changes to that."""
    return Key(partition_of(tournament_id), f"tournament:{tournament_id}")


def results_key(tournament_id: str) -> Key:
    """A log of its played boards."""
    return Key(partition_of(tournament_id), f"results:{tournament_id}")


def ended_key(tournament_id: str) -> Key:
    """An index to which its tables add themselves when they end, without racing for its record."""
    return Key(partition_of(tournament_id), f"ended:{tournament_id}")
