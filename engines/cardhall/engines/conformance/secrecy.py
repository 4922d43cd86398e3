"""Checks that a viewer is told all that is theirs to know, and no more."""

from collections import Counter
from random import Random

from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.cards.copies import unnumbered
from cardhall.engines.cards.notation import code_of, codes_of
from cardhall.engines.cards.values import NONE
from cardhall.engines.conformance.card_tracker import CardTracker, Fact, take_copy
from cardhall.engines.conformance.inputs import illegal_moves, listed
from cardhall.engines.conformance.trial import CheckFailed, RecentPlay, Trial, without_turns
from cardhall.engines.match import Match
from cardhall.engines.narration import tell
from cardhall.engines.rules.events import Acted, Asked, DealEnded, Event, Revealed, as_seen, reveals_in
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import as_listed, is_among, notation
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
            _check_view(view, match, viewer, trial.warnings)
            if trial.reached % 50 == 49:
                late = View(trial.setup, match.seen_by(viewer, match.anchor))
                if (late.zones(), late.notes, late.standing) != (view.zones(), view.notes, view.standing):
                    raise CheckFailed(
                        f"{_name(viewer)} gets another view from the events since the last shuffle"
                    )


def _check_view(view: View, match: Match, viewer: int, warnings: dict[str, str]) -> None:
    felt, who = match.deal.felt, _name(viewer)
    if view.standing != match.standing:
        raise CheckFailed(f"{who} was not told of a change to the standing")
    if (view.asked.choices if view.asked else ()) != (match.choices if viewer == match.to_act else ()):
        raise CheckFailed(f"{who} has other choices in view than the rules give")
    in_view = {zone.id: sights for zone, sights in view.zones()}
    for number, zone in enumerate(felt.layout.zones):
        sights, cards = in_view.get(zone.id, ()), felt[number]
        faces = [sight.card for sight in sights if sight.card != NONE]
        if zone.kind.role is Role.WON:  # the view takes the last trick from it
            continue
        if len(sights) != len(cards) or Counter(faces) - Counter(cards):
            raise CheckFailed(f"{who} sees cards in {zone.id} that do not lie there")
        if (
            felt.seers[number] >> viewer & 1
            and zone.kind.spread is not Spread.STACK
            and len(faces) < len(cards)
        ):
            raise CheckFailed(f"{who} may look at {zone.id}, but was not shown its cards")
        if zone.has_top and cards and sights[-1].card not in (NONE, cards[-1]):
            warnings["top"] = (
                f"a view shows {code_of(sights[-1].card)} on top of {zone.id}, but the felt has another card "
                "there: cards that come together from a closed stack are told sorted, so move them one by one"
            )


def check_facts(trial: Trial) -> None:
    told, seen = CardTracker(trial.setup), 0
    for match in trial.positions():
        told.follow(match.events[seen:])
        if any(isinstance(event, Revealed) for event in match.events[seen:]):
            _check_reveals(match.events)
        seen = len(match.events)
        for fact in told.facts:
            if not fact.holds_for(fact.copies):
                said = Speaker().say(tell(fact.event, trial.setup))
                raise CheckFailed(f"'{said}' is not true of {codes_of(unnumbered(fact.copies))}")
        told.facts.clear()


def _check_reveals(events: list[Event]) -> None:
    revealed = reveals_in(events)
    if len(revealed) < sum([isinstance(event, Revealed) for event in events]):
        raise CheckFailed("a move is revealed, but the seat has no secret move of that verb left")
    for place, move in revealed.items():
        acted = events[place]
        if isinstance(acted, Acted) and acted.move != move:
            raise CheckFailed(f"{notation(move)!r} is revealed, but the move was {notation(acted.move)!r}")


def check_secrets(trial: Trial) -> None:
    for match in trial.some_positions(8):
        recent = RecentPlay(match)
        for viewer in (match.to_act, trial.rng.choice([*range(trial.setup.seats), SPECTATOR])):
            _compare_with_swapped(trial, match, recent, viewer)
            if any(form.secret for form in trial.setup.game.moves):
                _compare_with_other_secrets(trial, recent, viewer)


def _compare_with_other_secrets(trial: Trial, recent: RecentPlay, viewer: int) -> None:
    """Let the others make other secret moves. The rules may mean those to show, so this only warns."""
    twin, revealed = recent.begin_again(recent.packs), reveals_in(recent.events)
    for place, event in enumerate(recent.events):
        if isinstance(event, Acted):
            move = event.move
            if not is_among(move, twin.choices):
                break
            if event.secret and event.seat != viewer and place not in revealed:
                parts = (move.verb, move.cards, move.targets)
                move = any_of(
                    [each for each in twin.choices if (each.verb, each.cards, each.targets) == parts],
                    trial.rng,
                )
            twin.play(move)
    difference = _first_difference(recent, twin, viewer)
    if difference is not None and not isinstance(difference[0], DealEnded):
        real, other = [_describe(event, trial.setup) for event in difference]
        trial.warnings["secret"] = (
            f"a secret move shows: {_name(viewer)} gets {real}, but after another {other}; "
            "if the rules make the move public, reveal it, so that bots can follow"
        )


def _first_difference(recent: RecentPlay, twin: Match, viewer: int) -> tuple[Event, Event] | None:
    seen = [as_seen(event, viewer) for event in recent.events]
    pairs = zip(without_turns(seen), without_turns(twin.seen_by(viewer)), strict=False)
    return next(((real, other) for real, other in pairs if real != other), None)


def _compare_with_swapped(trial: Trial, match: Match, recent: RecentPlay, viewer: int) -> None:
    """Play the same moves on packs in which the cards unknown to the viewer have changed places."""
    told = CardTracker(recent.setup, viewer)
    told.follow(recent.events)
    swap = _swap_unknown_cards(told, trial.rng)

    def swapped(cards: tuple[int, ...], copies: list[int]) -> tuple[int, ...]:
        return unnumbered(
            [swap.get(copy, copy) for copy in [take_copy(card, copies, card) for card in cards]]
        )

    packs = []
    for pack, gathered in zip(recent.packs, told.shuffles, strict=True):
        copies = [take_copy(card, gathered, NONE) for card in pack]
        packs.append(unnumbered([swap[copy] for copy in copies if copy != NONE]))
    twin = recent.begin_again(packs)
    acted = [event for event in recent.events if isinstance(event, Acted)]
    for event, touched in zip(acted, told.touched[1:], strict=True):
        move = event.move
        if not event.seen_by >> viewer & 1:
            move = move._replace(cards=swapped(move.cards, touched), targets=swapped(move.targets, touched))
            move = as_listed(move, twin.choices, recent.setup.game.moves)
        if not is_among(move, twin.choices):
            break
        twin.play(move)
    trial.swaps += 1
    difference = _first_difference(recent, twin, viewer)
    if difference is not None:
        real, other = difference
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
            refusal, otherwise = match.deal.refusal(move), twin.deal.refusal(move)
            if refusal != otherwise:
                answer = f"for {notation(move)!r} the refusal {Speaker().cite(refusal)!r}"
                raise _leak(viewer, answer, repr(Speaker().cite(otherwise)))


def _swap_unknown_cards(told: CardTracker, rng: Random) -> dict[int, int]:
    """By copy, the one that takes its place. Seen ones stay, and every stated fact remains true."""
    unknown = [copy for copy in told.pack if copy not in told.known]
    facts: dict[int, list[Fact]] = {copy: [] for copy in told.pack}
    for fact in told.facts:
        for copy in fact.copies:
            facts[copy].append(fact)
    swap = {copy: copy for copy in told.pack}
    for one in unknown * 2:
        other = rng.choice(unknown)
        swap[one], swap[other] = swap[other], swap[one]
        for fact in facts[one] + facts[other]:
            if not fact.holds_for([swap[copy] for copy in fact.copies]):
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
