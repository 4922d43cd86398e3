"""Records on the wire."""

from google.protobuf.json_format import MessageToDict
from google.protobuf.struct_pb2 import Value

from cardhall.engines.records.reading import record_from_json
from cardhall.engines.records.record import Record
from cardhall.v1 import table_pb2


def decode_record(message: table_pb2.Record) -> Record:
    """Raises BadInput, as for the same record in a file."""
    rest = table_pb2.Record()
    rest.CopyFrom(message)
    rest.ClearField("options")  # they may hold NaN or an infinity, at which MessageToDict raises
    options = decode_value(Value(struct_value=message.options))
    return record_from_json({"moves": [], "options": options} | MessageToDict(rest))


def decode_value(value: Value) -> object:
    match value.WhichOneof("kind"):
        case "struct_value":
            return {name: decode_value(item) for name, item in value.struct_value.fields.items()}
        case "list_value":
            return [decode_value(item) for item in value.list_value.values]
        case "number_value" if value.number_value.is_integer():
            return int(value.number_value)
        case None | "null_value":
            return None
        case kind:
            return getattr(value, kind)
