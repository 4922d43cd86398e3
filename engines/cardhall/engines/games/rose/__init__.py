"""Rose and its variant."""

from cardhall.engines.game import Game
from cardhall.engines.games.rose.rose import ROSE
from cardhall.engines.games.rose.subrosa import SUBROSA

GAMES: tuple[Game, ...] = (ROSE, SUBROSA)
