"""A tournament as it is stored: one record, and a log of its played boards. Later releases must read both."""

from typing import Any, Literal

from cardhall.server.store import StoredModel
from cardhall.server.tables.entries import Clock
from cardhall.server.tournaments.statistics import Moments, SequentialTest, Verdict

MAX_LIVE_TABLES = 256
FILLER = 0  # in place of an entrant's number: a bot whose results do not count

Format = Literal["round_robin", "gauntlet", "swiss", "knockout"]
Dealing = Literal["rotated", "field", "fresh", "single"]
Status = Literal["open", "running", "paused", "between_rounds", "finished", "cancelled"]


class Rules(StoredModel):
    """A tournament's settings, with every default filled in."""

    name: str
    game: str
    revision: int
    seats: int
    partners: bool
    options: dict[str, Any]
    format: Format
    dealing: Dealing
    entrants: Literal["shared", "pairs", "alone"]
    admission: Literal["open", "approval", "codes"]
    boards: int
    rounds: int
    whole_matches: bool
    clock: Clock
    tables_at_once: int
    forfeits_to_withdraw: int
    forfeit_score: float
    club: bool
    sequential_test: SequentialTest | None
    listed: bool = False
    point_unit: float = 1  # what the rulebook writes for one point

    @property
    def slots(self) -> int:
        """How many entrants a table can hold: one for each side, unless partners enter alone."""
        return 2 if self.partners and self.entrants != "alone" else self.seats

    @property
    def players_per_entrant(self) -> int:
        most_slots = (self.slots + 1) // 2 if self.entrants == "shared" else 1
        return most_slots * self.seats // self.slots


class Member(StoredModel):
    """One player or bot of an entrant."""

    player: str = ""
    bot: str = ""
    name: str = ""  # a player's
    replaces: "Member | None" = None  # for a substitute, whose seat this is

    def is_same(self, other: "Member") -> bool:
        return (self.player, self.bot) == (other.player, other.bot)


class Entrant(StoredModel):
    """What is ranked: a player, a bot, a pair or a team."""

    name: str
    members: list[Member]
    status: Literal["pending", "entered", "withdrawn", "removed"]
    named_by: list[str] = []  # the players whose names may be in its own
    code: str = ""  # the entry code that it used
    forfeits_in_a_row: int = 0
    withdrawn_in: int = 0  # the first round whose meeting it did not finish
    substituted: bool = False

    @property
    def players(self) -> list[str]:
        return [member.player for member in self.members]

    @property
    def replaced(self) -> dict[int, Member]:
        """By place, those whose seats substitutes hold."""
        return {place: member.replaces for place, member in enumerate(self.members) if member.replaces}

    def member_name(self, place: int) -> str:
        """Earlier releases kept the players' names only within the entrant's."""
        member, parts = self.members[place], self.name.split(" & ")
        if member.name or not member.player:
            return member.name
        return parts[place] if len(parts) == len(self.members) else self.name


class Meeting(StoredModel):
    """The entrants who play each other in one round."""

    entrants: list[int]
    totals: dict[int, int] = {}  # of board scores, in millionths
    leads: dict[int, int] = {}  # in whole matches: how many seats each was placed above, less those below
    boards_begun: int = 0


class Round(StoredModel):
    meetings: list[Meeting]
    byes: list[int]


class BoardTable(StoredModel):
    """One table of a board, and its result."""

    meeting: int
    rotation: int
    entrants: list[int]  # per seat
    # "unmade" and "aborting" are intents: the table's own partition has yet to follow.
    status: Literal["waiting", "unmade", "running", "aborting", "done"] = "waiting"
    id: str = ""
    attempt: int = 0
    replay: bool = False  # once it is aborted
    points: list[int] = []
    for_partners: list[
        float
    ] = []  # per seat: what its score gains by not counting a deal's partners against it
    places: list[int] = []  # only in whole matches
    deals: int = 0
    forfeited: int | None = None  # the seat
    corrected: bool = False

    @property
    def is_live(self) -> bool:
        return self.status in ("unmade", "running", "aborting")


class Board(StoredModel):
    """The tables that are scored together. In duplicate, they play the same packs."""

    round: int
    meeting: int  # its first meeting; the whole field's boards have them all
    number: int  # among that meeting's, from 0
    tables: list[BoardTable]

    @property
    def label(self) -> str:
        return f"{self.round}/{self.meeting}/{self.number}"

    @property
    def is_over(self) -> bool:
        return all(table.status == "done" for table in self.tables)


class Duel(StoredModel):
    """Two entrants' head-to-head record."""

    difference: Moments = Moments()
    wins: int = 0
    losses: int = 0


class Tally(StoredModel):
    """Sums in whole numbers, so that the order of results changes nothing, and one can be taken back."""

    scores: dict[int, Moments] = {}
    faults: dict[int, int] = {}
    duels: dict[str, Duel] = {}  # by "FIRST:SECOND"
    clean_scores: dict[int, Moments] = {}  # without forfeits
    single_tables: dict[str, Moments] = {}  # by "ENTRANT:ROTATION": scores without the benefit of duplicate
    deals: int = 0


class Tournament(StoredModel):
    id: str
    rules: Rules
    organiser: str
    seed: str
    seeded: bool
    secret: str  # from which the codes follow
    created_at: int
    touched_at: int  # when it last did anything
    checked_at: int = 0  # when all its live tables were last looked at
    status: Status = "open"
    entrants: list[Entrant] = []
    meeting_size: int = 0
    rounds: list[Round] = []
    round: int = 0  # the one in play, from 1
    boards_planned: int = 0
    open_boards: list[Board] = []
    results: int = 0  # the length of the log
    corrections: dict[int, Board] = {}  # by the result's number
    tally: Tally = Tally()
    verdict: Verdict | None = None
    end_told: bool = False  # in the feed
    tables_allowed: int = MAX_LIVE_TABLES  # in play at once, by its organiser's allowance
    substitutions: int = 0

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def has_ended(self) -> bool:
        """It is over, and so are its tables."""
        return self.is_over and not self.open_boards

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def numbers(self, *statuses: str) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants, 1) if entrant.status in statuses]

    def live_tables(self) -> list[tuple[Board, BoardTable]]:
        return [(board, table) for board in self.open_boards for table in board.tables if table.is_live]
