"""Checks of the play itself: its end, its moves, copies and records."""

import json
from typing import Final

from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.conformance.inputs import illegal_moves, legal_moves
from cardhall.engines.conformance.snapshot import changes, snapshot
from cardhall.engines.conformance.trial import CheckFailed, RecentPlay, Trial, without_turns
from cardhall.engines.errors import IllegalMove, MalformedMove
from cardhall.engines.match import Match
from cardhall.engines.records.record import record_of
from cardhall.engines.rules.deal import Deal, choices_of
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, is_among, notation
from cardhall.engines.rules.sheet import Ending, Reason

LONGEST_DEAL: Final = 5_000  # moves
ENOUGH_MOVES: Final = 200  # the other checks stop at the end of the deal that passes this


def check_ending(trial: Trial) -> None:
    match = trial.start(events=False)
    enough = 0
    while match.result is None:
        deals, first_move = len(match.sheet), len(trial.moves)
        while len(match.sheet) == deals:
            if len(trial.moves) - first_move == LONGEST_DEAL:
                raise CheckFailed(f"deal {deals + 1} is not over after {LONGEST_DEAL} moves")
            if not 0 <= match.to_act < trial.setup.seats:
                raise CheckFailed(f"the deal is not over, but the seat to act is {match.to_act}")
            trial.moves.append(any_of(match.choices, trial.rng))
            trial.reached = len(trial.moves)
            match.play(trial.moves[-1])
        if enough < ENOUGH_MOVES:
            enough = len(trial.moves)
    del trial.moves[enough:]


def check_moves(trial: Trial) -> None:
    for match in trial.some_positions(16):
        deal = match.deal
        before = snapshot(deal)
        if len(set(match.choices)) < len(match.choices):
            raise CheckFailed("a move is listed twice")
        if choices_of(deal) != match.choices:
            raise CheckFailed("the same position lists other moves the second time")
        for move in legal_moves(match):
            _check_accepted(match, move)
        if not is_among(deal.greedy(), match.choices):
            raise CheckFailed(f"the greedy move, {notation(deal.greedy())!r}, is not listed")
        for move in illegal_moves(match, trial.rng):
            _check_refused(match, move)
        changed = changes(before, deal)
        if changed:
            raise CheckFailed(f"listing, trying on a copy or refusing moves changed: {changed}")


def _check_accepted(match: Match, move: Move) -> None:
    twin = match.deal.copy()
    try:
        match.check(move)
        twin.apply(move)
        stuck = twin.outcome is None and not twin.legal()
    except Exception as error:
        raise CheckFailed(
            f"{notation(move)!r} is listed, but raises {type(error).__name__}: {error}"
        ) from None
    if stuck:
        raise CheckFailed(f"after {notation(move)!r} the seat to act has no move")


def _check_refused(match: Match, move: Move) -> None:
    try:
        match.play(move)
    except IllegalMove as refused:
        if not refused.phrase.rule:
            raise CheckFailed(f"the refusal {refused.phrase.key} cites no rule") from None
    else:
        raise CheckFailed(f"{notation(move)!r} is not listed, but is accepted")


def check_notation(trial: Trial) -> None:
    checked: set[Move] = set()
    for match in trial.positions():
        for move in legal_moves(match):
            if move not in checked:
                checked.add(move)
                text = notation(move)
                for written in (text, f" {text.swapcase().replace(' ', '  ')}\r\n"):
                    if _read(match, written) != move:
                        raise CheckFailed(f"{written!r} does not read as the move that it was written from")


def _read(match: Match, text: str) -> Move | None:
    try:
        return match.read(text)
    except MalformedMove:
        return None


def check_copy(trial: Trial) -> None:
    sheet = trial.played().sheet
    for match in trial.some_positions(6):
        before = snapshot(match.deal)
        twin = match.deal.copy()
        for move in trial.moves[trial.reached :]:
            if twin.outcome is None:
                twin.apply(move)
        _play_out(match.deal.copy(), trial)
        changed = changes(before, match.deal)
        if changed:
            raise CheckFailed(f"playing on a copy changed the original's {changed}")
        if twin.outcome is None or twin.outcome.points(twin.seats) != sheet[len(match.sheet)].points:
            raise CheckFailed("a copy, which writes no events, ends differently after the same moves")


def _play_out(deal: Deal, trial: Trial) -> None:
    for _ in range(LONGEST_DEAL):
        if deal.outcome is not None:
            return
        deal.apply(any_of(deal.legal(), trial.rng))


def check_record(trial: Trial) -> None:
    match = trial.played()
    if match.result is None:
        match.end(Ending(Reason.TIME_LIMIT))
    record = record_of(match)
    record.setup = Setup(trial.setup.game, trial.setup.seats, json.loads(json.dumps(trial.setup.to_json())))
    if record.replay().events != match.events:
        raise CheckFailed("the record replays to other events")
    for position in trial.some_positions(5):
        recent = RecentPlay(position)
        again = recent.begin_again(recent.packs)
        for move in recent.moves:
            again.play(move)
        if without_turns(again.events) != without_turns(recent.events):
            raise CheckFailed(
                "a deal that begins with a shuffle depends on more than its standing and its packs"
            )
