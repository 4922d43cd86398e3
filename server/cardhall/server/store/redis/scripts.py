"""The Lua scripts, by the digests that EVALSHA takes."""

import hashlib
from importlib.resources import files

from cardhall.server.store.redis.connection import Command

_SOURCES: dict[str | bytes | int, str] = {}


def _script(name: str, flags: str = "") -> str:
    """With a `#!lua` line, a full or read-only server refuses a script before it runs, never halfway."""
    source = f"#!lua flags={flags}\n{files(__package__).joinpath(name).read_text()}"
    digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()
    _SOURCES[digest] = source
    return digest


COMMIT = _script("commit.lua")
REMOVAL = _script("commit.lua", "allow-oom")
SWEEP = _script("sweep.lua")
SWEEP_WHEN_FULL = _script("sweep.lua", "allow-oom")
RETRY_PARKED = _script("retry_parked.lua", "allow-oom")


def as_eval(evalsha: Command) -> Command:
    """The same call for a server that does not have the script yet."""
    return ("EVAL", _SOURCES[evalsha[1]], *evalsha[2:])
