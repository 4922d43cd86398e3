"""Writes a few seeded deals of a game for people to read, so that a change of rules shows as a diff."""

from pathlib import Path
from random import Random

from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.cards.notation import SUIT_CODES, code_of
from cardhall.engines.cards.values import NONE
from cardhall.engines.conformance.inputs import listed
from cardhall.engines.narration import is_notable, tell
from cardhall.engines.rules.events import DealEnded, Noted
from cardhall.engines.rules.zones import SPECTATOR, Role
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View
from tests.support.matches import start

FOLDER = Path(__file__).parents[1] / "engines" / "playthroughs"
ENOUGH_MOVES = 50  # a playthrough ends with the deal that passes this
SPEAKER = Speaker()


def playthrough(game):
    """That of the first seed whose match does not end too soon."""
    for seed in range(20):
        match = start(game, seed=str(seed))
        lines = list(_play(match, Random(seed)))
        if len(match.moves) >= ENOUGH_MOVES:
            break
    options = ", ".join(f"{name}={value}" for name, value in match.setup.to_json().items())
    heading = f"{match.setup.game.name} for {match.setup.seats}, seed {seed}: {options}"
    return "\n".join([heading, "", *lines, ""])


def _play(match, rng):
    yield from _told(match, match.seen_by(SPECTATOR))
    while match.result is None:
        view = View(match.setup, match.seen_by(match.to_act, match.anchor))
        yield ""
        yield f"{match.turn}. {SPEAKER.say(tell(view.asked, match.setup))}"
        yield "    sees: " + "; ".join(_zone(zone, sights) for zone, sights in view.zones() if sights)
        yield "    may: " + ", ".join(map(listed, match.choices))
        deals, first_event = len(match.sheet), len(match.events)
        match.play(any_of(match.choices, rng))
        events = match.seen_by(SPECTATOR, first_event)
        if len(match.sheet) > deals and len(match.moves) >= ENOUGH_MOVES and match.result is None:
            end = next(place for place, event in enumerate(events) if isinstance(event, DealEnded))
            yield from _told(match, events[: end + 1])
            return
        yield from _told(match, events)


def _zone(zone, sights):
    """Faces by their codes, and backs by their number or, if that shows, by their suit."""
    faces = [code_of(sight.card) for sight in sights if sight.card != NONE]
    suits = [f"?{SUIT_CODES[sight.suit]}" for sight in sights if sight.card == NONE and sight.suit != NONE]
    backs = len(sights) - len(faces) - len(suits)
    name = "last trick" if zone.kind.role is Role.LAST_TRICK else zone.id
    return " ".join([name, *faces, *suits, *([f"[{backs}]"] if backs else [])])


def _told(match, events):
    scoring = match.setup.game.scoring
    for event in events:
        if is_notable(event):
            yield f"  {SPEAKER.say(tell(event, match.setup))}"
        elif isinstance(event, Noted) and event.phrase:
            yield f"    note: {SPEAKER.say(event.phrase)}"
        if isinstance(event, DealEnded):
            for item in event.row.items:
                seats = " and ".join(map(SPEAKER.name, item.seats))
                yield f"    {scoring.write_points(item.points)} for {seats}: {SPEAKER.cite(item.why)}"
            scores = [scoring.write_score(event.row.standing, seat) for seat in range(match.setup.seats)]
            yield f"    scores: {', '.join(scores)}"
