"""Checks that a record's packs follow from its commitment, and that its moves lead to its result."""

from collections.abc import Sequence

from cardhall.engines.cards.notation import code_of
from cardhall.engines.cards.values import NONE
from cardhall.engines.errors import BadRecord, quoted
from cardhall.engines.packs import PackSource, Shuffle, commitment_of, pack_source, shuffled
from cardhall.engines.records.record import Record
from cardhall.engines.rules.sheet import Ending, Reason


def verify(record: Record, seen_commitment: str | None = None) -> None:
    """Raises BadInput with the first fault. `seen_commitment` is the hash shown before the match."""
    check_commitment(record.seed, record.commitment, seen_commitment)
    if record.ending is None:
        raise BadRecord('it has no "ending", so it is not the record of a whole match')
    if not record.packs and not record.moves and record.ending.reason in (Reason.ABORTED, Reason.ABANDONED):
        _check_result(record, record.setup.game.scoring.opening(record.setup).scores, ())  # it never began
        return
    *_, match = record.positions(_checked_packs(record))
    assert match.result is not None
    if len(record.packs) > len(match.packs()):
        raise BadRecord(f"it has {len(record.packs)} packs, but its moves use {len(match.packs())}")
    if match.result.ending != record.ending:
        raise BadRecord(f"its ending is {_told(record.ending)}, but its moves play the match out")
    _check_result(record, match.standing.scores, match.result.winners)


def check_commitment(seed: str, commitment: str, seen: str | None) -> None:
    """The part of the check that needs no rules."""
    stated = commitment.strip().lower()
    if not stated:
        raise BadRecord('it has no "commitment": its packs were preset, or no table made it')
    if seen is not None and seen.strip().lower() != stated:
        raise BadRecord(f"its commitment, {quoted(stated)}, is not the one that was seen, {quoted(seen)}")
    if commitment_of(seed) != stated:
        raise BadRecord(f"its commitment is not the SHA-256 of its seed, {quoted(seed)}")


def _checked_packs(record: Record) -> PackSource:
    written = pack_source(record.setup.pack, record.key, record.packs)

    def next_pack(shuffle: Shuffle) -> tuple[int, ...]:
        number = shuffle.in_match + 1
        if number > len(record.packs):
            raise BadRecord(f"pack {number} is missing")
        pack = shuffled(record.setup.pack, record.key, shuffle)
        for place, (stated, due) in enumerate(zip(written(shuffle), pack, strict=True), 1):
            if stated != due:
                raise BadRecord(
                    f"card {place} of pack {number} is {code_of(stated)}, "
                    f"but the seed and the entropy give {code_of(due)}"
                )
        return pack

    return next_pack


def _check_result(record: Record, scores: Sequence[int], winners: Sequence[int]) -> None:
    for key, stated, due in (("scores", record.scores, scores), ("winners", record.winners, winners)):
        if stated is None:
            raise BadRecord(f'it needs "{key}", a list of whole numbers')
        if stated != list(due):
            raise BadRecord(f"its {key} are {quoted(stated)}, but its moves lead to {list(due)}")


def _told(ending: Ending) -> str:
    return ending.reason.value + ("" if ending.seat == NONE else f" by seat {ending.seat}")
