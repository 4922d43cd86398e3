"""A table's events and views, built in the ordinary way, to compare the server's encoder with."""

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.views import View
from cardhall.server.runtime.times import duration_message
from cardhall.server.tables.messages import event_message, standing_view
from cardhall.wire.views import encode_view


def plain_events(table, seat, start=0):
    events = [
        event_message(table.seen(place, seat), table.setup) for place in range(start, len(table.events))
    ]
    for number, event in enumerate(events, start + 1):
        event.number = number
    return events


def plain_view(table, seat, summary, connected):
    """Without its `server_time`."""
    view = standing_view(table, summary, connected)
    view.revision, view.turn = table.revision, table.turn
    if seat != SPECTATOR:
        view.seat = seat
    if table.match is not None:
        view.MergeFrom(encode_view(View(table.setup, table.match.seen_by(seat, table.match.anchor))))
        view.banks.extend(map(duration_message, table.clocks.banks if table.clocks.rules.bank else []))
    if table.timed_out[0] == table.turn:
        view.ClearField("choices")
    if table.deadline():
        view.deadline.FromMilliseconds(table.deadline())
    if table.to_act != NONE and table.clocks.match_deadline():
        view.match_deadline.FromMilliseconds(table.clocks.match_deadline())
    return view
