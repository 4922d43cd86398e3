"""`cardhall verify`: checks a record's shuffles, moves and result."""

from pathlib import Path
from typing import Annotated

import typer

from cardhall.engines.errors import BadInput, BadRecord
from cardhall.engines.records import verification
from cardhall.engines.records.reading import MAX_RECORD_BYTES, read_record


def verify(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A record file.")],
    commitment: Annotated[
        str | None, typer.Option(metavar="HASH", help="The commitment that you saw before the match.")
    ] = None,
) -> None:
    """Check that a record's packs follow from its commitment, and that its moves lead to its result."""
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MAX_RECORD_BYTES + 1))
        verification.verify(record, commitment)
    except BadInput as error:
        raise BadRecord(f"{path}: {error}") from None
    added = ", ".join(str(seat) for seat, entropy in enumerate(record.entropy) if entropy)
    print(f"The record holds. Packs: {len(record.packs)}. Moves: {len(record.moves)}.")
    print(f"Seats that added entropy: {added or 'none'}.")
    if commitment is None:
        print(f"Compare its commitment with the one that you saw: {record.commitment.strip().lower()}")
