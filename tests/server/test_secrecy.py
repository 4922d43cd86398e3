"""Swap cards that rule C6 hides from a viewer, and all that the viewer receives stays the same.

What is hidden is worked out here, from the rulebooks, the pack and the moves. The engine is asked only
whether the moves are still legal, and whose they are.
"""

import json
import re
from dataclasses import dataclass, replace
from random import Random

import pytest

from cardhall.engines.bots.random_bot import any_of
from cardhall.engines.cards.notation import codes_of
from cardhall.engines.errors import IllegalMove
from cardhall.engines.rules.moves import notation
from tests.support import matches
from tests.support.api import events_of, refused
from tests.support.nodes import HOST_KEY


@dataclass
class Position:
    """Part of a first deal. The last seat deals, so seat 0 is forehand."""

    game: str
    seats: int
    pack: list
    moves: list  # pairs of a seat and a move

    def block(self, seat, size):
        return self.pack[seat * size : (seat + 1) * size]

    def named(self, *verbs):
        return {move.split()[1] for _, move in self.moves if move.split()[0] in verbs}

    def count(self, *verbs):
        return sum(move.split()[0] in verbs for _, move in self.moves)


def tarot(position, seat):
    """The cards that the seat knows (T3, T9, T10), and what has been announced."""
    size = 25 if position.seats == 3 else 19
    own = [] if seat is None else position.block(seat, size)
    left_over = position.pack[size * position.seats :] if seat == position.seats - 1 else []
    return {*own, *left_over} | position.named("play"), None


def libera(position, seat):
    """L1 to L6, L10 and L11."""
    hands = [position.block(each, 10 if position.seats == 3 else 8) for each in range(position.seats)]
    hands[-1] += position.pack[30:] if position.seats == 3 else []
    named = dict(move.split() for _, move in position.moves[:3])
    if len(position.moves) < position.seats:
        return set() if seat is None else set(hands[seat][: 8 if position.seats == 3 else 6]), None
    house = ["7", "8", "9", "10"] if named["house"] == "lower" else list("JQKA")
    rank, suit = house[int(named["number"]) - 1], named["suit"]

    def points(card):
        return (
            8
            if card == rank + suit
            else 4
            if card[:-1] == rank
            else 2
            if card[-1] == suit
            else card[:-1] in house
        )

    known = position.named("play") | set([] if seat is None else hands[seat])
    if position.seats == 4 or position.count("discard") == 2:
        known.add(rank + suit)
    return known, [sum(map(points, hand)) for hand in hands]


def rose(position, seat):
    """R1, R3, R6 and R8: an offer stays unseen unless a card is played before the knock."""
    known = position.named("play", "discard", "show") | set([] if seat is None else position.block(seat, 8))
    on_offer = []
    for _, move in position.moves:
        verb, _, card = move.partition(" ")
        known.update(on_offer if verb == "play" else [])
        on_offer = [*on_offer, card] if verb == "offer" else [] if verb in ("play", "knock") else on_offer
    return known, None


def ajnc(position, seat):
    """B30 to B33, while the punters play: the cap is known, and a hand that makes Ajnc."""
    cap, *stock = position.pack
    hands = [[stock.pop(0)] for _ in range(position.seats)]
    dealt_two = set()

    def value(hand):
        points = sum({"A": 11, "K": 4, "Q": 3, "J": 2}.get(card[:-1]) or int(card[:-1]) for card in hand)
        return 21 if len(hand) == 2 and points == 22 else points

    def begin_turns():
        """Second cards go out until a punter has a choice to make."""
        for punter in range(position.seats - 1):
            if punter not in dealt_two:
                dealt_two.add(punter)
                hands[punter].append(stock.pop(0))
                if value(hands[punter]) < 21:
                    return

    for mover, move in position.moves:
        hands[mover] += [stock.pop(0)] if move == "hit" else []
        last_bet = move.startswith("bet") and mover == position.seats - 2
        if last_bet or move == "stand" or (move == "hit" and value(hands[mover]) >= 21):
            begin_turns()
    known = {cap, *(card for hand in hands if value(hand) == 21 for card in hand)}
    fates = [(len(hand), value(hand) == 21, value(hand) > 21) for hand in hands]
    return (known | set([] if seat is None else hands[seat]) if position.moves else set()), fates


CASES = {
    ("scarto", 3): (tarot, 14),
    ("tarocchi", 4): (tarot, 14),
    ("libera", 3): (libera, 12),
    ("libera", 4): (libera, 12),
    ("rose", 4): (rose, 18),
    ("ajnc", 5): (ajnc, 10),
}


def random_position(game, seats, length, rng):
    match = matches.start(game, players=seats, seed=str(rng.random()))
    position = Position(game, seats, codes_of(match.packs()[0]).split(), [])
    while len(position.moves) < length:
        choices = [
            choice for choice in match.choices if choice.verb not in ("open", "swap")
        ]  # both show hands
        move, seat = any_of(choices, rng), match.to_act
        move = move._replace(amount={"bank": 50, "bet": 1}.get(move.verb, move.amount))
        match.play(move)
        if match.sheet or (game == "ajnc" and match.to_act == seats - 1):
            break
        position.moves.append((seat, notation(move)))
    return position


def is_legal(position):
    match = matches.start(position.game, " ".join(position.pack), players=position.seats)
    try:
        for seat, move in position.moves:
            if match.to_act != seat:
                return False
            matches.play(match, move)
    except IllegalMove:
        return False
    return True


def swapped(position, one, other):
    trade = {one: other, other: one}
    moves = [
        (seat, " ".join(trade.get(word, word) for word in move.split())) for seat, move in position.moves
    ]
    return replace(position, pack=[trade.get(card, card) for card in position.pack], moves=moves)


def twin_for(position, knows, seat, rng):
    """The position after many swaps, none of which the viewer can tell at any of its moves."""

    def knowledge(candidate):
        cuts = range(len(candidate.moves) + 1)
        return [knows(replace(candidate, moves=candidate.moves[:cut]), seat) for cut in cuts]

    original = knowledge(position)
    hidden = [card for card in position.pack if card not in original[-1][0]]
    for _ in range(80):
        candidate = swapped(position, *rng.sample(hidden, 2))
        if knowledge(candidate) == original and is_legal(candidate):
            position = candidate
    return position


def without_ids_and_times(received, table):
    text = json.dumps(received, sort_keys=True).replace(table, "TABLE")
    text = re.sub(r'"connected": \[[\d, ]*\], ', "", text)  # it lingers for a second after a stream
    return json.loads(re.sub(r'"(cursor|serverTime|createTime|startTime)": "[^"]*"', r'"\1": ""', text))


async def all_received(api, position, tokens, token, probes):
    """The viewer's views, first messages, errors and events, while the table plays the position."""
    table = await api.table(HOST_KEY, position.game, [""] * position.seats, packs=[" ".join(position.pack)])
    received, cursor = [], (await api.first(token, table))["cursor"]
    for seated in tokens:
        await api.JoinTable(seated, tableId=table)
    for turn, (seat, move) in enumerate([*position.moves, (None, None)], 1):
        update = await api.first(token, table, cursor=cursor, sentences=True)
        cursor = update["cursor"]
        received.append(update)
        for probe in probes[turn % 6 :: 6]:
            for probed_turn in {turn, max(1, turn - 1)}:
                refusal = await refused(api.PlayMove(token, tableId=table, turn=probed_turn, move=probe))
                received.append([refusal.code, refusal.message, refusal.details])
        if move is not None:
            answer = await api.PlayMove(tokens[seat], tableId=table, turn=turn, move=move)
            received += [answer] if tokens[seat] == token else []
    received += [await api.view(token, table), await api.first(token, table)]
    received += [
        await api.ListSheetRows(token, tableId=table),
        str(await refused(api.GetRecord(token, tableId=table))),
    ]
    return without_ids_and_times(received, table)


@pytest.mark.parametrize(("game", "seats"), CASES)
async def test_hidden_cards_change_nothing_that_a_viewer_receives(api, game, seats):
    knows, length = CASES[game, seats]
    rng = Random(f"{game} {seats}")
    tokens = [await api.guest(f"P{seat}") for seat in range(seats)]
    viewers = [(seat, tokens[seat]) for seat in range(seats)] + [(None, await api.guest()), (None, HOST_KEY)]
    for seat, token in viewers:
        position = random_position(game, seats, rng.choice([2, length // 2, length]), rng)
        twin = twin_for(position, knows, seat, rng)
        assert sum(one != other for one, other in zip(position.pack, twin.pack, strict=True)) >= 4
        hidden = sorted(set(position.pack) - knows(position, seat)[0])
        laid_away = [move for _, move in position.moves if move.split()[-1] in hidden]
        probes = [*laid_away[:3], *(f"play {card}" for card in rng.sample(hidden, 3))]
        expected = await all_received(api, position, tokens, token, probes)
        assert await all_received(api, twin, tokens, token, probes) == expected


async def test_the_comparison_notices_a_card_that_the_viewer_does_know(api):
    position = random_position("scarto", 3, 1, Random(0))
    tokens = [await api.guest() for _ in range(3)]
    twin = swapped(position, position.pack[0], position.pack[25])
    for viewer, same in [(0, False), (2, True)]:
        received = [await all_received(api, each, tokens, tokens[viewer], []) for each in (position, twin)]
        assert (received[0] == received[1]) == same


async def test_logs_and_metrics_name_no_card_and_no_token(api, node):
    table, tokens = await api.seated(options={"max_deals": 1})
    await refused(api.PlayMove(tokens[2], tableId=table, turn=1, move="discard FOOL"))
    await refused(api.GetSelf(tokens[0] + "x"))
    while await api.step(table, tokens):
        pass
    assert events_of(await api.to_the_end(tokens[0], table))
    seed = (await api.GetRecord(HOST_KEY, tableId=table))["record"]["seed"]
    log, metrics = node.log_file.read_text(), node.metrics_text()
    assert '"reason": "ILLEGAL_MOVE"' in log
    for text in (log, metrics):
        assert not re.search(r"\b(FOOL|T\d\d?|(10|[2-9JCQKA])[CDHS])\b", text)
        assert not any(
            secret in text for secret in [HOST_KEY, seed, *(token.partition(".")[2] for token in tokens)]
        )
    assert table not in metrics and tokens[0].partition(".")[0] not in metrics
