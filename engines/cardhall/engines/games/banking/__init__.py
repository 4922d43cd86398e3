"""The games that are played for chips against a banker."""

from cardhall.engines.games.banking.ajnc import AJNC
from cardhall.engines.games.banking.baccarat import BACCARAT
from cardhall.engines.games.banking.blackjack import BLACKJACK
from cardhall.engines.games.banking.munta import MUNTA
from cardhall.engines.games.banking.seventeen_and_four import SEVENTEEN_AND_FOUR
from cardhall.engines.rules.game import Game

GAMES: tuple[Game, ...] = (BACCARAT, MUNTA, BLACKJACK, SEVENTEEN_AND_FOUR, AJNC)
