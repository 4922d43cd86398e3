"""`cardhall check`: runs the conformance suite on a game."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardhall.cli.terminal import printable
from cardhall.engines.conformance.suite import CHECKS, Fault, Report, check_table
from cardhall.engines.languages.checking import faults_in_words
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup


def check(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A built-in or an installed game.")],
    players: Annotated[int | None, typer.Option(help="Check only this number of seats.")] = None,
    matches: Annotated[int, typer.Option(min=1, help="How many matches for each number of seats.")] = 20,
    seed: Annotated[str, typer.Option(help="Another seed plays other matches.")] = "",
    save: Annotated[
        Path | None, typer.Option(help="Write the record of the first fault to this file.")
    ] = None,
) -> None:
    """Play random matches of a game, and check what every game must promise."""
    found = find_game(game)
    faults: list[Fault] = []
    for seats in sorted(found.seats) if players is None else [Setup(found, players).seats]:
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


def _print_report(report: Report) -> None:
    verdict = f"{len(report.faults)} of {len(CHECKS)} checks fail" if report.faults else "all checks pass"
    print(f"{report.game} for {report.seats}: {verdict} (matches: {report.matches}, moves: {report.moves})")
    for fault in report.faults:
        print(f"  {fault.check.name}: {fault.check.promise}")
        print(f"    but {printable(fault.detail)}")
        print(f"    after move {len(fault.record.moves)}, with {json.dumps(fault.record.setup.to_json())}")
    if report.misfits:
        print(
            f"  note: {report.misfits} of {report.swaps} deals that fit all the stated facts made a move "
            "illegal; stating the missing fact would make bots faster"
        )
