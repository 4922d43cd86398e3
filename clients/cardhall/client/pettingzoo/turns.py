"""The environment's observations and actions at a real table. Its game must be installed here too."""

from collections.abc import Callable
from typing import Any, cast

from numpy.typing import NDArray

from cardhall.client.pettingzoo.actions import Actions, Pick, move_of
from cardhall.client.pettingzoo.observations import Observer
from cardhall.client.turn import Turn
from cardhall.engines.rules.events import Asked
from cardhall.engines.rules.moves import Move, notation

Observation = dict[str, NDArray[Any]]


def observe(turn: Turn) -> Observation:
    """The `observation` and `action_mask` that the environment would give this seat."""
    actions = Actions(turn._setup)
    return actions.observation(_observer(turn), actions.moves(turn.seat, _choices(turn)), ())


def move_for(turn: Turn, action: int) -> str:
    """The move that an action stands for, in notation. Raises ValueError if the mask forbids it."""
    return notation(cast(Move, move_of(action, Actions(turn._setup).moves(turn.seat, _choices(turn)))))


def pick_move(turn: Turn, policy: Callable[[Observation], int]) -> str:
    """Ask a policy that was trained with `pick_cards` for actions until they make a move, and give that."""
    actions, observer = Actions(turn._setup, pick_cards=True), _observer(turn)
    picked: list[Pick] = []
    while True:
        moves = actions.moves(turn.seat, _choices(turn), picked)
        chosen = move_of(policy(actions.observation(observer, moves, picked)), moves)
        if not isinstance(chosen, Pick):
            return notation(chosen)
        picked.append(chosen)


def _observer(turn: Turn) -> Observer:
    return Observer(turn._setup, turn.seat, turn._engine_events)


def _choices(turn: Turn) -> tuple[Move, ...]:
    return next(event for event in reversed(turn._engine_events) if isinstance(event, Asked)).choices
