"""Every format, for 2 to 33 entrants."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from cardhall.server.runtime.errors import ApiError
from cardhall.server.tournaments import pairing
from cardhall.server.tournaments.ranking import ranking
from tests.support.paper_tournament import entered, play_on_paper

FORMATS = ["FORMAT_ROUND_ROBIN", "FORMAT_GAUNTLET", "FORMAT_SWISS", "FORMAT_KNOCKOUT"]
TABLES = [
    {"game": "munta", "seats": 2},
    {"game": "scarto"},
    {"game": "scarto", "entrants": "ENTRANTS_ALONE"},
    {"game": "rose"},
    {"game": "rose", "entrants": "ENTRANTS_PAIRS"},
    {"game": "libera", "seats": 4, "entrants": "ENTRANTS_ALONE"},
    {"game": "ajnc", "seats": 5},
]


def later_entrants_win(table):
    return list(table.entrants)


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("count", range(2, 34))
def test_seats_are_balanced_and_nobody_is_in_two_places(format_, count):
    kinds = TABLES if count <= 5 else [TABLES[(count + FORMATS.index(format_)) % len(TABLES)]]
    for kind in kinds:
        many = {"rounds": 3} if format_ == "FORMAT_ROUND_ROBIN" and count > 12 else {}
        tournament = entered(count, format=format_, boards=1, tables_at_once=1 + count % 3, **kind, **many)
        if tournament.rules.entrants != "shared" and count < tournament.rules.slots:
            with pytest.raises(ApiError, match=f"it takes {tournament.rules.slots} entrants for one meeting"):
                play_on_paper(tournament, Random(count), later_entrants_win)
            continue
        boards = play_on_paper(tournament, Random(count), later_entrants_win)
        assert len(boards) == len({board.label for board in boards}) == tournament.boards_planned
        for board in boards:
            filled = Counter(
                (entrant, seat)
                for table in board.tables
                for seat, entrant in enumerate(table.entrants)
                if entrant
            )
            meeting = tournament.rounds[board.round - 1].meetings[board.meeting].entrants
            assert len(filled) == len(meeting) * tournament.rules.seats and len(set(filled.values())) == 1
            assert all(
                table.entrants.count(e) <= tournament.rules.players_per_entrant
                for table in board.tables
                for e in meeting
            )
        for each in tournament.rounds:
            places = [entrant for meeting in each.meetings for entrant in meeting.entrants] + each.byes
            assert len(places) == len(set(places))
        if format_ == "FORMAT_KNOCKOUT":
            assert ranking(tournament)[0].entrant == count


@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize("full_rounds", [False, True])
def test_in_a_round_robin_every_two_meet(size, full_rounds):
    for count in range(size, 34):
        field = list(range(1, count + 1))
        rounds = pairing.round_robin(field, size, full_rounds)
        history = pairing.History(field, rounds)
        met = {history.met[pair] for pair in combinations(field, 2)}
        assert all(len(set().union(*groups)) == size * len(groups) for groups in rounds)
        assert min(met) >= 1
        if size == 2 or (not full_rounds and len(list(combinations(field, size))) <= 200):
            assert len(met) == 1 and (size > 2 or met == {1})
        else:
            byes = [history.byes[entrant] for entrant in field]
            assert {len(groups) for groups in rounds} == {count // size} and max(byes) - min(byes) <= 2


@pytest.mark.parametrize("size", [2, 3, 4])
def test_in_a_gauntlet_the_first_meets_each_other_equally_often(size):
    for count in range(size, 34):
        history = pairing.History(range(count), pairing.gauntlet(range(count), size))
        assert len({history.met[0, other] for other in range(1, count)} - {0}) == 1 and not history.byes[0]
        assert all(history.met[0, other] for other in range(1, count))


def partitions(players, size):
    if not players:
        yield []
    for mates in combinations(players[1:], size - 1) if players else []:
        for rest in partitions([player for player in players[1:] if player not in mates], size):
            yield [(players[0], *mates), *rest]


def repeats(groups, history):
    return sum(history.met[pair] for group in groups for pair in combinations(group, 2))


@pytest.mark.parametrize(
    ("size", "count"), [(2, n) for n in range(2, 11)] + [(3, 6), (3, 9), (3, 10), (4, 9)]
)
def test_swiss_repeats_no_pairing_that_it_could_avoid(size, count):
    rng, field = Random(count), list(range(1, count + 1))
    history = pairing.History(field)
    for _ in range(count + 2):
        points = {entrant: rng.randrange(6) / 2 for entrant in field}
        groups = pairing.swiss(sorted(field, key=points.get, reverse=True), points, size, history)
        playing = sorted(set().union(*groups))
        fields = combinations(field, len(playing)) if size == 2 else [playing]
        fewest = min(repeats(other, history) for some in fields for other in partitions(list(some), size))
        assert len(playing) == count - count % size
        assert repeats(groups, history) == fewest or (size > 2 and fewest > 0)
        history.add(groups)


@pytest.mark.parametrize("count", range(11, 34))
@pytest.mark.long
def test_a_larger_swiss_has_no_repeat_and_no_second_bye(count):
    rng = Random(count)
    tournament = entered(count, game="munta", format="FORMAT_SWISS", boards=1, rounds=count // 2)
    play_on_paper(tournament, rng, lambda table: [rng.randrange(3), rng.randrange(3)])
    history = pairing.History(
        range(1, count + 1), [[m.entrants for m in each.meetings] for each in tournament.rounds]
    )
    assert (max(history.met.values()), max(history.byes.values(), default=0)) == (1, count % 2)


def test_swiss_ranks_by_points_then_opponents_points():
    tournament = entered(5, game="munta", format="FORMAT_SWISS", boards=1, rounds=2)
    play_on_paper(tournament, Random(0), later_entrants_win)
    assert [([m.entrants for m in each.meetings], each.byes) for each in tournament.rounds] == [
        ([[1, 2], [3, 4]], [5]),
        ([[2, 4], [5, 1]], [3]),
    ]
    assert [tuple(row) for row in ranking(tournament)] == [
        (4, 2, 2),
        (5, 2, 0),
        (2, 1, 2),
        (3, 1, 2),
        (1, 0, 3),
    ]


def test_a_knockout_gives_the_first_seeds_the_byes_and_a_tie():
    assert pairing.knockout(range(1, 7), 2) == [(3, 6), (4, 5)]
    assert pairing.knockout(range(1, 10), 3) == [(1, 6, 7), (2, 5, 8), (3, 4, 9)]
    tournament = entered(6, game="munta", format="FORMAT_KNOCKOUT", boards=2)
    play_on_paper(tournament, Random(0), lambda table: [0, 0])
    assert [(row.entrant, row.points) for row in ranking(tournament)] == [
        (1, 3),
        (2, 2),
        (3, 1),
        (4, 1),
        (5, 0),
        (6, 0),
    ]


def test_two_entrants_in_three_seats_play_aab_and_abb():
    assert sorted("".join("AB"[entrant] for entrant in table) for table in pairing.seatings(2, 3)) == [
        *("AAB", "ABA", "ABB", "BAA", "BAB", "BBA")
    ]


@pytest.mark.parametrize("dealing", ["DEALING_ROTATED", "DEALING_SINGLE", "DEALING_FIELD"])
def test_over_its_boards_a_meeting_sits_in_every_order_equally_often(dealing):
    tournament = entered(6, game="scarto", entrants="ENTRANTS_ALONE", dealing=dealing, boards=6, rounds=1)
    boards = play_on_paper(tournament, Random(0), later_entrants_win)
    orders = Counter(tuple(table.entrants) for board in boards for table in board.tables)
    assert len(orders) == 6 * len(tournament.rounds[0].meetings) and len(set(orders.values())) == 1
