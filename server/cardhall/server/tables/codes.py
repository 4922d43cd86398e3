"""Invitation codes: twelve characters that can be read aloud, and that lead to a table."""

import hmac
import secrets

from cardhall.server.runtime.errors import ApiError, denied
from cardhall.server.runtime.limits import check_length
from cardhall.server.store import partition_of
from cardhall.server.tables.entries import Created

_LENGTH = 12
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's
_AS_MEANT = str.maketrans("OIL", "011", "-–")


def new_code(table_id: str) -> str:
    """One in the table's partition, so that the commit which makes the table can hold it."""
    while True:
        code = "".join([_ALPHABET[byte % len(_ALPHABET)] for byte in secrets.token_bytes(_LENGTH)])
        if partition_of(code) == partition_of(table_id):
            return code


def clean_code(typed: str) -> str:
    """Empty unless it has the form of a code."""
    code = "".join(check_length("invitationCode", typed).split()).upper().translate(_AS_MEANT)
    return code if len(code) == _LENGTH and set(code) <= set(_ALPHABET) else ""


def admits(created: Created, typed: str) -> bool:
    return bool(created.code) and hmac.compare_digest(created.code, clean_code(typed))


def not_invited(verb: str, typed: str) -> ApiError:
    cause = "that is not its invitation code" if typed else "that takes its `invitationCode`"
    return denied("NOT_INVITED", f"only the invited may {verb} this table, and {cause}")
