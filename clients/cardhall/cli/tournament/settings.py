"""The flags that say how a tournament is played."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any

import typer
from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper

from cardhall.cli.flags import read_options
from cardhall.engines.errors import BadInput, no_such
from cardhall.engines.rules.options import snake_case
from cardhall.v1 import tournament_pb2 as pb

GameName = Annotated[str, typer.Argument(metavar="GAME", help="What to play; `cardhall games` lists them.")]
Boards = Annotated[
    int | None, typer.Option(min=1, max=10**9, help="Boards for each meeting: 100, or in a club 1.")
]
Rounds = Annotated[int | None, typer.Option(min=1, max=10**9, help="The most rounds to play.")]
MoveTime = Annotated[
    float | None, typer.Option(min=0.001, max=10**9, help="Seconds for a move: 10, or in a club 120.")
]
Format = Annotated[str, typer.Option("--format", help="round-robin, gauntlet, swiss or knockout.")]
Dealing = Annotated[str, typer.Option(help="Duplicate: rotated or field. Without it: fresh or single.")]
Entrants = Annotated[str, typer.Option(help="shared: an entrant may fill several seats. Or pairs, or alone.")]
WholeMatches = Annotated[
    bool, typer.Option("--whole-matches", help="A board is a whole match, and not a deal or a few.")
]
AtOnce = Annotated[
    int | None, typer.Option(min=1, max=10**9, help="Tables that an entrant plays at once: 4.")
]
Forfeits = Annotated[
    int | None, typer.Option(min=1, max=10**9, help="Forfeits in a row that withdraw an entrant: 3.")
]
Margin = Annotated[
    float | None, typer.Option(help="For two: stop once one is better, or they are within this mean score.")
]
Alpha = Annotated[float, typer.Option(help="With --margin: the chance of naming a winner between equals.")]
Beta = Annotated[float, typer.Option(help="With --margin: the chance of missing a difference of that size.")]
Seed = Annotated[str, typer.Option(help="Any text from which all the packs follow, to repeat a run.")]


def _choice(kind: EnumTypeWrapper, typed: str) -> Any:
    values = {
        name.partition("_")[2].lower().replace("_", "-"): value for name, value in kind.items() if value
    }
    word = snake_case(typed).replace("_", "-")
    if word and word not in values:
        raise BadInput(no_such(f"choice of {kind.DESCRIPTOR.name.lower()}", typed, values))
    return values.get(word)


def settings_from(flags: Mapping[str, Any]) -> pb.TournamentSettings:
    """From a command's parameters by their names."""
    settings = pb.TournamentSettings(
        name=flags.get("name"),
        game=flags["game"],
        seats=flags["players"],
        options=read_options(flags["option"]),
        format=_choice(pb.Format, flags["format_"]),
        dealing=_choice(pb.Dealing, flags["dealing"]),
        entrants=_choice(pb.Entrants, flags["entrants"]),
        admission=_choice(pb.Admission, flags.get("admission", "")),
        boards=flags["boards"],
        rounds=flags["rounds"],
        whole_matches=flags["whole_matches"],
        tables_at_once=flags["tables_at_once"],
        forfeits_to_withdraw=flags["forfeits"],
        club=flags.get("club"),
        listed=flags.get("listed"),
    )
    if flags["move_time"] is not None:
        settings.clock.move_time.FromTimedelta(timedelta(seconds=flags["move_time"]))
    if flags["margin"] is not None:
        settings.sequential_test.CopyFrom(
            pb.SequentialTest(margin=flags["margin"], alpha=flags["alpha"], beta=flags["beta"])
        )
    return settings
