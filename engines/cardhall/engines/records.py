"""Records: the JSON files that replay a match, or the start of one."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from cardhall.engines.cards import NONE, codes_of
from cardhall.engines.errors import BadRecord, RefusedMove, no_such, quoted
from cardhall.engines.match import Match
from cardhall.engines.moves import notation
from cardhall.engines.options import read_whole, snake_case
from cardhall.engines.packs import PackSource, pack_source, shuffle_key
from cardhall.engines.registry import find_game
from cardhall.engines.setup import Setup
from cardhall.engines.sheet import Ending, Reason

MAX_RECORD_BYTES: Final = 64 * 1024 * 1024
ENTROPY: Final = re.compile(r"[A-Za-z0-9]{0,64}")


@dataclass
class Record:
    setup: Setup
    moves: list[str]
    packs: list[str] = field(default_factory=list)
    seed: str = ""
    ending: Ending | None = None
    names: list[str] = field(default_factory=list)
    commitment: str = ""
    entropy: list[str] = field(default_factory=list)  # by seat
    # The result that a file states, where it can be read. A replay needs neither, and to_json writes neither.
    scores: list[int] | None = None
    winners: list[int] | None = None

    @property
    def key(self) -> str:
        return shuffle_key(self.seed, self.entropy)

    def positions(self, packs: PackSource | None = None) -> Iterator[Match]:
        """The same Match before each move, and at the end. Raises BadInput at the first fault."""
        match = Match(self.setup, packs or pack_source(self.setup.pack, self.key, self.packs))
        for number, text in enumerate(self.moves, 1):
            yield match
            try:
                match.play(match.read(text), referee=True)
            except RefusedMove as error:
                raise BadRecord(f"move {number}, {quoted(text)}: {error}") from None
        if self.ending is not None and match.result is None:
            if self.ending.reason is Reason.PLAYED_OUT:
                raise BadRecord(f"it says that it was played out, but its {len(self.moves)} moves stop short")
            match.end(self.ending)
        yield match

    def replay(self) -> Match:
        *_, match = self.positions()
        return match

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "game": self.setup.game.id,
            "revision": self.setup.revision,
            "players": self.setup.seats,
            "options": self.setup.to_json(),
            "names": self.names,
            "seed": self.seed,
            "packs": self.packs,
            "moves": self.moves,
        }
        if self.commitment:
            data["commitment"] = self.commitment
        if any(self.entropy):
            data["entropy"] = self.entropy
        if self.ending is not None:
            seat = {} if self.ending.seat == NONE else {"seat": self.ending.seat}
            data["ending"] = {"reason": self.ending.reason.value, **seat}
        return data


def record_of(match: Match) -> Record:
    """The match so far, with every pack written out."""
    return Record(
        match.setup,
        [notation(move) for move in match.moves],
        [codes_of(pack) for pack in match.packs()],
        ending=None if match.result is None else match.result.ending,
    )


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
