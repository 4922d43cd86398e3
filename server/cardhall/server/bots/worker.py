"""What runs in a process of the bots' pool. It is given one seat's events, and never a table."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Mapping
from random import Random

from cardhall.engines.bots import Thought, think
from cardhall.engines.registry import find_game
from cardhall.engines.rules.events import Event
from cardhall.engines.rules.game import Setup

NICENESS = 10


def start_up() -> None:
    """Yield the processor to the node, leave Ctrl-C to it, and do not outlive it."""
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_node, daemon=True).start()


def _exit_with_the_node() -> None:
    node = multiprocessing.parent_process()
    assert node is not None
    node.join()
    os._exit(0)


def answer(
    bot: str, table: tuple[str, int, Mapping[str, object], int], events: list[Event], effort: float
) -> tuple[Thought, float]:
    """The thought, and the seconds that it took."""
    began = time.perf_counter()
    game, seats, options, revision = table
    setup = Setup(find_game(game), seats, options, revision)
    return think(bot, setup, events, Random(), time.perf_counter, effort), time.perf_counter() - began
