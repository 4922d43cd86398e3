"""Checks that all a person may read is in the catalogue, and can be written out."""

from typing import Any

from cardhall.engines.cards.notation import RANK_CODES
from cardhall.engines.cards.values import ALL_CARDS, JOKERS, NONE
from cardhall.engines.conformance.inputs import illegal_moves
from cardhall.engines.conformance.trial import CheckFailed, Trial
from cardhall.engines.narration import tell
from cardhall.engines.rules.events import Asked, DealEnded, MatchEnded, as_seen
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.engines.text.phrases import CATALOGUE, Phrase


def check_words(trial: Trial) -> None:
    setup, seen = trial.setup, 0
    _check_all([option.about() for option in setup.game.all_options().values()], setup.seats)
    for match in trial.positions():
        phrases: list[Phrase] = []
        for event in match.events[seen:]:
            phrases.append(tell(event, setup))
            hidden = as_seen(event, SPECTATOR)
            if isinstance(event, DealEnded):
                phrases += [item.why for item in event.row.items]
            elif isinstance(event, MatchEnded):
                phrases += event.result.remarks
            elif hidden is not event and not isinstance(event, Asked):
                phrases.append(tell(hidden, setup))
        seen = len(match.events)
        if match.result is None and trial.reached % 10 == 0:
            phrases += [match.deal.refusal(move) for move in illegal_moves(match, trial.rng)]
        _check_all(phrases, setup.seats)


def _check_all(phrases: list[Phrase], seats: int) -> None:
    for phrase in phrases:
        _check_phrase(phrase, seats)
        Speaker().say(phrase)


def _check_phrase(phrase: object, seats: int) -> None:
    if not isinstance(phrase, Phrase):
        raise CheckFailed(f"{phrase!r} is no phrase; call a Sentence to make one")
    if phrase.key not in CATALOGUE:
        raise CheckFailed(f"the key {phrase.key} has no sentence")
    arguments = CATALOGUE[phrase.key].arguments
    if len(arguments) != len(phrase.values):
        raise CheckFailed(f"{phrase.key} takes {list(arguments)}, but got {phrase.values}")
    for (name, kind), value in zip(arguments.items(), phrase.values, strict=True):
        if kind == "phrase":
            _check_phrase(value, seats)
        elif not _is_of_type(value, kind, seats):
            raise CheckFailed(f"the argument {name} of {phrase.key} has the type {kind}, but is {value!r}")


def _is_of_type(value: Any, kind: str, seats: int) -> bool:
    if kind == "text":
        return isinstance(value, str)
    if kind in ("seats", "cards", "ranks"):
        return isinstance(value, tuple) and all(_is_of_type(item, kind[:-1], seats) for item in value)
    if type(value) is not int:
        return False
    if kind == "seat":
        return 0 <= value < seats
    if kind == "card":
        return value == NONE or value in ALL_CARDS
    if kind == "suit":
        return 0 <= value <= JOKERS
    return kind != "rank" or value in RANK_CODES
