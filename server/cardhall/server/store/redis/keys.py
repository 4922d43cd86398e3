"""Where things live in Redis, and how their values are spelt."""

from binascii import crc_hqx
from itertools import count

from cardhall.server.store.contract import PARTITIONS, Outage

NAMESPACE = "cardhall:"
_CLUSTER_SLOTS = 16384


def _tag_and_slot(partition: int) -> tuple[str, int]:
    """The first hash tag whose Cluster slot lies in the partition's own 64th of all slots."""
    tags = (f"{partition}.{number}" for number in count())
    slots = ((tag, crc_hqx(tag.encode(), 0) % _CLUSTER_SLOTS) for tag in tags)
    return next((tag, slot) for tag, slot in slots if slot * PARTITIONS // _CLUSTER_SLOTS == partition)


TAGS, SLOTS = zip(*map(_tag_and_slot, range(PARTITIONS)), strict=True)
# Only a key's first braces count, so no name can move it to another slot.
PREFIXES = tuple(f"{NAMESPACE}{{{tag}}}:" for tag in TAGS)

FORMAT_KEY = f"{PREFIXES[0]}format"
IMPORTING_KEY = f"{PREFIXES[0]}importing"

_END_OF_LABEL = b"\xff"  # never part of UTF-8


def labelled(label: str, data: bytes) -> bytes:
    """An entry with its id, or a record's value with its version."""
    return label.encode() + _END_OF_LABEL + data


def unlabelled(raw: bytes) -> tuple[str, bytes]:
    label, _, data = raw.partition(_END_OF_LABEL)
    return label.decode(), data


def channel(database: int, partition: int, topic: str) -> str:
    """Pub/sub is shared by all the databases of a server, so the name says which is meant."""
    return f"{PREFIXES[partition]}topic:{database}:{topic}"


def outages_from(text: bytes | None) -> list[Outage]:
    return [Outage(*map(int, outage.split(b":"))) for outage in text.split()] if text else []


def outages_text(outages: list[Outage]) -> str:
    return " ".join(f"{from_ms}:{until_ms}" for from_ms, until_ms in outages)
