from random import Random

import pytest

from cardhall.engines.cards.notation import read_cards
from cardhall.engines.cards.values import SUIT
from cardhall.engines.games import BUILT_IN
from cardhall.engines.match import Match
from cardhall.engines.registry import find_game
from cardhall.engines.rules.events import Acted, DealBegan, Lacks, Moved, Shuffled, Totals
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import notation
from cardhall.engines.rules.zones import EVERYONE, PACK, SPECTATOR
from cardhall.engines.sampling import Sampler
from cardhall.engines.views import View
from tests.engines.sampling.positions import own_events, turns
from tests.engines.sampling.small_games import FORGETFUL, PLUGIN
from tests.support.matches import blocks, play, play_at_random, start
from tests.support.repeats import repeats

TABLES = [(game, seats) for game in (*BUILT_IN, PLUGIN) for seats in game.seats]


def check_sample(match, deal, viewer):
    assert sorted(card for cards in deal.felt.cards for card in cards) == sorted(match.setup.pack)
    assert [len(cards) for cards in deal.felt.cards] == [len(cards) for cards in match.deal.felt.cards]
    assert (deal.to_act, deal.standing) == (match.to_act, match.standing)
    if viewer == match.to_act:
        assert tuple(deal.legal()) == match.choices
    for zone, sights in View(match.setup, own_events(match, viewer)).zones():
        if zone.id != "last_trick":
            faces = {sight.card for sight in sights if sight.card >= 0}
            assert faces <= set(deal.felt[match.setup.layout.by_id[zone.id]])


def samples(match, viewer, size=20):
    sampler, rng = Sampler(match.setup, own_events(match, viewer)), Random(0)
    deals = [sampler.sample(rng) for _ in range(size)]
    assert sampler.misfits == 0
    for deal in deals:
        check_sample(match, deal, viewer)
    return deals


def zone(deal, name):
    return deal.felt[deal.setup.layout.by_id[name]]


def test_there_are_46_built_in_tables():
    assert len(TABLES) - len(PLUGIN.seats) == 46


@pytest.mark.parametrize(("game", "seats"), TABLES, ids=[f"{game.id}-{seats}" for game, seats in TABLES])
def test_over_whole_matches_under_one_decision_in_a_hundred_finds_no_sample(game, seats):
    setup, rng = Setup(game, seats), Random(1)
    decisions = failures = misfits = seed = 0
    while decisions < repeats(50, 110):
        seed += 1
        for match in turns(setup, seed, share_at_random=0.2 if seed % 2 else 1.0):
            if rng.random() < 16 / match.turn:  # ever fewer of a long match's turns
                sampler = Sampler(setup, own_events(match))
                deal = sampler.sample(rng)
                decisions += 1
                failures += deal is None
                misfits += sampler.misfits
                if deal is not None and decisions % 5 == 0:
                    check_sample(match, deal, match.to_act)
    assert failures < decisions / 100
    assert misfits < decisions / 100


@pytest.mark.parametrize("game", [game for game in BUILT_IN if game.id != "ajnc"], ids=lambda game: game.id)
def test_a_match_on_the_samples_pack_shows_the_seat_the_same_events(game):
    setup, rng, checked = Setup(game, None, {"max_deals": 1}), Random(2), 0
    for match in (match for seed in range(3) for match in turns(setup, seed)):
        acted = [event for event in match.events if isinstance(event, Acted)]
        others = [event for event in acted if event.seat != match.to_act]
        if checked < 12 and rng.random() < 0.4 and all(event.seen_by == EVERYONE for event in others):
            again = Match(setup, Sampler(setup, own_events(match)).sample(rng).felt.packs)
            for move in match.moves:
                again.play(move)
            assert again.seen_by(match.to_act) == match.seen_by(match.to_act)
            checked += 1
    assert checked


def test_ajnc_is_sampled_through_shuffles_in_the_middle_of_deals():
    setup = Setup(find_game("ajnc"), 5, {"chips": 10_000, "max_deals": 12})
    in_this_deal = in_earlier_deals = 0
    for match in (match for seed in range(3) for match in turns(setup, seed, share_at_random=0.3)):
        events = own_events(match)
        began = max(place for place, event in enumerate(events) if isinstance(event, DealBegan))
        shuffles = [place for place, event in enumerate(events) if type(event) is Shuffled and event.kept]
        if shuffles and match.turn % 3 == 0:
            samples(match, match.to_act, size=1)
            in_this_deal += shuffles[-1] > began
            in_earlier_deals += shuffles[0] < began
    assert min(in_this_deal, in_earlier_deals) > 10


def test_the_cards_seen_in_earlier_deals_stay_out_of_a_long_pack():
    match = play_at_random(start("baccarat", chips=10_000), until=lambda match: match.standing.deals == 4)
    moves = [event for event in own_events(match) if isinstance(event, Moved)]
    seen = {card for event in moves for card in event.cards}
    assert match.anchor == 0 and len(seen) > 12
    assert all(seen.isdisjoint(deal.felt[PACK]) for deal in samples(match, match.to_act))


def test_of_a_bank_that_outlasts_many_shuffles_the_old_events_give_only_sizes():
    match = play(start("ajnc", chips=10_000), "bank 1000")
    while match.standing.deals < 25:
        play(match, "bet 1" if match.choices[0].verb == "bet" else notation(match.choices[1]))
    events = own_events(match)
    shuffles = [place for place, event in enumerate(events) if isinstance(event, Shuffled)]
    assert len(shuffles) > 5
    blind = [
        event._replace(cards=()) if isinstance(event, Moved) and place < shuffles[-3] else event
        for place, event in enumerate(events)
        if isinstance(event, Moved | Shuffled | DealBegan) or place >= shuffles[-3]
    ]
    assert (
        Sampler(match.setup, blind).sample(Random(0)).felt.cards == samples(match, match.to_act)[0].felt.cards
    )


def test_an_unseen_bust_is_over_21_and_an_announced_21_is_21():
    match = play(start("seventeen-and-four", "10C 10D 7C 9C 8C AD 7D"), "bank 20, bet 1, bet 1, hit")
    deals = samples(match, 2)
    assert all(deal.count(0) > 21 and deal.count(1) == 21 for deal in deals)
    assert len({zone(deal, "hand/0") for deal in deals}) > 10


def test_four_unseen_hands_with_unlikely_sums_are_found():
    pack = "JC JD JH 7C 7D 8C JS QC KC 10C 10D QD KD 9C 9D QH KH 10H 8D 7H 7S 10S KS 9H"
    match = play(start("seventeen-and-four", pack, players=6), "bank 20" + ", bet 1" * 5)
    while match.to_act != 4:
        play(match, "hit")
    assert [match.deal.count(seat) for seat in range(4)] == [25, 22, 22, 21]
    for deal in samples(match, 5, size=5):
        assert [min(22, deal.count(seat)) for seat in range(4)] == [22, 22, 22, 21]


def test_subrosa_is_sampled_after_its_second_shuffle():
    match = start("subrosa", blocks("subrosa", 8, "7S 8S 9S 10S JS QS KS 7H"))
    play(match, "title seven S, pass, pass, pass")
    play_at_random(match, until=lambda match: match.turn > 8)
    assert len(match.packs()) == 2
    for deal in samples(match, 1):
        assert deal.new_hand and deal.titles == match.deal.titles


def test_fortunas_gift_is_known_to_the_two_and_guessed_by_the_third():
    match = play(start("fortuna", blocks("fortuna", 10, "AS", "KC")), "call, give AS, keep")
    gift, fortuna = read_cards("AS KC")
    assert all(gift in deal.hand(1) for deal in samples(match, 0))
    guesses = samples(match, 2)
    assert all(fortuna in deal.hand(0) for deal in guesses)
    assert {gift in deal.hand(1) for deal in guesses} == {True, False}


@pytest.mark.parametrize("call", ["closed", "active"])
def test_rainbow_satires_hands_have_the_suits_of_their_backs(call):
    match = play_at_random(play(start("rainbow-satire"), call), until=lambda match: match.turn > 10)
    deals = samples(match, SPECTATOR)
    for deal in deals:
        for seat in range(4):
            assert [SUIT[card] for card in deal.hand(seat)] == [SUIT[card] for card in match.deal.hand(seat)]
    assert len({deal.hand(2) for deal in deals}) > 10


@pytest.mark.parametrize("game", ["minor-satire", "libera"])
def test_facts_that_the_network_cut_down_to_the_pack_give_the_same_samples(game):
    match = play_at_random(start(game), until=lambda match: match.turn > 25)
    pack = set(match.setup.pack)

    def cut(event):
        if isinstance(event, Totals):
            return event._replace(
                values=tuple(7 if card not in pack else v for card, v in enumerate(event.values))
            )
        return event._replace(cards=event.cards & pack) if isinstance(event, Lacks) else event

    whole = own_events(match)
    cut_down = [cut(event) for event in whole]
    assert cut_down != whole
    one, other = (Sampler(match.setup, events).sample(Random(3)) for events in (whole, cut_down))
    assert one.felt.cards == other.felt.cards


def test_a_forgotten_fact_costs_replays_but_gives_no_impossible_deal():
    match = next(match for match in turns(Setup(FORGETFUL), 1) if match.turn == 29)
    played = [(event.seat, SUIT[event.move.card]) for event in match.events if isinstance(event, Acted)]
    voids = {
        (seat, played[nth // 4 * 4][1])
        for nth, (seat, suit) in enumerate(played)
        if suit != played[nth // 4 * 4][1]
    }
    sampler, rng = Sampler(match.setup, own_events(match)), Random(0)
    deals = [deal for deal in (sampler.sample(rng) for _ in range(10)) if deal is not None]
    assert deals and sampler.misfits > 10
    assert not any(SUIT[card] == suit for deal in deals for seat, suit in voids for card in deal.hand(seat))


def test_events_that_do_not_lead_to_a_turn_are_refused():
    match = play_at_random(start("karnoeffel", max_deals=1))
    for events in ([], match.seen_by(0), start("rose").seen_by(0)[1:]):
        with pytest.raises(ValueError, match="from the start of a deal to a turn"):
            Sampler(match.setup, events)
