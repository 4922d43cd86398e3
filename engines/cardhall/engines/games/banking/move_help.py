"""What the buttons of the banking games say, and how each move explains itself."""

from typing import Final

from cardhall.engines.rules.moves import MoveHelp
from cardhall.engines.text.phrases import Sentence


def _bank(about: Sentence) -> MoveHelp:
    return MoveHelp(about, "Put up")


BACCARAT: Final = {
    "bank N": _bank(
        Sentence(
            "baccarat.help.bank",
            "say what the bank holds, which is also the limit for each bet; you pay all winning bets, even "
            "beyond it",
            "B7",
        )
    ),
    "bet SEAT N": MoveHelp(
        Sentence(
            "baccarat.help.bet",
            "win this many chips if that hand beats the banker's, or else lose them",
            "B8",
        ),
        rest="{amount} on {other}",
    ),
    "pass": MoveHelp(Sentence("baccarat.help.pass", "put no chips on this hand", "B8")),
    "hit": MoveHelp(
        Sentence(
            "baccarat.help.hit",
            "take one last card; only the last digit of the sum counts, so the hand can get worse",
            "B10",
        )
    ),
    "stand": MoveHelp(
        Sentence(
            "baccarat.help.stand",
            "keep your two cards; between equal hands, the one with fewer cards wins",
            "B10",
        )
    ),
    "continue": MoveHelp(
        Sentence("baccarat.help.continue", "stay the banker for another deal from this pack", "B11")
    ),
    "retire": MoveHelp(
        Sentence(
            "baccarat.help.retire", "keep what is in the bank, and let the next player be the banker", "B11"
        )
    ),
}

MUNTA: Final = {
    "bet N": MoveHelp(
        Sentence("munta.help.bet", "propose the stake that the loser of the duel pays to the winner", "B13")
    ),
    "accept": MoveHelp(
        Sentence(
            "munta.help.accept",
            "agree to what is proposed: the stake, a side bet against you, or new cards",
            "B13",
        )
    ),
    "less": MoveHelp(
        Sentence("munta.help.less", "have the challenger bet again, and no more than before", "B13"),
        "Ask for less",
    ),
    "more": MoveHelp(
        Sentence("munta.help.more", "have the challenger bet again, and no less than before", "B13"),
        "Ask for more",
    ),
    "either": MoveHelp(
        Sentence("munta.help.either", "have the challenger bet again, higher or lower", "B13"),
        "Ask for another bet",
    ),
    "one": MoveHelp(
        Sentence("munta.help.one", "turn the bet down, and play the duel for 1 chip", "B13"), "Play for one"
    ),
    "back SEAT N": MoveHelp(
        Sentence(
            "munta.help.back",
            "bet at even money that this player wins the duel; the other duellist may refuse the bet",
            "B14",
        ),
        rest="{other} with {amount}",
    ),
    "pass": MoveHelp(Sentence("munta.help.pass", "make no side bet on this duel", "B14")),
    "refuse": MoveHelp(
        Sentence("munta.help.refuse", "turn down the side bet or the redeal, at no cost", "B14")
    ),
    "start": MoveHelp(
        Sentence("munta.help.start", "keep these cards, and begin to draw from the stock", "B16")
    ),
    "redeal": MoveHelp(
        Sentence(
            "munta.help.redeal",
            "ask for new cards for both, at the same stakes; the dealer may refuse",
            "B16",
        )
    ),
    "hit": MoveHelp(
        Sentence("munta.help.hit", "take the top card of the stock; exactly 31 wins at once", "B17")
    ),
    "stand": MoveHelp(
        Sentence(
            "munta.help.stand", "take no more cards; the higher sum wins, and the dealer wins a tie", "B17"
        )
    ),
}

BLACKJACK: Final = {
    "bet N": MoveHelp(
        Sentence(
            "blackjack.help.bet",
            "stake 1 to 5 chips on your hand; it can win or lose up to three times as much",
            "B19",
        )
    ),
    "hit": MoveHelp(
        Sentence("blackjack.help.hit", "take another card; 21 wins double, and over 21 loses double", "B21")
    ),
    "stand": MoveHelp(
        Sentence(
            "blackjack.help.stand",
            "take no more cards; the banker wins a tie, but a punter who stands on five cards wins double",
            "B21",
        )
    ),
    "double": MoveHelp(
        Sentence("blackjack.help.double", "show your 11 and double your stake, then play on as usual", "B22")
    ),
    "split": MoveHelp(
        Sentence("blackjack.help.split", "play your pair as two hands, each for the whole stake", "B22")
    ),
}

SEVENTEEN_AND_FOUR: Final = {
    "bank N": _bank(
        Sentence(
            "seventeen-and-four.help.bank",
            "put up 20 to 30 chips, which is the most that all the punters together may bet",
            "B25",
        )
    ),
    "bet N": MoveHelp(
        Sentence(
            "seventeen-and-four.help.bet",
            "stake chips on your hand; your 21 wins double, but the banker's 21 takes double, and two aces "
            "four times",
            "B25",
        )
    ),
    "hit": MoveHelp(Sentence("seventeen-and-four.help.hit", "take another card; over 21 loses", "B26")),
    "stand": MoveHelp(
        Sentence(
            "seventeen-and-four.help.stand",
            "take no more cards; the higher sum wins, and the banker wins a tie",
            "B28",
        )
    ),
}

AJNC: Final = {
    "bank N": _bank(
        Sentence(
            "ajnc.help.bank",
            "put up the chips that the others play against, until you collect the bank or they empty it",
            "B30",
        )
    ),
    "collect": MoveHelp(
        Sentence(
            "ajnc.help.collect",
            "keep all that is in the bank, and let the next player be the banker; this deal is not played",
            "B31",
        )
    ),
    "continue": MoveHelp(
        Sentence(
            "ajnc.help.continue", "play on with the card that you have, and leave the bank at stake", "B31"
        )
    ),
    "bet N": MoveHelp(
        Sentence(
            "ajnc.help.bet",
            "win this many chips from the bank if you beat the banker, or else lose them",
            "B32",
        )
    ),
    "hit": MoveHelp(
        Sentence("ajnc.help.hit", "take another card; 21 wins at once, and over 21 loses at once", "B33")
    ),
    "stand": MoveHelp(
        Sentence(
            "ajnc.help.stand", "take no more cards; the higher sum wins, and the banker wins a tie", "B35"
        )
    ),
    "swap": MoveHelp(
        Sentence(
            "ajnc.help.swap",
            "throw away a sum of 14 for two new cards, or as the banker a first king or 7 for the next "
            "card, at no cost",
            "B33",
        )
    ),
}
