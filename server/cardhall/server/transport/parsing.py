"""Reads requests from bytes and writes responses as JSON, alike for every transport."""

import io
import json
from functools import partial
from typing import Any, NamedTuple, TypeVar

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from cardhall.server.runtime.errors import ApiError, invalid
from cardhall.server.runtime.limits import MAX_REQUEST_DEPTH
from cardhall.server.runtime.work import in_thread

M = TypeVar("M", bound=Message)
JSON_BYTES_ON_LOOP = 4_096  # protobuf's JSON is slow, so a larger message is converted in a thread
_JSON = json.JSONEncoder(separators=(",", ":"))


def _malformed(kind: type[Message], cause: str) -> ApiError:
    return invalid("MALFORMED_REQUEST", f"the request is no {kind.DESCRIPTOR.name}: {cause}")


def parse_binary(data: bytes, kind: type[M]) -> M:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise _malformed(kind, "it is corrupt, or nested too deeply") from None


def _check_objects(fields: object, expected: Any, name: str, kind: type[Message]) -> None:
    """protobuf would take a string for a message's fields, letter by letter."""
    if not isinstance(fields, dict):
        raise _malformed(kind, f"{name} is not a JSON object")
    for field in expected.fields:
        inner, value = field.message_type, fields.get(field.json_name, fields.get(field.name))
        if (
            inner is not None
            and inner.file.package == "cardhall.v1"
            and value is not None
            and not inner.GetOptions().map_entry
        ):
            listed = field.is_repeated and isinstance(value, list)
            for item in value if listed else [value]:
                _check_objects(
                    item, inner, f"an entry of {field.json_name}" if listed else field.json_name, kind
                )


def parse_json(data: bytes, kind: type[M]) -> M:
    """A misspelt field is refused: to ignore it would make another table than the one that was meant."""
    try:
        fields = json.loads(data or b"{}")
        _check_objects(fields, kind.DESCRIPTOR, "it", kind)
        return json_format.ParseDict(fields, kind(), max_recursion_depth=MAX_REQUEST_DEPTH)
    except RecursionError:
        raise _malformed(kind, "it is nested too deeply") from None
    except json_format.ParseError as error:
        cause = " ".join(str(error).split())
        too_deep = "too deep" in cause
        raise _malformed(kind, "it is nested too deeply" if too_deep else ascii(cause[:300])[1:-1]) from None
    except (ValueError, TypeError, OverflowError, SystemError) as error:
        raise _malformed(kind, f"it is not valid JSON: {ascii(str(error)[:200])[1:-1]}") from None


class Body(NamedTuple):
    """A request that is not parsed yet, so that its caller and its size are checked first."""

    data: bytes
    is_json: bool = False

    async def parse(self, kind: type[M]) -> M:
        if not self.is_json:
            return parse_binary(self.data, kind)
        parse = partial(parse_json, self.data, kind)
        return parse() if len(self.data) <= JSON_BYTES_ON_LOOP else await in_thread(parse)


async def as_json(data: bytes, kind: type[Message]) -> bytes:
    def convert() -> bytes:
        fields = json_format.MessageToDict(kind.FromString(data))
        if is_small:
            return _JSON.encode(fields).encode()
        text = io.StringIO()
        for piece in _JSON.iterencode(fields):  # slower, but lets go of the GIL
            text.write(piece)
        return text.getvalue().encode()

    is_small = len(data) <= JSON_BYTES_ON_LOOP
    return convert() if is_small else await in_thread(convert)
