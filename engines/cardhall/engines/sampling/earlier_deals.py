"""What a viewer carries into a deal from the earlier ones, where a pack lasts several."""

from collections.abc import Sequence

from cardhall.engines.cards.masks import mask_of_pack
from cardhall.engines.rules.events import DealBegan, Event, Lacks, Moved, Shown, Shuffled
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.zones import PACK
from cardhall.engines.sampling.knowledge import Knowledge


def knowledge_after(setup: Setup, events: Sequence[Event]) -> Knowledge:
    """The seen cards are carried forward, and the sums are dropped.

    What was seen two shuffles ago tells nothing more, so the older events give only the zones' sizes.
    """
    knowledge = Knowledge(setup)
    start, kept = _two_shuffles_back(events)
    sizes = _sizes_after(knowledge.sizes.copy(), events[:start])
    if any(sizes[zone] for zone in kept):  # cards outlast both deals and shuffles
        start = 0
    else:
        knowledge.sizes = sizes
        knowledge.may_hold = [mask_of_pack(setup.pack) if size else 0 for size in sizes]
    for event in events[start:]:
        if isinstance(event, (Moved, Shown, Shuffled, Lacks)):
            knowledge.see(knowledge.with_copies(event))
    return knowledge


def _two_shuffles_back(events: Sequence[Event]) -> tuple[int, tuple[int, ...]]:
    """Where the deal of the last shuffle but one begins, and the zones that its first shuffle kept."""
    shuffles: list[Shuffled] = []
    for place in range(len(events) - 1, -1, -1):
        event = events[place]
        if isinstance(event, Shuffled):
            shuffles.append(event)
        elif len(shuffles) > 1 and isinstance(event, DealBegan):
            return place, shuffles[-1].kept
    return 0, ()


def _sizes_after(sizes: list[int], events: Sequence[Event]) -> list[int]:
    cards = sum(sizes)
    for event in events:
        if type(event) is Moved:
            sizes[event.source] -= event.size
            sizes[event.target] += event.size
        elif type(event) is Shuffled:
            sizes = [size if zone in event.kept else 0 for zone, size in enumerate(sizes)]
            sizes[PACK] = cards - sum(sizes)
    return sizes
