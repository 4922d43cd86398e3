"""Checks a request for a table, and makes the first entry of its log."""

import secrets
from typing import Any, cast

from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct

from cardhall.engines.bots import bot_name
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.rules.moves import FOUL_FORM
from cardhall.engines.rules.options import OptionType
from cardhall.engines.setup import Setup
from cardhall.server.identity.callers import Caller
from cardhall.server.runtime.errors import denied, invalid
from cardhall.server.runtime.limits import MAX_PRESET_PACKS
from cardhall.server.runtime.text import clean_line
from cardhall.server.runtime.times import milliseconds, now_ms
from cardhall.server.settings import ChatMode, least_chat
from cardhall.server.tables.codes import new_code
from cardhall.server.tables.entries import Clock, Created, OnTimeout, Spectators, Visibility
from cardhall.v1 import table_pb2
from cardhall.v1.table_service_pb2 import CreateTableRequest
from cardhall.wire.records import decode_value

MAX_CLOCK_SECONDS = 365 * 86400
MAX_PACE_SECONDS = 60
MAX_LABELS = 8
MAX_LABEL_LENGTH = 128
MAX_METADATA_BYTES = 4_096
LEAST_LISTED_MOVE_MS = 5_000  # at a rated table that a player offers to strangers
BANKED_MOVES = 12  # for so many moves, a bank or a match's time must allow that much
DEFAULT_MOVE_MS = 60_000  # where a table must have a clock


def read_options(options: Struct) -> dict[str, object]:
    """None is deeper than a list of numbers."""
    plain = {name: decode_value(value) for name, value in options.fields.items()}
    for value in plain.values():
        if any(isinstance(item, dict | list) for item in (value if isinstance(value, list) else [value])):
            message = "the options are nested too deeply: each is a number, a word, a flag or a list"
            raise invalid("BAD_OPTION", message)
    return plain


def first_entry(table_id: str, request: CreateTableRequest, caller: Caller, chat: ChatMode) -> Created:
    """Whether the players with reserved seats exist is left to the caller."""
    setup = Setup(find_game(request.game), len(request.seats), read_options(request.options))
    if (request.packs or request.labels or request.metadata) and not caller.is_host:
        raise denied("HOST_ONLY", "only the host may preset packs, or give labels or metadata")
    if len(request.packs) > MAX_PRESET_PACKS:
        raise invalid("BAD_PACK", f"a table has at most {MAX_PRESET_PACKS} preset packs")
    pack_source(setup.pack, "", request.packs)
    if request.rated:
        extras = {"bots": any(seat.bot for seat in request.seats), "hints": request.hints}
        check_rateable(setup, extras | {"preset packs": bool(request.packs)})
    visibility: Visibility = _word(request, "visibility") or "unlisted"
    spectators: Spectators = _word(request, "spectators") or (
        "invited" if visibility == "private" else "anyone"
    )
    clock = rated_clock(request.clock, setup) if request.rated else read_clock(request.clock, setup)
    if request.rated and visibility == "public" and not caller.is_host and is_hasty(clock):
        seconds = LEAST_LISTED_MOVE_MS // 1000
        raise invalid(
            "BAD_CLOCK",
            f"a public rated table allows at least {seconds} s a move, and a bank or a match's time "
            f"must allow that for {BANKED_MOVES} moves",
        )
    return Created(
        at=now_ms(),
        game=setup.game.id,
        revision=setup.revision,
        options=setup.to_json(),
        bots=[bot_name(seat.bot) if seat.bot else "" for seat in request.seats],
        clock=clock,
        bot_pace=milliseconds("botPace", request.bot_pace, MAX_PACE_SECONDS),
        hints=request.hints,
        packs=list(request.packs),
        seed=secrets.token_hex(32),
        creator=caller.player,
        visibility=visibility,
        spectators=spectators,
        code=new_code(table_id) if visibility == "private" or spectators == "invited" else "",
        reserved=_reserved(request),
        chat=least_chat(chat, _word(request, "chat") or "open"),
        rated=request.rated,
        labels=_labels(request),
        metadata=_metadata(request),
    )


def same_request(one: Created, other: Created) -> bool:
    # Nodes may differ in what chat they allow, and release 0.1 did not store `always_waits`.
    own = ("at", "seed", "code", "chat", "always_waits")
    return one.known_fields(*own) == other.known_fields(*own)


def check_rateable(setup: Setup, extras: dict[str, bool]) -> None:
    """`extras` says which of the other things that rule a rating out were asked for."""
    for name, option in setup.game.all_options().items():
        if option.type is OptionType.NUMBER_PER_SEAT and len(set(setup.numbers(name))) > 1:
            extras = extras | {f"handicap, which {name} gives": True}
    for extra, asked in extras.items():
        if asked:
            raise invalid("NOT_RATEABLE", f"a rated match has no {extra}")


def clean_label(typed: str) -> str:
    label = clean_line("a label", typed, MAX_LABEL_LENGTH, "BAD_LABEL").lower()
    if not label:
        raise invalid("BAD_LABEL", "a label cannot be empty")
    return label


def _word(message: Message, field: str) -> Any:
    """An enum field's value without its prefix, in lower case; empty if it is left out."""
    enum: Any = message.DESCRIPTOR.fields_by_name[field].enum_type
    values, number = enum.values_by_number, getattr(message, field)
    if number not in values:
        raise invalid("BAD_SETTING", f"{field} has no value {number}")
    return values[number].name.rpartition("_")[2].lower() if number else ""


def _reserved(request: CreateTableRequest) -> dict[int, str]:
    players = [seat.reserved_for.strip().lower() for seat in request.seats]
    reserved = {seat: player for seat, player in enumerate(players) if player}
    if any(request.seats[seat].bot for seat in reserved):
        raise invalid("BAD_SEAT", "a seat has either a bot or `reservedFor`")
    if len(set(reserved.values())) < len(reserved):
        raise invalid("BAD_SEAT", "a player can have only one seat reserved")
    return reserved


def _labels(request: CreateTableRequest) -> list[str]:
    if len(request.labels) > MAX_LABELS:
        raise invalid("BAD_LABEL", f"a table has at most {MAX_LABELS} labels")
    return sorted(set(map(clean_label, request.labels)))


def _metadata(request: CreateTableRequest) -> dict[str, str]:
    size = sum(len(f"{key}={value}".encode()) for key, value in request.metadata.items())
    if size > MAX_METADATA_BYTES:
        raise invalid("TOO_LONG", f"metadata has at most {MAX_METADATA_BYTES} bytes, not {size}")
    return dict(request.metadata)


def read_clock(clock: table_pb2.Clock, setup: Setup) -> Clock:
    if clock.on_timeout not in table_pb2.OnTimeout.values():
        raise invalid("BAD_CLOCK", f"clock.onTimeout has no value {clock.on_timeout}")
    action = table_pb2.OnTimeout.Name(clock.on_timeout or table_pb2.ON_TIMEOUT_BOT_MOVES)
    rules = Clock(
        move_time=milliseconds("clock.moveTime", clock.move_time, MAX_CLOCK_SECONDS),
        bank=milliseconds("clock.bank", clock.bank, MAX_CLOCK_SECONDS),
        increment=milliseconds("clock.increment", clock.increment, MAX_CLOCK_SECONDS),
        match_time=milliseconds("clock.matchTime", clock.match_time, MAX_CLOCK_SECONDS),
        on_timeout=cast(OnTimeout, action.removeprefix("ON_TIMEOUT_").lower()),
        always_waits=clock.on_timeout == table_pb2.ON_TIMEOUT_BOT_MOVES,
    )
    if rules.increment and not rules.bank:
        raise invalid("BAD_CLOCK", "clock.increment adds to clock.bank, so it needs one")
    if rules.on_timeout == "foul" and FOUL_FORM not in setup.game.moves:
        raise invalid("BAD_CLOCK", f"{setup.game.id} has no foul, so clock.onTimeout cannot be {action}")
    return rules


def is_hasty(clock: Clock) -> bool:
    """Whether a person could lose by it just for being slow to look."""
    banked = clock.bank and min(clock.bank, clock.bank / BANKED_MOVES + clock.increment)
    times = (clock.move_time, banked, clock.match_time / BANKED_MOVES)
    return any(0 < time < LEAST_LISTED_MOVE_MS for time in times)


def running_clock(clock: table_pb2.Clock, setup: Setup) -> Clock:
    """For a table of strangers, whom nobody may keep waiting."""
    rules = read_clock(clock, setup)
    return rules if rules.move_time or rules.bank else rules.model_copy(update={"move_time": DEFAULT_MOVE_MS})


def rated_clock(clock: table_pb2.Clock, setup: Setup) -> Clock:
    rules = running_clock(clock, setup)
    if not clock.on_timeout:
        rules.on_timeout = "forfeit"
    if rules.on_timeout not in ("forfeit", "foul"):
        raise invalid("NOT_RATEABLE", "in a rated match no bot moves for a player, so a timeout forfeits")
    return rules
