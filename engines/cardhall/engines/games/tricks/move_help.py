"""What the buttons of the games of plain tricks say, and how each move explains itself."""

from typing import Final

from cardhall.engines.rules.moves import MoveHelp
from cardhall.engines.text.phrases import Sentence


def _lay_away(about: Sentence) -> MoveHelp:
    return MoveHelp(about, "Lay away")


TAROT: Final = {
    "discard CARD": _lay_away(
        Sentence(
            "tarot.help.lay_away",
            "put a card face down in the scart, where it counts as won by you; an honour cannot go there",
            "T3",
        )
    ),
    "play CARD": MoveHelp(
        Sentence(
            "tarot.help.play",
            "follow suit, or else play a trump; the highest trump takes the trick, or else the highest card "
            "of the suit led",
            "T5",
        )
    ),
}

KARNOEFFEL: Final = {
    "play CARD": MoveHelp(
        Sentence(
            "karnoeffel.help.play",
            "play any card; the best are the jack, a 7 that is led, the 6 and the ace of trumps",
            "K4",
        )
    ),
}

LIBERA: Final = {
    "suit SUIT": MoveHelp(
        Sentence(
            "libera.help.suit",
            "fix the Libera's suit, which becomes trumps; each other trump in a hand is worth 2",
            "L2",
        )
    ),
    "house lower": MoveHelp(
        Sentence(
            "libera.help.lower", "make the Libera a 7, 8, 9 or 10; those ranks then beat the others", "L2"
        ),
        rest="lower (7 to 10)",
    ),
    "house upper": MoveHelp(
        Sentence(
            "libera.help.upper",
            "make the Libera a jack, queen, king or ace; those ranks then beat the others",
            "L2",
        ),
        rest="upper (jack to ace)",
    ),
    "number N": MoveHelp(
        Sentence(
            "libera.help.number",
            "fix the Libera's place in its house: 1 is the 7 or jack, 2 the 8 or queen, 3 the 9 or king, "
            "and 4 the 10 or ace",
            "L2",
        )
    ),
    "partner SEAT": MoveHelp(
        Sentence(
            "libera.help.partner",
            "play this deal with that player; the cards that either of you wins count for both",
            "L10",
        )
    ),
    "declare N": MoveHelp(
        Sentence(
            "libera.help.declare",
            "say your hand points; a miscount ends the deal, and leaves you 25 points down, or 27 with four "
            "players",
            "L4",
        )
    ),
    "discard CARD": _lay_away(
        Sentence(
            "libera.help.lay_away", "put a card face down; it goes to the winner of the last trick", "L5"
        )
    ),
    "play CARD": MoveHelp(
        Sentence(
            "libera.help.play",
            "follow suit, or else play a trump; each card that you win is worth 1 point",
            "L6",
        )
    ),
}

FORTUNA: Final = {
    "pass": MoveHelp(
        Sentence(
            "fortuna.help.pass",
            "do not play alone; if all pass, everyone lays two cards away and is asked again, down to 6 "
            "cards",
            "F4",
        )
    ),
    "show CARD": MoveHelp(
        Sentence(
            "fortuna.help.show",
            "undertake to win every trick or none, with this suit as trumps and this rank as jokers: it "
            "earns 1 to 5 and a fall costs 3, both doubled for the king of clubs",
            "F10",
        )
    ),
    "call": MoveHelp(
        Sentence(
            "fortuna.help.call",
            "get the king of clubs, and undertake to win every trick or none, with clubs as trumps and "
            "kings as jokers: it earns 7 or 9, and a fall costs 6",
            "F5",
        ),
        "Call the Fortuna",
        high_stakes=True,
    ),
    "give CARD": MoveHelp(
        Sentence("fortuna.help.give", "hand this card to the holder of the Fortuna, in exchange for it", "F5")
    ),
    "take": MoveHelp(
        Sentence(
            "fortuna.help.take",
            "pick up the two cards of the talon and lay two away; the contract earns 4, or 8 with the "
            "Fortuna shown and 7 with it called",
            "F3",
        ),
        "Take the talon",
    ),
    "keep": MoveHelp(
        Sentence(
            "fortuna.help.keep",
            "play without the talon; the contract earns 5, or 10 with the Fortuna shown and 9 with it called",
            "F3",
        ),
        "Keep your cards",
    ),
    "stop": MoveHelp(
        Sentence("fortuna.help.stop", "play no second round, so that the winning card takes the trick", "F8")
    ),
    "discard CARD": _lay_away(
        Sentence("fortuna.help.lay_away", "put a card face down, out of this deal", "F3")
    ),
    "play CARD": MoveHelp(
        Sentence(
            "fortuna.help.play",
            "follow suit, or else play a trump; a joker may always be played, and the latest joker wins",
            "F6",
        )
    ),
}

LION: Final = {
    "bid N": MoveHelp(
        Sentence(
            "lion.help.bid",
            "undertake to take at least so many of the 100 card points: you score the bid if you do, and "
            "lose as much if you do not",
            "N9",
        )
    ),
    "pass": MoveHelp(
        Sentence(
            "lion.help.pass",
            "leave the bid and its multiplier as they are; in the auction you may still bid at a later turn",
            "N3",
        )
    ),
    "show CARD": MoveHelp(
        Sentence(
            "lion.help.show",
            "make this suit trumps, and this rank's twin the highest rank: 7 and jack, 8 and queen, 9 and "
            "king, and 10 and ace are twins",
            "N5",
        )
    ),
    "contra": MoveHelp(
        Sentence(
            "lion.help.contra",
            "double the contract: the bidders win or lose twice the bid, and if they fail your card points "
            "count twice",
            "N6",
        ),
        high_stakes=True,
    ),
    "recontra": MoveHelp(
        Sentence(
            "lion.help.recontra",
            "triple the contract: you win or lose three times the bid, and if you fail the opponents' card "
            "points count three times",
            "N6",
        ),
        high_stakes=True,
    ),
    "play CARD": MoveHelp(
        Sentence(
            "lion.help.play",
            "follow suit, or else play a trump; with neither, you must play your most valuable card",
            "N8",
        )
    ),
}

SATIRE_FOR_FOUR: Final = {
    "closed": MoveHelp(
        Sentence(
            "satire.help.closed",
            "everyone takes all their cards into hand, and the cards won score as usual",
            "G2",
        )
    ),
    "active": MoveHelp(
        Sentence(
            "satire.help.active",
            "everyone's last cards lie face up, and the first side to take seven tricks scores double",
            "G6",
        )
    ),
    "passive": MoveHelp(
        Sentence(
            "satire.help.passive",
            "everyone's last cards lie face up, and the first side to take seven tricks scores minus its "
            "points",
            "G6",
        )
    ),
    "discard CARD": _lay_away(
        Sentence(
            "satire.help.lay_away", "put a card face down; it goes to the winner of the last trick", "G10"
        )
    ),
    "play CARD": MoveHelp(
        Sentence("satire.help.play", "follow suit, or else play a heart; with neither, play any card", "G3")
    ),
}

GREAT_SATIRE: Final = SATIRE_FOR_FOUR | {
    "active": MoveHelp(
        Sentence(
            "satire.help.great_active",
            "everyone's last cards lie face up, and the first side to take seven tricks (five with three "
            "players) scores double",
            "G6",
        )
    ),
    "passive": MoveHelp(
        Sentence(
            "satire.help.great_passive",
            "everyone's last cards lie face up, and the first side to take seven tricks (five with three "
            "players) scores minus its points",
            "G6",
        )
    ),
}

MINOR_SATIRE: Final = SATIRE_FOR_FOUR | {
    "active": MoveHelp(
        Sentence(
            "satire.help.minor_active",
            "everyone's last cards lie face up, and the first side to take four tricks scores double",
            "G17",
        )
    ),
    "passive": MoveHelp(
        Sentence(
            "satire.help.minor_passive",
            "everyone's last cards lie face up, and the first side to take four tricks scores minus its "
            "points",
            "G17",
        )
    ),
}
