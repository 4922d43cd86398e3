"""The entries of a table's log, as they are stored. Every later release must read these."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cardhall.engines.rules.sheet import Reason
from cardhall.server.settings import ChatMode
from cardhall.server.store import StoredModel, unreadable

OnTimeout = Literal["bot_moves", "bot_takes_seat", "forfeit", "foul"]
Visibility = Literal["unlisted", "public", "private"]
Spectators = Literal["anyone", "invited", "nobody"]


class Clock(StoredModel):
    """Times in milliseconds; 0 is no limit."""

    move_time: int = 0
    bank: int = 0
    increment: int = 0
    match_time: int = 0
    on_timeout: OnTimeout = "bot_moves"
    always_waits: bool = False  # "bot_moves" was asked for by name, so timeouts never give the seat to a bot


class BoardPlace(StoredModel):
    """Where a table belongs in its tournament. A `sealed` one shares its packs with other tables."""

    tournament: str
    label: str
    rotation: int
    sealed: bool


class Logged(BaseModel):
    """What every entry has."""

    model_config = ConfigDict(frozen=True)

    at: int  # milliseconds since 1970


class Created(Logged, StoredModel):
    """The first entry."""

    type: Literal["created"] = "created"
    game: str
    revision: int
    options: dict[str, Any]
    bots: list[str]  # per seat; empty for an open one
    clock: Clock
    seed: str
    bot_pace: int = 0
    hints: bool = False
    packs: list[str] = []
    creator: str = ""
    board: BoardPlace | None = None
    visibility: Visibility = "unlisted"
    spectators: Spectators = "anyone"
    code: str = ""  # the invitation code
    reserved: dict[int, str] = {}  # by seat, the only player who may take it
    chat: ChatMode = "off"
    rated: bool = False
    labels: list[str] = []
    metadata: dict[str, str] = {}
    rematch_of: str = ""
    quick_match: bool = False
    seed_is_chosen: bool = False  # by a person, so its hash would let others try guesses
    begun_by: str = ""  # without a creator: the tournament's organiser, or a player of the quick match

    @property
    def owner(self) -> str:
        """The player who is charged for the table's bots and clocks. Empty for the host."""
        return self.creator or self.begun_by


class Sat(Logged):
    """A player took a seat."""

    type: Literal["sat"] = "sat"
    seat: int
    player: str
    entropy: str = ""


class BotSat(Logged):
    """A bot was given an open seat."""

    type: Literal["bot_sat"] = "bot_sat"
    seat: int
    bot: str


class Left(Logged):
    """The seat is open: its player has left, or one who was invited will not come."""

    type: Literal["left"] = "left"
    seat: int
    decliner: str = ""  # who gives up their invitation, and any seat that was reserved for them


class Reseated(Logged):
    """A substitute takes a seat: a player or a bot."""

    type: Literal["reseated"] = "reseated"
    seat: int
    player: str
    bot: str
    next_deal: bool = False  # only then; naming the seat's own player calls an earlier one off


class Started(Logged):
    type: Literal["started"] = "started"


class Played(Logged):
    """A move by the seat to act, in clean notation."""

    type: Literal["played"] = "played"
    move: str
    checked: Any = Field(default=None, exclude=True)  # never stored: the Move, if this node has checked it


class TimedOut(Logged):
    """The time of the seat to act ran out. The table's clock says what follows."""

    type: Literal["timed_out"] = "timed_out"
    goes_away: bool = False  # a bot holds the seat from now on, although the clock does not say so
    unrates: bool = False  # the match is not rated, unless the seat still makes a move


class Returned(Logged):
    """A player took their seat back from the bot that stood in."""

    type: Literal["returned"] = "returned"
    seat: int


class Credited(Logged):
    """The running clocks got so many milliseconds for the outages that ended by `until`.

    They are negative if the server's clock has gone back to `until`.
    """

    type: Literal["credited"] = "credited"
    milliseconds: int
    until: int


class Ended(Logged):
    """The table was ended from outside its game's rules."""

    type: Literal["ended"] = "ended"
    reason: Reason
    seat: int = -1
    game_fault: bool = False
    unrates: bool = False  # the match's time ran out before each seat had moved


TableEntry = (
    Created | Sat | BotSat | Left | Reseated | Started | Played | TimedOut | Returned | Credited | Ended
)
_READER: TypeAdapter[TableEntry] = TypeAdapter(Annotated[TableEntry, Field(discriminator="type")])


def write_entry(entry: TableEntry) -> bytes:
    return entry.__pydantic_serializer__.to_json(entry)  # as model_dump_json, in half the time


def read_entry(data: bytes) -> TableEntry:
    """Raises Unreadable for a type or a value that only a newer release knows."""
    try:
        return _READER.validate_json(data)
    except ValidationError:
        raise unreadable("an entry of a table's log") from None
