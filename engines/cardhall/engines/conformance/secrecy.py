"""Checks that a viewer is told all that is theirs to know, and no more."""

from random import Random

from cardhall.engines.cards.notation import codes_of
from cardhall.engines.cards.values import CARD_SLOTS, NONE
from cardhall.engines.conformance.card_tracker import CardTracker, Fact
from cardhall.engines.conformance.inputs import illegal_moves, listed
from cardhall.engines.conformance.trial import CheckFailed, RecentPlay, Trial, without_turns
from cardhall.engines.match import Match
from cardhall.engines.narration import tell
from cardhall.engines.rules.events import Acted, Asked, DealEnded, Event, Moved, Shown, as_seen
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import is_among, notation
from cardhall.engines.rules.zones import SPECTATOR, Role, Spread
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View


def check_views(trial: Trial) -> None:
    for viewer in (trial.rng.randrange(trial.setup.seats), SPECTATOR):
        view, seen = View(trial.setup), 0
        for match in trial.positions():
            for event in match.seen_by(viewer, seen):
                view.see(event)
            seen = len(match.events)
            _check_view(view, match, viewer)
            if trial.reached % 50 == 49:
                late = View(trial.setup, match.seen_by(viewer, match.anchor))
                if (late.zones(), late.notes, late.standing) != (view.zones(), view.notes, view.standing):
                    raise CheckFailed(
                        f"{_name(viewer)} gets another view from the events since the last shuffle"
                    )


def _check_view(view: View, match: Match, viewer: int) -> None:
    felt, who = match.deal.felt, _name(viewer)
    if view.standing != match.standing:
        raise CheckFailed(f"{who} was not told of a change to the standing")
    if (view.asked.choices if view.asked else ()) != (match.choices if viewer == match.to_act else ()):
        raise CheckFailed(f"{who} has other choices in view than the rules give")
    in_view = {zone.id: sights for zone, sights in view.zones()}
    for number, zone in enumerate(felt.layout.zones):
        sights, cards = in_view.get(zone.id, ()), felt[number]
        faces = {sight.card for sight in sights if sight.card != NONE}
        if zone.kind.role is Role.WON:  # the view takes the last trick from it
            continue
        if len(sights) != len(cards) or not faces.issubset(cards):
            raise CheckFailed(f"{who} sees cards in {zone.id} that do not lie there")
        if (
            felt.seers[number] >> viewer & 1
            and zone.kind.spread is not Spread.STACK
            and len(faces) < len(cards)
        ):
            raise CheckFailed(f"{who} may look at {zone.id}, but was not shown its cards")


def check_facts(trial: Trial) -> None:
    told, seen = CardTracker(trial.setup), 0
    for match in trial.positions():
        told.follow(match.events[seen:])
        seen = len(match.events)
        for fact in told.facts:
            if not fact.holds_for(fact.cards):
                said = Speaker().say(tell(fact.event, trial.setup))
                raise CheckFailed(f"'{said}' is not true of {codes_of(fact.cards)}")
        told.facts.clear()


def check_secrets(trial: Trial) -> None:
    for match in trial.some_positions(8):
        recent = RecentPlay(match)
        for viewer in (match.to_act, trial.rng.choice([*range(trial.setup.seats), SPECTATOR])):
            _compare_with_swapped(trial, match, recent, viewer)


def _compare_with_swapped(trial: Trial, match: Match, recent: RecentPlay, viewer: int) -> None:
    """Play the same moves on packs in which the cards unknown to the viewer have changed places."""
    seen = [as_seen(event, viewer) for event in recent.events]
    swap = _swap_unknown_cards(recent, seen, trial.rng)
    twin = recent.begin_again([tuple([swap[card] for card in pack]) for pack in recent.packs])
    for move in recent.moves:
        swapped = move._replace(cards=tuple([swap[card] for card in move.cards]))
        if not is_among(swapped, twin.choices):
            break
        twin.play(swapped)
    trial.swaps += 1
    for real, other in zip(without_turns(seen), without_turns(twin.seen_by(viewer)), strict=False):
        if real != other:
            if isinstance(real, DealEnded) and isinstance(other, DealEnded):
                return  # C6 holds only while the deal lasts
            raise _leak(viewer, _describe(real, trial.setup), _describe(other, trial.setup))
    if len(twin.moves) < len(recent.moves):
        trial.misfits += 1
    elif viewer == match.to_act:
        greedy, otherwise_greedy = match.deal.greedy(), twin.deal.greedy()
        if greedy != otherwise_greedy:
            raise _leak(viewer, f"the greedy move {notation(greedy)!r}", repr(notation(otherwise_greedy)))
        for move in illegal_moves(match, trial.rng):
            told, otherwise = match.deal.refusal(move), twin.deal.refusal(move)
            if told != otherwise:
                answer = f"for {notation(move)!r} the refusal {Speaker().cite(told)!r}"
                raise _leak(viewer, answer, repr(Speaker().cite(otherwise)))


def _swap_unknown_cards(recent: RecentPlay, seen: list[Event], rng: Random) -> list[int]:
    """By card, the card that takes its place. Seen cards stay, and every stated fact remains true."""
    known = {card for event in seen if isinstance(event, Moved | Shown) for card in event.cards}
    known |= {card for event in seen if isinstance(event, Acted) for card in event.move.cards}
    unknown = [card for card in recent.setup.pack if card not in known]
    told = CardTracker(recent.setup)
    told.follow(recent.events)
    facts: dict[int, list[Fact]] = {card: [] for card in recent.setup.pack}
    for fact in told.facts:
        for card in fact.cards:
            facts[card].append(fact)
    swap = list(range(CARD_SLOTS))
    for one in unknown * 2:
        other = rng.choice(unknown)
        swap[one], swap[other] = swap[other], swap[one]
        for fact in facts[one] + facts[other]:
            if not fact.holds_for([swap[card] for card in fact.cards]):
                swap[one], swap[other] = swap[other], swap[one]
                break
    return swap


def _leak(viewer: int, real: str, other: str) -> CheckFailed:
    return CheckFailed(
        f"{_name(viewer)} gets {real}, but with unknown cards swapped {other}; "
        "if the rules make that public, show the cards or state a fact"
    )


def _describe(event: Event, setup: Setup) -> str:
    said = repr(Speaker().say(tell(event, setup)))
    if isinstance(event, Asked) and event.choices:
        return f"{said} with the choices {', '.join([listed(move) for move in event.choices])}"
    return said


def _name(viewer: int) -> str:
    return "a spectator" if viewer == SPECTATOR else f"seat {viewer}"
