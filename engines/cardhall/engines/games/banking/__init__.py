"""The games that are played for chips against a banker."""

from cardhall.engines.game import Game

GAMES: tuple[Game, ...] = ()
