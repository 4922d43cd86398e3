"""An entrant's bot in a process of its own, which is started again whenever it dies or hangs."""

import asyncio
import multiprocessing
import os
import random
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import ClassVar, NamedTuple

import psutil

from cardhall.cli.terminal import printable
from cardhall.cli.tournament.display import report_failure
from cardhall.client import Bot, CardhallError, Client, Turn, load_bot, run_bot
from cardhall.client.bots import describe_failure
from cardhall.client.programs import supervisor
from cardhall.client.programs.bot import GRACE_SECONDS, ProgramPool, is_program
from cardhall.engines.errors import BadInput
from cardhall.v1.cards_pb2 import Choice

LOADING_SECONDS = 300
HUNG_SECONDS = 2  # past a turn's deadline
_SPAWN = multiprocessing.get_context("spawn")


class Orders(NamedTuple):
    server: str
    tls: bool | bytes
    tokens: list[str]


class BotProcess:
    def __init__(self, spec: str, name: str, seed: str | None, log: Path, directory: str = ".") -> None:
        """It runs in the directory, if that still exists. `log` is for a program's standard error."""
        self.name = name
        self._arguments = (spec, name, seed, log, directory)
        self._grace = 3 * GRACE_SECONDS if is_program(spec) else 0
        self._start()

    def _start(self) -> None:
        self._pipe, theirs = _SPAWN.Pipe()
        self._overdue_at = _SPAWN.Value("d", 0.0, lock=False)  # the earliest deadline of its turns, or 0
        self._process = _SPAWN.Process(target=_main, args=(theirs, self._overdue_at, *self._arguments))
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        """Returns once the bot and all that it started have ended."""
        self._pipe.close()
        self._process.join(self._grace)
        self._process.terminate()
        self._process.join(supervisor.STOP_SECONDS)
        if self._process.pid:
            supervisor.kill_group(self._process.pid)

    async def loaded(self) -> None:
        """Raises BadInput with the cause if the bot does not load."""
        deadline = time.monotonic() + LOADING_SECONDS
        while not self._pipe.poll() and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        fault = f"cannot load the bot {self.name}: its process ended, or did not answer"
        with suppress(EOFError):
            fault = self._pipe.recv() if self._pipe.poll() else fault
        if fault:
            raise BadInput(fault)

    def order(self, orders: Orders) -> None:
        with suppress(OSError):  # if it has died, `keep_alive` will see to it
            self._pipe.send(orders)

    async def keep_alive(self, orders: Orders) -> None:
        while True:
            await asyncio.sleep(0.1)
            hangs = 0 < self._overdue_at.value < time.time() - HUNG_SECONDS
            if hangs or not self._process.is_alive():
                what = "it hangs" if hangs else f"its process ended with status {self._process.exitcode}"
                print(printable(f"{self.name}: {what}, so it is started again"), file=sys.stderr, flush=True)
                self.stop()
                self._start()
                with suppress(BadInput):
                    await self.loaded()
                    self.order(orders)


@dataclass
class _Watched:
    """A bot that says when its turn is overdue, so that the parent can tell a hang."""

    bot: Bot
    overdue_at: "Synchronized[float]"
    deadlines: dict[int, float]
    lock: ClassVar[threading.Lock] = threading.Lock()

    def choose(self, turn: Turn) -> str | Choice:
        self._note(time.time() + (turn.time_left or 0))
        try:
            return self.bot.choose(turn)
        finally:
            self._note(None)

    def _note(self, deadline: float | None) -> None:
        with self.lock:
            if deadline is None:
                del self.deadlines[id(self)]
            else:
                self.deadlines[id(self)] = deadline
            self.overdue_at.value = min(self.deadlines.values(), default=0.0)


def _main(
    parent: Connection,
    overdue_at: "Synchronized[float]",
    spec: str,
    name: str,
    seed: str | None,
    log: Path,
    directory: str,
) -> None:
    os.dup2(2, 1)  # what a bot prints must not mix with the results
    command = multiprocessing.parent_process()
    assert command is not None
    supervisor.continue_under_a_supervisor(command.sentinel)
    supervisor.kill_when_the_command_ends(
        psutil.Process(), command.sentinel
    )  # in case its supervisor is gone
    random.seed(seed)
    with suppress(OSError):
        os.chdir(directory)
    try:
        make_bot = load_bot(spec, seed, log)
        make_bot()
    except (CardhallError, BadInput) as error:
        parent.send(str(error))
        return
    except Exception as error:
        parent.send(f"cannot make the bot {name}: {describe_failure(error)}")
        return
    with suppress(EOFError, ConnectionError):  # the command has stopped it
        parent.send("")
        orders, deadlines = parent.recv(), dict[int, float]()
        if isinstance(make_bot, ProgramPool):  # which sees to its own hangs
            threading.Thread(target=_close_when_stopped, args=(parent, make_bot), daemon=True).start()
            asyncio.run(_play(orders, make_bot, name))
        else:
            asyncio.run(_play(orders, lambda: _Watched(make_bot(), overdue_at, deadlines), name))


def _close_when_stopped(parent: Connection, programs: ProgramPool) -> None:
    parent.poll(None)
    programs.close()
    os._exit(0)


async def _play(orders: Orders, make_bot: Callable[[], Bot], name: str) -> None:
    clients = [Client(orders.server, token, tls=orders.tls, patience=3600) for token in orders.tokens]
    try:
        await asyncio.gather(
            *[run_bot(each, make_bot, on_failure=partial(report_failure, name=name)) for each in clients]
        )
    except CardhallError as error:
        report_failure("", error, name)
