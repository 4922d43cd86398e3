"""The form of ids, and hashes."""

import hashlib
import re
import secrets

ID_LENGTH = 20  # of a table, a tournament, a ticket or a line of chat
ID_FORM = re.compile(rf"[0-9a-f]{{{ID_LENGTH}}}")


def digest(*parts: object, length: int = 64) -> str:
    """An id that follows from its cause. It also keeps users' text and secrets out of the store's keys."""
    return hashlib.sha256("/".join(map(str, parts)).encode(errors="replace")).hexdigest()[:length]


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)
