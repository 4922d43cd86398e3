"""The built-in games, in their three families: plain tricks, Rose and banking."""

from cardhall.engines.games import banking, rose, tricks
from cardhall.engines.rules.game import Game

BUILT_IN: tuple[Game, ...] = (*tricks.GAMES, *rose.GAMES, *banking.GAMES)
