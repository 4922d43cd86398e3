"""Where someone who knows nothing of a match must begin: at the last deal that began with a shuffle."""


class Anchor:
    """Finds the last deal that began with a shuffle. Tell it the events in order; `place` counts them."""

    def __init__(self) -> None:
        self.place = 0
        self.undecided = True  # nothing has happened to the cards since the deal began
        self._deal_start = 0

    def deal_began(self, place: int) -> None:
        self._deal_start = place
        self.undecided = True

    def cards_touched(self, by_a_whole_shuffle: bool) -> None:
        if self.undecided and by_a_whole_shuffle:
            self.place = self._deal_start
        self.undecided = False
