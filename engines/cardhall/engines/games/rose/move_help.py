"""What the buttons of Rose and Subrosa say, and how each move explains itself."""

from typing import Final

from cardhall.engines.rules.moves import MoveHelp
from cardhall.engines.text.phrases import Sentence

ROSE: Final = {
    "play CARD": MoveHelp(
        Sentence(
            "rose.help.play",
            "lead any card, or beat the top card: with a higher one of the trick's suit, or one at least as "
            "high of the joker suit",
            "R2",
        )
    ),
    "discard CARD": MoveHelp(
        Sentence(
            "rose.help.discard",
            "add a card to the trick without fighting for it; you are then out of this trick",
            "R3",
        )
    ),
    "offer CARD": MoveHelp(
        Sentence(
            "rose.help.offer",
            "lay a card face down: it comes back if the challenger knocks, and is discarded if anyone beats "
            "the top card",
            "R6",
        )
    ),
    "knock": MoveHelp(
        Sentence("rose.help.knock", "give the trick to the top card, without spending another card", "R6")
    ),
    "show CARD": MoveHelp(
        Sentence(
            "rose.help.show",
            "make this jack's suit the joker suit, or with hearts have none: outscoring the other side then "
            "earns 8 (with hearts 20), and failing to costs 30 and all your points of this deal",
            "R14",
        ),
        high_stakes=True,
    ),
    "open": MoveHelp(
        Sentence(
            "rose.help.open",
            "undertake to take all the remaining tricks alone, with open cards: it earns 6 to 30 points, "
            "but if you fail the opponents get them all, and a side left with no trick loses 30 points",
            "R9",
        ),
        high_stakes=True,
    ),
}

SUBROSA: Final = ROSE | {
    "title run CARDS": MoveHelp(
        Sentence(
            "subrosa.help.run",
            "3, 4 or 5 in a row earn 6, 10 or 15 plus their card points, if your side takes a trick; there "
            "is no penalty",
            "S3",
        )
    ),
    "title six SUIT": MoveHelp(
        Sentence(
            "subrosa.help.six",
            "six of a suit earn 20 plus their card points, if your side takes a trick; there is no penalty",
            "S3",
        )
    ),
    "title four RANK": MoveHelp(
        Sentence(
            "subrosa.help.four",
            "four 8s, 9s or 10s earn 20, and jacks, queens or kings 30, if your side takes a trick; aces "
            "earn 40 and 7s 50 and change the ranks, but cost as much if it takes none",
            "S5",
        ),
        rest="four × {rank}",
    ),
    "title greats": MoveHelp(
        Sentence(
            "subrosa.help.greats",
            "eight cards from jack to ace earn 25 plus the titles within them, if your side takes a trick; "
            "there is no penalty",
            "S3",
        )
    ),
    "title smalls": MoveHelp(
        Sentence(
            "subrosa.help.smalls",
            "eight cards from 7 to 10 earn 35 plus the titles within them, and ranks no longer count; it "
            "costs 35 if your side takes no trick",
            "S5",
        )
    ),
    "title rainbow": MoveHelp(
        Sentence(
            "subrosa.help.rainbow",
            "one card of each rank earns 45 plus the titles within them, and suits no longer count; it "
            "costs 45 if your side takes no trick",
            "S5",
        )
    ),
    "title seven SUIT": MoveHelp(
        Sentence(
            "subrosa.help.seven",
            "seven of a suit earn 75, and the cards are dealt again with that suit above all others; it "
            "costs 75 if your side then takes no trick",
            "S8",
        ),
        high_stakes=True,
    ),
    "title eight SUIT claim": MoveHelp(
        Sentence(
            "subrosa.help.claim",
            "eight of a suit win this game at once, and the deal ends with no score",
            "S10",
        ),
        rest="eight {suit}: win the game now",
    ),
    "title eight SUIT extend": MoveHelp(
        Sentence(
            "subrosa.help.extend",
            "eight of a suit count as a game won, and this game goes on; the title earns 45, or costs 45 if "
            "your side takes no trick",
            "S10",
        ),
        rest="eight {suit}: win a game and play on",
    ),
    "title smalls short": MoveHelp(
        Sentence(
            "subrosa.help.smalls_short",
            "win 35 or lose 35 (55 in Égalité): with one card lacking you must outscore the other side, "
            "with two score twice as much, and with three take every trick",
            "S13",
        ),
        rest="smalls, short",
        high_stakes=True,
    ),
    "title rainbow short": MoveHelp(
        Sentence(
            "subrosa.help.rainbow_short",
            "win 45 or lose 45 (65 in Égalité): with one card lacking you must outscore the other side, "
            "with two score twice as much, and with three take every trick",
            "S13",
        ),
        rest="rainbow, short",
        high_stakes=True,
    ),
    "title four RANK short": MoveHelp(
        Sentence(
            "subrosa.help.four_short",
            "win or lose 40 for aces and 50 for 7s (20 more in Égalité): with one card lacking you must "
            "outscore the other side, with two score twice as much, and with three take every trick",
            "S13",
        ),
        rest="four × {rank}, short",
        high_stakes=True,
    ),
    "pass": MoveHelp(
        Sentence("subrosa.help.pass", "declare no title before the cards are dealt again", "S8")
    ),
}
