"""A sweep as SQL."""

import json
import sqlite3

from cardhall.server.store.contract import (
    KEPT_OUTAGES,
    MAX_ATTEMPTS,
    OUTAGE_MS,
    Claim,
    Job,
    Outage,
    random_id,
)
from cardhall.server.store.portable import Stamp

DUE_JOBS = """SELECT name, due_ms, attempts FROM jobs INDEXED BY jobs_by_due
    WHERE part = ? AND queue = ? AND due_ms <= ? ORDER BY due_ms, name LIMIT ?"""


def claim_jobs(
    db: sqlite3.Connection,
    part: int,
    queue: str,
    now_ms: int,
    due_by_ms: int,
    lease_ms: int,
    limit: int,
    counts: bool,
) -> list[Claim]:
    claims = []
    token = random_id()
    for name, due_ms, attempts in db.execute(DUE_JOBS, (part, queue, due_by_ms, limit)).fetchall():
        job = (part, queue, name)
        if attempts >= MAX_ATTEMPTS:
            db.execute("UPDATE jobs SET due_ms = NULL WHERE part = ? AND queue = ? AND name = ?", job)
            continue
        db.execute(
            "UPDATE jobs SET due_ms = ?, attempts = ?, token = ? WHERE part = ? AND queue = ? AND name = ?",
            (now_ms + lease_ms * 2**attempts, attempts + counts, token, *job),
        )
        claims.append(Claim(part, Job(queue, name, due_ms), token, attempts + 1))
    return claims


def stamp_partition(
    db: sqlite3.Connection, part: int, now_ms: int, unsaved: Stamp | None, after_failure: bool
) -> tuple[Stamp, bool]:
    """The new stamp, and whether it was set back. `unsaved`, in memory, may be later than the file's."""
    row = db.execute("SELECT * FROM stamps WHERE part = ?", (part,)).fetchone()
    _, last_ms, outages = stamp_from(*row) if row else Stamp(part, now_ms, [])
    if unsaved is not None:
        last_ms = max(last_ms, unsaved.at_ms)
    if set_back := last_ms - now_ms > OUTAGE_MS:
        last_ms, outages = now_ms, [outage for outage in outages if outage.until_ms <= now_ms]
    at_ms = max(last_ms, now_ms)
    if after_failure and outages and last_ms - outages[-1].until_ms <= OUTAGE_MS:
        outages[-1] = Outage(outages[-1].from_ms, at_ms)
    elif after_failure or at_ms - last_ms > OUTAGE_MS:
        outages = [*outages, Outage(last_ms, at_ms)][-KEPT_OUTAGES:]
    save_stamp(db, stamp := Stamp(part, at_ms, outages))
    return stamp, set_back


def stamp_from(part: int, at_ms: int, outages: str) -> Stamp:
    return Stamp(part, at_ms, [Outage(*outage) for outage in json.loads(outages)])


def save_stamp(db: sqlite3.Connection, stamp: Stamp) -> None:
    part, at_ms, outages = stamp
    db.execute("REPLACE INTO stamps VALUES (?, ?, ?)", (part, at_ms, json.dumps(outages)))
