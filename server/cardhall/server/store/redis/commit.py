"""A commit as a call of commit.lua."""

from cardhall.server.runtime.store_errors import Conflict
from cardhall.server.store.contract import EMPTY, Commit
from cardhall.server.store.redis.connection import Command
from cardhall.server.store.redis.keys import PREFIXES, labelled
from cardhall.server.store.redis.scripts import COMMIT, REMOVAL

_Steps = list[str | bytes | int]


def commit_command(commit: Commit, channels: list[str]) -> Command:
    prefix = PREFIXES[commit.partition]
    keys: list[str] = []
    steps: _Steps = []
    _list_checks(commit, prefix, keys, steps)
    checks = len(keys)
    _list_additions(commit, prefix, keys, steps)
    script = COMMIT if len(keys) > checks else REMOVAL
    _list_removals(commit, prefix, keys, steps)
    for channel in channels:
        steps += ("notify", channel, commit.id)
    # A Cluster routes a script by its keys, so there must be one.
    return ("EVALSHA", script, len(keys) or 1, *(keys or [prefix]), *steps)


def conflict_in(command: Command, key_number: int) -> Conflict:
    _, _, kind, name = str(command[2 + key_number]).split(":", 3)
    return Conflict(f"The {kind} {name} is not as expected.")


def _list_checks(commit: Commit, prefix: str, keys: list[str], steps: _Steps) -> None:
    for log, expected, _ in commit.appends:
        if expected is not None:
            keys.append(f"{prefix}log:{log}")
            if expected == EMPTY:
                steps += ("absent", "", "")
            else:
                steps += ("head", expected.length - 1, labelled(expected.id, b""))
    for name, version in commit.expects.items():
        keys.append(f"{prefix}record:{name}")
        steps += ("absent", "", "") if version is None else ("version", labelled(version, b""), "")


def _list_additions(commit: Commit, prefix: str, keys: list[str], steps: _Steps) -> None:
    for log, _, entries in commit.appends:
        for entry in entries:
            keys.append(f"{prefix}log:{log}")
            steps += ("append", labelled(*entry), "")
    for name, value in commit.puts.items():
        keys.append(f"{prefix}record:{name}")
        steps += ("put", labelled(commit.id, value), "")
    for index, member in commit.indexes:
        keys.append(f"{prefix}index:{index}")
        steps += ("rank", 0, member)
    for queue, name, due_ms in commit.schedules:
        keys.append(f"{prefix}jobs:{queue}")
        steps += ("rank", int(due_ms), name)


def _list_removals(commit: Commit, prefix: str, keys: list[str], steps: _Steps) -> None:
    """A job that is also scheduled loses only its claim, which leaves nothing for a finish to match."""
    scheduled = [job[:2] for job in commit.schedules]
    for queue, name in (*scheduled, *commit.cancels):
        keys.append(f"{prefix}claims:{queue}")
        steps += ("remove", "HDEL", name)
    for queue, name in set(commit.cancels).difference(scheduled):
        keys.append(f"{prefix}jobs:{queue}")
        steps += ("remove", "ZREM", name)
    for _, (queue, name, _), token, _ in commit.finishes:
        keys += (f"{prefix}claims:{queue}", f"{prefix}jobs:{queue}")
        steps += ("finish", name, token)
    for _, (queue, name, due_ms), token, _ in commit.hands_back:
        keys += (f"{prefix}claims:{queue}", f"{prefix}jobs:{queue}")
        steps += (f"due {due_ms}", name, token)
    for index, member in commit.unindexes:
        keys.append(f"{prefix}index:{index}")
        steps += ("remove", "ZREM", member)
    for kind, names in (("record", commit.deletes), ("log", commit.drops_logs)):
        for name in names:
            keys.append(f"{prefix}{kind}:{name}")
            steps += ("delete", "", "")
