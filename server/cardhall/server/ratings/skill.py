"""How a match moves ratings: OpenSkill's Plackett-Luce model, with each side as a team."""

from collections.abc import Sequence

from cardhall.server.store import StoredModel

POINTS_PER_MU = 40


class Skill(StoredModel):
    """A player's record for one game."""

    mu: float = 25.0
    sigma: float = 25 / 3
    matches: int = 0
    wins: int = 0

    @property
    def points(self) -> float:
        """What they are very likely to be worth at least."""
        return 1000 + POINTS_PER_MU * (self.mu - 3 * self.sigma)


def after_match(sides: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    from openskill.models import PlackettLuce  # slow to load

    model = PlackettLuce()
    teams = [[model.rating(skill.mu, skill.sigma) for skill in side] for side in sides]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return [
        [
            old.model_copy(
                update={
                    "mu": new.mu,
                    "sigma": new.sigma,
                    "matches": old.matches + 1,
                    "wins": old.wins + (place == 1),
                }
            )
            for old, new in zip(side, team, strict=True)
        ]
        for side, team, place in zip(sides, rated, places, strict=True)
    ]
