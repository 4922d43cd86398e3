"""No hidden card reaches a viewer (rule C6), in any game, on any stream or call, to the end of a deal.

Random deals are played on a real node, and three things are checked:

1. The game turns cards up, and states facts about unseen ones, only in the ways that `MADE_PUBLIC` lists.
2. No message names a card that its viewer has not seen.
3. On a twin table, where the unseen cards have changed places, the viewer receives exactly the same. This
   finds the leaks that name no card, such as an order, a suit or a sum.
"""

import asyncio
import re
from collections import defaultdict
from functools import lru_cache
from itertools import takewhile
from random import Random

import pytest

from cardhall.v1.events_pb2 import Event
from tests.support.api import events_of, refused
from tests.support.nodes import HOST_KEY
from tests.support.open_deal import OpenDeal, cards_and_audience, is_among
from tests.support.repeats import repeats
from tests.support.wiretap import HOST, SPECTATOR, Deal, ProtoApi, play

CARD = re.compile(r"\b(?:FOOL|T\d\d?|(?:10|[2-9JCQKA])[CDHS])\b")
RULE = re.compile(r"\bT\d+: |'rule': 'T\d+'")  # the tarot rules are numbered like the trumps

# From the rulebooks: how anyone may learn of cards, besides those in their own hand and in the trick.
# "A > B" is a move between zones, "one" is a single card, and "VERB:" means only after such a move.
FOLLOWING_SUIT = {"lacks hand"}
TAROT = {*FOLLOWING_SUIT, "discard: lacks scart"}  # T3
SATIRE = {*FOLLOWING_SUIT, "active: shown row", "passive: shown row"}  # G2
ROSE = {"show: one shown hand", "open: shown hand"}  # R8, R9
SHOWDOWN = {"hand > open_cards", "one hand > open_cards"}
TWENTY_ONE = {*SHOWDOWN, "one pack > open_cards", "totals hand"}
MADE_PUBLIC = {
    "scarto": TAROT,
    "tarocchi": TAROT,
    "karnoeffel": {"one pack > hand"},  # K2
    "libera": {*FOLLOWING_SUIT, "totals hand", "lacks cards_laid_away", "one shown hand"},  # L3, L5, L6
    "fortuna": {  # F2, F3, F5
        *FOLLOWING_SUIT,
        *("show: one shown hand", "lacks cards_laid_away", "call: one shown hand", "call: one shown talon"),
    },
    "two-headed-lion": {*FOLLOWING_SUIT, "one shown hand"},  # N5, N7
    "great-satire": SATIRE,
    "great-anarchy": SATIRE,
    "rainbow-satire": {*SATIRE, "backs hand", "backs waiting_cards"},  # G15
    "minor-satire": SATIRE,
    "rose": ROSE,
    "subrosa": {*ROSE, "title: shown hand", "title: one shown hand", "title: lacks hand"},  # S1, S11
    "baccarat": {*SHOWDOWN, "totals hand"},  # B9, B10
    "munta": {  # B15, B17
        *SHOWDOWN,
        *("totals hand", "one pack > top_of_the_stock", "one next_cards_of_the_stock > top_of_the_stock"),
        "pack > next_cards_of_the_stock, to one seat",
    },
    "blackjack": {*SHOWDOWN, "lacks hand", "one pack > open_cards", "one pack > second_hand"},  # B19, B22
    "seventeen-and-four": {*TWENTY_ONE, "one unseen_card > open_cards"},  # B26 to B28
    "ajnc": {*TWENTY_ONE, "one pack > cap"},  # B30, B33, B34
}


@pytest.fixture
async def protos(node):
    async with ProtoApi(node) as api:
        yield api


def check_what_is_made_public(open_deal):
    allowed, verb = MADE_PUBLIC[open_deal.deal.game], "deal"
    viewers, seen = [*range(open_deal.deal.seats), SPECTATOR], defaultdict(set)
    for _, event in open_deal.events:
        kind, (cards, audience) = event.WhichOneof("kind"), cards_and_audience(event)
        if kind == "acted":
            verb = event.acted.move.verb
            continue
        if kind in ("lacks", "totals", "backs"):
            way = f"{kind} {' '.join(event.totals.zones) or getattr(event, kind).zone}"
        elif cards:
            zones = [event.shown.zone] if kind == "shown" else [event.moved.source, event.moved.target]
            learners = [each for each in viewers if is_among(each, audience) and set(cards) - seen[each]]
            for each in learners:
                seen[each].update(cards)
            others = [each for each in learners if f"hand/{each}" not in zones]
            if not others or zones[-1] == "trick":
                continue
            way = "one " * (len(cards) == 1) + "shown " * (kind == "shown") + " > ".join(zones)
            way += ", to one seat" * (len(audience.seats) == 1)
        else:
            continue
        way = re.sub(r"/\d+", "", way)
        assert allowed & {way, f"{verb}: {way}"}, f"no rule makes this public: {verb}: {way}"


def cards_named(message):
    return _cards_named(type(message), message.SerializeToString())


@lru_cache(maxsize=10_000)
def _cards_named(kind, data):
    """Every code in any text of a message, but for the numbers of rules, and the cards that define a fact."""
    cards = set()
    for field, value in kind.FromString(data).ListFields():
        if field.name in ("rule", "lacks", "totals") or (
            field.message_type and field.message_type.name == "Struct"
        ):
            continue
        for each in value if field.is_repeated else [value]:
            if field.message_type:
                cards |= cards_named(each)
            elif isinstance(each, str):
                cards.update(CARD.findall(RULE.sub("", each)))
    return cards


def check_that_no_unseen_card_is_named(open_deal, viewer, received):
    known_after = open_deal.first_seen(viewer)
    for made, event in open_deal.events:  # an announcement may name a card, as Libera's does
        for card in cards_named(event) if event.WhichOneof("kind") in ("said", "noted") else ():
            known_after[card] = min(made, known_after.get(card, made))
    for source, messages in received.items():
        for made, message in messages:
            unseen = {card for card in cards_named(message) if known_after.get(card, made + 1) > made}
            assert not unseen, f"{source} tells viewer {viewer} of {unseen} after {made} moves:\n{message}"
            if isinstance(message, Event):
                cards, audience = cards_and_audience(message)
                assert not cards or is_among(viewer, audience), f"{source} to viewer {viewer}:\n{message}"


async def check_twin(api, open_deal, received, seat, moves, viewers, rng):
    """The twin hides its swaps from the seat, and so from spectators. It is cut short if none is left."""
    deal = open_deal.deal

    def while_the_deal_lasts(each):
        """The score may depend on cards that nobody saw."""
        if isinstance(each.message, Event):
            return not each.message.HasField("deal_ended")
        return each.moves < len(deal.moves)

    twin = next(filter(None, (open_deal.twin(seat, length, rng) for length in range(moves, -1, -1))))
    _, in_twin = await play(api, twin, viewers, guesses=deal)
    for viewer in viewers:
        for source, messages in in_twin[viewer].items():
            for place, (made, other) in enumerate(takewhile(while_the_deal_lasts, messages)):
                message = received[viewer][source][place].message
                assert message == other, f"{source} to viewer {viewer} differs after {made} moves"


def twins_to_play(deal, rng):
    """For each: its seat, moves and viewers. Few cards are left to swap by the end, so most stop early."""
    first, second, *others = rng.sample(range(deal.seats), deal.seats)
    length = len(deal.moves)
    opening = min(length, 10)
    return [
        (first, length, [first, SPECTATOR]),
        (second, max(length // 3, opening), [second, SPECTATOR, HOST]),
        *((seat, opening, [seat]) for seat in others[:2]),
    ]


async def pack_of(api, game, seats):
    table = (
        await api.CreateTable(HOST_KEY, game=game, seats=[{"bot": "random"}] * seats, botPace="60s")
    ).table
    await api.AbortTable(HOST_KEY, tableId=table.id)
    return sorted((await api.GetRecord(HOST_KEY, tableId=table.id)).record.packs[0].split())


async def play_a_random_deal(api, game, seats, rng):
    pack = await pack_of(api, game, seats)
    deal = Deal(game, seats, [rng.sample(pack, len(pack)) for _ in range(4)])  # Munta may redeal three times
    table, received = await play(api, deal, [*range(seats), SPECTATOR, HOST], rng=rng)
    return await OpenDeal.replayed(api, deal, table), received


async def test_every_game_is_checked(api):
    assert MADE_PUBLIC.keys() == {game["id"] for game in (await api.ListGames())["games"]}


@pytest.mark.parametrize("attempt", range(repeats(1, 10)))
@pytest.mark.parametrize("game", MADE_PUBLIC)
async def test_no_viewer_learns_of_a_hidden_card(protos, game, attempt):
    """At the game's smallest table and at its largest."""
    rng, moves = Random(f"{game} {attempt}"), 0
    (seat_counts,) = (each.seat_counts for each in (await protos.ListGames()).games if each.id == game)
    while moves < 20:  # so several deals of the short games
        for seats in sorted({min(seat_counts), max(seat_counts)}):
            open_deal, received = await play_a_random_deal(protos, game, seats, rng)
            check_what_is_made_public(open_deal)
            for viewer in received:
                check_that_no_unseen_card_is_named(open_deal, viewer, received[viewer])
            twins = twins_to_play(open_deal.deal, rng)
            await asyncio.gather(*(check_twin(protos, open_deal, received, *twin, rng) for twin in twins))
            moves += len(open_deal.deal.moves)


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
        assert not CARD.search(text)
        assert not any(
            secret in text for secret in [HOST_KEY, seed, *(token.partition(".")[2] for token in tokens)]
        )
    assert table not in metrics and tokens[0].partition(".")[0] not in metrics
