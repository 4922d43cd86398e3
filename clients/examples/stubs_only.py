"""A whole match on the generated stubs alone, as in any language: `python stubs_only.py HOST:PORT`."""

import sys

import grpc

from cardhall.v1 import player_service_pb2, player_service_pb2_grpc, table_service_pb2_grpc
from cardhall.v1 import table_service_pb2 as pb

with grpc.insecure_channel(sys.argv[1]) as channel:
    players = player_service_pb2_grpc.PlayerServiceStub(channel)  # type: ignore[no-untyped-call]
    tables = table_service_pb2_grpc.TableServiceStub(channel)  # type: ignore[no-untyped-call]
    token = players.CreateGuest(player_service_pb2.CreateGuestRequest(name="Stubs")).token
    auth = [("authorization", f"Bearer {token}")]

    seats = [pb.SeatRequest(), pb.SeatRequest(bot="random"), pb.SeatRequest(bot="random")]
    table = tables.CreateTable(pb.CreateTableRequest(game="ajnc", seats=seats), metadata=auth).table.id
    tables.JoinTable(pb.JoinTableRequest(table_id=table), metadata=auth)

    for update in tables.WatchTable(pb.WatchTableRequest(table_id=table), metadata=auth):
        if update.view.choices:
            choice = update.view.choices[0]
            move = f"{choice.text} {choice.amount.min}" if choice.HasField("amount") else choice.text
            tables.PlayMove(
                pb.PlayMoveRequest(table_id=table, turn=update.view.turn, move=move), metadata=auth
            )
    print(f"the scores are {list(update.view.scores)}, and the winners are {list(update.view.winners)}")
