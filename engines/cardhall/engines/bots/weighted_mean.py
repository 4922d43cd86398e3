"""A weighted mean that grows score by score."""

from math import inf, sqrt


class WeightedMean:
    def __init__(self) -> None:
        self.size = 0
        self._weights = 0.0
        self._squared_weights = 0.0
        self._scores = 0.0
        self._squared_scores = 0.0

    def add(self, score: float, weight: float) -> None:
        self.size += 1
        self._weights += weight
        self._squared_weights += weight * weight
        self._scores += weight * score
        self._squared_scores += weight * score * score

    def mean(self) -> float:
        return self._scores / self._weights

    def degrees(self) -> float:
        """Of freedom: one less than the number of equal weights that would tell as much."""
        return self._weights * self._weights / self._squared_weights - 1

    def error(self) -> float:
        """The standard error of the mean."""
        mean, degrees = self.mean(), self.degrees()
        variance = max(0.0, self._squared_scores / self._weights - mean * mean)
        return sqrt(variance / degrees) if degrees > 1e-6 else inf
