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
from cardhall.server.runtime.errors import log_fault
from cardhall.server.runtime.metrics import Metrics

QUEUE_AT_FULL_EFFORT = 10  # questions for each process; with more, each gets its share of that time
ATTEMPTS = 3
HUNG_SECONDS = 60


class Question(NamedTuple):
    """All that a bot is given for one turn."""

    bot: str
    setup: Setup
    events: list[Event]  # as the seat to act got them
    position: str  # names the position, so that a late answer can be told from a current one


class BotPool:
    """Gives each question to a process, and replaces the processes if one dies or hangs."""

    def __init__(self, workers: int, metrics: Metrics) -> None:
        self._workers = workers
        self._metrics = metrics
        self._pool: ProcessPoolExecutor | None = None  # started by the first question
        self._places = asyncio.Semaphore(2 * workers)  # one in hand for each process, and one ready
        self._pending = 0
        metrics.bot_queue.set_function(lambda: self._pending)

    async def answer(self, question: Question) -> Thought:
        """Always gives a legal move: a random one, if the bot keeps failing."""
        choices = cast(Asked, question.events[-1]).choices
        if question.bot != "random" and (len(choices) > 1 or choices[0].upto != NONE):
            self._pending += 1
            try:
                async with self._places:
                    thought = await self._ask_the_pool(question)
            finally:
                self._pending -= 1
            fell_back = thought is None or thought.fell_back
            self._metrics.bot_decisions.labels("fell_back" if fell_back else "thought").inc()
            if thought is not None:
                return thought
        return think("random", question.setup, question.events, SystemRandom())

    async def _ask_the_pool(self, question: Question) -> Thought | None:
        setup = question.setup
        for _ in range(ATTEMPTS):
            if self._pool is None:
                spawn = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
                self._pool = ProcessPoolExecutor(self._workers, spawn, worker.start_up)
            pool = self._pool
            effort = min(1.0, QUEUE_AT_FULL_EFFORT * self._workers / self._pending)
            self._metrics.bot_effort.set(effort)
            table = (setup.game.id, setup.seats, setup.options, setup.revision)
            try:
                async with asyncio.timeout(HUNG_SECONDS):
                    return await asyncio.wrap_future(
                        pool.submit(worker.answer, question.bot, table, question.events, effort)
                    )
            except (BrokenProcessPool, TimeoutError):
                if self._pool is pool:
                    self._metrics.bot_restarts.inc()
                    self._end_pool()
            except Exception as error:
                log_fault("a bot failed, so it moves at random", error, game=setup.game.id, bot=question.bot)
                break
        return None

    def _end_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            for process in list(pool._processes.values()):  # the public way comes with Python 3.14
                process.kill()
            pool.shutdown(wait=False)

    async def close(self) -> None:
        self._end_pool()
