"""A table as its log makes it. Nothing is held here that replaying the log would not bring back."""

from enum import Enum
from functools import partial
from typing import NamedTuple

from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import BadInput
from cardhall.engines.match import Match
from cardhall.engines.packs import PackSource, Shuffle, pack_source, shuffle_key
from cardhall.engines.registry import find_game
from cardhall.engines.rules.events import Acted, DealBegan, Event, MatchEnded, Shuffled, as_seen
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import FOUL, Move, notation
from cardhall.engines.rules.sheet import Ending, Result, Standing
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.phrases import Sentence
from cardhall.engines.views import View
from cardhall.server.store import Head
from cardhall.server.tables.clocks import Clocks
from cardhall.server.tables.entries import (
    BotSat,
    Created,
    Credited,
    Ended,
    Left,
    Played,
    Reseated,
    Returned,
    Sat,
    Started,
    TableEntry,
    TimedOut,
)
from cardhall.server.tables.keys import log_key
from cardhall.v1 import sheet_pb2
from cardhall.wire.sheet import encode_row

STAND_IN = "greedy"  # the bot that plays for a seat whose time ran out
MAX_DECLINERS = 20
KEPT_MOVES = 50  # so that a move which is sent again is known
GAME_FAULT = Sentence("table.game_fault", "the game's code failed, so this table was stopped")


def cursor_of(revision: int, entry_id: str) -> str:
    """A cursor holds the entry's random id, since a failover can give its number to another entry."""
    return f"{revision}-{entry_id}"


def revision_in(cursor: str) -> int:
    digits = cursor.partition("-")[0]
    return int(digits) if digits.isascii() and digits.isdigit() else 0


class SeatChange(Enum):
    SAT = Sentence("table.sat", "seat {place} is taken")
    LEFT = Sentence("table.left", "seat {place} is open again")
    TIMED_OUT = Sentence("table.timed_out", "{seat} has run out of time")
    RETURNED = Sentence("table.returned", "{seat} is back")
    CREDITED = Sentence("table.credited", "{seat} gets more time, since the server was away")
    SUBSTITUTED = Sentence("table.substituted", "a substitute takes seat {place}")
    SUBSTITUTE_NAMED = Sentence(
        "table.substitute_named", "a substitute takes seat {place} from the next deal"
    )
    DECLINED = Sentence("table.declined", "an invitation is declined, and seat {place} is open")


class SeatChanged(NamedTuple):
    """An event of the table, and not of its game."""

    seat: int
    change: SeatChange


class Resumption(NamedTuple):
    """What it takes to bring a match back from its last whole shuffle, without the deals before that."""

    standing: Standing
    turn: int
    shuffles: int  # how many there were before
    moves: list[str]


class Table:
    """A table's state. It changes only by `apply`, one entry of the log at a time.

    It keeps only the recent part of a long match, from `first_revision` and `first_event` on.
    """

    def __init__(self, table_id: str, entry_id: str, created: Created) -> None:
        """Raises UnknownGame on a node that lacks the game, or this revision of its rules."""
        self.id = table_id
        self.log = log_key(table_id)
        self.created = created
        self.setup = Setup(find_game(created.game), len(created.bots), created.options, created.revision)
        self.players = [""] * self.setup.seats
        self.bots = list(created.bots)
        self.entropy = [""] * self.setup.seats
        self.reserved = dict(created.reserved)  # less the seats that were given up
        self.decliners: list[str] = []
        self.next_players: dict[int, str] = {}  # by seat, the substitutes who wait for the next deal
        self.replaced: dict[str, int] = {}  # who has lost a seat in this deal, and which
        self.reseated_at = 0  # the revision; a cursor from before it may be another viewer's
        self.away = [False] * self.setup.seats
        self.clocks = Clocks(created.clock, self.setup.seats, created.at)
        self.match: Match | None = None
        self.result: Result | None = None
        self.started_at = self.ended_at = 0
        self.played: list[tuple[int, str]] = []  # the latest turns' seats and moves
        self.joins: dict[str, int] = {}  # how often each player has sat down
        self.earlier_row: sheet_pb2.SheetRow | None = None  # the last before those of `match`
        self.unmoved = set(range(self.setup.seats))  # the seats whose players have yet to move
        self.missed = [0] * self.setup.seats  # timeouts in a row
        self.unrating: set[int] = set()  # the seats that ran out of time and have never moved
        self.timed_out = (0, NONE)  # the last turn whose time ran out, and its seat
        self.position = entry_id  # the id of the last entry that changed the match
        self.events: list[Event | SeatChanged] = []  # with nothing hidden
        self.entry_ids = [entry_id]
        self.event_counts = [0]  # after each entry
        self.first_revision, self.first_event = 1, 0  # where those three lists begin
        self.revision = 1  # how many entries there are
        self.cursor = self.cursor_at(1)
        self.reshaped_at = 1  # the revision of the last change to the seats, the standing or the status
        self.turn = 1
        self.to_act = NONE
        self._packs: PackSource | None = None
        self._earlier_shuffles = 0
        self._match_events_taken = 0
        self._deal_starts: dict[int, int] = {}  # from a place in the match's events to one in ours
        self._views: dict[int, tuple[View, int]] = {}

    @property
    def head(self) -> Head:
        return Head(self.revision, self.entry_ids[-1])

    @property
    def is_waiting(self) -> bool:
        return self.match is None and self.result is None

    @property
    def standing(self) -> Standing:
        return self.setup.game.scoring.opening(self.setup) if self.match is None else self.match.standing

    @property
    def anchor(self) -> int:
        """The place of the event at which a viewer who knows nothing must begin."""
        return 0 if self.match is None else self._deal_starts[self.match.anchor]

    def cursor_at(self, revision: int) -> str:
        return cursor_of(revision, self.entry_ids[revision - self.first_revision])

    def revision_at(self, cursor: str) -> int | None:
        """None if the log does not have the cursor, or it is `too_old`."""
        number = revision_in(cursor)
        return (
            number
            if self.first_revision <= number <= self.revision and self.cursor_at(number) == cursor
            else None
        )

    def is_too_old(self, cursor: str) -> bool:
        """Whether the events that follow the cursor are no longer in memory."""
        return self.first_revision > 1 and 0 < revision_in(cursor) < self.first_revision

    def has_had(self, cursor: str) -> bool:
        """Whether the log has the cursor, as far as memory can tell."""
        return self.revision_at(cursor) is not None or self.is_too_old(cursor)

    def events_at(self, revision: int) -> int:
        """How many events there had been by then."""
        return self.event_counts[revision - self.first_revision]

    def last_row(self) -> sheet_pb2.SheetRow | None:
        rows = self.match.sheet if self.match else []
        return encode_row(rows[-1], self.setup) if rows else self.earlier_row

    def open_seats(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if not bot and not self.players[seat]]

    def reserved_for(self, seat: int) -> str:
        """The only player who may take the seat, while it is open."""
        return "" if self.players[seat] or self.bots[seat] else self.reserved.get(seat, "")

    def viewer(self, player: str) -> int:
        """The player's seat, or SPECTATOR."""
        return self.players.index(player) if player and player in self.players else SPECTATOR

    def bot_to_act(self) -> str:
        """The name of the bot that is to make the next move, if one is."""
        seat = self.to_act
        if seat == NONE:
            return ""
        return self.bots[seat] or (STAND_IN if self.away[seat] or self.timed_out[0] == self.turn else "")

    def deadline(self) -> int | None:
        return None if self.to_act == NONE or self.bot_to_act() else self.clocks.deadline(self.to_act)

    def seen(self, place: int, viewer: int) -> Event | SeatChanged:
        """An event, less what the viewer may not see."""
        event = self.events[place - self.first_event]
        return event if isinstance(event, SeatChanged) else as_seen(event, viewer)

    def view(self, viewer: int) -> View | None:
        """The viewer's picture of the match, brought up to date from that viewer's events."""
        if self.match is None:
            return None
        view, seen = self._views.get(viewer, (None, 0))
        if view is None or seen < self.match.anchor:
            view, seen = View(self.setup), self.match.anchor
        for event in self.match.events[seen:]:
            view.see(as_seen(event, viewer))
        self._views[viewer] = (view, len(self.match.events))
        return view

    def apply(self, entry_id: str, entry: TableEntry) -> None:
        """Take in the log's next entry. If the game's code raises, this object is of no further use."""
        standing = self.match and self.match.standing
        deals = self.match and len(self.match.sheet)
        match entry:
            case Played():
                self._play(entry.at, entry.checked or self._checked(entry.move), entry.move)
            case Sat(seat=seat):
                self.players[seat], self.entropy[seat] = entry.player, entry.entropy
                self.decliners = [player for player in self.decliners if player != entry.player]
                self.joins[entry.player] = self.joins.get(entry.player, 0) + 1
                self.clocks.begin_turn(entry.at)
                self.events.append(SeatChanged(seat, SeatChange.SAT))
            case BotSat(seat=seat):
                self.bots[seat] = entry.bot
                self.events.append(SeatChanged(seat, SeatChange.SAT))
            case Left():
                self._leave(entry)
            case Reseated(next_deal=True):
                self._name_substitute(entry.seat, entry.player)
            case Reseated():
                self._reseat(entry.at, entry.seat, entry.player, entry.bot)
            case Started():
                self.match = Match(self.setup, self.pack_source())
                self.started_at = entry.at
                self.clocks = Clocks(self.created.clock, self.setup.seats, entry.at)
            case TimedOut():
                self._time_out(entry)
            case Returned(seat=seat):
                self.away[seat], self.missed[seat] = False, 0
                self.events.append(SeatChanged(seat, SeatChange.RETURNED))
                if seat == self.to_act:
                    self.clocks.begin_turn(entry.at)
            case Credited():
                self.clocks.credit(entry)
                if self.deadline() is not None:
                    self.events.append(SeatChanged(self.to_act, SeatChange.CREDITED))
            case Ended():
                self._end(entry)
        if self.match is not None and len(self.match.events) > self._match_events_taken:
            self.position = entry_id
            self._take_match_events(self.match)
            if deals != len(self.match.sheet):
                self._end_deal(entry.at)
        if self.result is not None:
            self.ended_at = entry.at
        self.entry_ids.append(entry_id)
        self.event_counts.append(self.first_event + len(self.events))
        self.revision += 1
        self.cursor = self.cursor_at(self.revision)
        if not isinstance(entry, Played) or self.result is not None or self.standing is not standing:
            self.reshaped_at = self.revision

    def pack_source(self) -> PackSource:
        """Only once the match has started."""
        if self._packs is None:
            key = shuffle_key(self.created.seed, self.entropy)
            self._packs = pack_source(self.setup.pack, key, self.created.packs)
        return self._packs

    def shorten(self, entries: int) -> Resumption | None:
        """Forget all but so many entries and the deal in hand. Gives how to resume, if that can be done."""
        match = self.match
        if match is None or self.result is not None:
            return None
        since, anchor = match.events[match.anchor :], self.anchor
        began, moves = since[0], sum([isinstance(event, Acted) for event in since])
        shuffles = len(match.packs()) - sum([isinstance(event, Shuffled) for event in since])
        assert isinstance(began, DealBegan)
        texts = [notation(move) for move in match.moves[len(match.moves) - moves :]]
        point = Resumption(began.standing, match.turn - moves, self._earlier_shuffles + shuffles, texts)
        if match.anchor:
            try:
                resumed = self.match_from(point)
            except BadInput:
                return None
            if resumed.events != since:  # a plugin's deal may depend on more than its standing
                return None
            self.earlier_row = self.last_row()
            self.take_up(resumed, point, anchor)
        dropped = max(0, len(self.entry_ids) - 1 - entries)
        first_event = min(anchor, self.event_counts[dropped])
        del self.entry_ids[:dropped], self.event_counts[:dropped]
        del self.events[: first_event - self.first_event], self.played[:-KEPT_MOVES]
        self.first_revision, self.first_event = self.first_revision + dropped, first_event
        return point

    def match_from(self, point: Resumption) -> Match:
        packs = partial(_later_pack, self.pack_source(), point.shuffles)
        match = Match(self.setup, packs, standing=point.standing, first_turn=point.turn)
        for text in point.moves:
            match.play(match.read(text), referee=True)
        return match

    def take_up(self, match: Match, point: Resumption, place: int) -> None:
        """Go on with a resumed match, whose events are in `events` from that place on."""
        events = enumerate(self.events[place - self.first_event :], place)
        own = [(place, event) for place, event in events if not isinstance(event, SeatChanged)]
        self._deal_starts = {n: place for n, (place, event) in enumerate(own) if isinstance(event, DealBegan)}
        self.match, self.turn, self.to_act = match, match.turn, match.to_act
        self._earlier_shuffles, self._match_events_taken, self._views = point.shuffles, len(match.events), {}

    def _live_match(self) -> Match:
        assert self.match is not None, "the log has a move before its start"
        return self.match

    def _checked(self, text: str) -> Move:
        move = self._live_match().read(text)
        self._live_match().check(move, referee=True)
        return move

    def _play(self, at: int, move: Move, text: str) -> None:
        seat = self.to_act
        if not self.bot_to_act():
            self.clocks.charge(seat, at)
            self.missed[seat] = 0
            self.unmoved.discard(seat)
            self.unrating.discard(seat)
        self._live_match().play_checked(move)
        self.played.append((seat, text))
        self.clocks.begin_turn(at)

    def _leave(self, entry: Left) -> None:
        change = SeatChange.LEFT if self.players[entry.seat] else SeatChange.DECLINED
        self.events.append(SeatChanged(entry.seat, change))
        self.players[entry.seat] = self.entropy[entry.seat] = ""
        if decliner := entry.decliner:
            self.reserved = {seat: player for seat, player in self.reserved.items() if player != decliner}
            self.decliners = [*self.decliners, decliner][-MAX_DECLINERS:]

    def _name_substitute(self, seat: int, player: str) -> None:
        if player == self.players[seat]:
            self.next_players.pop(seat, None)
        else:
            self.next_players[seat] = player
            self.events.append(SeatChanged(seat, SeatChange.SUBSTITUTE_NAMED))

    def _reseat(self, at: int, seat: int, player: str, bot: str) -> None:
        if self.players[seat]:
            self.replaced[self.players[seat]] = seat
        self.next_players.pop(seat, None)
        self.players[seat], self.bots[seat], self.away[seat], self.missed[seat] = player, bot, False, 0
        self.reseated_at = self.revision + 1
        self.events.append(SeatChanged(seat, SeatChange.SUBSTITUTED))
        if seat == self.to_act:
            self.clocks.begin_turn(at)

    def _end_deal(self, at: int) -> None:
        """Within the deal's last entry, so that the new cards reach only the seats' new players."""
        for seat, player in list(self.next_players.items()) if self.result is None else ():
            self._reseat(at, seat, player, "")
        self.replaced.clear()

    def _time_out(self, entry: TimedOut) -> None:
        seat, at = self.to_act, entry.at
        self.missed[seat] += 1
        if entry.unrates:
            self.unrating.add(seat)
        self.events.append(SeatChanged(seat, SeatChange.TIMED_OUT))
        self.clocks.charge(seat, at)
        self.clocks.begin_turn(at)
        self.timed_out = (self.turn, seat)
        self.away[seat] = entry.goes_away or self.created.clock.on_timeout == "bot_takes_seat"
        if self.created.clock.on_timeout == "forfeit":
            self._live_match().forfeit_on_time(seat)
        elif self.created.clock.on_timeout == "foul":
            self._play(at, FOUL, notation(FOUL))

    def _end(self, entry: Ended) -> None:
        ending = Ending(entry.reason, entry.seat)
        remarks = (GAME_FAULT(),) if entry.game_fault else ()
        if entry.unrates:
            self.unrating |= self.unmoved
        if self.match is None:
            self.result = Result(ending, (), (), remarks)
            self.events.append(MatchEnded(self.result))
        else:
            self.match.end(ending, remarks)

    def _take_match_events(self, match: Match) -> None:
        for place in range(self._match_events_taken, len(match.events)):
            event = match.events[place]
            if isinstance(event, DealBegan):
                self._deal_starts[place] = self.first_event + len(self.events)
            self.events.append(event)
        self._match_events_taken = len(match.events)
        self.result, self.turn, self.to_act = match.result, match.turn, match.to_act


def _later_pack(source: PackSource, earlier: int, shuffle: Shuffle) -> tuple[int, ...]:
    return source(Shuffle(shuffle.deal, shuffle.in_deal, shuffle.in_match + earlier))
