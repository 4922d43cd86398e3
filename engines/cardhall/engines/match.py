"""A match of any game: its deals, its score sheet and its end. This is the one checked entry point."""

from functools import lru_cache
from typing import Final

from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import IllegalMove
from cardhall.engines.packs import PackSource, Shuffle
from cardhall.engines.rules.anchor import Anchor
from cardhall.engines.rules.deal import Deal, choices_of
from cardhall.engines.rules.events import (
    Acted,
    Asked,
    DealBegan,
    DealEnded,
    Event,
    MatchEnded,
    Moved,
    Shown,
    Shuffled,
    as_seen,
)
from cardhall.engines.rules.felt import Felt
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import FOUL, FOUL_FORM, Move, as_listed, form_of, is_among, read_move
from cardhall.engines.rules.progress import is_played_out, places_in, sheet_row
from cardhall.engines.rules.sheet import Ending, Outcome, Reason, Result, SheetRow, Standing
from cardhall.engines.rules.zones import EVERYONE, NOBODY, PACK
from cardhall.engines.text.phrases import Phrase, Sentence

MATCH_OVER: Final = Sentence("refusal.match_over", "the match is over", "C9")
OUT_OF_TIME: Final = Sentence("ending.out_of_time", "{seat} ran out of time")

_read_recurring: Final = lru_cache(maxsize=4096)(read_move)
_acted: Final = lru_cache(maxsize=2048)(Acted)  # so that matches share them


def fresh_felt(setup: Setup, packs: PackSource, events: list[Event] | None) -> Felt:
    cards: list[tuple[int, ...]] = [()] * len(setup.layout.zones)
    cards[PACK] = setup.pack
    return Felt(setup.layout, cards, packs, events)


def begin_deal(setup: Setup, standing: Standing, felt: Felt) -> Deal:
    felt.next_shuffle = Shuffle(standing.deals, 0, felt.next_shuffle.in_match)
    felt.write(DealBegan(standing))
    deal: Deal = setup.game.deal(setup, standing, felt)
    deal.begin()
    return deal


class _KeptPacks:
    """Apart from the Match: if its felt led back to it, a dropped match would wait for the collector."""

    def __init__(self, source: PackSource) -> None:
        self.kept: dict[int, tuple[int, ...]] = {}
        self._source = source

    def shuffle(self, shuffle: Shuffle) -> tuple[int, ...]:
        pack = self.kept[shuffle.in_match] = self._source(shuffle)
        return pack


class Match:
    """Plays deal after deal, and checks each move. With `events` off it is faster, but gives no views."""

    def __init__(
        self,
        setup: Setup,
        packs: PackSource,
        events: bool = True,
        standing: Standing | None = None,
        first_turn: int = 1,
    ) -> None:
        """`standing` and `first_turn` take a match up at one of its later deals."""
        self.setup = setup
        self.events: list[Event] = []  # with nothing hidden: pass each through `as_seen`
        self.moves: list[Move] = []
        self.sheet: list[SheetRow] = []
        self.result: Result | None = None
        self.choices: tuple[Move, ...] = ()
        self._first_turn = first_turn
        self._packs = _KeptPacks(packs)
        self._anchor = Anchor()
        self._declares = any(form.secret is not None for form in setup.game.moves)
        self._felt = fresh_felt(setup, self._packs.shuffle, self.events if events else None)
        self.deal: Deal = begin_deal(setup, standing or setup.game.scoring.opening(setup), self._felt)
        self._go_on(0)

    @property
    def to_act(self) -> int:
        """The seat to move, or NONE once the match is over."""
        return self.deal.to_act if self.result is None else NONE

    @property
    def turn(self) -> int:
        """The number of the next move, from 1."""
        return self._first_turn + len(self.moves)

    @property
    def standing(self) -> Standing:
        return self.deal.standing if self.deal.outcome is None else self.sheet[-1].standing

    @property
    def anchor(self) -> int:
        """Where in `events` the last deal that began with a shuffle begins."""
        return self._anchor.place

    def packs(self) -> list[tuple[int, ...]]:
        """The pack of each shuffle so far."""
        return [self._packs.kept[number] for number in range(self._felt.next_shuffle.in_match)]

    def seen_by(self, viewer: int, start: int = 0) -> list[Event]:
        return [as_seen(event, viewer) for event in self.events[start:]]

    def read(self, text: str) -> Move:
        """A move of this game from its notation, with its cards in the listed order. Raises MalformedMove."""
        forms = self.setup.game.moves
        return as_listed(_read_recurring(text, forms), self.choices, forms)

    def check(self, move: Move, referee: bool = False) -> None:
        """Raise IllegalMove unless the move can be made. Only a referee, or a record, may call a foul."""
        if self.result is not None:
            raise IllegalMove(MATCH_OVER())
        if not is_among(move, self.choices) and not (
            referee and move == FOUL and FOUL_FORM in self.setup.game.moves
        ):
            raise IllegalMove(self.deal.refusal(move))

    def play(self, move: Move, referee: bool = False) -> None:
        """Make a move for the seat to act. An illegal one raises IllegalMove and changes nothing (C7)."""
        self.check(move, referee)
        self.play_checked(move)

    def play_checked(self, move: Move) -> None:
        """As `play`, for a move that has just passed `check`."""
        seat = self.deal.to_act
        start = len(self.events)
        if move.verb == "foul" and move not in self.choices:
            self.deal.foul()
        else:
            self.deal.apply(move)
        self.moves.append(move)
        if self._felt.events is not None:
            secret = form_of(move, self.setup.game.moves).secret if self._declares else None
            seen_by = (
                _who_saw(move, self.events[start:]) if secret is None else NOBODY if secret else EVERYONE
            )
            self.events.insert(start, _acted(seat, move, seen_by | 1 << seat, bool(secret)))
        self._go_on(start)

    def end(self, ending: Ending, remarks: tuple[Phrase, ...] = ()) -> None:
        """End the match here. A side that resigns or forfeits comes last."""
        if self.result is not None:
            raise IllegalMove(MATCH_OVER())
        setup, standing, scoring = self.setup, self.standing, self.setup.game.scoring
        places: tuple[int, ...] = ()
        if ending.reason not in (Reason.ABORTED, Reason.ABANDONED):
            places = places_in(setup, standing, ending.seat)
        winners = tuple([seat for seat, place in enumerate(places) if place == 1])
        remarks += scoring.remarks(setup, standing, winners) if places else ()
        self.result = Result(ending, winners, places, remarks)
        self.choices = ()
        self._felt.write(MatchEnded(self.result))

    def forfeit_on_time(self, seat: int) -> None:
        """End the match because this seat's clock has run out."""
        self.end(Ending(Reason.FORFEITED, seat), (OUT_OF_TIME(seat),))

    def _go_on(self, first_new_event: int) -> None:
        deals = len(self.sheet)
        while self.deal.outcome is not None and self.result is None:
            self._score(self.deal.outcome)
        if self.result is None:
            self.choices = choices_of(self.deal)
            if not self.choices:
                raise RuntimeError(f"seat {self.deal.to_act} is asked, but has no legal move")
        if self._felt.events is None:
            return
        if self.result is None:
            self.events.append(Asked(self.deal.to_act, self.turn, self.deal.prompt(), self.choices))
        if len(self.sheet) != deals or self._anchor.undecided:
            for place, event in enumerate(self.events[first_new_event:], first_new_event):
                if isinstance(event, DealBegan):
                    self._anchor.deal_began(place)
                elif isinstance(event, (Shuffled, Moved, Shown)):
                    self._anchor.cards_touched(isinstance(event, Shuffled) and not event.kept)

    def _score(self, outcome: Outcome) -> None:
        setup = self.setup
        row, winner = sheet_row(self.deal, outcome)
        self.sheet.append(row)
        self._felt.write(DealEnded(row))
        standing = row.standing
        if is_played_out(setup, standing):
            self.end(Ending(Reason.PLAYED_OUT))
            return
        if winner != NONE:
            standing = setup.game.scoring.new_game(setup, standing, winner)
        self.deal = begin_deal(setup, standing, self._felt)


def _who_saw(move: Move, effects: list[Event]) -> int:
    """A move's cards are known to those who saw what it first did with each of them, and to no other."""
    viewers = EVERYONE
    for card in move.cards + move.targets:
        viewers &= _who_first_saw(card, effects)
    return viewers


def _who_first_saw(card: int, effects: list[Event]) -> int:
    for event in effects:
        if isinstance(event, (Moved, Shown)) and card in event.cards:
            return event.seen_by
    return NOBODY
