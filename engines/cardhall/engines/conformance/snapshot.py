"""The whole state of a deal as a value, to tell whether anything has changed it."""

from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup

Snapshot = dict[str, object]


def snapshot(deal: Deal) -> Snapshot:
    return {name: _frozen(getattr(deal, name, None), 5) for name in dir(deal) if not name.startswith("__")}


def changes(before: Snapshot, deal: Deal) -> str:
    """The names of the attributes that differ now, if any do."""
    return ", ".join([name for name, value in snapshot(deal).items() if before.get(name) != value])


def _frozen(value: object, depth: int) -> object:
    if not depth or isinstance(value, int | str | Setup) or callable(value):
        return value
    if isinstance(value, Felt):
        return tuple(value.cards), tuple(value.seers), value.next_shuffle, len(value.events or ())
    if isinstance(value, list | tuple):
        return tuple([_frozen(item, depth - 1) for item in value])
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, dict):
        return {key: _frozen(item, depth - 1) for key, item in value.items()}
    return _frozen(vars(value), depth - 1) if hasattr(value, "__dict__") else value
