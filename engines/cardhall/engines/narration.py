"""The phrase that tells of each event."""

from typing import Final

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.events import (
    Acted,
    Arranged,
    Asked,
    Backs,
    DealBegan,
    DealEnded,
    Event,
    Lacks,
    MatchEnded,
    Moved,
    Noted,
    Revealed,
    Said,
    Shown,
    Shuffled,
    StandingChanged,
)
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, form_of
from cardhall.engines.rules.sheet import Reason, Result
from cardhall.engines.rules.zones import EVERYONE
from cardhall.engines.text.phrases import Phrase, Sentence

DEAL_BEGAN: Final = Sentence("event.deal_began", "deal {deal} begins, with {seat} as the dealer")
STANDING_CHANGED: Final = Sentence("event.standing_changed", "the score sheet changes")
SHUFFLED: Final = Sentence("event.shuffled", "the pack is shuffled")
ASKED: Final = Sentence("event.asked", "{seat} is to {prompt:phrase}")
ACTED_IN_SECRET: Final = Sentence("event.acted_in_secret", "{seat} makes a secret move")
REVEALED: Final = Sentence("event.revealed", "a secret move comes to light: {move:phrase}")
ARRANGED: Final = Sentence("event.arranged", "the hands are sorted for this deal")
MOVED: Final = Sentence("event.moved", "from {source:phrase} to {target:phrase}: {cards}")
MOVED_UNSEEN: Final = Sentence(
    "event.moved_unseen", "from {source:phrase} to {target:phrase}: {size} unseen", plural="size"
)
SHOWN: Final = Sentence("event.shown", "shown in {zone:phrase}: {cards}")
SHOWN_UNSEEN: Final = Sentence(
    "event.shown_unseen", "shown to others in {zone:phrase}: {size} unseen", plural="size"
)
NOTE_REMOVED: Final = Sentence("event.note_removed", "a note no longer holds")
LACKS: Final = Sentence("event.lacks", "some cards are known not to be in {zone:phrase}")
TOTALS: Final = Sentence("event.totals", "something is known of the sum of {zone:phrase}")
BACKS: Final = Sentence("event.backs", "the backs show the suits in {zone:phrase}")
DEAL_ENDED: Final = Sentence("event.deal_ended", "deal {deal} is over")
GAME_WON: Final = Sentence("event.game_won", "deal {deal} is over, and the game goes to {seats}")
ENDINGS: Final = {
    Reason.PLAYED_OUT: Sentence("ending.played_out", "the match goes to {seats}"),
    Reason.RESIGNED: Sentence("ending.resigned", "{seat} resigns, and the match goes to {seats}"),
    Reason.FORFEITED: Sentence("ending.forfeited", "{seat} forfeits, and the match goes to {seats}"),
    Reason.TIME_LIMIT: Sentence("ending.time_limit", "time is up, and the match goes to {seats}"),
    Reason.ABORTED: Sentence("ending.aborted", "the match is aborted, and has no winner"),
    Reason.ABANDONED: Sentence("ending.abandoned", "the match is abandoned, and has no winner"),
}


def is_notable(event: Event) -> bool:
    """Whether the event belongs in a log for people. The others show in the view."""
    return isinstance(event, DealBegan | Acted | Revealed | Said | DealEnded | MatchEnded)


def tell_result(result: Result) -> Phrase:
    values: list[object] = [] if result.ending.seat == NONE else [result.ending.seat]
    return ENDINGS[result.ending.reason](*values, *([result.winners] if result.winners else []))


def _tell_move(event: Acted, setup: Setup) -> Phrase:
    move, forms = event.move, setup.game.moves
    if event.secret and move == Move(move.verb):  # its own sentence serves if it needs no more than "a card"
        own = [form for form in forms if form.verb == move.verb and form.secret]
        if len(own) > 1 or not {"cards", "targets"}.issuperset(own[0].slots):
            return ACTED_IN_SECRET(event.seat)
        return own[0].tell(event.seat, move)
    return form_of(move, forms, hidden=event.seen_by != EVERYONE).tell(event.seat, move)


def tell(event: Event, setup: Setup) -> Phrase:
    """The phrase for an event as a viewer got it."""
    zones = setup.layout.zones
    if isinstance(event, Acted):
        return _tell_move(event, setup)
    if isinstance(event, Asked):
        return ASKED(event.seat, event.prompt)
    if isinstance(event, Moved):
        source, target = zones[event.source].label, zones[event.target].label
        return MOVED(source, target, event.cards) if event.cards else MOVED_UNSEEN(source, target, event.size)
    if isinstance(event, Shown):
        zone = zones[event.zone].label
        return SHOWN(zone, event.cards) if event.cards else SHOWN_UNSEEN(zone, event.size)
    if isinstance(event, Said | Noted):
        return event.phrase or NOTE_REMOVED()
    if isinstance(event, DealBegan):
        return DEAL_BEGAN(event.standing.deals + 1, event.standing.dealer)
    if isinstance(event, DealEnded):
        deal, winners = event.row.standing.deals, event.row.game_winners
        return GAME_WON(deal, winners) if winners else DEAL_ENDED(deal)
    if isinstance(event, MatchEnded):
        return tell_result(event.result)
    if isinstance(event, StandingChanged):
        return STANDING_CHANGED()
    if isinstance(event, Shuffled):
        return SHUFFLED()
    if isinstance(event, Revealed):
        return REVEALED(form_of(event.move, setup.game.moves).tell(event.seat, event.move))
    if isinstance(event, Arranged):
        return ARRANGED()
    if isinstance(event, Lacks):
        return LACKS(zones[event.zone].label)
    if isinstance(event, Backs):
        return BACKS(zones[event.zone].label)
    return TOTALS(zones[event.zones[0]].label)
