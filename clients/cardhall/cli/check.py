"""`cardhall check`: runs the conformance suite on a game, and shows its author what they made."""

import json
import warnings
from collections import Counter
from pathlib import Path
from typing import Annotated, Final

import typer

from cardhall.cli.terminal import printable
from cardhall.engines.conformance.suite import CHECKS, Fault, Report, check_table
from cardhall.engines.conformance.survey import Survey, lead_over_random
from cardhall.engines.languages.checking import faults_in_words
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.viewers import BareViewersWarning

BOTS: Final = ("greedy", "search:30")


def check(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A built-in or an installed game.")],
    players: Annotated[int | None, typer.Option(help="Check only this number of seats.")] = None,
    matches: Annotated[int, typer.Option(min=1, help="How many matches for each number of seats.")] = 20,
    seed: Annotated[str, typer.Option(help="Another seed plays other matches.")] = "",
    save: Annotated[
        Path | None, typer.Option(help="Write the record of the first fault to this file.")
    ] = None,
    boards: Annotated[int, typer.Option(min=0, help="How many boards each bot plays against random.")] = 10,
) -> None:
    """Play random matches of a game, check what every game must promise, and show who sees what."""
    found = find_game(game)
    faults: list[Fault] = []
    tables = found.seats if players is None else (Setup(found, players).seats,)
    for seats in sorted(tables):
        report = check_table(found, seats, matches, printable(seed))
        _print_report(report)
        faults += report.faults
    in_words = faults_in_words(found)
    if in_words:
        print(f"{found.id}: its help or its translations have faults")
        print("\n".join(f"  {printable(fault)}" for fault in in_words))
    if faults and save is not None:
        save.write_text(json.dumps(faults[0].record.to_json()) + "\n", encoding="utf-8")
        print(f"The record of the first fault is in {printable(str(save))}.")
    if faults or in_words:
        raise typer.Exit(1)
    with warnings.catch_warnings(action="ignore", category=BareViewersWarning):  # the reports have told of it
        _print_survey(found, sorted(tables), matches, printable(seed))
        if boards and len(found.sides(tables[0])) > 1:
            _print_bots(found, tables[0], boards, printable(seed))


def _print_report(report: Report) -> None:
    verdict = f"{len(report.faults)} of {len(CHECKS)} checks fail" if report.faults else "all checks pass"
    print(f"{report.game} for {report.seats}: {verdict} (matches: {report.matches}, moves: {report.moves})")
    for fault in report.faults:
        print(f"  {fault.check.name}: {fault.check.promise}")
        print(f"    but {printable(fault.detail)}")
        print(f"    after move {len(fault.record.moves)}, with {json.dumps(fault.record.setup.to_json())}")
    for warning in report.warnings:
        print(f"  warning: {printable(warning)}")
    if report.misfits:
        print(
            f"  note: {report.misfits} of {report.swaps} deals that fit all the stated facts made a move "
            "illegal; stating the missing fact would make bots faster"
        )


def _print_survey(game: Game, tables: list[int], matches: int, seed: str) -> None:
    survey = Survey()
    fallbacks = {seats: survey.add(game, seats, matches, seed) for seats in tables}
    _print_audiences("Who saw the cards (compare this with your rulebook):", survey.cards)
    _print_audiences("Who saw the moves:", survey.moves)
    unseen = [form.pattern for form in game.moves if form.pattern not in (*survey.moves, "foul")]
    if unseen:
        print(f"  never made: {printable(', '.join(unseen))}")
    print("\nHow often the sampler found no deal, and bots fell back:")
    for seats, (count, decisions) in fallbacks.items():
        advice = "; state the facts that moves give away" if count > decisions / 100 else ""
        print(f"  for {seats}: {count} of {decisions} decisions{advice}")


def _print_audiences(heading: str, rows: dict[str, Counter[str]]) -> None:
    print(f"\n{heading}")
    width = max(map(len, rows), default=0)
    for name, audiences in rows.items():
        told = "; ".join(f"{audience}: {count}" for audience, count in audiences.most_common())
        print(f"  {printable(name):{width}}  {told}")


def _print_bots(game: Game, seats: int, boards: int, seed: str) -> None:
    print(f"\nPoints a board against random, for {seats}, with 95% intervals (boards: {boards}):")
    for bot in BOTS:
        mean, low, high = lead_over_random(game, seats, bot, boards, seed)
        print(f"  {bot:9}  {mean:+.1f} ({low:+.1f} to {high:+.1f})", flush=True)
