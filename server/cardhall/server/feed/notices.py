"""Notices. Each one's id follows from its cause, so a player's stream and the feed agree on it."""

from collections.abc import Iterable

from cardhall.server.runtime.ids import digest
from cardhall.server.runtime.times import time_message
from cardhall.server.tables.state import Table
from cardhall.v1 import notice_pb2, table_pb2
from cardhall.v1.notice_pb2 import Notice, Recipient
from cardhall.v1.tournament_pb2 import Tournament

NOTICE_ID_LENGTH = 24


def _notice(kind: notice_pb2.NoticeKind, summary: table_pb2.Table, at: int, *cause: object) -> Notice:
    notice_id = digest("notice", kind, summary.id, summary.create_time.ToMilliseconds(), *cause)
    return Notice(id=notice_id[:NOTICE_ID_LENGTH], kind=kind, time=time_message(at), table=summary)


def _to_seats(notice: Notice, seats: Iterable[int]) -> Notice:
    players = [(seat, notice.table.seats[seat].player.id) for seat in seats]
    notice.recipients.extend([Recipient(player_id=player, seat=seat) for seat, player in players if player])
    return notice


def invited(summary: table_pb2.Table, player: str, inviter: str, code: str, at: int) -> Notice:
    notice = _notice(notice_pb2.NOTICE_KIND_INVITED, summary, at, player)
    notice.recipients.add(player_id=player)
    notice.invitation_code = code
    if inviter:
        notice.inviter.id = inviter
    return notice


def declined(summary: table_pb2.Table, player: str, at: int) -> Notice:
    notice = _to_seats(
        _notice(notice_pb2.NOTICE_KIND_DECLINED, summary, at, player), range(len(summary.seats))
    )
    notice.decliner.id = player
    if summary.creator not in ("", player, *(recipient.player_id for recipient in notice.recipients)):
        notice.recipients.add(player_id=summary.creator)
    return notice


def started(summary: table_pb2.Table) -> list[Notice]:
    kinds = [notice_pb2.NOTICE_KIND_MATCH_FOUND] * summary.quick_match + [notice_pb2.NOTICE_KIND_STARTED]
    at = summary.start_time.ToMilliseconds()
    return [_to_seats(_notice(kind, summary, at), range(len(summary.seats))) for kind in kinds]


def turn_due(summary: table_pb2.Table, table: Table) -> Notice:
    notice = _notice(notice_pb2.NOTICE_KIND_TURN_DUE, summary, table.clocks.turn_began, table.turn)
    notice.turn = table.turn
    if deadline := table.deadline():
        notice.deadline.FromMilliseconds(deadline)
    return _to_seats(notice, [table.to_act])


def bot_played(summary: table_pb2.Table, table: Table, seat: int) -> Notice | None:
    """If a bot has played for the seat since its player last did."""
    missed = table.missed[seat]
    if not missed or table.result is not None or table.created.clock.on_timeout == "foul":
        return None
    notice = _notice(notice_pb2.NOTICE_KIND_BOT_PLAYED, summary, table.clocks.turn_began, seat, missed)
    return _to_seats(notice, [seat])


def finished(summary: table_pb2.Table) -> Notice:
    notice = _notice(notice_pb2.NOTICE_KIND_FINISHED, summary, summary.end_time.ToMilliseconds())
    return _to_seats(notice, range(len(summary.seats)))


def tournament_finished(tournament: Tournament, at: int) -> Notice:
    """The feed holds no names, so the entrants are left out."""
    members = [member.player_id for entrant in tournament.entrants for member in entrant.members]
    kind = notice_pb2.NOTICE_KIND_TOURNAMENT_FINISHED
    notice = Notice(
        id=digest("notice", kind, tournament.id, tournament.create_time.ToMilliseconds())[:NOTICE_ID_LENGTH],
        kind=kind,
        time=time_message(at),
        tournament=tournament,
        recipients=[
            Recipient(player_id=each) for each in dict.fromkeys([tournament.organiser, *members]) if each
        ],
    )
    notice.tournament.ClearField("entrants")
    return notice


def kind_of(notice: Notice) -> str:
    """As settings and webhooks spell it: `match_found`."""
    return notice_pb2.NoticeKind.Name(notice.kind).removeprefix("NOTICE_KIND_").lower()
