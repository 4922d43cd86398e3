"""Games for the sampler's tests: the guide's plugin, and some that withhold a public fact."""

import runpy
from dataclasses import replace

from cardhall.engines import kit
from cardhall.engines.rules.events import Lacks
from tests.support.plugins import HEARTS

PLUGIN = runpy.run_path(str(HEARTS / "cardhall_hearts" / "__init__.py"))["GAME"]

TRICKS = kit.Sentence("test.sampling.tricks", "tricks")
TELLS = kit.Sentence("test.sampling.tells", "{seat} holds {cards}")


class ForgetfulDeal(kit.TrickDeal):
    """Whist that never states what a player who does not follow suit has shown."""

    def begin(self):
        self.deal_out(13)
        self.lead(self.forehand)

    def apply(self, move):
        start = len(self.felt.events or ())
        super().apply(move)
        if self.felt.events is not None:
            self.felt.events[start:] = [each for each in self.felt.events[start:] if type(each) is not Lacks]

    def score(self, last_winner):
        return kit.Outcome(
            tuple(kit.ScoreItem((seat,), won, TRICKS()) for seat, won in enumerate(self.tricks))
        )


class TalkativeDeal(ForgetfulDeal):
    """It tells a hand in words alone, which no guess will match."""

    def begin(self):
        super().begin()
        self.felt.say(TELLS, self.dealer, self.hand(self.dealer))


FORGETFUL = kit.Game(
    id="forgetful",
    name="Forgetful",
    about="",
    seats=(4,),
    pack=kit.PACK_52,
    zones=kit.TRICK_ZONES,
    moves=(kit.PLAY_FORM,),
    deal=ForgetfulDeal,
    scoring=kit.Scoring(),
)
TALKATIVE = replace(FORGETFUL, deal=TalkativeDeal)
