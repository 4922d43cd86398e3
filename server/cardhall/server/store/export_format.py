"""The lines of an export: a header, one JSON object for each item, and a last line with a checksum."""

import hashlib
from collections.abc import Iterator
from typing import Annotated, Literal, TextIO

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cardhall.server.runtime.store_errors import StoreError
from cardhall.server.store.contract import FORMAT, PARTITIONS, Entry, Key, Outage
from cardhall.server.store.portable import IndexChunk, Item, JobState, LogChunk, Record, Stamp

_LONGEST_HEADER = 4096

_Partition = Annotated[int, Field(ge=0, lt=PARTITIONS)]
_Count = Annotated[int, Field(ge=0, le=2**53)]
_Time = Annotated[int, Field(ge=-(2**53), le=2**53)]


class _Header(BaseModel):
    kind: Literal["cardhall-export"]
    format: int = Field(ge=1)


class _Line(BaseModel):
    """A line after the header. `item` gives what it holds."""

    model_config = ConfigDict(strict=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")


class _Log(_Line):
    kind: Literal["log"] = "log"
    partition: _Partition
    name: str
    start: _Count
    entries: list[Entry] = Field(min_length=1)

    def item(self) -> Item:
        return LogChunk(Key(self.partition, self.name), self.start, self.entries)


class _Record(_Line):
    kind: Literal["record"] = "record"
    partition: _Partition
    name: str
    version: str
    value: bytes

    def item(self) -> Item:
        return Record(Key(self.partition, self.name), self.version, self.value)


class _Index(_Line):
    kind: Literal["index"] = "index"
    partition: _Partition
    name: str
    members: list[str] = Field(min_length=1)

    def item(self) -> Item:
        return IndexChunk(Key(self.partition, self.name), self.members)


class _Job(_Line):
    kind: Literal["job"] = "job"
    partition: _Partition
    queue: str
    name: str
    due_ms: _Time | None
    attempts: _Count

    def item(self) -> Item:
        return JobState(self.partition, self.queue, self.name, self.due_ms, self.attempts)


class _Stamp(_Line):
    kind: Literal["stamp"] = "stamp"
    partition: _Partition
    at_ms: _Time
    outages: list[Outage]

    def item(self) -> Item:
        return Stamp(self.partition, self.at_ms, self.outages)


class _End(_Line):
    kind: Literal["end"] = "end"
    sha256: str


_AnyLine = _Log | _Record | _Index | _Job | _Stamp | _End
_ANY_LINE: TypeAdapter[_AnyLine] = TypeAdapter(Annotated[_AnyLine, Field(discriminator="kind")])


def _line_of(item: Item) -> _Line:
    match item:
        case LogChunk((partition, name), start, entries):
            return _Log(partition=partition, name=name, start=start, entries=entries)
        case Record((partition, name), version, value):
            return _Record(partition=partition, name=name, version=version, value=value)
        case IndexChunk((partition, name), members):
            return _Index(partition=partition, name=name, members=members)
        case JobState():
            return _Job(**item._asdict())
        case _:
            return _Stamp(**item._asdict())


class ExportWriter:
    """Writes the header at once, and the checksum at `end`."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._checksum = hashlib.sha256()
        self._write(_Header(kind="cardhall-export", format=FORMAT))

    def add(self, item: Item) -> None:
        self._write(_line_of(item))

    def end(self) -> None:
        self._write(_End(sha256=self._checksum.hexdigest()))

    def _write(self, line: BaseModel) -> None:
        text = f"{line.model_dump_json()}\n"
        self._checksum.update(text.encode())
        self._out.write(text)


class ExportReader:
    """Checks the header at once. The items are sound only if `items` runs to its end."""

    def __init__(self, lines: TextIO) -> None:
        self._lines = lines
        self._checksum = hashlib.sha256()
        self._number = 0
        try:
            header = _Header.model_validate_json(self._read(_LONGEST_HEADER))
        except (ValidationError, StoreError):
            raise StoreError("The file is not a cardhall export.") from None
        if header.format > FORMAT:
            raise StoreError(
                f"The export has format {header.format}, and this cardhall knows only formats "
                f"up to {FORMAT}. Upgrade cardhall."
            )

    def items(self) -> Iterator[Item]:
        log_goes_on = None
        while True:
            checksum = self._checksum.hexdigest()
            line = self._parse(self._read())
            if isinstance(line, _End):
                break
            if isinstance(line, _Log):
                if line.start and log_goes_on != (line.partition, line.name, line.start):
                    raise self._damaged("a part of a log is missing before it")
                log_goes_on = (line.partition, line.name, line.start + len(line.entries))
            yield line.item()
        if line.sha256 != checksum:
            raise StoreError("The export is damaged: its checksum does not match.")
        if self._read().strip():
            raise self._damaged("it comes after the end")

    def _read(self, longest: int = -1) -> str:
        self._number += 1
        try:
            text = self._lines.readline(longest)
            self._checksum.update(text.replace("\r\n", "\n").encode())
        except UnicodeError:
            raise StoreError("The export is damaged: it is not UTF-8 text.") from None
        return text

    def _parse(self, text: str) -> _AnyLine:
        try:
            return _ANY_LINE.validate_json(text)
        except ValidationError as error:
            if not text.endswith("\n"):
                raise StoreError(f"The export is cut short at line {self._number}.") from None
            # Pydantic's own message would quote the line, which may hold secrets.
            place = error.errors()[0]["loc"]
            raise self._damaged(f"{place[1]} is not valid" if place[1:] else "it is not an item") from None

    def _damaged(self, reason: str) -> StoreError:
        return StoreError(f"The export is damaged at line {self._number}: {reason}.")
