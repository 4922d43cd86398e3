"""The one encoder of views and updates. For speed it joins serialised pieces, and nothing else does."""

from cardhall.server.tables.cache import CachedTable
from cardhall.server.tables.state import Table
from cardhall.server.watching.encoding.encoder import TableEncoder, Viewer, as_play_response, with_sentences


def encoder_for(cached: CachedTable, table: Table, connected: frozenset[str]) -> TableEncoder:
    """An encoder stays in memory as long as its table does."""
    encoder = cached.encoder
    if not isinstance(encoder, TableEncoder) or encoder.table is not table:
        encoder = cached.encoder = TableEncoder(table)
    encoder.show(cached.summary(table), connected)
    return encoder
