"""What may happen at a table. Each function gives the entries to append, or raises the refusal."""

from collections.abc import Sequence

from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import MalformedMove
from cardhall.engines.rules.moves import as_listed, notation, read_move
from cardhall.engines.rules.sheet import Reason
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.server.runtime.errors import ApiError, Code, denied, invalid, not_now
from cardhall.server.runtime.limits import too_many
from cardhall.server.settings import Settings
from cardhall.server.tables.codes import admits, not_invited
from cardhall.server.tables.entries import (
    BotSat,
    Created,
    Ended,
    Left,
    Played,
    Reseated,
    Returned,
    Sat,
    Started,
    TableEntry,
    TimedOut,
)
from cardhall.server.tables.state import Table

TIMEOUTS_UNTIL_AWAY = 2
MAX_JOINS = 100  # of one player at one table
MAX_WAITING_ENTRIES = 2_000


def _own_seat(table: Table, player: str) -> int:
    seat = table.viewer(player)
    if seat == SPECTATOR:
        raise denied("NOT_SEATED", "you have no seat at this table")
    return seat


def _check_playing(table: Table) -> None:
    if table.result is not None:
        raise not_now("TABLE_FINISHED", "the match is over")
    if table.match is None:
        raise not_now("TABLE_WAITING", "the match has not started, since the table has open seats")


def _check_seat(table: Table, seat: int) -> None:
    if not 0 <= seat < table.setup.seats:
        raise invalid("BAD_SEAT", f"there is no seat {seat}: the seats are 0 to {table.setup.seats - 1}")


def _open_seats(table: Table, wanted: int | None) -> list[int]:
    open_seats = table.open_seats()
    if not open_seats:
        raise not_now("TABLE_FULL", "the table is full: every seat is taken")
    if table.result is not None:
        raise not_now("TABLE_FINISHED", "the table is closed")
    if wanted is not None and wanted not in open_seats:
        raise not_now("SEAT_TAKEN", f"seat {wanted} is taken; the open seats are {open_seats}")
    return open_seats


def _and_start(table: Table, sat: Sat | BotSat) -> list[TableEntry]:
    return [sat, Started(at=sat.at)] if len(table.open_seats()) == 1 else [sat]


def opening(created: Created, players: Sequence[str]) -> list[TableEntry]:
    """What follows a new table's first entry, where players are seated for it."""
    seated: list[TableEntry] = [
        Sat(at=created.at, seat=seat, player=player) for seat, player in enumerate(players) if player
    ]
    return [*seated, Started(at=created.at)] if len(seated) == created.bots.count("") else seated


def join(
    table: Table,
    now: int,
    player: str,
    wanted: int | None,
    code: str = "",
    entropy: str = "",
    receipt: str = "",
) -> list[TableEntry]:
    if wanted is not None:
        _check_seat(table, wanted)
    seat, created = table.viewer(player), table.created
    if seat != SPECTATOR:
        returns = table.away[seat] and table.result is None and not receipt
        return [Returned(at=now, seat=seat)] if returns else []
    if table.has_had(receipt):
        raise denied("NOT_SEATED", "the join of this receipt was not lost, but you have left the seat since")
    expected = player == created.creator or player in created.reserved.values()
    if created.visibility == "private" and not expected and not admits(created, code):
        raise not_invited("sit at", code)
    open_seats = _open_seats(table, wanted)
    if table.joins.get(player, 0) >= MAX_JOINS:
        raise too_many("TOO_MANY_JOINS", "times that one player has joined this table", MAX_JOINS)
    if table.revision >= MAX_WAITING_ENTRIES:
        raise too_many("TOO_MANY_JOINS", "comings and goings at this table", MAX_WAITING_ENTRIES)
    own = [seat for seat in open_seats if table.reserved_for(seat) == player]
    free = own or [seat for seat in open_seats if not table.reserved_for(seat)]
    if not free or wanted not in {None, *free}:
        cause = f"seat {own[0]} is reserved for you" if own else "it is reserved for another player"
        asked = open_seats[0] if wanted is None else wanted
        raise not_now("SEAT_RESERVED", f"you cannot take seat {asked}: {cause}")
    seat = free[0] if wanted is None else wanted
    return _and_start(table, Sat(at=now, seat=seat, player=player, entropy=entropy))


def seat_bot(table: Table, now: int, seat: int, bot: str) -> list[TableEntry]:
    _check_seat(table, seat)
    if table.bots[seat] == bot:
        return []
    if table.created.rated:
        raise not_now("NOT_RATEABLE", "a rated table has no bots")
    _open_seats(table, seat)
    return _and_start(table, BotSat(at=now, seat=seat, bot=bot))


def close(table: Table, now: int) -> list[TableEntry]:
    if table.match is not None:
        raise not_now("TABLE_STARTED", "only a waiting table can be closed")
    return abort(table, now)


def leave(table: Table, now: int, player: str) -> list[TableEntry]:
    seat = table.viewer(player)
    if seat == SPECTATOR:
        return []
    if not table.is_waiting:
        raise not_now("TABLE_STARTED", "only a waiting table can be left; a match under way can be resigned")
    if table.created.rematch_of and sum(map(bool, table.players)) == 1:
        return abort(table, now)
    gives_up = table.created.creator and table.reserved.get(seat) == player  # the host's reservations hold
    return [Left(at=now, seat=seat, decliner=player if gives_up else "")]


def decline(table: Table, now: int, player: str, invited: bool) -> list[TableEntry]:
    """`invited` says whether the player holds an invitation. A reserved seat counts as one."""
    if not table.is_waiting or table.viewer(player) != SPECTATOR or player in table.decliners:
        return []
    own = [seat for seat in table.open_seats() if table.reserved_for(seat) == player]
    if not own and (not invited or table.revision >= MAX_WAITING_ENTRIES):
        return []
    free = [seat for seat in table.open_seats() if not table.reserved_for(seat)]
    return [Left(at=now, seat=(own or free or table.open_seats())[0], decliner=player)]


def resign(table: Table, now: int, player: str) -> list[TableEntry]:
    seat = _own_seat(table, player)
    if table.result is not None and table.result.ending == (Reason.RESIGNED, seat):
        return []
    _check_playing(table)
    return [Ended(at=now, reason=Reason.RESIGNED, seat=seat)]


def expel(table: Table, now: int, player: str) -> list[TableEntry]:
    """Take a banned player from the table, and end it if it is theirs and nobody else sits there."""
    seat = table.viewer(player)
    if seat == SPECTATOR and table.created.creator == player and not any(table.players):
        return abort(table, now)
    if seat == SPECTATOR or table.result is not None:
        return []
    if not table.is_waiting:
        return [Ended(at=now, reason=Reason.FORFEITED, seat=seat)]
    deserted = table.created.creator == player and sum(map(bool, table.players)) == 1
    return [Left(at=now, seat=seat), *(abort(table, now) if deserted else [])]


def reseat(
    table: Table, now: int, players: list[str], bots: list[str], connected: frozenset[str]
) -> list[TableEntry]:
    """Bring the seats in line with a tournament's entrants."""
    entries: list[TableEntry] = []
    for seat, (player, bot) in enumerate(zip(players, bots, strict=True)):
        coming = table.next_players.get(seat)
        if table.result is None and (player, bot) != (
            (coming, "") if coming else (table.players[seat], table.bots[seat])
        ):
            waits = bool(player) and not _may_sit_now(table, seat, player, connected)
            entries.append(Reseated(at=now, seat=seat, player=player, bot=bot, next_deal=waits))
    return entries


def _may_sit_now(table: Table, seat: int, player: str, connected: frozenset[str]) -> bool:
    """Taking a seat in the middle of a deal shows its hand, so a director must not do it at will."""
    if table.players[seat] in connected or player in table.players:
        return False
    if player in table.replaced:
        return table.replaced[player] == seat
    return seat not in table.replaced.values()


def abort(table: Table, now: int) -> list[TableEntry]:
    return [] if table.result is not None else [Ended(at=now, reason=Reason.ABORTED)]


def stop_for_fault(table: Table, now: int) -> list[TableEntry]:
    return [] if table.result is not None else [Ended(at=now, reason=Reason.ABORTED, game_fault=True)]


def check_turn(table: Table, player: str) -> int:
    """The player's seat, if it is to act."""
    seat = _own_seat(table, player)
    _check_playing(table)
    if seat != table.to_act:
        raise not_now(
            "NOT_YOUR_TURN", f"it is not your turn: seat {table.to_act} is to move, and you are seat {seat}"
        )
    return seat


def move(table: Table, now: int, player: str, turn: int, text: str) -> list[TableEntry]:
    seat = _own_seat(table, player)
    if turn < 1:
        raise invalid("TURN_MISSING", "a move needs `turn`, the number from 1 that the view gives")
    if turn < table.turn and _was_played(table, seat, turn, text):
        return []
    if table.timed_out == (turn, seat):
        raise ApiError(Code.ABORTED, "TIMED_OUT", f"your time for turn {turn} ran out")
    if turn != table.turn and table.match is not None:
        when = "has been played" if turn < table.turn else "has not come"
        raise ApiError(Code.ABORTED, "WRONG_TURN", f"turn {turn} {when}: the table is at turn {table.turn}")
    check_turn(table, player)
    assert table.match is not None
    wanted = table.match.read(text)
    table.match.check(wanted)
    played = Played(at=now, move=notation(wanted), checked=wanted)
    return [Returned(at=now, seat=seat), played] if table.away[seat] else [played]


def _was_played(table: Table, seat: int, turn: int, text: str) -> bool:
    """Only the seat that made a move can match it, so nobody can guess a hidden card this way."""
    if table.turn - turn > len(table.played) or table.played[turn - table.turn][0] != seat:
        return False
    try:
        forms = table.setup.game.moves
        played = read_move(table.played[turn - table.turn][1], forms)
        return as_listed(read_move(text, forms), [played], forms) == played
    except MalformedMove:
        return False


def next_deadline(table: Table, settings: Settings) -> tuple[int, Reason | None] | None:
    """When a clock next runs out, and how that ends the table; None for a seat's timeout."""
    if table.result is not None:
        return None
    if table.to_act == NONE:
        return table.clocks.after(int(settings.waiting_timeout * 1000)), Reason.ABANDONED
    deadline, match_deadline = table.deadline(), table.clocks.match_deadline()
    idle = table.clocks.after(int(settings.idle_timeout * 1000) + table.created.bot_pace)
    own = (idle, Reason.ABANDONED) if deadline is None else (deadline, None)
    return (match_deadline, Reason.TIME_LIMIT) if match_deadline and match_deadline <= own[0] else own


def time_out(table: Table, now: int, reason: Reason | None) -> TableEntry:
    clock, rated, seat = table.created.clock, table.created.rated, table.to_act
    if reason is not None:
        return Ended(at=now, reason=reason, unrates=rated and reason is Reason.TIME_LIMIT)
    bot_may_stay = clock.on_timeout == "bot_moves" and not clock.always_waits
    return TimedOut(
        at=now,
        goes_away=bot_may_stay and table.missed[seat] + 1 >= TIMEOUTS_UNTIL_AWAY,
        unrates=rated and seat in table.unmoved,
    )
