"""Who meets whom in each format, and in which seats. Entrants are numbers, and a round is its meetings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import comb

Group = tuple[int, ...]

MAX_COMBINATIONS = 200  # with more possible meetings than this, a round robin covers every two instead
_SEARCH_STEPS = 20_000


@cache
def seatings(size: int, slots: int) -> list[Group]:
    """For a meeting of `size`, who is in each slot at each table. Each fills each slot equally often."""
    tables = [
        tuple(((slot - turn) % slots + shift) % size for slot in range(slots))
        for shift in range(size)
        for turn in range(slots if slots % size else 1)
    ]
    return list(dict.fromkeys(tables))


def arrangement(group: Sequence[int], number: int) -> list[int]:
    """The orders round the table in turn. Rotation alone would leave each behind the same neighbour."""
    rest, order = list(group[1:]), [group[0]]
    while rest:
        number, place = divmod(number, len(rest))
        order.append(rest.pop(place))
    return order


class History:
    """How often each two have met, and how many byes each has had."""

    def __init__(self, field: Sequence[int], rounds: Iterable[Sequence[Group]] = ()) -> None:
        self.field = field
        self.met: Counter[tuple[int, int]] = Counter()
        self.byes: Counter[int] = Counter()
        for meetings in rounds:
            self.add(meetings)

    def add(self, meetings: Sequence[Group]) -> None:
        self.met.update(
            (one, other) for group in meetings for one in group for other in group if one != other
        )
        self.byes.update(set(self.field).difference(*meetings))

    def clashes(self, entrant: int, group: Iterable[int]) -> int:
        return sum(self.met[entrant, other] for other in group)


def round_robin(field: Sequence[int], size: int, full_rounds: bool) -> list[list[Group]]:
    """Every possible meeting once; or, if that is too many or rounds must be full, every two entrants."""
    if size == 2:
        return _circle(field)
    if full_rounds or comb(len(field), size) > MAX_COMBINATIONS:
        return _cover(field, size)
    rounds: list[list[Group]] = []
    for group in combinations(field, size):
        free = next((meetings for meetings in rounds if not set(group) & set().union(*meetings)), None)
        if free is None:
            rounds.append([group])
        else:
            free.append(group)
    return rounds


def _circle(field: Sequence[int]) -> list[list[Group]]:
    ring: list[int | None] = [*field, *([None] * (len(field) % 2))]
    rounds: list[list[Group]] = []
    for _ in range(len(ring) - 1):
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        rounds.append([(one, other) for one, other in facing if one is not None and other is not None])
        ring = [ring[0], ring[-1], *ring[1:-1]]
    return rounds


def _cover(field: Sequence[int], size: int) -> list[list[Group]]:
    history, rounds = History(field), []
    while strangers := [pair for pair in combinations(field, 2) if not history.met[pair]]:
        first = max(strangers, key=lambda pair: sum(history.byes[entrant] for entrant in pair))
        others = sorted(
            (entrant for entrant in field if entrant not in first), key=lambda each: -history.byes[each]
        )
        rounds.append(
            _greedy_groups(others[: len(field) - len(field) % size - 2], size, history, list(first))
        )
        history.add(rounds[-1])
    return rounds


def _greedy_groups(waiting: list[int], size: int, history: History, group: list[int]) -> list[Group]:
    groups = []
    while waiting or group:
        while len(group) < size:
            group.append(min(waiting, key=lambda entrant: history.clashes(entrant, group)))
            waiting.remove(group[-1])
        groups.append(tuple(group))
        group = []
    return groups


def gauntlet(field: Sequence[int], size: int) -> list[list[Group]]:
    """The first entrant meets each of the others equally often."""
    first, *others = field
    turns = 1 if size == len(field) else len(others)
    return [[(first, *(others * 2)[start : start + size - 1])] for start in range(turns)]


def swiss(ranked: Sequence[int], points: Mapping[int, float], size: int, history: History) -> list[Group]:
    """Meetings of near neighbours in the ranking, with as few repeats as can be found."""
    if size == 2:
        return _swiss_pairs(ranked, points, history)
    by_claim_to_a_bye = sorted(ranked, key=lambda entrant: (history.byes[entrant], -ranked.index(entrant)))
    playing = [entrant for entrant in ranked if entrant not in by_claim_to_a_bye[: len(ranked) % size]]
    groups = _without_repeats(playing, [], size, history, iter(range(_SEARCH_STEPS)))
    return groups if groups is not None else _improved(_greedy_groups(playing, size, history, []), history)


def _swiss_pairs(ranked: Sequence[int], points: Mapping[int, float], history: History) -> list[Group]:
    """Exactly the fewest repeats; then the fewest second byes; then the least differences of points."""
    import networkx  # slow to import, and most nodes never need it

    graph, bye, count = networkx.Graph(), -1, len(ranked)
    for (high, one), (low, other) in combinations(enumerate(ranked), 2):
        gap = round(2 * (points[one] - points[other])) ** 2
        graph.add_edge(one, other, weight=-(history.met[one, other] * 10**18 + gap * 10**5 + low - high))
    for place, entrant in enumerate(ranked if count % 2 else []):
        cost = history.byes[entrant] * 10**15 + round(2 * points[entrant]) ** 2 * 10**5 + 2 * (count - place)
        graph.add_edge(entrant, bye, weight=-cost)
    pairs = [pair for pair in networkx.max_weight_matching(graph, maxcardinality=True) if bye not in pair]
    return sorted(
        (tuple(sorted(pair, key=ranked.index)) for pair in pairs), key=lambda pair: ranked.index(pair[0])
    )


def _without_repeats(
    waiting: list[int], group: list[int], size: int, history: History, steps: Iterator[int]
) -> list[Group] | None:
    if len(group) == size:
        rest = _without_repeats(waiting, [], size, history, steps)
        return None if rest is None else [tuple(group), *rest]
    if not group:
        return _without_repeats(waiting[1:], waiting[:1], size, history, steps) if waiting else []
    for entrant in waiting:
        # In rising order after the first, so that no group is tried twice.
        if (len(group) == 1 or entrant > group[-1]) and not history.clashes(entrant, group):
            if next(steps, None) is None:
                return None
            found = _without_repeats(
                [other for other in waiting if other != entrant], [*group, entrant], size, history, steps
            )
            if found is not None:
                return found
    return None


def _improved(groups: list[Group], history: History) -> list[Group]:
    """Exchange entrants between meetings for as long as that spares a repeat."""
    meetings, improving = [list(group) for group in groups], True
    while improving:
        improving = False
        for one, other in combinations(meetings, 2):
            for here, there in [(here, there) for here in range(len(one)) for there in range(len(other))]:
                a, b = one[here], other[there]
                before = history.clashes(a, one) + history.clashes(b, other)
                if history.clashes(b, one) + history.clashes(a, other) - 2 * history.met[a, b] < before:
                    one[here], other[there], improving = b, a, True
    return [tuple(meeting) for meeting in meetings]


def knockout(seeds: Sequence[int], size: int) -> list[Group]:
    """The first seeds get the byes that leave a full bracket, and meet the last. One meeting may be short."""
    remaining = 1
    while remaining * size < len(seeds):
        remaining *= size
    to_lose = len(seeds) - remaining
    meetings: list[list[int]] = [[] for _ in range(-(-to_lose // (size - 1)))]
    playing = list(seeds[len(seeds) - to_lose - len(meetings) :])
    order = meetings
    while playing:
        for meeting in order[: len(playing)]:
            meeting.append(playing.pop(0))
        order = order[::-1]
    return [tuple(meeting) for meeting in meetings]
