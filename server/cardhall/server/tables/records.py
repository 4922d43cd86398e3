"""A finished table's record. It holds every card and the seed."""

from cardhall.engines.cards.notation import codes_of
from cardhall.engines.match import Match
from cardhall.engines.records.record import Record
from cardhall.engines.rules.moves import notation
from cardhall.server.runtime.work import in_pieces
from cardhall.server.tables.history import History
from cardhall.server.tables.messages import commitment_for
from cardhall.server.tables.state import Table
from cardhall.v1 import table_pb2
from cardhall.wire.names import seat_names


async def record_message(table: Table, summary: table_pb2.Table, history: History) -> table_pb2.Record:
    assert table.result is not None
    record = Record(table.setup, [], seed=table.created.seed, ending=table.result.ending)
    record.names, record.commitment = seat_names(summary), commitment_for(table.created)
    record.entropy = list(table.entropy) if any(table.entropy) else []
    message = table_pb2.Record(scores=summary.scores, winners=table.result.winners, **record.to_json())
    if (match := table.match) is None:
        return message
    if table.earlier_row is None:
        message.moves.extend(map(notation, match.moves))
    else:  # the early deals are no longer in memory, and only playing them tells which packs they took
        match = Match(table.setup, table.pack_source(), events=False)
        async for moves in history.moves(table):
            message.moves.extend(moves)
            async for text in in_pieces(moves):
                match.play_checked(match.read(text))
    async for pack in in_pieces(match.packs()):
        message.packs.append(codes_of(pack))
    return message
