"""The cards and notes of a view on the wire."""

from functools import lru_cache

from cardhall.engines.cards import RANK_CODES, TAROTS
from cardhall.engines.rank_order import RankOrders, rank_orders
from cardhall.engines.views import Sight, Sights, View
from cardhall.engines.zones import Zone
from cardhall.v1 import table_pb2
from cardhall.wire.cards import encode_sight, encode_suit, optional
from cardhall.wire.phrases import encode_phrase


def write_felt(out: table_pb2.View, view: View) -> None:
    """Add the zones, the notes and the order of ranks. Serialised messages merge when they are joined."""
    zones = [_zone_in_view(zone, sights) for zone, sights in view.zones()]
    out.MergeFromString(b"".join([*zones, _orders_in_view(rank_orders(view.notes))]))
    for (name, seat), phrase in view.notes.items():
        out.notes.add(name=name, seat=optional(seat), phrase=encode_phrase(phrase))


@lru_cache(maxsize=256)
def _orders_in_view(orders: RankOrders) -> bytes:
    view = table_pb2.View()
    for suit, ranks in orders:
        codes = [str(rank) if suit == TAROTS else RANK_CODES[rank] for rank in ranks]
        view.rank_orders.add(suit=encode_suit(suit), ranks=codes)
    return view.SerializeToString()


@lru_cache(maxsize=8192)
def _zone_in_view(zone: Zone, sights: Sights) -> bytes:
    cards = b"".join([_card_in_zone(sight) for sight in sights])
    view = table_pb2.View()
    view.zones.add().MergeFromString(_empty_zone(zone) + cards)
    return view.SerializeToString()


@lru_cache(maxsize=4096)
def _empty_zone(zone: Zone) -> bytes:
    return table_pb2.Zone(
        id=zone.id,
        role=f"ZONE_ROLE_{zone.kind.role.name}",
        owner=optional(zone.owner),
        layout=f"ZONE_LAYOUT_{zone.kind.spread.name}",
        label=encode_phrase(zone.label),
    ).SerializeToString()


@lru_cache(maxsize=4096)
def _card_in_zone(sight: Sight) -> bytes:
    return table_pb2.Zone(cards=[encode_sight(sight)]).SerializeToString()
