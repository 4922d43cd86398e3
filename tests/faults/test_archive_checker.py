"""The archive's checker finds a row that is missing, doubled or wrong."""

from cardhall.engines.registry import find_game
from cardhall.engines.rules.sheet import Reason
from cardhall.server.store import Entry
from cardhall.server.tables.entries import Clock, Created, Ended, Sat, Started, write_entry
from faults.archive_checker import check_archive

ENTRIES = [
    Created(
        at=1,
        game="munta",
        revision=find_game("munta").revision,
        options={},
        bots=["", "random"],
        clock=Clock(),
        seed="ab",
    ),
    Sat(at=2, seat=0, player="ann"),
    Started(at=2),
    Ended(at=3, reason=Reason.RESIGNED, seat=0),
]
LOGS = {"t": [Entry(str(number), write_entry(entry)) for number, entry in enumerate(ENTRIES)]}
ROWS = {
    "matches": [("t", "munta", "resigned", 0, 0)],
    "seats": [("t", 0, "ann", None, 100, 2, False), ("t", 1, None, "random", 100, 1, True)],
    "deal_scores": [],
    "statistics": [("ann", "munta", 1, 0, 100, 0)],
}


def test_it_accepts_only_the_rows_that_follow_from_the_logs():
    assert check_archive(LOGS, ROWS) == []
    assert len(check_archive(LOGS, ROWS | {"matches": []})) == 1
    assert len(check_archive(LOGS, ROWS | {"seats": ROWS["seats"] * 2})) == 2
    assert len(check_archive(LOGS, ROWS | {"statistics": [("ann", "munta", 2, 0, 200, 0)]})) == 2
