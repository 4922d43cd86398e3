"""The part of a view that follows from the viewer's events, on the wire."""

from cardhall.engines.cards.notation import RANK_CODES
from cardhall.engines.cards.values import TAROTS
from cardhall.engines.rules.zones import Zone
from cardhall.engines.text.phrases import Phrase
from cardhall.engines.text.rank_order import rank_orders
from cardhall.engines.views import Sights, View
from cardhall.v1 import table_pb2
from cardhall.wire.cards import encode_cards, encode_choice, encode_sight, encode_suit, optional
from cardhall.wire.phrases import encode_phrase

NamedNote = tuple[tuple[str, int], Phrase]  # its name and seat, and what it says


def encode_view(view: View) -> table_pb2.View:
    message = encode_notes(*view.notes.items())
    message.card_order.extend(encode_cards(view.card_order))
    message.zones.extend([encode_zone(zone, sights) for zone, sights in view.zones()])
    if view.asked is not None:
        message.to_act = view.asked.seat
        message.prompt.CopyFrom(encode_phrase(view.asked.prompt))
        message.choices.extend([encode_choice(choice) for choice in view.asked.choices])
    return message


def encode_notes(*notes: NamedNote) -> table_pb2.View:
    """A View with only the notes, and the order of ranks that they give."""
    view = table_pb2.View()
    for (name, seat), phrase in notes:
        view.notes.add(name=name, seat=optional(seat), phrase=encode_phrase(phrase))
    for suit, ranks in rank_orders(dict(notes)):
        codes = [str(rank) if suit == TAROTS else RANK_CODES[rank] for rank in ranks]
        view.rank_orders.add(suit=encode_suit(suit), ranks=codes)
    return view


def encode_zone(zone: Zone, sights: Sights) -> table_pb2.Zone:
    return table_pb2.Zone(
        id=zone.id,
        role=f"ZONE_ROLE_{zone.kind.role.name}",
        owner=optional(zone.owner),
        layout=f"ZONE_LAYOUT_{zone.kind.spread.name}",
        cards=[encode_sight(sight) for sight in sights],
        label=encode_phrase(zone.label),
    )
