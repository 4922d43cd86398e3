"""Puts serialised messages inside others without parsing them.

Joining two serialised messages of one type gives a message with the fields of both. So what recurs is
serialised once, and an update is joined from such pieces. Give each field that does not repeat only once:
not every client's library merges two copies.
"""

from collections.abc import Callable

from google.protobuf.message import Message

_LENGTH_DELIMITED = 2


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


_SMALL_LIMIT = 4096
_SMALL = [_varint(number) for number in range(_SMALL_LIMIT)]


def nesting(outer: type[Message], field: str) -> Callable[[bytes], bytes]:
    """A function from a field's serialised message, or its text in UTF-8, to an `outer` with only that."""
    tag = _varint(outer.DESCRIPTOR.fields_by_name[field].number << 3 | _LENGTH_DELIMITED)

    def nest(inner: bytes) -> bytes:
        size = len(inner)
        return tag + (_SMALL[size] if size < _SMALL_LIMIT else _varint(size)) + inner

    return nest
