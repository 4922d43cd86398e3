"""Rose and its variant."""

from cardhall.engines.game import Game

GAMES: tuple[Game, ...] = ()
