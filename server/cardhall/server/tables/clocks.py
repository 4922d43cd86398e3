"""A table's running clocks. They follow from the times in its log, so every node agrees on them."""

from collections.abc import Iterable

from cardhall.server.store import Outage
from cardhall.server.tables.entries import Clock, Credited

RECONNECT_GRACE_MS = 10_000
FUTURE_MS = 5_000  # a time that lies further ahead was written before the clock went back


class Clocks:
    def __init__(self, rules: Clock, seats: int, now: int) -> None:
        self.rules = rules
        self.banks = [rules.bank] * seats  # as the turn began
        self.turn_began = now  # while the table waits, when it was created or last joined
        self.match_began = now
        self.extra = 0  # for this turn
        self.credited_until = now

    def begin_turn(self, now: int) -> None:
        self.turn_began = now
        self.extra = 0
        self.credited_until = max(self.credited_until, now)

    def charge(self, seat: int, now: int) -> None:
        """The seat has moved, or run out of time."""
        if self.rules.bank:
            used = max(0, now - self.turn_began - self.extra)
            self.banks[seat] = max(0, self.banks[seat] - used) + self.rules.increment

    def after(self, milliseconds: int) -> int:
        """When this turn will have lasted so long, outages aside."""
        return self.turn_began + self.extra + milliseconds

    def deadline(self, seat: int) -> int | None:
        move_time = self.rules.move_time
        if self.rules.bank:
            return self.after(min(self.banks[seat], move_time or self.banks[seat]))
        return self.after(move_time) if move_time else None

    def match_deadline(self) -> int | None:
        return self.match_began + self.rules.match_time if self.rules.match_time else None

    def owed(self, outages: Iterable[Outage], due: int, now: int) -> Credited | None:
        """The credit for outages that began before the clock ran out at `due`, with a grace for each."""
        credit, until = 0, self.credited_until
        for outage in outages:
            if until < outage.until_ms <= now + FUTURE_MS and outage.from_ms < due + credit:
                credit += outage.until_ms - max(outage.from_ms, until) + RECONNECT_GRACE_MS
                until = outage.until_ms
        return Credited(at=now, milliseconds=credit, until=until) if credit else None

    def set_back(self, now: int) -> Credited | None:
        """The negative credit that brings the log's latest time back to now, if it lies in the future."""
        ahead = self.credited_until - now
        return Credited(at=now, milliseconds=-ahead, until=now) if ahead > FUTURE_MS else None

    def credit(self, entry: Credited) -> None:
        ahead = max(0, self.turn_began - entry.until)
        self.turn_began -= ahead
        self.extra += entry.milliseconds + ahead
        self.match_began += entry.milliseconds
        self.credited_until = entry.until
