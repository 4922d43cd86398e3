"""The keyword arguments for a table and for a ticket, and the requests that they make."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, TypedDict

from google.protobuf.duration_pb2 import Duration
from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper
from google.protobuf.struct_pb2 import Struct

from cardhall.client.errors import CardhallError
from cardhall.engines.errors import no_such
from cardhall.v1.lobby_service_pb2 import EnterQuickMatchRequest
from cardhall.v1.table_pb2 import ChatMode, Clock, OnTimeout, Spectators, Visibility
from cardhall.v1.table_service_pb2 import CreateTableRequest, SeatRequest


class _MatchSettings(TypedDict, total=False):
    """Times are in seconds."""

    options: Mapping[str, Any]
    move_time: float
    bank: float
    increment: float
    match_time: float
    on_timeout: str  # "bot_moves", "bot_takes_seat", "forfeit" or "foul"
    rated: bool
    request_id: str


class TableSettings(_MatchSettings, total=False):
    bot_pace: float
    hints: bool
    visibility: str  # "unlisted", "public" or "private"
    spectators: str  # "anyone", "invited" or "nobody"
    chat: str  # "open", "phrases" or "off"
    reserved: Mapping[int, str]  # by seat, a player's id
    packs: Sequence[str]  # this and the rest only for the host
    labels: Sequence[str]
    metadata: Mapping[str, str]


class TicketSettings(_MatchSettings, total=False):
    seats: int
    partner: str  # a player's id
    bots_after: float


def table_request(game: str, seats: Sequence[str], settings: TableSettings) -> CreateTableRequest:
    _check_names(settings, TableSettings.__optional_keys__)
    reserved = settings.get("reserved", {})
    if strays := [seat for seat in reserved if seat not in range(len(seats))]:
        raise _bad_setting(f"the seats are 0 to {len(seats) - 1}, so {strays[0]!r} cannot be reserved")
    return CreateTableRequest(
        game=game,
        seats=[SeatRequest(bot=bot, reserved_for=reserved.get(seat)) for seat, bot in enumerate(seats)],
        bot_pace=duration(settings.get("bot_pace")),
        hints=settings.get("hints"),
        visibility=enum_name(Visibility, settings.get("visibility")),
        spectators=enum_name(Spectators, settings.get("spectators")),
        chat=enum_name(ChatMode, settings.get("chat")),
        packs=listed(settings.get("packs", ())),
        labels=listed(settings.get("labels", ())),
        metadata=settings.get("metadata"),
        **_match_fields(settings),
    )


def ticket_request(game: str, settings: TicketSettings) -> EnterQuickMatchRequest:
    _check_names(settings, TicketSettings.__optional_keys__)
    return EnterQuickMatchRequest(
        game=game,
        seats=settings.get("seats"),
        partner_id=settings.get("partner"),
        bots_after=duration(settings.get("bots_after")),
        **_match_fields(settings),
    )


def duration(seconds: float | None) -> Duration | None:
    if seconds is None:
        return None
    message = Duration()
    message.FromTimedelta(timedelta(seconds=seconds))
    return message


def enum_name(enum: EnumTypeWrapper, word: str | None) -> str | None:
    """The name of the value for a word: "VISIBILITY_PUBLIC" for "public"."""
    if not word:
        return None
    unspecified, *names = enum.keys()
    words = {name.removeprefix(unspecified.removesuffix("UNSPECIFIED")).lower(): name for name in names}
    if word.strip().lower() not in words:
        raise _bad_setting(no_such(enum.DESCRIPTOR.name, word, words))
    return words[word.strip().lower()]


def listed(texts: Sequence[str]) -> Sequence[str]:
    """One string stands for itself, and not for its letters."""
    return [texts] if isinstance(texts, str) else texts


def _match_fields(settings: _MatchSettings) -> dict[str, Any]:
    options = Struct()
    options.update(settings.get("options", {}))
    clock = Clock(
        move_time=duration(settings.get("move_time")),
        bank=duration(settings.get("bank")),
        increment=duration(settings.get("increment")),
        match_time=duration(settings.get("match_time")),
        on_timeout=enum_name(OnTimeout, settings.get("on_timeout")),
    )
    return {
        "options": options,
        "clock": clock if clock.ListFields() else None,
        "rated": settings.get("rated"),
        "request_id": settings.get("request_id") or secrets.token_hex(16),
    }


def _check_names(settings: Mapping[str, object], known: frozenset[str]) -> None:
    if unknown := settings.keys() - known:
        raise _bad_setting(no_such("setting", min(unknown), sorted(known)))


def _bad_setting(message: str) -> CardhallError:
    return CardhallError("INVALID_ARGUMENT", "BAD_SETTING", message)
