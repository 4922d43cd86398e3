"""The games of plain tricks."""

from cardhall.engines.games.tricks.fortuna import FORTUNA
from cardhall.engines.games.tricks.karnoeffel import KARNOEFFEL
from cardhall.engines.games.tricks.libera import LIBERA
from cardhall.engines.games.tricks.lion import TWO_HEADED_LION
from cardhall.engines.games.tricks.satire import GREAT_ANARCHY, GREAT_SATIRE, MINOR_SATIRE, RAINBOW_SATIRE
from cardhall.engines.games.tricks.tarot import SCARTO, TAROCCHI
from cardhall.engines.rules.game import Game

GAMES: tuple[Game, ...] = (
    SCARTO,
    TAROCCHI,
    KARNOEFFEL,
    LIBERA,
    FORTUNA,
    TWO_HEADED_LION,
    GREAT_SATIRE,
    GREAT_ANARCHY,
    RAINBOW_SATIRE,
    MINOR_SATIRE,
)
