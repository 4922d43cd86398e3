"""The environment's observations and actions at a real table. Its game must be installed here too."""

from typing import Any

from numpy.typing import NDArray

from cardhall.client.bots import Turn
from cardhall.client.pettingzoo.actions import Actions, move_of
from cardhall.client.pettingzoo.observations import Observer
from cardhall.engines.rules.events import Asked
from cardhall.engines.rules.moves import Move, notation


def observe(turn: Turn) -> dict[str, NDArray[Any]]:
    """The `observation` and `action_mask` that the environment would give this seat."""
    actions = Actions(turn._setup)
    return {
        "observation": Observer(turn._setup, turn.seat, turn._engine_events).vector(),
        "action_mask": actions.mask(_legal_moves(turn, actions)),
    }


def move_for(turn: Turn, action: int) -> str:
    """The move that an action stands for, in notation. Raises ValueError if the mask forbids it."""
    return notation(move_of(action, _legal_moves(turn, Actions(turn._setup))))


def _legal_moves(turn: Turn, actions: Actions) -> dict[int, Move]:
    asked = next(event for event in reversed(turn._engine_events) if isinstance(event, Asked))
    return actions.moves(turn.seat, asked.choices)
