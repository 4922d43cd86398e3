"""The description of a game: everything about it but the play of a deal."""

from dataclasses import dataclass, field

from cardhall.engines.deal import Deal
from cardhall.engines.moves import Form
from cardhall.engines.options import FIRST_DEALER, MAX_DEALS, START_SCORES, Option
from cardhall.engines.scoring import Scoring
from cardhall.engines.zones import Layout, ZoneKind


@dataclass(frozen=True, eq=False)
class Game:
    """A variant is `dataclasses.replace` of its parent."""

    id: str
    name: str
    about: str  # one line
    seats: tuple[int, ...]  # the numbers that can play, the default first
    pack: tuple[int, ...] | dict[int, tuple[int, ...]]  # or one for each number of seats
    zones: tuple[ZoneKind, ...]
    moves: tuple[Form, ...]
    deal: type[Deal]
    scoring: Scoring
    options: tuple[Option, ...] = ()
    partners: bool = False  # four players sit in fixed partnerships (C1)
    forfeit: int = 100  # what each deal of a forfeited board costs: more than bad play does
    board_deals: int = 1  # how many deals a duplicate board lasts
    face: str = "french"  # what its players are used to
    clockwise: bool = False  # play runs to the left (C1), which matters only to how a table is drawn
    rulebook: str = ""  # a Markdown file, as "package:path/in/it.md"
    revision: int = 1  # raise it when a fix would change an old record, and branch on Setup.revision
    _layouts: dict[int, Layout] = field(default_factory=dict, init=False, repr=False)

    def sides(self, seats: int) -> tuple[tuple[int, ...], ...]:
        if self.partners and seats == 4:
            return ((0, 2), (1, 3))
        return tuple([(seat,) for seat in range(seats)])

    def pack_for(self, seats: int) -> tuple[int, ...]:
        return self.pack[seats] if isinstance(self.pack, dict) else self.pack

    def layout(self, seats: int) -> Layout:
        if seats not in self._layouts:
            self._layouts[seats] = Layout(self.zones, seats)
        return self._layouts[seats]

    def all_options(self) -> dict[str, Option]:
        listed = (FIRST_DEALER, START_SCORES, MAX_DEALS, *self.scoring.options(), *self.options)
        return {option.name: option for option in listed}
