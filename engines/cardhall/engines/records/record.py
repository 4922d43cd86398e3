"""A record: what it takes to replay a match, or the start of one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cardhall.engines.cards.notation import codes_of
from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import BadRecord, RefusedMove, quoted
from cardhall.engines.match import Match
from cardhall.engines.packs import PackSource, pack_source, shuffle_key
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import notation
from cardhall.engines.rules.sheet import Ending, Reason


@dataclass
class Record:
    """A match's setup, packs and moves, as text. It need not reach the match's end."""

    setup: Setup
    moves: list[str]
    packs: list[str] = field(default_factory=list)
    seed: str = ""
    ending: Ending | None = None
    names: list[str] = field(default_factory=list)
    commitment: str = ""
    entropy: list[str] = field(default_factory=list)  # by seat
    # The result that a file states, where it can be read. A replay needs neither, and to_json writes neither.
    scores: list[int] | None = None
    winners: list[int] | None = None

    @property
    def key(self) -> str:
        return shuffle_key(self.seed, self.entropy)

    def positions(self, packs: PackSource | None = None) -> Iterator[Match]:
        """The same Match before each move, and at the end. Raises BadInput at the first fault."""
        match = Match(self.setup, packs or pack_source(self.setup.pack, self.key, self.packs))
        for number, text in enumerate(self.moves, 1):
            yield match
            try:
                match.play(match.read(text), referee=True)
            except RefusedMove as error:
                raise BadRecord(f"move {number}, {quoted(text)}: {error}") from None
        if self.ending is not None and match.result is None:
            if self.ending.reason is Reason.PLAYED_OUT:
                raise BadRecord(f"it says that it was played out, but its {len(self.moves)} moves stop short")
            match.end(self.ending)
        yield match

    def replay(self) -> Match:
        *_, match = self.positions()
        return match

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "game": self.setup.game.id,
            "revision": self.setup.revision,
            "players": self.setup.seats,
            "options": self.setup.to_json(),
            "names": self.names,
            "seed": self.seed,
            "packs": self.packs,
            "moves": self.moves,
        }
        if self.commitment:
            data["commitment"] = self.commitment
        if any(self.entropy):
            data["entropy"] = self.entropy
        if self.ending is not None:
            seat = {} if self.ending.seat == NONE else {"seat": self.ending.seat}
            data["ending"] = {"reason": self.ending.reason.value, **seat}
        return data


def record_of(match: Match) -> Record:
    """The match so far, with every pack written out."""
    return Record(
        match.setup,
        [notation(move) for move in match.moves],
        [codes_of(pack) for pack in match.packs()],
        ending=None if match.result is None else match.result.ending,
    )
