"""Checks a request for a table, and makes the first entry of its log."""

import hashlib
import secrets
from typing import cast

from google.protobuf.duration_pb2 import Duration
from google.protobuf.struct_pb2 import Struct, Value

from cardhall.engines.bots import bot_name
from cardhall.engines.moves import FOUL_FORM
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.setup import Setup
from cardhall.server.errors import ApiError, Code, invalid
from cardhall.server.limits import MAX_PRESET_PACKS, check_length
from cardhall.server.identity.callers import Caller
from cardhall.server.tables.entries import Clock, Created, OnTimeout
from cardhall.server.tables.keys import TABLE_ID_LENGTH
from cardhall.v1 import table_pb2
from cardhall.v1.table_service_pb2 import CreateTableRequest

MAX_CLOCK_SECONDS = 365 * 86400
MAX_PACE_SECONDS = 60


def id_for(kind: str, request_id: str, caller: Caller) -> str:
    """The id follows from the caller's request id, so that creating twice creates once."""
    cause = check_length("requestId", request_id) or secrets.token_hex(16)
    return hashlib.sha256(f"{kind}/{caller.player}/{cause}".encode()).hexdigest()[:TABLE_ID_LENGTH]


def read_options(options: Struct) -> dict[str, object]:
    return {name: _plain(value) for name, value in options.fields.items()}


def first_entry(request: CreateTableRequest, caller: Caller, now: int) -> Created:
    setup = Setup(find_game(request.game), len(request.seats), read_options(request.options))
    if request.packs and not caller.is_host:
        raise ApiError(Code.PERMISSION_DENIED, "HOST_ONLY", "only the host may preset packs")
    if len(request.packs) > MAX_PRESET_PACKS:
        raise invalid("BAD_PACK", f"a table has at most {MAX_PRESET_PACKS} preset packs")
    pack_source(setup.pack, "", request.packs)
    return Created(
        at=now,
        game=setup.game.id,
        revision=setup.revision,
        options=setup.to_json(),
        bots=[bot_name(seat.bot) if seat.bot else "" for seat in request.seats],
        clock=read_clock(request.clock, setup),
        bot_pace=_milliseconds("botPace", request.bot_pace, MAX_PACE_SECONDS),
        hints=request.hints,
        packs=list(request.packs),
        seed=secrets.token_hex(32),
        creator=caller.player,
    )


def same_request(one: Created, other: Created) -> bool:
    return one.model_dump(exclude={"at", "seed"}) == other.model_dump(exclude={"at", "seed"})


def _plain(value: Value, depth: int = 0) -> object:
    """An option's value. None is deeper than a list of numbers."""
    kind = value.WhichOneof("kind")
    if kind == "struct_value" or (kind == "list_value" and depth):
        raise invalid(
            "BAD_OPTION", "the options are nested too deeply: each is a number, a word, a flag or a list"
        )
    if kind == "list_value":
        return [_plain(item, depth + 1) for item in value.list_value.values]
    if kind == "number_value" and value.number_value.is_integer():
        return int(value.number_value)
    return None if kind in (None, "null_value") else getattr(value, kind or "")


def _milliseconds(field: str, duration: Duration, most_seconds: int) -> int:
    nanoseconds = duration.seconds * 10**9 + duration.nanos
    if nanoseconds and not 10**6 <= nanoseconds <= most_seconds * 10**9:
        raise invalid(
            "BAD_CLOCK", f"{field} must be from 0.001s to {most_seconds}s, not {nanoseconds / 1e9:g}s"
        )
    return nanoseconds // 10**6


def read_clock(clock: table_pb2.Clock, setup: Setup) -> Clock:
    if clock.on_timeout not in table_pb2.OnTimeout.values():
        raise invalid("BAD_CLOCK", f"clock.onTimeout has no value {clock.on_timeout}")
    action = table_pb2.OnTimeout.Name(clock.on_timeout or table_pb2.ON_TIMEOUT_BOT_MOVES)
    rules = Clock(
        move_time=_milliseconds("clock.moveTime", clock.move_time, MAX_CLOCK_SECONDS),
        bank=_milliseconds("clock.bank", clock.bank, MAX_CLOCK_SECONDS),
        increment=_milliseconds("clock.increment", clock.increment, MAX_CLOCK_SECONDS),
        match_time=_milliseconds("clock.matchTime", clock.match_time, MAX_CLOCK_SECONDS),
        on_timeout=cast(OnTimeout, action.removeprefix("ON_TIMEOUT_").lower()),
    )
    if rules.increment and not rules.bank:
        raise invalid("BAD_CLOCK", "clock.increment adds to clock.bank, so it needs one")
    if rules.on_timeout == "foul" and FOUL_FORM not in setup.game.moves:
        raise invalid("BAD_CLOCK", f"{setup.game.id} has no foul, so clock.onTimeout cannot be {action}")
    return rules
