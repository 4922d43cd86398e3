"""Sees to it that nothing which a bot starts outlives the bot's process, or the command.

The bot's own process cannot do that, since it may hang or crash; nor can the command, which may be killed.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import NoReturn

import psutil

STOP_SECONDS = 10
_PR_SET_CHILD_SUBREAPER = 36


def continue_under_a_supervisor() -> None:
    """Returns in a fork, and this process stays as its supervisor. Call it before gRPC or a thread runs."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # which is for the command
    else:
        os.setsid()  # out of reach of Ctrl-C, and of a signal to the command's process group
        if sys.platform == "linux":  # orphans then become its children, even those that left the group
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        if bot := os.fork():
            _supervise(psutil.Process(bot))
    _kill_when_the_command_ends(psutil.Process())  # in case it has no supervisor by then


def stop_supervised(process: BaseProcess) -> None:
    """Returns once the bot and all that it started have ended."""
    process.terminate()
    process.join(STOP_SECONDS)
    if sys.platform != "win32" and process.pid:
        with suppress(ProcessLookupError, PermissionError):  # in case the supervisor itself was killed
            os.killpg(process.pid, signal.SIGKILL)


def _supervise(bot: psutil.Process) -> NoReturn:
    """Exits with the bot's status, or as a shell does with 128 and the signal that ended it."""
    signal.signal(signal.SIGTERM, lambda *_: _kill(bot))
    _kill_when_the_command_ends(bot)
    while (ended := os.wait())[0] != bot.pid:
        pass
    with suppress(ChildProcessError):  # none is left
        while True:
            for process in psutil.Process().children(recursive=True):
                _kill(process)
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            time.sleep(0.01)
    if not _command().is_alive():
        os.killpg(0, signal.SIGKILL)  # where there is no subreaper, orphans are found only by their group
    status = os.waitstatus_to_exitcode(ended[1])
    os._exit(status if status >= 0 else 128 - status)


def _command() -> BaseProcess:
    command = multiprocessing.parent_process()
    assert command is not None
    return command


def _kill_when_the_command_ends(bot: psutil.Process) -> None:
    def wait() -> None:
        _command().join()
        _kill(bot)

    threading.Thread(target=wait, daemon=True).start()


def _kill(process: psutil.Process) -> None:
    with suppress(psutil.Error):  # it has just ended, or is another user's
        process.kill()
