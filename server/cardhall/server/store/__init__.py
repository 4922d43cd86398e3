"""Logs, records, indexes and jobs, in a SQLite file or in Redis. Other folders use the names given here."""

from cardhall.server.runtime.store_errors import (
    Conflict,
    LeaveToOthers,
    StoreError,
    StoreFull,
    StoreUnavailable,
    Unconfirmed,
)
from cardhall.server.store.client import RECHECK_SECONDS, RETRY_SECONDS, StoreClient, Transaction
from cardhall.server.store.confirming import confirmed_reads
from cardhall.server.store.contract import (
    EMPTY,
    PARTITIONS,
    Append,
    Claim,
    Commit,
    Entry,
    Head,
    Job,
    Key,
    Outage,
    Stored,
    partition_of,
    random_id,
)
from cardhall.server.store.models import StoredModel, unreadable
from cardhall.server.store.opening import open_store
