"""Runs every check over seeded random matches, and reports the first fault that each finds."""

import warnings
from collections.abc import Callable
from random import Random
from traceback import extract_tb
from typing import Final, NamedTuple

from cardhall.engines.conformance import accounts, play, secrecy, wording
from cardhall.engines.conformance.inputs import some_options
from cardhall.engines.conformance.trial import CheckFailed, Trial
from cardhall.engines.records.record import Record
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.viewers import BareViewersWarning


class Check(NamedTuple):
    """One thing that must hold in every game, and the function that tests it on a trial."""

    name: str
    promise: str
    run: Callable[[Trial], None]


# The first plays the match that the others examine.
CHECKS: Final = (
    Check("ending", "every match ends", play.check_ending),
    Check("cards", "no card is lost or doubled, or moves without an event", accounts.check_cards),
    Check("chips", "chips are conserved", accounts.check_chips),
    Check("scores", "the items cite rules and add up to the score", accounts.check_scores),
    Check(
        "moves", "each listed move is accepted, and any other refused with nothing changed", play.check_moves
    ),
    Check("notation", "each move reads back from its notation", play.check_notation),
    Check("copy", "a copy is independent of its original, and plays the same", play.check_copy),
    Check("record", "a record replays to the same end, and a deal from its standing", play.check_record),
    Check("words", "every key has a sentence, and arguments of its types", wording.check_words),
    Check("views", "a view follows from the viewer's events", secrecy.check_views),
    Check("facts", "every public fact is true", secrecy.check_facts),
    Check(
        "secrets", "swapping cards that a viewer cannot know changes nothing for them", secrecy.check_secrets
    ),
)


class Fault(NamedTuple):
    """A check that failed, with a record that shows it."""

    check: Check
    detail: str
    record: Record  # up to the position where it showed


class Report(NamedTuple):
    """What the checks found in one game, for one number of seats."""

    game: str
    seats: int
    matches: int
    moves: int
    faults: tuple[Fault, ...]
    swaps: int  # how many deals were played again with the unknown cards swapped
    misfits: int  # those of them in which a move was illegal, though no stated fact ruled the swap out
    warnings: tuple[str, ...]  # what is probably not meant; one of each kind


def check_game(game: Game, matches: int = 20, seed: str = "") -> list[Report]:
    """A report for each number of seats."""
    return [check_table(game, seats, matches, seed) for seats in sorted(game.seats)]


def check_table(game: Game, seats: int, matches: int = 20, seed: str = "") -> Report:
    """The first match has the default options, and the others vary them all."""
    faults: dict[str, Fault] = {}
    moves = swaps = misfits = 0
    doubts = _doubts_about(game, seats)
    varied = some_options(game, seats, Random(f"{seed}/{game.id}/{seats}"))
    for number in range(matches):
        trial = Trial(Setup(game, seats, next(varied) if number else {}), f"{seed}/{seats}/{number}")
        with warnings.catch_warnings(record=True, action="default", category=BareViewersWarning) as caught:
            for check in CHECKS:
                detail = _fault_in(trial, check)
                if detail:
                    faults.setdefault(check.name, Fault(check, detail, trial.record()))
                    if check is CHECKS[0]:
                        break
        doubts |= {warning.category.__name__: str(warning.message) for warning in caught} | trial.warnings
        moves, swaps, misfits = moves + len(trial.moves), swaps + trial.swaps, misfits + trial.misfits
    return Report(
        game.id, seats, matches, moves, tuple(faults.values()), swaps, misfits, tuple(doubts.values())
    )


def _doubts_about(game: Game, seats: int) -> dict[str, str]:
    if game.partners and seats > 4 and seats % 2 == 0 and seats not in game.side_counts:
        return {
            "sides": f"`partners` joins only four players, so these {seats} each play alone; "
            f"for two sides, give side_counts={{{seats}: 2}}, or else {{{seats}: {seats}}}"
        }
    return {}


def _fault_in(trial: Trial, check: Check) -> str:
    trial.reached = len(trial.moves)
    try:
        check.run(trial)
    except CheckFailed as failure:
        return str(failure)
    except Exception as error:  # a game's own bug is a finding too
        frame = extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__}: {error} (in {frame.name}, {frame.filename} line {frame.lineno})"
    return ""
