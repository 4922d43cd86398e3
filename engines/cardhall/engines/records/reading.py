"""Reads a record from JSON as people and programs write it, or says what is wrong with it."""

import json
import re
from collections import Counter
from typing import Any, Final

from cardhall.engines.errors import BadRecord, no_such, quoted
from cardhall.engines.records.record import Record
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.options import read_whole, snake_case
from cardhall.engines.rules.sheet import Ending, Reason

MAX_RECORD_BYTES: Final = 64 * 1024 * 1024
ENTROPY: Final = re.compile(r"[A-Za-z0-9]{0,64}")


def read_record(content: bytes | str) -> Record:
    """A record from the content of its file. Raises BadInput."""
    if len(content) > MAX_RECORD_BYTES:
        raise BadRecord(f"a record has at most {MAX_RECORD_BYTES // 2**20} MiB")
    try:
        return record_from_json(json.loads(content))
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            raise BadRecord(f"it is not whole JSON: it is cut short at line {error.lineno}") from None
        raise BadRecord(f"it is not JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError as error:
        raise BadRecord(f"it is not JSON: byte {error.start} is not {error.encoding} text") from None
    except RecursionError:
        raise BadRecord("it is nested too deeply to be a record") from None
    except ValueError as error:
        if type(error) is not ValueError:
            raise
        raise BadRecord("it holds a number that is too long") from None


def record_from_json(data: object) -> Record:
    fields = _object(data, "a record")
    if "game" not in fields and "record" in fields:  # the answer of GetRecord, saved whole
        fields = _object(fields["record"], "a record")
    if not isinstance(fields.get("game"), str):
        raise BadRecord('a record needs "game", the id of its game')
    if "moves" not in fields and "ending" not in fields:  # protobuf's JSON leaves an empty list out
        raise BadRecord('a record needs "moves", a list')
    setup = Setup(
        find_game(fields["game"]),
        _whole(fields, "players", 0, 1_000),
        _object(fields.get("options", {}), '"options"'),
        _whole(fields, "revision", 1, 1_000_000),
    )
    return Record(
        setup,
        _texts(fields, "moves"),
        _texts(fields, "packs"),
        _line(fields, "seed"),
        _ending(fields["ending"], setup) if "ending" in fields else None,
        _names(fields.get("names")),
        _line(fields, "commitment"),
        _entropy(fields, setup),
        _numbers(fields.get("scores")),
        _numbers(fields.get("winners", [])),
    )


def _object(data: object, what: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise BadRecord(f"{what} must be a JSON object, not {quoted(data)}")
    fields = {snake_case(key): value for key, value in data.items()}
    if len(fields) < len(data):
        twice = Counter([snake_case(key) for key in data]).most_common(1)[0][0]
        raise BadRecord(f"{what} has {quoted(twice)[1:-1]} twice, in different spellings")
    return {key: value for key, value in fields.items() if value is not None}


def _whole(fields: dict[str, Any], key: str, low: int, high: int) -> int | None:
    value = read_whole(fields.get(key), low, high)
    if key in fields and value is None:
        raise BadRecord(f'"{key}" must be a whole number from {low} to {high}, not {quoted(fields[key])}')
    return value


def _names(data: object) -> list[str]:
    """Replaying does not need them, so odd ones are no fault. JSON may hold half a surrogate pair."""
    listed = data if isinstance(data, list) else []
    return [name.encode(errors="replace").decode() if isinstance(name, str) else "" for name in listed]


def _numbers(data: object) -> list[int] | None:
    if not isinstance(data, list):
        return None
    read = [read_whole(value, -(2**31), 2**31) for value in data]
    return None if None in read else [number for number in read if number is not None]


def _line(fields: dict[str, Any], key: str) -> str:
    text = fields.get(key, "")
    if not isinstance(text, str) or not text.isprintable():
        raise BadRecord(f'"{key}" must be a line of text, not {quoted(text)}')
    return text


def _entropy(fields: dict[str, Any], setup: Setup) -> list[str]:
    entropy = _texts(fields, "entropy")
    if entropy and len(entropy) != setup.seats:
        raise BadRecord(f'"entropy" needs an entry for each of the {setup.seats} seats, not {len(entropy)}')
    for seat, text in enumerate(entropy):
        if not ENTROPY.fullmatch(text):
            raise BadRecord(f"seat {seat}'s entropy must be up to 64 letters and digits, not {quoted(text)}")
    return entropy


def _texts(fields: dict[str, Any], key: str) -> list[str]:
    texts = fields.get(key, [])
    if not isinstance(texts, list):
        raise BadRecord(f'"{key}" must be a list of strings, not {quoted(texts)}')
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise BadRecord(f'entry {number} of "{key}" must be a string, not {quoted(text)}')
    return texts


def _ending(data: object, setup: Setup) -> Ending:
    fields = _object(data, '"ending"')
    reasons = {reason.value: reason for reason in Reason}
    reason = reasons.get(snake_case(str(fields.get("reason"))))
    if reason is None:
        raise BadRecord(no_such("reason for an ending", fields.get("reason"), reasons))
    if reason not in (Reason.RESIGNED, Reason.FORFEITED):
        return Ending(reason)
    seat = _whole(fields, "seat", 0, setup.seats - 1)
    if seat is None:
        raise BadRecord(f'"ending" needs the "seat" that {reason.value}')
    return Ending(reason, seat)
