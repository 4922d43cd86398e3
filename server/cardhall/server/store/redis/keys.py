"""Where things live in Redis, and how their values are spelt."""

from itertools import count

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from cardhall.server.store.contract import PARTITIONS, Outage

NAMESPACE = "cardhall:"


def _tag(partition: int) -> str:
    """The first tag whose slot lies in the partition's own 64th of all slots."""
    share = REDIS_CLUSTER_HASH_SLOTS // PARTITIONS
    tags = (f"{partition}.{number}" for number in count())
    return next(tag for tag in tags if key_slot(tag.encode()) // share == partition)


# Only a key's first braces count, so no name can move it to another slot.
PREFIXES = tuple(f"{NAMESPACE}{{{_tag(partition)}}}:" for partition in range(PARTITIONS))
SLOTS = tuple(key_slot(prefix.encode()) for prefix in PREFIXES)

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
