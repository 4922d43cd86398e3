"""The rule by which a client gets a view from the last one."""

from cardhall.v1.table_pb2 import View, ViewChanges


def apply_changes(view: View, changes: ViewChanges) -> None:
    for name in [*changes.cleared.paths, *[field.name for field, _ in changes.view.ListFields()]]:
        view.ClearField(name)
    view.MergeFrom(changes.view)
    for splice in changes.splices:
        cards = view.zones[splice.zone].cards
        del cards[splice.start : splice.start + splice.count]
        for place, card in enumerate(splice.cards, splice.start):
            cards.insert(place, card)
