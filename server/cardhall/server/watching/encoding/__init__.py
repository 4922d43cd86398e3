"""The one encoder of views and updates. For speed it joins serialised pieces, and nothing else does."""

from weakref import WeakKeyDictionary

from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.state import Table
from cardhall.server.watching.encoding.encoder import TableEncoder, Viewer, as_play_response

_encoders: WeakKeyDictionary[CachedTable, TableEncoder] = WeakKeyDictionary()


def encoder_for(cached: CachedTable, table: Table, connected: frozenset[str]) -> TableEncoder:
    """An encoder stays in memory as long as its table does."""
    encoder = _encoders.get(cached)
    if encoder is None or encoder.table is not table:
        encoder = _encoders[cached] = TableEncoder(table)
    encoder.show(cached.summary(table), connected)
    return encoder
