"""How a tournament moves on: which tables begin, and what an ended one changes. Nothing here does I/O."""

import hashlib
import hmac
from collections import Counter

from cardhall.server.runtime.ids import ID_LENGTH
from cardhall.server.tournaments import scores
from cardhall.server.tournaments.pairing import arrangement, seatings
from cardhall.server.tournaments.state import (
    FILLER,
    MAX_LIVE_TABLES,
    Board,
    BoardTable,
    Meeting,
    Member,
    Tournament,
)
from cardhall.server.tournaments.statistics import Moments

MAX_TABLES_IN_OPEN_BOARDS = 1_024
FILLER_BOT = "greedy"


def derived(secret: str, purpose: str) -> str:
    return hmac.new(secret.encode(), purpose.encode(), hashlib.sha256).hexdigest()


def seed_of(tournament: Tournament, board: Board, table: BoardTable) -> str:
    own = f"/{table.rotation}" if tournament.rules.dealing == "fresh" else ""
    return derived(tournament.seed, f"board/{board.label}{own}")


def occupants(tournament: Tournament, table: BoardTable) -> list[Member]:
    """Per seat. An entrant that fills several has another player in each."""
    return [
        Member(bot=FILLER_BOT)
        if entrant == FILLER
        else tournament.entrant(entrant).members[table.entrants[:seat].count(entrant)]
        for seat, entrant in enumerate(table.entrants)
    ]


def tables_wanted(tournament: Tournament, more_entrants: int) -> int:
    """The most that its entrants can play at once. Each table takes at least two of them."""
    places = (len(tournament.numbers("entered")) + more_entrants) * tournament.rules.tables_at_once
    return max(1, min(MAX_LIVE_TABLES, places // 2))


def begin_tables(tournament: Tournament) -> None:
    """Mark tables to be made, as far as the entrants have room. Boards are opened only as they are needed."""
    load = Counter(entrant for _, table in tournament.live_tables() for entrant in set(table.entrants))
    room = tournament.tables_allowed - len(tournament.live_tables())

    def has_room(entrants: list[int]) -> bool:
        return room > 0 and all(
            load[entrant] < tournament.rules.tables_at_once for entrant in entrants if entrant
        )

    def begin(board: Board) -> None:
        nonlocal room
        for table in board.tables:
            if table.status == "waiting" and has_room(table.entrants):
                place = f"table/{board.label}/{table.meeting}/{table.rotation}/{table.attempt}"
                table.status, table.id = "unmade", derived(tournament.secret, place)[:ID_LENGTH]
                load.update(set(table.entrants))
                room -= 1

    for board in tournament.open_boards:
        begin(board)
    meetings = list(enumerate(tournament.rounds[tournament.round - 1].meetings))
    fixtures = [meetings] if tournament.rules.dealing == "field" else [[meeting] for meeting in meetings]
    held = sum(len(board.tables) for board in tournament.open_boards)
    while fixtures:  # a board for each in turn, so that none gets far ahead
        opened = []
        for fixture in fixtures:
            playable = [(place, meeting) for place, meeting in fixture if _can_meet(tournament, meeting)]
            if held < MAX_TABLES_IN_OPEN_BOARDS and any(
                has_room(meeting.entrants) for _, meeting in playable
            ):
                tournament.open_boards.append(_open_board(tournament, playable))
                begin(tournament.open_boards[-1])
                held += len(tournament.open_boards[-1].tables)
                opened.append(fixture)
        fixtures = opened


def _has_boards_left(tournament: Tournament, meeting: Meeting) -> bool:
    present = sum(tournament.entrant(entrant).status == "entered" for entrant in meeting.entrants)
    return present > 1 and meeting.boards_begun < tournament.rules.boards


def _can_meet(tournament: Tournament, meeting: Meeting) -> bool:
    if not _has_boards_left(tournament, meeting):
        meeting.boards_begun = tournament.rules.boards
    return meeting.boards_begun < tournament.rules.boards


def _open_board(tournament: Tournament, meetings: list[tuple[int, Meeting]]) -> Board:
    rules, number = tournament.rules, meetings[0][1].boards_begun
    rotations = list(enumerate(seatings(tournament.meeting_size, rules.slots)))
    cycle = number  # how many whole rotations have gone before
    if rules.dealing in ("field", "single"):
        cycle //= len(rotations)
        rotations = [rotations[(number + tournament.round - 1) % len(rotations)]]
    tables = []
    for place, meeting in meetings:
        meeting.boards_begun += 1
        present = [
            entrant if tournament.entrant(entrant).status == "entered" else FILLER
            for entrant in meeting.entrants
        ]
        present = arrangement(present + [FILLER] * (tournament.meeting_size - len(present)), cycle)
        for rotation, slots in rotations:
            entrants = [present[slots[seat % rules.slots]] for seat in range(rules.seats)]
            tables.append(BoardTable(meeting=place, rotation=rotation, entrants=entrants))
    return Board(round=tournament.round, meeting=meetings[0][0], number=number, tables=tables)


def call_off(table: BoardTable, replay: bool = False) -> None:
    if table.is_live:
        table.status, table.replay = "aborting", replay and (table.replay or table.status != "aborting")
    elif table.status == "waiting" and not replay:
        table.status, table.id = "done", ""


def end_table(board: Board, table: BoardTable, points: list[int], deals: int, forfeited: int | None) -> None:
    """`points` is empty for a table that was not played out, which spoils the rest of its meeting's board."""
    if table.replay and not points and forfeited is None:
        table.status, table.replay, table.attempt = "waiting", False, table.attempt + 1
        return
    table.status, table.points, table.deals, table.forfeited = "done", points, deals, forfeited
    if not points:
        for other in board.tables:
            if other.meeting == table.meeting:
                call_off(other)


def meetings_over(tournament: Tournament) -> list[bool]:
    """For each meeting of the present round, whether it has no table in play and none to come."""
    busy = {t.meeting for board in tournament.open_boards for t in board.tables if t.status != "done"}
    return [
        place not in busy and (tournament.is_over or not _has_boards_left(tournament, meeting))
        for place, meeting in enumerate(tournament.rounds[tournament.round - 1].meetings)
    ]


def has_played_the_round(tournament: Tournament, number: int) -> bool:
    meetings = tournament.rounds[tournament.round - 1].meetings
    return not any(
        number in meeting.entrants and meeting.boards_begun < tournament.rules.boards for meeting in meetings
    ) and not any(
        number in table.entrants and (table.status != "done" or not table.points)
        for board in tournament.open_boards
        for table in board.tables
    )


def withdraw(tournament: Tournament, number: int, from_round: int) -> None:
    entrant = tournament.entrant(number)
    entrant.status, entrant.withdrawn_in = "withdrawn", from_round
    for board in tournament.open_boards:
        for table in board.tables:
            if number in table.entrants:
                call_off(table)


def stop(tournament: Tournament, cancelled: bool) -> None:
    tournament.status = "cancelled" if cancelled else "finished"
    for board in tournament.open_boards:
        for table in board.tables:
            call_off(table)


def close_boards(tournament: Tournament) -> list[Board]:
    """Count the boards whose tables have all ended, and give them for the log of results."""
    test, closed = tournament.rules.sequential_test, []
    for board in list(tournament.open_boards):
        if not board.is_over:
            if test is not None and not tournament.is_over:
                break  # in their own order, since quick boards may be unlike slow ones
            continue
        tournament.open_boards.remove(board)
        if tournament.is_over:
            continue
        closed.append(board)
        tournament.results += 1
        scores.count(tournament, board)
        _count_forfeits(tournament, board)
        if test is not None and (
            verdict := test.verdict(tournament.tally.clean_scores.get(_first(tournament), Moments()))
        ):
            tournament.verdict = verdict
            stop(tournament, cancelled=False)
    return closed


def _first(tournament: Tournament) -> int:
    return tournament.numbers("entered", "withdrawn")[0]


def _count_forfeits(tournament: Tournament, board: Board) -> None:
    at_fault = scores.offenders(board)
    for number in scores.board_scores(board, tournament.rules):
        entrant = tournament.entrant(number)
        entrant.forfeits_in_a_row = entrant.forfeits_in_a_row + 1 if number in at_fault else 0
        if entrant.forfeits_in_a_row >= tournament.rules.forfeits_to_withdraw and entrant.status == "entered":
            withdraw(tournament, number, tournament.round)
