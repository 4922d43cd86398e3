"""Sees to it that nothing which a bot starts outlives the bot's process, or the command.

The bot's own process cannot do that, since it may hang or crash; nor can the command, which may be killed.
Run as a script, with a lifeline and a program's words, it supervises that program. So that it starts
quickly, it imports nothing of cardhall.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import wait
from typing import NoReturn

import psutil

STOP_SECONDS = 10
_PR_SET_CHILD_SUBREAPER = 36


def continue_under_a_supervisor(lifeline: int) -> None:
    """Returns in a fork, and this process stays as its supervisor. Call it before gRPC or a thread runs.

    The lifeline is a pipe's end, which becomes readable once the command has ended.
    """
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # which is for the command
    else:
        os.setsid()  # out of reach of Ctrl-C, and of a signal to the command's process group
        if sys.platform == "linux":  # orphans then become its children, even those that left the group
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])  # until there is a bot to pass it on to
        if bot := os.fork():
            _supervise(psutil.Process(bot), lifeline)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])


def kill_when_the_command_ends(process: psutil.Process, lifeline: int) -> None:
    def watch() -> None:
        wait([lifeline])
        _kill(process)

    threading.Thread(target=watch, daemon=True).start()


def kill_group(supervisor: int) -> None:
    """After a supervisor has ended, in case it was killed itself."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(supervisor, signal.SIGKILL)


def _supervise(bot: psutil.Process, lifeline: int) -> NoReturn:
    """Exits with the bot's status, or as a shell does with 128 and the signal that ended it."""
    signal.signal(signal.SIGTERM, lambda *_: _kill(bot))
    kill_when_the_command_ends(bot, lifeline)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    while (ended := os.wait())[0] != bot.pid:
        pass
    with suppress(ChildProcessError):  # none is left
        while True:
            for process in psutil.Process().children(recursive=True):
                _kill(process)
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            time.sleep(0.01)
    if wait([lifeline], 0):
        os.killpg(0, signal.SIGKILL)  # where there is no subreaper, orphans are found only by their group
    status = os.waitstatus_to_exitcode(ended[1])
    os._exit(status if status >= 0 else 128 - status)


def _kill(process: psutil.Process) -> None:
    with suppress(psutil.Error):  # it has just ended, or is another user's
        process.kill()


def _become(lifeline: int, words: list[str]) -> NoReturn:
    os.set_inheritable(lifeline, False)
    continue_under_a_supervisor(lifeline)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(words[0], words)
    except OSError as error:
        print(f"cannot run {words[0]}: {error.strerror}", file=sys.stderr, flush=True)
        os._exit(127)


if __name__ == "__main__":
    _become(int(sys.argv[1]), sys.argv[2:])
