"""`cardhall games` and `cardhall rules`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.markdown import Markdown
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cardhall.engines.errors import UnknownGame, no_such
from cardhall.engines.registry import all_games, find_game
from cardhall.engines.rulebooks import common_rules, rules_of
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.options import Option, OptionType, snake_case

if TYPE_CHECKING:
    from cardhall.v1 import game_service_pb2


def games(game: Annotated[str, typer.Argument(help="Only this game.")] = "") -> None:
    """List the games and their options."""
    console = Console(highlight=False)
    for listed in [find_game(game)] if game else all_games().values():
        console.print(Text.assemble((listed.id, "bold cyan"), f"  {listed.name}, for {_seat_counts(listed)}"))
        console.print(Padding(Text(listed.about), (0, 0, 0, 2), expand=False))
        options = Table(
            "option", "values", "default", "", box=None, header_style="dim", show_header=bool(game)
        )
        for option in listed.all_options().values():
            about = f"{option.about.text} ({option.about.rule})" if option.about.rule else option.about.text
            options.add_row(*map(Text, (option.name, _values(option), _default(option), about)))
        names = Text("options: " + ", ".join(listed.all_options()), "dim")
        console.print(Padding(options if game else names, (0, 0, 1, 1 if game else 2), expand=False))
    if not game:
        console.print("`cardhall games GAME` explains its options, and `cardhall rules GAME` its rules.")


def _seat_counts(game: Game) -> str:
    counts = sorted(game.seats)
    written = f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else " or ".join(map(str, counts))
    return f"{written} players" + (f" (usually {game.seats[0]})" if len(counts) > 1 else "")


def _values(option: Option) -> str:
    return {
        OptionType.FLAG: "true, false",
        OptionType.WORD: ", ".join(option.words),
        OptionType.SEAT: "a seat" if option.high > 11 else f"0 to {option.high}",
    }.get(option.type, f"{option.low} to {option.high}")


def _default(option: Option) -> str:
    if option.type is OptionType.SEAT:
        return "the last"
    others = "".join(f", {default} for {seats} players" for seats, default in option.other_defaults)
    return "none" if option.default == () else str(option.default).lower() + others


def rules(
    game: Annotated[str, typer.Argument(help="A game, or `common` for what all games share.")] = "common",
) -> None:
    """Show a game's rulebook."""
    if game.strip().lower() == "common":
        show_markdown(Console(), common_rules())
    else:
        show_markdown(
            Console(), rules_of(find_game(game)) + "\nFor rules C1 to C9: `cardhall rules common`\n"
        )


def show_markdown(console: Console, markdown: str) -> None:
    if console.is_terminal:
        console.print(Markdown(markdown, hyperlinks=False), width=min(console.width, 110))
    else:
        print(markdown)


def pick_game(served: Sequence["game_service_pb2.Game"], name: str) -> "game_service_pb2.Game":
    """One of a server's games, which may be more than are installed here."""
    for game in served:
        if snake_case(name) in (snake_case(game.id), snake_case(game.name)):
            return game
    raise UnknownGame(no_such("game", name, [game.id for game in served]))
