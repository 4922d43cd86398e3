"""Checks a request for a quick match, and makes its ticket."""

from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup
from cardhall.server.errors import invalid
from cardhall.server.lobby.quick_match import Ticket, Wish
from cardhall.server.services.new_tables import check_rateable, rated_clock, read_options, running_clock
from cardhall.server.tables.messages import time_message
from cardhall.v1 import lobby_service_pb2 as pb


def read_wish(request: pb.EnterQuickMatchRequest) -> Wish:
    setup = Setup(find_game(request.game), request.seats or None, read_options(request.options))
    if request.rated:
        check_rateable(setup, {})
        if request.partner_id.strip() and len(setup.sides) == setup.seats:
            raise invalid("NOT_RATEABLE", "in a rated match a pair plays as partners, and this game has none")
    return Wish(
        game=setup.game.id,
        revision=setup.revision,
        sides=[list(side) for side in setup.sides],
        options=setup.to_json(),
        clock=(rated_clock if request.rated else running_clock)(request.clock, setup),
        rated=request.rated,
    )


def ticket_message(ticket: Ticket) -> pb.Ticket:
    return pb.Ticket(
        id=ticket.id,
        game=ticket.wish.game,
        status=f"TICKET_STATUS_{ticket.status.upper()}",
        table_id=ticket.table,
        create_time=time_message(ticket.waiting.since),
        expire_time=time_message(ticket.until),
    )
