"""A table in the protocol's messages. Each viewer's are made from that viewer's events alone."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Final

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from cardhall.engines.cards.values import NONE
from cardhall.engines.packs import commitment_of
from cardhall.engines.records.record import Record, record_of
from cardhall.engines.rules.events import Event, as_seen
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.phrases import Sentence
from cardhall.server.tables.entries import Clock, Created
from cardhall.server.tables.table import SeatChanged, Table
from cardhall.v1 import events_pb2, table_pb2, table_service_pb2
from cardhall.wire.events import serialised_event
from cardhall.wire.names import seat_names
from cardhall.wire.nesting import nesting
from cardhall.wire.phrases import encode_phrase
from cardhall.wire.sheet import encode_result, encode_row, encode_standing
from cardhall.wire.views import FeltWriter, serialised_choice, serialised_prompt

# The latest events to be told: each one's place, the event as its viewer saw it, and its bytes.
ToldEvents = dict[int, tuple[int, Event | SeatChanged, bytes]]
_TOLD_EVENTS: Final = 16
NOT_RATED: Final = Sentence("table.not_rated", "it is not rated, since {seat} never moved")

_as_event = nesting(table_service_pb2.WatchTableResponse, "events")


def time_message(milliseconds: int | None) -> Timestamp | None:
    return (
        Timestamp(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 10**6) if milliseconds else None
    )


def _duration(milliseconds: int) -> Duration:
    return Duration(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 10**6)


def clock_message(clock: Clock) -> table_pb2.Clock | None:
    times = clock.model_dump(exclude={"on_timeout", "always_waits"}, exclude_defaults=True)
    durations = {name: _duration(time) for name, time in times.items()}
    return (
        table_pb2.Clock(on_timeout=f"ON_TIMEOUT_{clock.on_timeout.upper()}", **durations) if times else None
    )


def status_of(table: Table) -> table_pb2.TableStatus:
    if table.result is not None:
        return table_pb2.TABLE_STATUS_FINISHED
    return table_pb2.TABLE_STATUS_WAITING if table.match is None else table_pb2.TABLE_STATUS_PLAYING


def _commitment(created: Created) -> str:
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
        bot_pace=_duration(created.bot_pace) if created.bot_pace else None,
        hints=created.hints,
        visibility=f"VISIBILITY_{created.visibility.upper()}",
        spectators=f"SPECTATORS_{created.spectators.upper()}",
        chat=f"CHAT_MODE_{created.chat.upper()}",
        rated=created.rated and not (table.result and table.unrating),
        labels=created.labels,
        metadata=created.metadata,
        commitment="" if created.seed_is_chosen else _commitment(created),
        rematch_of=created.rematch_of,
        quick_match=created.quick_match,
        start_time=time_message(table.started_at),
    )
    if clock := clock_message(created.clock):
        summary.clock.CopyFrom(clock)
    if board := created.board:
        summary.board.CopyFrom(
            table_pb2.BoardPlace(tournament_id=board.tournament, **board.model_dump(exclude={"tournament"}))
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


def slow_part_of_view(table: Table, summary: table_pb2.Table, connected: frozenset[str]) -> bytes:
    """What is the same for all viewers, and changes only with the seats, the standing or the status."""
    view = table_pb2.View(
        table=summary,
        status=summary.status,
        scores=table.standing.scores,
        standing=encode_standing(table.standing, table.setup),
        winners=summary.result.winners,
    )
    if table.result is None:
        view.connected.extend([seat for seat, player in enumerate(table.players) if player in connected])
    if table.match is not None and table.match.sheet:
        view.last_deal.CopyFrom(encode_row(table.match.sheet[-1], table.setup))
    return view.SerializeToString()


def turn_and_clocks(table: Table) -> bytes:
    """The part of a view that is the same for all viewers, and changes with each move."""
    part = _turn_in_view(table.revision, table.turn)
    if deadline := table.deadline():
        part += _time_in_view("deadline", deadline)
    if table.to_act != NONE and (match_deadline := table.clocks.match_deadline()):
        part += _time_in_view("match_deadline", match_deadline)
    if table.match is not None and table.clocks.rules.bank:
        part += table_pb2.View(banks=[_duration(bank) for bank in table.clocks.banks]).SerializeToString()
    return part


def own_part_of_view(table: Table, viewer: int, felt: FeltWriter, now: int) -> list[bytes]:
    parts = [_seat_in_view(viewer), _time_in_view("server_time", now)]
    view = table.view(viewer)
    if view is not None:
        parts.append(felt.serialised(view))
        if view.asked is not None:
            seat, _, prompt, choices = view.asked
            parts.append(serialised_prompt(seat, prompt))
            if choices and table.timed_out[0] != table.turn:
                parts += map(serialised_choice, choices)
    return parts


@cache
def _seat_in_view(viewer: int) -> bytes:
    return table_pb2.View(seat=None if viewer == SPECTATOR else viewer).SerializeToString()


@lru_cache(maxsize=1024)
def _turn_in_view(revision: int, turn: int) -> bytes:
    return table_pb2.View(revision=revision, turn=turn).SerializeToString()


@lru_cache(maxsize=16)
def _time_in_view(field: str, milliseconds: int) -> bytes:
    view = table_pb2.View()
    time = getattr(view, field)
    time.seconds, time.nanos = milliseconds // 1000, milliseconds % 1000 * 10**6
    return view.SerializeToString()


def serialised_events(table: Table, viewer: int, start: int, stop: int, told: ToldEvents) -> list[bytes]:
    """Each as an update with only that event. One that another viewer saw just so is taken from `told`."""
    parts = []
    for place in range(start, stop):
        event = table.events[place]
        seen = event if isinstance(event, SeatChanged) else as_seen(event, viewer)
        last = told.get(place % _TOLD_EVENTS)
        if last is not None and last[0] == place and (last[1] is seen or last[1] == seen):
            parts.append(last[2])
            continue
        data = _seat_change(seen) if isinstance(seen, SeatChanged) else serialised_event(seen, table.setup)
        parts.append(_as_event(data + _number_in_event(place + 1)))
        told[place % _TOLD_EVENTS] = (place, seen, parts[-1])
    return parts


@cache
def _seat_change(event: SeatChanged) -> bytes:
    change = events_pb2.SeatChanged(seat=event.seat, change=f"SEAT_CHANGE_{event.change.name}")
    phrase = encode_phrase(event.change.value(event.seat))
    return events_pb2.Event(phrase=phrase, notable=True, seat_changed=change).SerializeToString()


@lru_cache(maxsize=2048)
def _number_in_event(number: int) -> bytes:
    return events_pb2.Event(number=number).SerializeToString()


def record_message(table: Table, summary: table_pb2.Table) -> table_pb2.Record:
    """Only for a finished table, since it holds every card and the seed."""
    assert table.result is not None
    record = (
        Record(table.setup, [], ending=table.result.ending) if table.match is None else record_of(table.match)
    )
    record.seed, record.names = table.created.seed, seat_names(summary)
    record.commitment = _commitment(table.created)
    record.entropy = list(table.entropy) if any(table.entropy) else []
    return table_pb2.Record(scores=summary.scores, winners=table.result.winners, **record.to_json())
