"""Rose and its variant."""

from cardhall.engines.games.rose.rose import ROSE
from cardhall.engines.games.rose.subrosa import SUBROSA
from cardhall.engines.rules.game import Game

GAMES: tuple[Game, ...] = (ROSE, SUBROSA)
