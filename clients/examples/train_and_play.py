"""Learns Rose in PettingZoo, and then plays it at a real table: `python train_and_play.py HOST:PORT`."""

import asyncio
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardhall.client import Client, Turn, run_bot
from cardhall.client.pettingzoo import CardhallEnv, move_for, observe

GAME = "rose"
EPISODES = 300
LEARNING_RATE = 0.0005

Array = NDArray[Any]


class Policy:
    """A softmax over the legal actions, linear in the observation, that learns by REINFORCE."""

    def __init__(self, env: CardhallEnv) -> None:
        spaces = env.observation_space("seat_0")
        self.weights = np.zeros((len(spaces["action_mask"].sample()), len(spaces["observation"].sample())))
        self.rng = np.random.default_rng(0)

    def chances(self, seen: dict[str, Array]) -> tuple[Array, Array]:
        legal = np.flatnonzero(seen["action_mask"])
        scores = self.weights[legal] @ seen["observation"]
        odds = np.exp(scores - scores.max())
        return legal, odds / odds.sum()

    def act(self, seen: dict[str, Array]) -> int:
        legal, chances = self.chances(seen)
        return int(self.rng.choice(legal, p=chances))

    def learn(self, seen: dict[str, Array], action: int, reward: float) -> None:
        legal, chances = self.chances(seen)
        self.weights[legal] += (
            LEARNING_RATE * reward * np.outer((legal == action) - chances, seen["observation"])
        )

    def choose(self, turn: Turn) -> str:
        """This makes it a bot."""
        return move_for(turn, self.act(observe(turn)))


def episode(env: CardhallEnv, policy: Policy) -> tuple[list[tuple[dict[str, Array], int]], float]:
    """One deal of the policy, in seats 0 and 2, against random moves: its steps, and its reward."""
    env.reset()
    steps = []
    while not env.terminations["seat_0"]:
        if env.agent_selection in ("seat_0", "seat_2"):
            seen = env.observe(env.agent_selection)
            action = policy.act(seen)
            steps.append((seen, action))
        else:
            action = policy.rng.choice(list(env.legal_moves()))
        env.step(action)
    return steps, env.rewards["seat_0"]


def train() -> Policy:
    env = CardhallEnv(GAME)
    env.reset(seed=0)
    policy = Policy(env)
    rewards = [0.0]
    for _ in range(EPISODES):
        steps, reward = episode(env, policy)
        for seen, action in steps:
            policy.learn(seen, action, reward - float(np.mean(rewards[-50:])))
        rewards.append(reward)
    print(f"it came to beat random play by {np.mean(rewards[-100:]):.0f} points a deal")
    return policy


async def play(server: str, policy: Policy) -> None:
    async with Client(server) as client:
        await client.create_guest("Learner")
        table = await client.create_table(GAME, ["", "random", "greedy", "random"], options={"max_deals": 3})
        seat = await client.join(table.id)
        (view,) = await run_bot(client, lambda: policy, [table.id])
        print(f"at the table, seat {seat} scored {view.scores[seat]}")


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1], train()))
