"""Shows an author what they made: who sees what, and how the bots fare. None of it passes or fails."""

from collections import Counter
from random import Random
from typing import Final, NamedTuple

from cardhall.engines.bots.boards import board_setup, play_board
from cardhall.engines.bots.intervals import Interval, interval
from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.match import Match
from cardhall.engines.packs import pack_source
from cardhall.engines.rules.events import Acted, Event, Moved, Shown
from cardhall.engines.rules.game import Game, Setup
from cardhall.engines.rules.moves import form_of
from cardhall.engines.rules.zones import EVERYONE, MAX_SEATS
from cardhall.engines.sampling import Sampler

MOVES_A_MATCH: Final = 200
SAMPLES_A_MATCH: Final = 20


class Survey:
    """What some seeded matches showed. Every other one is played mostly by `greedy`, to reach rarer moves."""

    def __init__(self) -> None:
        self.cards: dict[str, Counter[str]] = {}  # by the way that cards went: how many had each audience
        self.moves: dict[str, Counter[str]] = {}  # by form: how many had each audience

    def add(self, game: Game, seats: int, matches: int, seed: str) -> "Fallbacks":
        setup, decisions, fallbacks = Setup(game, seats), 0, 0
        for number in range(matches):
            rng = Random(f"{seed}/{seats}/{number}")
            match = Match(setup, pack_source(setup.pack, f"{seed}/{seats}/{number}"))
            turns: list[tuple[int, int, int]] = []  # each mover, with the events that they would get
            while match.result is None and (len(turns) < MOVES_A_MATCH or not match.sheet):
                turns.append((match.to_act, match.anchor, len(match.events)))
                match.play(
                    match.deal.greedy() if number % 2 and rng.random() < 0.9 else any_of(match.choices, rng)
                )
            for event in match.events:
                self._count(event, setup)
            for seat, start, end in rng.sample(turns, min(len(turns), SAMPLES_A_MATCH)):
                decisions += 1
                fallbacks += Sampler(setup, match.seen_by(seat, start)[: end - start]).sample(rng) is None
        return Fallbacks(fallbacks, decisions)

    def _count(self, event: Event, setup: Setup) -> None:
        zones = setup.layout.zones
        if isinstance(event, Moved):
            source, target = zones[event.source], zones[event.target]
            names = {source.owner: "the giver", target.owner: "the receiver"}
            if source.owner == target.owner:
                names = {source.owner: "the owner"}
            way = f"{source.kind.name} to {target.kind.name}"
            self.cards.setdefault(way, Counter())[_audience(event.seen_by, names)] += event.size
        elif isinstance(event, Shown) and event.size:
            zone = zones[event.zone]
            audience = _audience(event.seen_by, {zone.owner: "the owner"})
            self.cards.setdefault(f"shown in {zone.kind.name}", Counter())[audience] += event.size
        elif isinstance(event, Acted):
            audience = _audience(event.seen_by, {event.seat: "the mover"})
            if event.seen_by != EVERYONE:
                audience += (
                    " (the rest learn the verb)" if event.secret else " (the rest learn all but its cards)"
                )
            self.moves.setdefault(form_of(event.move, setup.game.moves).pattern, Counter())[audience] += 1


class Fallbacks(NamedTuple):
    """At how many decisions the sampler found no deal, so that `search` would play as `greedy` does."""

    failed: int
    decisions: int


def _audience(seen_by: int, names: dict[int, str]) -> str:
    if seen_by == EVERYONE:
        return "everyone"
    seats = [seat for seat in range(MAX_SEATS) if seen_by >> seat & 1]
    parts = sorted([names[seat] for seat in seats if seat in names])
    others = len(seats) - len(parts)
    parts += [] if not others else ["another seat" if others == 1 else f"{others} other seats"]
    parts += ["spectators"] if seen_by >> MAX_SEATS else []
    return " and ".join(parts) or "nobody"


def lead_over_random(game: Game, seats: int, bot: str, boards: int, seed: str) -> Interval:
    """The bot's mean score on duplicate boards, with `random` on all the other sides."""
    setup = board_setup(game, seats)
    bots = [bot, *["random"] * (len(setup.sides) - 1)]
    return interval([play_board(setup, bots, f"{seed}/{number}")[0][bot] for number in range(boards)])
