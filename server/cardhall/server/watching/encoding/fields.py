"""Writes single fields of a protobuf message.

Joining two serialised messages of one type gives a message with the fields of both. Give each field that
does not repeat only once: not every client's library merges two copies.
"""

from collections.abc import Callable
from typing import Final

from google.protobuf.message import Message

_VARINT: Final = 0
_LENGTH_DELIMITED: Final = 2
_SMALL_LIMIT: Final = 4096


def _long_varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _long_varint(number >> 7)


_SMALL: Final = [_long_varint(number) for number in range(_SMALL_LIMIT)]


def _varint(number: int) -> bytes:
    return _SMALL[number] if number < _SMALL_LIMIT else _long_varint(number)


def _tag(outer: type[Message], field: str, wire_type: int) -> bytes:
    return _varint(outer.DESCRIPTOR.fields_by_name[field].number << 3 | wire_type)


def nested_field(outer: type[Message], field: str) -> Callable[[bytes], bytes]:
    """A function from a field's serialised message, or its text in UTF-8, to an `outer` with only that."""
    tag = _tag(outer, field, _LENGTH_DELIMITED)
    return lambda inner: tag + _varint(len(inner)) + inner


def number_field(outer: type[Message], field: str) -> Callable[[int], bytes]:
    """The same for a whole number from 0."""
    tag = _tag(outer, field, _VARINT)
    return lambda number: tag + _varint(number)
