"""Finished matches for the archive, without playing them."""

from cardhall.server.archive.rows import Match, Packed
from cardhall.server.runtime.times import time_message
from cardhall.v1 import sheet_pb2, table_pb2


def made_up_match(table_id, game, players, end_ms, winner=0, scores=None, version="1"):
    """It took a minute, and has no log. Without a winner, it was aborted."""
    result = sheet_pb2.Result(reason=sheet_pb2.END_REASON_ABORTED)
    if winner is not None:
        places = [1 + (seat != winner) for seat in range(len(players))]
        result = sheet_pb2.Result(reason=sheet_pb2.END_REASON_PLAYED_OUT, winners=[winner], places=places)
    summary = table_pb2.Table(
        id=table_id,
        game=game,
        seats=[{"player": {"id": player}, "side": seat} for seat, player in enumerate(players)],
        result=result,
        scores=scores or [0] * len(players),
        create_time=time_message(end_ms - 60_000),
        start_time=time_message(end_ms - 60_000),
        end_time=time_message(end_ms),
    )
    return Match(summary, version, "", 0, [], {}, Packed(b"", b"", b"", b""))
