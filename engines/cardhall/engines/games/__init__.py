"""The built-in games, in their three families: plain tricks, Rose and banking."""

from cardhall.engines.game import Game
from cardhall.engines.games import banking, rose, tricks

BUILT_IN: tuple[Game, ...] = (*tricks.GAMES, *rose.GAMES, *banking.GAMES)
