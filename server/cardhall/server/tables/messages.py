"""A table in the protocol's messages."""

from collections.abc import Mapping
from typing import Final

from cardhall.engines.cards.faces import Face
from cardhall.engines.packs import commitment_of
from cardhall.engines.rules.events import Event
from cardhall.engines.setup import Setup
from cardhall.engines.text.english import Speaker
from cardhall.engines.text.phrases import Sentence
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.times import duration_message, time_message
from cardhall.server.tables.entries import Clock, Created
from cardhall.server.tables.state import SeatChanged, Table
from cardhall.v1 import events_pb2, sheet_pb2, table_pb2, table_service_pb2
from cardhall.wire.events import encode_event
from cardhall.wire.names import seat_names
from cardhall.wire.phrases import encode_phrase
from cardhall.wire.sheet import encode_result, encode_standing

NOT_RATED: Final = Sentence("table.not_rated", "it is not rated, since {seat} never moved")


def clock_message(clock: Clock) -> table_pb2.Clock | None:
    times = clock.known_fields("on_timeout", "always_waits")
    durations = {name: duration_message(time) for name, time in times.items() if time}
    return (
        table_pb2.Clock(on_timeout=f"ON_TIMEOUT_{clock.on_timeout.upper()}", **durations)
        if durations
        else None
    )


def status_of(table: Table) -> table_pb2.TableStatus:
    if table.result is not None:
        return table_pb2.TABLE_STATUS_FINISHED
    return table_pb2.TABLE_STATUS_WAITING if table.match is None else table_pb2.TABLE_STATUS_PLAYING


def commitment_for(created: Created) -> str:
    return "" if created.packs else commitment_of(created.seed)


def summary_of(table: Table, names: Mapping[str, str]) -> table_pb2.Table:
    def named(player: str) -> table_pb2.Player | None:
        return table_pb2.Player(id=player, name=names.get(player)) if player else None

    created, setup = table.created, table.setup
    summary = table_pb2.Table(
        id=table.id,
        game=created.game,
        rules_revision=created.revision,
        options=created.options,
        preset=bool(created.packs),
        status=status_of(table),
        create_time=time_message(created.at),
        end_time=time_message(table.ended_at),
        creator=created.creator,
        bot_pace=duration_message(created.bot_pace) if created.bot_pace else None,
        hints=created.hints,
        visibility=f"VISIBILITY_{created.visibility.upper()}",
        spectators=f"SPECTATORS_{created.spectators.upper()}",
        chat=f"CHAT_MODE_{created.chat.upper()}",
        rated=created.rated and not (table.result and table.unrating),
        labels=created.labels,
        metadata=created.metadata,
        commitment="" if created.seed_is_chosen else commitment_for(created),
        rematch_of=created.rematch_of,
        quick_match=created.quick_match,
        start_time=time_message(table.started_at),
    )
    if clock := clock_message(created.clock):
        summary.clock.CopyFrom(clock)
    if board := created.board:
        summary.board.CopyFrom(
            table_pb2.BoardPlace(tournament_id=board.tournament, **board.known_fields("tournament"))
        )
    for seat, player in enumerate(table.players):
        summary.seats.add(
            player=named(player),
            bot=table.bots[seat],
            side=setup.side(seat)[0],
            away=table.away[seat],
            reserved_for=named(table.reserved_for(seat)),
            next_player=None if table.result else named(table.next_players.get(seat, "")),
        )
    for player in table.decliners if table.is_waiting else ():
        summary.declined.add(id=player, name=names.get(player))
    if table.result is not None:
        summary.result.CopyFrom(encode_result(table.result))
        summary.scores.extend(table.standing.scores)
        if table.unrating:
            summary.result.remarks.append(encode_phrase(NOT_RATED(min(table.unrating))))
    return summary


def standing_view(table: Table, summary: table_pb2.Table, connected: frozenset[str]) -> table_pb2.View:
    """A View with what is the same for all viewers. It changes only with the seats, standing or status."""
    view = table_pb2.View(
        table=summary,
        status=summary.status,
        scores=table.standing.scores,
        standing=encode_standing(table.standing, table.setup),
        winners=summary.result.winners,
    )
    if table.result is None:
        view.connected.extend([seat for seat, player in enumerate(table.players) if player in connected])
    if (row := table.last_row()) is not None:
        view.last_deal.CopyFrom(row)
    return view


def event_message(event: Event | SeatChanged, setup: Setup) -> events_pb2.Event:
    """Without its number. Give only what `Table.seen` gave."""
    if not isinstance(event, SeatChanged):
        return encode_event(event, setup)
    change = events_pb2.SeatChanged(seat=event.seat, change=f"SEAT_CHANGE_{event.change.name}")
    return events_pb2.Event(
        phrase=encode_phrase(event.change.value(event.seat)), notable=True, seat_changed=change
    )


def is_seated(summary: table_pb2.Table, player: str) -> bool:
    return bool(player) and any(seat.player.id == player for seat in summary.seats)


def is_coming(summary: table_pb2.Table, player: str) -> bool:
    """Whether the player is a substitute who waits for the next deal."""
    return bool(player) and any(seat.next_player.id == player for seat in summary.seats)


def may_be_sealed(summary: table_pb2.Table) -> bool:
    """Whether other tables may still play its packs: those of a duplicate board, or its own replay."""
    aborted = summary.result.reason == sheet_pb2.END_REASON_ABORTED
    return summary.board.sealed or (aborted and summary.HasField("board"))


def speaker_for(summary: table_pb2.Table, face: Face) -> Speaker:
    return Speaker(seat_names(summary), face)


def refusal_of(move: table_service_pb2.TableMove, error: ApiError) -> table_service_pb2.Refusal:
    return table_service_pb2.Refusal(
        move=move, code=error.code.name, reason=error.reason, message=error.message, phrase=error.phrase
    )
