"""The games of plain tricks."""

from cardhall.engines.game import Game
from cardhall.engines.games.tricks.tarot import SCARTO, TAROCCHI

GAMES: tuple[Game, ...] = (SCARTO, TAROCCHI)
