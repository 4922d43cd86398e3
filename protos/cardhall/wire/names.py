"""What the seats are called."""

from cardhall.v1 import table_pb2


def seat_names(summary: table_pb2.Table) -> list[str]:
    """What sentences and records call the seats. Seats with the same name get their numbers as well."""
    names = [seat.player.name or seat.bot for seat in summary.seats]
    return [f"{name} {seat}" if name and names.count(name) > 1 else name for seat, name in enumerate(names)]
