"""Plays deals out, and reads what the table tells of them."""

from pathlib import Path

from cardhall.engines.cards.notation import code_of, read_cards
from cardhall.engines.cards.values import NONE
from cardhall.engines.narration import is_notable, tell
from cardhall.engines.records.reading import read_record
from cardhall.engines.rules.events import Lacks
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View

EXAMPLES = Path(__file__).parent.parent / "engines" / "examples"
CLUBS, DIAMONDS, HEARTS, SPADES = (
    " ".join(rank + suit for rank in ("7", "8", "9", "10", "J", "Q", "K", "A")) for suit in "CDHS"
)


def example(name):
    return read_record((EXAMPLES / f"{name}.json").read_bytes()).replay()


def play_out(match, keep="", moves=None):
    """Finish the deal, or make so many moves: a discard if possible, else the first that spares `keep`."""
    kept, deals, first = set(read_cards(keep)), len(match.sheet), match.turn
    while len(match.sheet) == deals and match.turn - first != moves:
        match.play(
            min(match.choices, key=lambda move: (bool(kept & set(move.cards)), move.verb != "discard"))
        )
    return match


def cards(text):
    return set(text.split())


def each(verb, text):
    return {f"{verb} {word}" for word in text.split()}


def playable(match):
    return {code_of(move.card) for move in match.choices if move.verb == "play"}


def last(match):
    return match.sheet[-1].points


def items(match):
    """The last deal's score items."""
    return [(item.seats, item.points, Speaker().cite(item.why)) for item in match.sheet[-1].items]


def note(match, name, seat=NONE):
    phrase = View(match.setup, match.seen_by(SPECTATOR)).notes.get((name, seat))
    return phrase and Speaker().say(phrase)


def log(match, viewer=SPECTATOR):
    return [Speaker().say(tell(event, match.setup)) for event in match.seen_by(viewer) if is_notable(event)]


def ruled_out(match, zone):
    """The cards that everyone has been told are not in a zone."""
    facts = [event for event in match.seen_by(SPECTATOR) if isinstance(event, Lacks)]
    lacking = {
        card for fact in facts if match.setup.layout.zones[fact.zone].id == zone for card in fact.cards
    }
    return {code_of(card) for card in match.setup.pack if card in lacking}
