"""The score sheet on the wire."""

from cardhall.engines.narration import tell_result
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.sheet import Ending, Reason, Result, ScoreItem, SheetRow, Standing
from cardhall.v1 import sheet_pb2
from cardhall.wire.cards import optional, present
from cardhall.wire.phrases import decode_phrase, encode_phrase

_REASON_PREFIX = "END_REASON_"


def encode_standing(standing: Standing, setup: Setup) -> sheet_pb2.Standing:
    return sheet_pb2.Standing(
        deals=standing.deals,
        dealer=standing.dealer,
        scores=standing.scores,
        written_scores=[setup.game.scoring.write_score(standing, seat) for seat in range(setup.seats)],
        games=standing.games,
        carried=[
            sheet_pb2.Carried(name=name, values=values) for name, values in sorted(standing.carried.items())
        ],
    )


def decode_standing(standing: sheet_pb2.Standing) -> Standing:
    carried = {kept.name: tuple(kept.values) for kept in standing.carried}
    return Standing(standing.deals, standing.dealer, tuple(standing.scores), tuple(standing.games), carried)


def encode_row(row: SheetRow, setup: Setup) -> sheet_pb2.SheetRow:
    write = setup.game.scoring.write_points
    return sheet_pb2.SheetRow(
        dealer=row.dealer,
        items=[
            sheet_pb2.ScoreItem(
                seats=item.seats,
                points=item.points,
                written_points=write(item.points),
                why=encode_phrase(item.why),
                correction=item.correction,
            )
            for item in row.items
        ],
        points=row.points,
        written_points=[write(points) for points in row.points],
        standing=encode_standing(row.standing, setup),
        game_winners=row.game_winners,
        sides=[{"seats": side} for side in row.sides],
    )


def decode_row(row: sheet_pb2.SheetRow) -> SheetRow:
    items = [
        ScoreItem(tuple(item.seats), item.points, decode_phrase(item.why), item.correction)
        for item in row.items
    ]
    standing = decode_standing(row.standing)
    sides = tuple([tuple(side.seats) for side in row.sides])
    return SheetRow(row.dealer, tuple(items), tuple(row.points), standing, tuple(row.game_winners), sides)


def encode_result(result: Result) -> sheet_pb2.Result:
    return sheet_pb2.Result(
        reason=_REASON_PREFIX + result.ending.reason.name,
        seat=optional(result.ending.seat),
        winners=result.winners,
        places=result.places,
        remarks=[encode_phrase(remark) for remark in result.remarks],
        summary=encode_phrase(tell_result(result)),
    )


def decode_result(result: sheet_pb2.Result) -> Result:
    reason = Reason[sheet_pb2.EndReason.Name(result.reason).removeprefix(_REASON_PREFIX)]
    remarks = tuple(decode_phrase(remark) for remark in result.remarks)
    return Result(
        Ending(reason, present(result, "seat")), tuple(result.winners), tuple(result.places), remarks
    )
