"""The AEC environment."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from cardhall.client.pettingzoo.actions import Actions, Pick, move_of
from cardhall.client.pettingzoo.observations import Observer
from cardhall.engines.bots.board_score import board_score
from cardhall.engines.cards.notation import code_of
from cardhall.engines.match import Match
from cardhall.engines.narration import is_notable, tell
from cardhall.engines.packs import pack_source
from cardhall.engines.registry import find_game
from cardhall.engines.rules.game import Setup
from cardhall.engines.rules.moves import Move, notation
from cardhall.engines.rules.zones import SPECTATOR
from cardhall.engines.text.english import Speaker


def _described(move: Move | Pick) -> str:
    if isinstance(move, Pick):
        return f"pick {'target ' * move.is_target}{code_of(move.card)}"
    return notation(move)


class CardhallEnv(AECEnv):  # type: ignore[misc]
    """An episode is a match, of one board unless `options` has `max_deals`. The agents are `seat_0` and on.

    Each deal rewards every seat with its board score. A bad game, seat count or option raises BadInput.
    With `pick_cards`, a move of several cards is built one card a step.
    """

    def __init__(
        self,
        game: str,
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        render_mode: str | None = None,
        pick_cards: bool = False,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"the render mode is 'ansi' or None, not {render_mode!r}")
        found = find_game(game)
        self._setup = Setup(found, seats, {"max_deals": found.board_deals, **(options or {})})
        self._actions = Actions(self._setup, pick_cards)
        self._seeds = Random()
        self.render_mode = render_mode
        self.metadata = {"name": f"cardhall_{found.id}", "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = [f"seat_{seat}" for seat in range(self._setup.seats)]
        shape = self._actions.observation(Observer(self._setup, 0), (), ())["observation"].shape
        self.action_spaces = {agent: spaces.Discrete(self._actions.size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._actions.size,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """`options` may hold `packs`, as a record writes them, for the first shuffles."""
        if seed is not None:
            self._seeds.seed(int(seed))
        setup = self._setup
        packs = pack_source(setup.pack, str(self._seeds.getrandbits(128)), (options or {}).get("packs", ()))
        self._match = Match(setup, packs)
        self._observers = [Observer(setup, seat) for seat in range(setup.seats)]
        self._events_seen = [0] * setup.seats
        self._deals_rewarded = 0
        self._picked: list[Pick] = []
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        observer = self._observers[seat]
        for event in self._match.seen_by(seat, self._events_seen[seat]):
            observer.see(event)
        self._events_seen[seat] = len(self._match.events)
        moves, picked = (self._moves, self._picked) if seat == self._match.to_act else ({}, [])
        return self._actions.observation(observer, moves, picked)

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises ValueError, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        chosen = move_of(action, self._moves)
        if isinstance(chosen, Pick):
            self._picked.append(chosen)
        else:
            self._match.play(chosen)
            self._picked = []
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._go_on()

    def legal_moves(self) -> dict[int, str]:
        """What each legal action stands for: a move in notation, or "pick 7H", or "pick target 7H"."""
        return {action: _described(move) for action, move in self._moves.items()}

    def greedy_action(self) -> int:
        """The action nearest to the `greedy` bot's move: an opponent to train against, or a teacher."""
        if not self._moves:
            raise ValueError("the match is over")
        wanted = self._match.deal.greedy()
        missing = list(Counter(self._actions.picks_of(wanted)) - Counter(self._picked))

        def distance(action: int) -> tuple[bool, int]:
            move = self._moves[action]
            if isinstance(move, Pick):
                return move not in missing[:1], 0
            return move._replace(amount=wanted.amount) != wanted, abs(move.amount - wanted.amount)

        return min(self._moves, key=distance)

    def render(self) -> str | None:
        """The match so far, as a spectator is told it."""
        if self.render_mode is None:
            return None
        events = [event for event in self._match.seen_by(SPECTATOR) if is_notable(event)]
        return "\n".join(Speaker().say(tell(event, self._setup)) for event in events)

    def close(self) -> None:
        """There is nothing to release."""

    def _go_on(self) -> None:
        match = self._match
        rows, self._deals_rewarded = match.sheet[self._deals_rewarded :], len(match.sheet)
        self.rewards = {
            agent: sum((board_score(self._setup, row.points, seat, row.sides) for row in rows), 0.0)
            for seat, agent in enumerate(self.agents)
        }
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, match.result is not None)
        self._moves: dict[int, Move | Pick] = self._actions.moves(match.to_act, match.choices, self._picked)
        if match.result is None:
            self.agent_selection = self.agents[match.to_act]
