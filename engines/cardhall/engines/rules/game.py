"""A game, but for the play of its deals: its description, its scoring, and its setup for one match."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from mypy_extensions import mypyc_attr

from cardhall.engines.errors import BadOption, BadSeatCount, UnknownGame, no_such, quoted
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.moves import Form, MoveHelp
from cardhall.engines.rules.options import (
    FIRST_DEALER,
    MAX_DEALS,
    START_SCORES,
    Option,
    Value,
    default_value,
    read_value,
    snake_case,
)
from cardhall.engines.rules.sheet import Outcome, ScoreItem, Standing
from cardhall.engines.rules.zones import Layout, ZoneKind
from cardhall.engines.text.phrases import Phrase


class Setup:
    """A game with its seats and options settled. What is not given takes its default. Raises BadInput."""

    def __init__(
        self,
        game: "Game",
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        revision: int | None = None,
    ) -> None:
        self.game = game
        self.seats: int = game.seats[0] if seats is None else seats  # how many there are
        self.revision: int = game.revision if revision is None else revision  # of the rules to play by
        if self.seats not in game.seats:
            counts = " or ".join([str(count) for count in sorted(game.seats)])
            raise BadSeatCount(f"{game.id} is played by {counts} players, not {quoted(seats)}")
        if self.revision > game.revision:
            raise UnknownGame(
                f"this needs revision {revision} of {game.id}'s rules, but only {game.revision} is installed"
            )
        self.sides: tuple[tuple[int, ...], ...] = game.sides(self.seats)  # the seats of each fixed side
        self.pack: tuple[int, ...] = game.pack_for(self.seats)  # all the cards
        self.doubled: bool = len(set(self.pack)) < len(self.pack)  # the pack has equal cards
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
        """The seat with its fixed partners, if it has any (C1)."""
        return self.sides[seat % len(self.sides)]

    def flag(self, name: str) -> bool:
        """The value of an option that `flag` made."""
        return cast(bool, self.options[name])

    def number(self, name: str) -> int:
        """The value of an option that `number` made."""
        return cast(int, self.options[name])

    def word(self, name: str) -> str:
        """The value of an option that `word` made."""
        return cast(str, self.options[name])

    def numbers(self, name: str) -> tuple[int, ...]:
        return cast(tuple[int, ...], self.options[name])

    def to_json(self) -> dict[str, object]:
        """The options as a record writes them: all that have a value, so that no later default matters."""
        options = self.options.items()
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in options if value != ()
        }


@mypyc_attr(allow_interpreted_subclasses=True)
class Scoring:
    """How deals add up to games and to a match (C2, C8, C9). By default, points add up until `max_deals`.

    After each deal the match calls these methods in their order.
    """

    def options(self) -> tuple[Option, ...]:
        """Those that it adds to the game's."""
        return ()

    def opening(self, setup: Setup) -> Standing:
        """The standing before the first deal."""
        zeros = (0,) * setup.seats
        return Standing(0, setup.number("first_dealer"), setup.numbers("start_scores") or zeros, zeros, {})

    def corrections(self, setup: Setup, standing: Standing) -> list[ScoreItem]:
        """Changes to the running scores, which already hold the deal's items."""
        return []

    def game_winner(self, setup: Setup, standing: Standing, outcome: Outcome) -> int:
        """A seat of the side that has now won a game, or NONE."""
        return outcome.wins_game

    def credit(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        """The standing with that game counted."""
        side = setup.side(winner)
        return standing._replace(
            games=tuple([won + (seat in side) for seat, won in enumerate(standing.games)])
        )

    def is_over(self, setup: Setup, standing: Standing) -> bool:
        """Whether the match ends here, `max_deals` aside."""
        return False

    def new_game(self, setup: Setup, standing: Standing, winner: int) -> Standing:
        """The standing that the next game starts from."""
        return standing._replace(scores=(0,) * setup.seats)

    def remarks(self, setup: Setup, standing: Standing, winners: tuple[int, ...]) -> tuple[Phrase, ...]:
        """What else the result of the match shows."""
        return ()

    def expected_deals_left(self, setup: Setup, standing: Standing, pace: float) -> float:
        """For the bots: about how many more deals will decide this game, if each brings `pace` points."""
        return 10.0

    def standing_worth(self, setup: Setup, standing: Standing, seat: int) -> float:
        """For the bots: the seat's score, with whatever else of the standing is as good as points."""
        return float(standing.scores[seat])

    def forfeit_score(self, setup: Setup) -> int:
        """The board score of an entrant who forfeits. A long match is charged as twenty deals."""
        return -setup.game.forfeit * min(setup.number("max_deals"), 20)

    def write_points(self, points: int) -> str:
        """A number of points as the rulebook writes it."""
        return str(points)

    def write_score(self, standing: Standing, seat: int) -> str:
        """A running score as the rulebook writes it."""
        return self.write_points(standing.scores[seat])


class Counting(NamedTuple):
    """How a frontend sums a hand: add the cards' values, and then apply the other numbers in their order."""

    values: tuple[int, ...]  # by card; cards of one rank count alike
    zones: tuple[ZoneKind, ...] = ()  # each such zone is one hand
    joined_zones: tuple[ZoneKind, ...] = ()  # a seat's zones of these kinds are one hand together
    two_aces: int = 0  # if not 0, the sum of a hand that is just two aces
    ace_bonus: int = 0  # added once if the hand has an ace, unless that takes it over `target`
    target: int = 0  # if not 0, a sum above this has lost
    modulus: int = 0  # if not 0, only the remainder counts


@dataclass(frozen=True, eq=False)
class Game:
    """The frozen description of a game. A variant is `dataclasses.replace` of its parent."""

    id: str
    name: str
    about: str  # one line
    seats: tuple[int, ...]  # the numbers that can play, the default first
    pack: tuple[int, ...] | dict[int, tuple[int, ...]]  # or one for each number of seats
    zones: tuple[ZoneKind, ...]
    moves: tuple[Form, ...]
    deal: Callable[[Setup, Standing, Felt], Any]  # its subclass of Deal
    scoring: Scoring
    options: tuple[Option, ...] = ()
    partners: bool = False  # four players sit in fixed partnerships (C1); see also `side_counts`
    forfeit: int = 100  # what each deal of a forfeited board costs: more than bad play does
    board_deals: int = 1  # how many deals a duplicate board lasts
    face: str = "french"  # what its players are used to
    clockwise: bool = False  # play runs to the left (C1), which matters only to how a table is drawn
    rulebook: str = ""  # a Markdown file, as "package:path/in/it.md"
    revision: int = 1  # raise it when a fix would change an old record, and branch on Setup.revision
    section: str = ""  # if the rulebook covers several games, the heading at which this one begins
    how_to_play: str = ""  # a Markdown file of about ten lines for a newcomer, named as `rulebook` is
    move_help: Mapping[str, MoveHelp] = field(default_factory=dict)  # by the form's pattern
    counting: Counting | None = None
    translations: str = ""  # a folder of PO files such as it.po, as "package:path/in/it"
    base_rulebook: str = ""  # another game's, on which these rules build; it is shown after them
    # For a number of seats, how many fixed sides they form. Partners sit that many seats apart.
    side_counts: Mapping[int, int] = field(default_factory=dict)
    # For the bots: from a deal in progress, about what each seat will score in it, or None if it cannot tell.
    estimate: Callable[[Any], Sequence[float] | None] | None = None
    _layouts: dict[int, Layout] = field(default_factory=dict, init=False, repr=False)

    def sides(self, seats: int) -> tuple[tuple[int, ...], ...]:
        count = self.side_counts.get(seats, 2 if self.partners and seats == 4 else seats)
        if count < 1 or seats % count:
            raise ValueError(f"{seats} seats cannot form {count} equal sides")
        return tuple([tuple(range(first, seats, count)) for first in range(count)])

    def pack_for(self, seats: int) -> tuple[int, ...]:
        return self.pack[seats] if isinstance(self.pack, dict) else self.pack

    def layout(self, seats: int) -> Layout:
        if seats not in self._layouts:
            self._layouts[seats] = Layout(self.zones, seats)
        return self._layouts[seats]

    def all_options(self) -> dict[str, Option]:
        listed = (FIRST_DEALER, START_SCORES, MAX_DEALS, *self.scoring.options(), *self.options)
        return {option.name: option for option in listed}
