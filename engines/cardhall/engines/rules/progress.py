"""How a finished deal moves the match on, and who is ahead (C2, C8)."""

from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.deal import Deal
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.sheet import Outcome, SheetRow, Standing, add_up


def sheet_row(deal: Deal, outcome: Outcome) -> tuple[SheetRow, int]:
    """With the seat that the scoring names as the winner of a game, or NONE."""
    setup, before, scoring = deal.setup, deal.standing, deal.setup.game.scoring
    standing = Standing(
        before.deals + 1,
        deal.forehand if outcome.next_dealer == NONE else outcome.next_dealer,
        add_up(outcome.items, before.scores),
        before.games,
        before.carried | (outcome.carry or {}),
    )
    corrections = tuple(scoring.corrections(setup, standing))
    if corrections:
        standing = standing._replace(scores=add_up(corrections, standing.scores))
    winner = scoring.game_winner(setup, standing, outcome)
    if winner != NONE:
        standing = scoring.credit(setup, standing, winner)
    winners = () if winner == NONE else setup.side(winner)
    items, points = outcome.items + corrections, outcome.points(setup.seats)
    return SheetRow(before.dealer, items, points, standing, winners, outcome.sides), winner


def is_played_out(setup: Setup, standing: Standing) -> bool:
    return setup.game.scoring.is_over(setup, standing) or standing.deals >= setup.number("max_deals")


def places_in(setup: Setup, standing: Standing, gave_up: int = NONE) -> tuple[int, ...]:
    """By seat, from 1. A side that gave up comes last."""
    merits = {
        side: (gave_up not in side, standing.games[side[0]], standing.scores[side[0]]) for side in setup.sides
    }
    own = [merits[setup.side(seat)] for seat in range(setup.seats)]
    return tuple([1 + sum([other > merit for other in merits.values()]) for merit in own])
