"""Where the built-in bots think: a bounded pool of processes, so that they delay no other table."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from random import SystemRandom
from typing import NamedTuple, cast

from cardhall.engines.bots import Thought, think
from cardhall.engines.cards.values import NONE
from cardhall.engines.rules.events import Asked, Event
from cardhall.engines.setup import Setup
from cardhall.server.bots import worker
from cardhall.server.bots.queue import FairQueue
from cardhall.server.runtime.errors import log_fault
from cardhall.server.runtime.metrics import Metrics

QUEUE_AT_FULL_EFFORT = 10  # questions for each process, shared among their owners; more get less time each
ATTEMPTS = 3
HUNG_SECONDS = 60


class Question(NamedTuple):
    """All that a bot is given for one turn."""

    bot: str
    setup: Setup
    events: list[Event]  # as the seat to act got them
    position: str  # names the position, so that a late answer can be told from a current one
    owner: str  # the player whose work it is; empty for the host
    person_waits: bool


class BotPool:
    """A thought cannot be interrupted, so one more process is kept for those whom others' would hold up."""

    def __init__(self, workers: int, metrics: Metrics) -> None:
        self._main = _Processes(workers, 2 * workers, metrics)  # one question in hand for each, and one ready
        self._spare = _Processes(1, 1, metrics)
        self._metrics = metrics
        metrics.bot_queue.set_function(lambda: self._main.load + self._spare.load)

    async def answer(self, question: Question) -> Thought:
        """Always gives a legal move: a random one, if the bot keeps failing."""
        choices = cast(Asked, question.events[-1]).choices
        if question.bot != "random" and (len(choices) > 1 or choices[0].upto != NONE):
            thought = await self._processes_for(question).ask(question)
            fell_back = thought is None or thought.fell_back
            self._metrics.bot_decisions.labels("fell_back" if fell_back else "thought").inc()
            if thought is not None:
                return thought
        return think("random", question.setup, question.events, SystemRandom())

    def _processes_for(self, question: Question) -> "_Processes":
        """Nobody gets the spare one for a search while they have another question under way."""
        main, spare, owner = self._main, self._spare, question.owner
        held_up = main.load - main.queue.under_way[owner] >= main.workers
        modest = question.bot == "greedy" or not (main.queue.under_way[owner] or spare.queue.under_way[owner])
        return spare if question.person_waits and held_up and modest else main

    async def close(self) -> None:
        self._main.end()
        self._spare.end()


class _Processes:
    """Some processes and their queue. They start at the first question, and again if one dies or hangs."""

    def __init__(self, workers: int, places: int, metrics: Metrics) -> None:
        self.workers = workers
        self.queue = FairQueue(places)
        self.load = 0
        self._metrics = metrics
        self._pool: ProcessPoolExecutor | None = None

    async def ask(self, question: Question) -> Thought | None:
        self.load += 1
        try:
            async with self.queue.place(question.owner, question.person_waits):
                return await self._try(question)
        finally:
            self.load -= 1

    async def _try(self, question: Question) -> Thought | None:
        setup, under_way = question.setup, self.queue.under_way
        for _ in range(ATTEMPTS):
            if self._pool is None:
                spawn = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
                self._pool = ProcessPoolExecutor(self.workers, spawn, worker.start_up)
            pool = self._pool
            effort = min(
                1.0, QUEUE_AT_FULL_EFFORT * self.workers / len(under_way) / under_way[question.owner]
            )
            self._metrics.bot_effort.set(effort)
            table = (setup.game.id, setup.seats, setup.options, setup.revision)
            try:
                async with asyncio.timeout(HUNG_SECONDS):
                    thought, seconds = await asyncio.wrap_future(
                        pool.submit(worker.answer, question.bot, table, question.events, effort)
                    )
                self.queue.charge(question.owner, seconds)
                return thought
            except (BrokenProcessPool, TimeoutError):
                if self._pool is pool:
                    self._metrics.bot_restarts.inc()
                    self.end()
            except Exception as error:
                log_fault("a bot failed, so it moves at random", error, game=setup.game.id, bot=question.bot)
                break
        return None

    def end(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            for process in list(pool._processes.values()):  # the public way comes with Python 3.14
                process.kill()
            pool.shutdown(wait=False)
