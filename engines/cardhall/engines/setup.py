"""A game with its number of seats and its options settled."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from cardhall.engines.errors import BadOption, BadSeatCount, UnknownGame, no_such, quoted
from cardhall.engines.options import Value, default_value, read_value, snake_case
from cardhall.engines.zones import Layout

if TYPE_CHECKING:
    from cardhall.engines.game import Game


class Setup:
    """Checks what a user asked for, and raises BadInput. What is not given takes the game's default."""

    def __init__(
        self,
        game: "Game",
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        revision: int | None = None,
    ) -> None:
        self.game = game
        self.seats: int = game.seats[0] if seats is None else seats
        self.revision: int = game.revision if revision is None else revision
        if self.seats not in game.seats:
            counts = " or ".join([str(count) for count in sorted(game.seats)])
            raise BadSeatCount(f"{game.id} is played by {counts} players, not {quoted(seats)}")
        if self.revision > game.revision:
            raise UnknownGame(
                f"this needs revision {revision} of {game.id}'s rules, but only {game.revision} is installed"
            )
        self.sides: tuple[tuple[int, ...], ...] = game.sides(self.seats)
        self.pack: tuple[int, ...] = game.pack_for(self.seats)
        self.layout: Layout = game.layout(self.seats)
        known = game.all_options()
        self.options: dict[str, Value] = {name: default_value(known[name], self.seats) for name in known}
        named: set[str] = set()
        for name, given in (options or {}).items():
            option = known.get(snake_case(name))
            if option is None:
                raise BadOption(no_such(f"{game.id} option", name, known))
            if option.name in named:
                raise BadOption(f"the option {option.name} is given twice, in different spellings")
            named.add(option.name)
            if given is not None:
                self.options[option.name] = read_value(option, given, self.sides)

    def side(self, seat: int) -> tuple[int, ...]:
        """The seat with its fixed partner, if it has one (C1)."""
        return self.sides[seat % len(self.sides)]

    def flag(self, name: str) -> bool:
        return cast(bool, self.options[name])

    def number(self, name: str) -> int:
        return cast(int, self.options[name])

    def word(self, name: str) -> str:
        return cast(str, self.options[name])

    def numbers(self, name: str) -> tuple[int, ...]:
        return cast(tuple[int, ...], self.options[name])

    def to_json(self) -> dict[str, object]:
        """The options as a record writes them: all that have a value, so that no later default matters."""
        options = self.options.items()
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in options if value != ()
        }
