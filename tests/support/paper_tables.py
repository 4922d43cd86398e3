"""A table's state and decisions, with no server."""

from cardhall.engines.cards.values import NONE
from cardhall.engines.registry import find_game
from cardhall.engines.rules.moves import notation
from cardhall.server.store import random_id
from cardhall.server.tables import decisions
from cardhall.server.tables.entries import Clock, Created, Played, Sat, Started
from cardhall.server.tables.state import Table


def paper_table(game, players, **settings):
    settings = {"options": {}, "clock": Clock(), "seed": "a seed"} | settings
    created = Created(
        at=0, game=game, revision=find_game(game).revision, bots=[""] * len(players), **settings
    )
    table = Table("0" * 20, random_id(), created)
    take(table, [*(Sat(at=0, seat=seat, player=each) for seat, each in enumerate(players)), Started(at=0)])
    return table


def take(table, entries):
    for entry in entries:
        table.apply(random_id(), entry)


def play(table):
    assert table.to_act != NONE
    take(table, [Played(at=0, move=notation(table.match.deal.greedy()))])


def play_until(table, condition):
    while not condition():
        play(table)


def move_or_time_out(table, rng, now):
    """Makes the greedy move, or one time in ten lets a player's time run out."""
    if rng.random() < 0.1 and not table.bot_to_act():
        take(table, [decisions.time_out(table, now, None)])
    else:
        take(table, [Played(at=now, move=notation(table.match.deal.greedy()))])
