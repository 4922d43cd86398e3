from collections import Counter
from itertools import combinations
from random import Random

from benchmarks.examples import example_games
from cardhall.engines import kit
from cardhall.engines.rules.events import Asked
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.sampling import Sampler
from cardhall.engines.sampling.knowledge import Knowledge
from cardhall.engines.sampling.mending import Mender
from tests.engines.sampling.positions import own_events, turns
from tests.support.toys import WHIST, begin


def test_late_in_go_fish_the_samples_fit_facts_from_before_many_hidden_draws():
    setup = kit.Setup(example_games()["go-fish"], 4, {"max_deals": 1})
    match = next(match for match in turns(setup, 1) if len(match.deal.felt[kit.PACK]) < 10)
    sampler, rng = Sampler(setup, own_events(match)), Random(0)
    deals = [sampler.sample(rng) for _ in range(10)]
    assert sampler._mender is not None and sampler.misfits == 0
    assert all(tuple(deal.legal()) == match.choices for deal in deals)
    assert len({deal.felt[kit.PACK] for deal in deals}) == 10


def test_in_the_long_run_the_mender_gives_each_past_its_share():
    """Two cards with at least one ace among them are dealt, and then a third."""
    pack = kit.pack_of([kit.ACE, kit.KING])
    aces = frozenset(pack[1::2])

    class Draws(kit.Deal):
        def begin(self):
            hand = self.felt.each(kit.HAND)[0]
            self.felt.shuffle()
            self.felt.draw(hand, 2)
            self.felt.holds(hand, aces)
            self.felt.draw(hand)
            self.ask(0, self.question)

        def legal(self):
            return [kit.Move("pass")]

    match = begin(kit.Game("draws", "", "", (2,), pack, (kit.HAND,), (), Draws, WHIST.scoring), "AC")
    events = match.seen_by(SPECTATOR)
    assert isinstance(events[-1], Asked)
    mender, rng = Mender(Knowledge(match.setup), events), Random(0)
    drawn = Counter(len(aces.intersection(mender.draw(rng).packs[0][:3])) for _ in range(600))
    fitting = Counter(
        len(aces.intersection([*first, third]))
        for first in combinations(pack, 2)
        for third in pack
        if third not in first and aces.intersection(first)
    )
    assert set(drawn) == set(fitting)
    assert all(abs(drawn[size] / 600 - fitting[size] / fitting.total()) < 0.06 for size in fitting)
