"""The subcommands of `cardhall tournament`."""

import typer

from cardhall.cli.tournament import club, organising
from cardhall.cli.tournament.run import run

app = typer.Typer(no_args_is_help=True, help="Run, organise, enter and follow tournaments.")
for command in (
    run,
    organising.create,
    club.enter,
    organising.review,
    organising.start,
    organising.pause,
    organising.cancel,
    organising.substitute,
    organising.correct,
    organising.follow,
    organising.results,
    organising.leave,
):
    app.command()(command)
app.command("list")(organising.list_all)
