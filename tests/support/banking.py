"""Reads a banking match as a person at the table would."""

from cardhall.engines.rules.events import Said
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker
from cardhall.engines.views import View


def said(match):
    return [Speaker().say(event.phrase) for event in match.seen_by(SPECTATOR) if isinstance(event, Said)]


def notes(match):
    return {Speaker().say(note) for note in View(match.setup, match.seen_by(SPECTATOR)).notes.values()}


def payments(match):
    """Those of the last finished deal, in their order. Each is two items, of which this takes the payer's."""
    return [Speaker().cite(item.why) for item in match.sheet[-1].items[::2]]


def last(match):
    return list(match.sheet[-1].points)


def amounts(verb, low, high):
    return {f"{verb} {amount}" for amount in range(low, high + 1)}
