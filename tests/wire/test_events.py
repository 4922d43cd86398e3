import pytest

from cardhall.engines.narration import tell
from cardhall.engines.registry import all_games
from cardhall.engines.rules.events import Lacks, Totals
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.v1.events_pb2 import Event
from cardhall.wire.events import decode_event, encode_event
from cardhall.wire.phrases import fill_sentences
from tests.support.matches import play_at_random
from tests.support.toys import UNUSUAL_GAMES, begin

GAMES = all_games() | UNUSUAL_GAMES


def within_the_pack(event, pack):
    """The wire leaves out what a fact says of cards that are not in the game."""
    if isinstance(event, Totals):
        return event._replace(values=tuple(value * (card in pack) for card, value in enumerate(event.values)))
    return event._replace(cards=event.cards & set(pack)) if isinstance(event, Lacks) else event


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_event_crosses_the_wire_whole_and_in_the_same_words(game):
    speaker = Speaker(["Ann", "{Bob}"])
    for seats in {game.seats[0], game.seats[-1]}:
        match = play_at_random(begin(game, seats=seats, max_deals=4))
        for event in match.seen_by(0) + match.seen_by(SPECTATOR):
            sent = encode_event(event, match.setup)
            received = Event.FromString(sent.SerializeToString())
            decoded = decode_event(received, match.setup)
            assert (type(decoded), decoded) == (type(event), within_the_pack(event, match.setup.pack))
            fill_sentences(received, speaker)
            assert received.phrase.text == speaker.say(tell(event, match.setup))
