"""The socket's frames, in each of its two subprotocols."""

import json
from typing import NamedTuple, Protocol

from google.protobuf import json_format

from cardhall.engines.errors import no_such
from cardhall.server.runtime.errors import ApiError
from cardhall.server.runtime.limits import MAX_FRAME_VALUES
from cardhall.server.transport.parsing import Body, parse_binary
from cardhall.server.watching.encoding.fields import nested_field, number_field
from cardhall.v1.socket_pb2 import ClientFrame, ServerFrame

_JSON_TYPES = {"id": int, "method": str, "token": str, "request": dict, "cancel": bool, "requestId": str}
_TYPE_NAMES = {int: "a whole number", str: "a string", dict: "an object", bool: "true or false"}
_as_id = number_field(ServerFrame, "id")
_as_response = nested_field(ServerFrame, "response")


class Frame(NamedTuple):
    """A ClientFrame, whose request is not parsed yet."""

    id: int | None
    method: str = ""
    token: str | None = None
    request: Body = Body(b"")
    cancel: bool = False
    request_id: str = ""
    fault: str = ""  # why it cannot be read


class Format(Protocol):
    is_text: bool

    def read(self, data: bytes) -> Frame: ...

    def response(self, call_id: int, response: bytes) -> bytes:
        """The frame around a response that is already in this format."""

    def write(self, frame: ServerFrame) -> bytes:
        """For any frame but a response."""


class BinaryFormat:
    is_text = False

    def read(self, data: bytes) -> Frame:
        try:
            frame = parse_binary(data, ClientFrame)
        except ApiError:
            return Frame(None, fault="it is no ClientFrame, which cardhall.v1.proto needs")
        if not frame.HasField("id"):
            return Frame(None, fault="it has no id")
        token = frame.token if frame.HasField("token") else None
        return Frame(frame.id, frame.method, token, Body(frame.request), frame.cancel, frame.request_id)

    def response(self, call_id: int, response: bytes) -> bytes:
        return _as_id(call_id) + _as_response(response)

    def write(self, frame: ServerFrame) -> bytes:
        return frame.SerializeToString()


class JsonFormat:
    is_text = True

    def read(self, data: bytes) -> Frame:
        if data.count(b"{") + data.count(b"[") + data.count(b",") > MAX_FRAME_VALUES:
            return Frame(None, fault=f"it has over {MAX_FRAME_VALUES} commas and opening brackets")
        try:
            fields = json.loads(data)
            call_id = fields.get("id") if isinstance(fields, dict) else None
            if type(call_id) is not int or not 0 <= call_id < 2**32:
                return Frame(None, fault="it needs an id, which is a whole number from 0 to 4294967295")
            fields = {name: value for name, value in fields.items() if value is not None}
            for name, value in fields.items():
                if name not in _JSON_TYPES:
                    return Frame(call_id, fault=no_such("field", name, _JSON_TYPES))
                if type(value) is not _JSON_TYPES[name]:
                    return Frame(call_id, fault=f"{name} must be {_TYPE_NAMES[_JSON_TYPES[name]]}")
            request = json.dumps(fields.get("request", {}), separators=(",", ":"), ensure_ascii=False)
        except (ValueError, RecursionError):
            return Frame(None, fault="it is not JSON, which cardhall.v1.json needs, or is nested too deeply")
        return Frame(
            call_id,
            fields.get("method", ""),
            fields.get("token"),
            Body(request.encode(errors="surrogatepass"), is_json=True),
            fields.get("cancel", False),
            fields.get("requestId", ""),
        )

    def response(self, call_id: int, response: bytes) -> bytes:
        return b'{"id":%d,"response":%b}' % (call_id, response)

    def write(self, frame: ServerFrame) -> bytes:
        return json_format.MessageToJson(frame, indent=None).encode()


FORMATS: dict[str, Format] = {"cardhall.v1.proto": BinaryFormat(), "cardhall.v1.json": JsonFormat()}


def error_frame(call_id: int | None, error: ApiError, request_id: str = "") -> ServerFrame:
    frame = ServerFrame(id=call_id)
    told = frame.error
    told.code, told.reason, told.message = error.code.name.lower(), error.reason, error.message
    told.request_id = request_id
    if error.phrase is not None:
        told.phrase.CopyFrom(error.phrase)
    if error.retry_after:
        told.retry_delay.FromNanoseconds(int(error.retry_after * 1e9))
    return frame
