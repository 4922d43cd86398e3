"""The lobby's lists of public tables. Each partition has an index for each filter, which a page merges."""

from itertools import product

from cardhall.engines.registry import find_game
from cardhall.server.listings.paging import Filter, member_for
from cardhall.server.runtime.errors import invalid
from cardhall.server.store import Commit
from cardhall.server.tables.commits import TableChange
from cardhall.v1 import table_pb2
from cardhall.v1.lobby_service_pb2 import ListTablesRequest


def index_for(waiting: bool | None, game: str | None, rated: bool | None) -> str:
    """None stands for any."""
    status = {None: "", True: "waiting", False: "playing"}[waiting]
    return f"lobby:{status}:{game or ''}:{'' if rated is None else int(rated)}"


def relist(commit: Commit, change: TableChange) -> None:
    table, created = change.table, change.table.created
    if change.new_summary and created.visibility == "public":
        member = member_for(created.at, table.id)
        all_reserved = table.is_waiting and all(map(table.reserved_for, table.open_seats()))
        for waiting, game, rated in product((None, True, False), (None, created.game), (None, created.rated)):
            belongs = table.result is None and not all_reserved and waiting in (None, table.is_waiting)
            (commit.indexes if belongs else commit.unindexes).append(
                (index_for(waiting, game, rated), member)
            )


def matching(request: ListTablesRequest, for_host: bool) -> tuple[str, Filter]:
    """The index to read, and what its tables must be. Raises ApiError. Only the host sees unlisted ones."""
    game = find_game(request.game).id if request.game else None
    rated = request.rated if request.HasField("rated") else None
    if request.status not in table_pb2.TableStatus.values():
        raise invalid("BAD_SETTING", f"status has no value {request.status}")
    if request.status == table_pb2.TABLE_STATUS_FINISHED and not (request.label and for_host):
        raise invalid("BAD_SETTING", "only the host can list finished tables, and only by a label")

    def fits(table: table_pb2.Table) -> bool:
        shown = table.visibility == table_pb2.VISIBILITY_PUBLIC or for_host
        timely = table.status == request.status if request.status else not table.HasField("result")
        return shown and timely and game in (None, table.game) and rated in (None, table.rated)

    waiting = request.status == table_pb2.TABLE_STATUS_WAITING if request.status else None
    return index_for(waiting, game, rated), fits
