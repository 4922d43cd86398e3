"""Plays one deal on a real node, and records all that its viewers receive."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random
from typing import NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.wrappers_pb2 import StringValue

from cardhall.v1.table_service_pb2 import PlayResponse
from tests.support.api import METHODS, GrpcApi, refused
from tests.support.nodes import HOST_KEY

# A viewer is the number of a seat, or one of these.
SPECTATOR, HOST = "spectator", "host"

# What differs between any two tables, besides ids. `connected` lags behind the streams.
_TIMES = ("create_time", "start_time", "end_time")
_IN_A_VIEW = ("server_time", "connected")


class ProtoApi(GrpcApi):
    """Answers with messages, which are far quicker to compare than their JSON."""

    def _parse(self, name, data):
        message = GetMessageClass(METHODS[name].output_type).FromString(data)
        assert message.ByteSize() == len(data), "parsing dropped bytes, as of a field that was sent twice"
        return message


@dataclass
class Deal:
    game: str
    seats: int
    packs: list  # of lists of codes
    moves: list = field(default_factory=list)  # pairs of a seat and a move


class Received(NamedTuple):
    moves: int  # how many had been made
    message: Message


class Tap:
    """One viewer's streams and calls. `received` has, for each of them, what came without ids and times.

    Updates are split into their events and the rest, since a node is free to batch them.
    """

    def __init__(self, api, viewer, token, table, ids):
        self.api, self.viewer, self.token, self.table, self.ids = api, viewer, token, table, ids
        self.received = defaultdict(list)
        self.asked = None  # the latest such event, or None after the end
        self._streams, self._requests = {}, {}
        self._turns = defaultdict(int)  # by stream, the last turn that it told of
        self._moves = 0
        self._ways_to_move = cycle(
            ["PlayMove"] if viewer == HOST else ["Play", "Play, events only", "PlayMove"]
        )

    async def open(self, stack):
        self._streams["WatchTable"] = self.api.WatchTable(self.token, tableId=self.table)
        if self.viewer != HOST:
            for name, events_only in (("Play", False), ("Play, events only", True)):
                self._requests[name] = asyncio.Queue()
                self._requests[name].put_nowait({"eventsOnly": events_only, "cursors": {self.table: ""}})
                self._streams[name] = self.api.stream("Play", self.token, self._requests[name])
        for name, stream in self._streams.items():
            await stack.enter_async_context(aclosing(stream))
            await self._read(name)

    async def catch_up(self, moves, last):
        """Without views, news may be held back for 0.1 s, so that stream is awaited only at the last."""
        self._moves = moves
        plays = [] if self.viewer in (SPECTATOR, HOST) else ["Play", "Play, events only"][: 1 + last]
        for name in ("WatchTable", *plays):
            while self._turns[name] <= moves:
                await self._read(name)

    async def move(self, move):
        self._moves += 1
        answer = await self.api.PlayMove(self.token, tableId=self.table, turn=self._moves, move=move)
        self._keep("PlayMove", self._moves, self._without_ids(answer).view)

    async def try_move(self, turn, move):
        """A move that must be refused. Its card is the viewer's own guess, and is blanked in the refusal."""
        way, request = next(self._ways_to_move), {"tableId": self.table, "turn": turn, "move": move}
        if way == "PlayMove":
            refusal = await self._refusal(self.api.PlayMove(self.token, **request))
        else:
            self._requests[way].put_nowait({"moves": [request]})
            while not (refusals := (await self._read(way)).refusals):
                pass
            (refusal,) = refusals
        self._keep("refusals", self._moves, _blanked(refusal, move.split()[-1:]))

    async def look_afresh(self):
        """What someone gets who opens the table now, with every phrase spelt out."""
        asked = {"tableId": self.table, "sentences": True}
        async with aclosing(self.api.WatchTable(self.token, **asked)) as stream:
            self._keep_update("a late WatchTable", self._without_ids(await anext(stream)), self._moves)
        for name in ("GetView", "ListSheetRows"):
            answer = self._without_ids(await self.api.call(name, self.token, asked))
            self._keep(name, self._moves, answer.view if name == "GetView" else answer)
        if self.asked:
            self._keep(
                "GetRecord",
                self._moves,
                await self._refusal(self.api.GetRecord(self.token, tableId=self.table)),
            )

    async def _refusal(self, call):
        refusal = await refused(call)
        return self._without_ids(StringValue(value=f"{refusal} {refusal.details}"))

    async def _read(self, name):
        message = self._without_ids(await anext(self._streams[name]))
        is_batch = isinstance(message, PlayResponse)
        for seating in message.joined if is_batch else []:
            self._keep(name, 0, seating.table)
        for update in message.updates if is_batch else [message]:
            for event in update.events:
                if event.HasField("asked") or event.HasField("match_ended"):
                    self._turns[name] = event.asked.turn or self._turns[name] + 1
                    if name == "WatchTable":
                        self.asked = event.asked if event.asked.turn else None
            self._keep_update(name, update, self._turns[name] - 1)
        return message

    def _keep_update(self, name, update, moves):
        self.received[name] += [Received(moves, event) for event in update.events]
        if update.HasField("view"):
            self._keep(name, moves, update.view)
        rest = type(update)()
        rest.CopyFrom(update)
        for known in {"events", "view", "cursor", "table_id"}.intersection(rest.DESCRIPTOR.fields_by_name):
            rest.ClearField(known)
        if rest.ByteSize():
            self._keep(name, moves, rest)

    def _keep(self, name, moves, message):
        table = message
        if message.DESCRIPTOR.name == "View":
            table = message.table
            for varying in _IN_A_VIEW:
                message.ClearField(varying)
        for varying in _TIMES if table.DESCRIPTOR.name == "Table" else ():
            table.ClearField(varying)
        self.received[name].append(Received(moves, message))

    def _without_ids(self, message):
        return _blanked(message, self.ids)


def _blanked(message, words):
    data = message.SerializeToString()
    for word in words:
        data = data.replace(word.encode(), b"x" * len(word))
    return type(message).FromString(data)


async def play(api, deal, viewers, *, rng=None, guesses=None):
    """Gives the table's id, and by viewer what they received.

    With `rng` the seats play at random to the end, and `deal` gets their moves. Otherwise they make its own.
    Viewers also try moves that must be refused, among them to repeat the moves of `guesses`.
    """
    guests = {each: await api.CreateGuest(name="Ann") for each in (*range(deal.seats), SPECTATOR)}
    tokens = {each: guest.token for each, guest in guests.items()} | {HOST: HOST_KEY}
    settings = {"options": {"max_deals": 1}, "packs": [" ".join(pack) for pack in deal.packs]}
    table = (await api.CreateTable(HOST_KEY, game=deal.game, seats=[{}] * deal.seats, **settings)).table.id
    for seat in range(deal.seats):
        await api.JoinTable(tokens[seat], tableId=table, seat=seat)
    ids = [table, *(guest.player.id for guest in guests.values())]
    taps = {viewer: Tap(api, viewer, tokens[viewer], table, ids) for viewer in viewers}

    async def follow(tap, made):
        await tap.catch_up(made, last=False)
        looks = not tap.asked or made % 30 == 2 * list(tokens).index(tap.viewer)
        if looks:
            await tap.look_afresh()
        if tap.asked:
            for turn, move in _wrong_moves(tap, (guesses or deal).moves[:made], sorted(deal.packs[0]), looks):
                await tap.try_move(turn, move)

    async with AsyncExitStack() as streams:
        for tap in taps.values():
            await tap.open(streams)
        for made in count():
            await asyncio.gather(*(follow(tap, made) for tap in taps.values()))
            if rng and (asked := taps[SPECTATOR].asked):
                deal.moves.append((asked.seat, _random_move(taps[asked.seat].asked.choices, rng)))
            if made == len(deal.moves):
                break
            seat, move = deal.moves[made]
            if seat in taps:
                await taps[seat].move(move)
            else:
                await api.PlayMove(tokens[seat], tableId=table, turn=made + 1, move=move)
        await asyncio.gather(*(tap.catch_up(made, last=True) for tap in taps.values()))
    return table, {viewer: tap.received for viewer, tap in taps.items()}


def _random_move(choices, rng):
    """Beside cards, other moves are made rarely, since some end a deal or lay the hands open."""
    (choice,) = rng.choices(choices, [5 if choice.cards else 1 for choice in choices])
    span = choice.amount
    return f"{choice.text} {rng.randint(span.min, span.max)}" if choice.HasField("amount") else choice.text


def _wrong_moves(tap, moves, pack, even_out_of_turn):
    """Moves whose refusal could tell where a card lies, or which card was just laid away."""
    legal = {card: choice.verb for choice in tap.asked.choices for card in choice.cards}
    if legal or even_out_of_turn:
        card = Random(len(moves)).choice([card for card in pack if card not in legal])
        yield len(moves) + 1, f"{next(iter(legal.values()), 'play')} {card}"
    for seat, move in moves[-1:]:
        if seat != tap.viewer and not move.startswith("play") and move.split()[-1] in pack:
            yield len(moves), move
