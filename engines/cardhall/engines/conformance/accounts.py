"""Checks that cards, chips and points are all accounted for."""

from collections import Counter

from cardhall.engines.cards.copies import unnumbered
from cardhall.engines.cards.notation import codes_of
from cardhall.engines.conformance.card_tracker import CardTracker
from cardhall.engines.conformance.trial import CheckFailed, Trial
from cardhall.engines.games.banking.rules import ChipScoring
from cardhall.engines.rules.events import DealBegan, DealEnded, StandingChanged
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.sheet import SheetRow, add_up


def check_cards(trial: Trial) -> None:
    setup = trial.setup
    pack, told, seen = sorted(setup.pack), CardTracker(setup), 0
    for match in trial.positions():
        zones = match.deal.felt.cards
        cards = sorted([card for zone in zones for card in zone])
        if cards != pack:
            lost, extra = Counter(pack) - Counter(cards), Counter(cards) - Counter(pack)
            raise CheckFailed(f"lost: {codes_of(lost) or 'none'}; doubled: {codes_of(extra) or 'none'}")
        told.follow(match.events[seen:])
        seen = len(match.events)
        for number, zone in enumerate(zones):
            if sorted(unnumbered(told.zones[number])) != sorted(zone):
                raise CheckFailed(f"the cards in {setup.layout.zones[number].id} changed without an event")


def check_chips(trial: Trial) -> None:
    scoring = trial.setup.game.scoring
    if isinstance(scoring, ChipScoring):
        at_first = sum(scoring.opening(trial.setup).scores)
        for match in trial.positions():
            chips = match.standing.scores
            if sum(chips) != at_first or min(chips) < 0:
                raise CheckFailed(f"the seats began with {at_first} chips in all, and now own {list(chips)}")


def check_scores(trial: Trial) -> None:
    standing, seen = trial.setup.game.scoring.opening(trial.setup), 0
    for match in trial.positions():
        for event in match.events[seen:]:
            if isinstance(event, DealEnded):
                _check_row(trial.setup, standing.scores, event.row)
                standing = event.row.standing
            elif isinstance(event, DealBegan):
                if standing.games == event.standing.games == (0,) * trial.setup.seats:
                    _check_unchanged(standing.scores, event.standing.scores)
                standing = event.standing
            elif isinstance(event, StandingChanged):
                if not any(event.standing.games):  # a game that is won starts the scores again
                    _check_unchanged(standing.scores, event.standing.scores)
                standing = event.standing
        seen = len(match.events)


def _check_unchanged(before: tuple[int, ...], after: tuple[int, ...]) -> None:
    if before != after:
        raise CheckFailed(f"the scores went from {list(before)} to {list(after)} without an item")


def _check_row(setup: Setup, before: tuple[int, ...], row: SheetRow) -> None:
    for item in row.items:
        if not item.why.rule:
            raise CheckFailed(f"the score item {item.why.key} cites no rule")
    _check_unchanged(add_up(row.items, before), row.standing.scores)
    if row.sides and sorted([seat for side in row.sides for seat in side]) != list(range(setup.seats)):
        raise CheckFailed(f"the deal's sides, {list(row.sides)}, do not have each seat once")
    for side in setup.sides:
        if len({row.points[seat] for seat in side}) > 1:
            raise CheckFailed(f"the partners {list(side)} scored differently: {list(row.points)}")
