"""Positions to sample, and twins of them in which unknown cards have changed places."""

from random import Random

from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.events import Acted, Moved, Shown
from cardhall.engines.rules.moves import is_among


def turns(setup, seed, share_at_random=1.0, never=""):
    """The same match at each of its turns. The moves that are not random are greedy's."""
    match, rng = Match(setup, pack_source(setup.pack, str(seed))), Random(seed)
    while match.result is None:
        yield match
        choices = [move for move in match.choices if move.verb != never]
        match.play(any_of(choices, rng) if rng.random() < share_at_random else match.deal.greedy())


def own_events(match, viewer=None):
    return match.seen_by(match.to_act if viewer is None else viewer, match.anchor)


def unknown_cards(match):
    """Those that the seat to act has not seen since the match's last full shuffle."""
    events = own_events(match)
    seen = {card for event in events if isinstance(event, Moved | Shown) for card in event.cards}
    seen |= {card for event in events if isinstance(event, Acted) for card in event.move.cards}
    return [card for card in match.setup.pack if card not in seen]


def twin(match, swap):
    """A first deal again, with cards swapped in packs and moves. None if the seat to act could tell."""
    packs = [tuple(swap.get(card, card) for card in pack) for pack in match.packs()]
    other = Match(match.setup, lambda shuffle: packs[min(shuffle.in_match, len(packs) - 1)])
    for move in match.moves:
        swapped = move._replace(cards=tuple(swap.get(card, card) for card in move.cards))
        if not is_among(swapped, other.choices):
            return None
        other.play(swapped)
    return other if other.seen_by(match.to_act) == match.seen_by(match.to_act) else None
