"""One running program. Threads serve its pipes, so that nothing it does can block its caller."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import Empty, Queue
from typing import IO

from cardhall.client.programs import supervisor

MAX_LINE_BYTES = 1_000  # of its output
MAX_WAITING_LINES = 16  # in each direction
MAX_ERROR_BYTES = 1 << 20  # kept of its standard error, at one table


class ProgramFailed(Exception):
    """The program broke the protocol. The text says how."""


@cache
def _lifeline() -> int:
    """The reading end of a pipe, whose other end is open for as long as this process lives."""
    return os.pipe()[0]


class Program:
    def __init__(self, words: list[str], log: Callable[[str], None]) -> None:
        inherited = []
        if sys.platform != "win32":
            inherited = [_lifeline()]
            words = [sys.executable, "-P", supervisor.__file__, str(_lifeline()), *words]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, pass_fds=inherited)
        self._log = log
        self._stopping = threading.Lock()
        self._stopped = False
        self._place, self._error_bytes = "", 0
        self._to_write: Queue[bytes] = Queue()
        self._read: Queue[bytes] = Queue()
        _in_background(self._write_input, self._process.stdin)
        _in_background(self._read_output, self._process.stdout)
        self._logger = _in_background(self._read_errors, self._process.stderr)

    def sit_at(self, place: str) -> None:
        """The place goes before each line of its standard error."""
        self._place, self._error_bytes = place, 0

    def is_ready(self) -> bool:
        """Whether it still runs, and has written nothing that waits to be read."""
        return self._read.empty() and not self._stopped

    def send(self, line: str) -> None:
        if self._to_write.qsize() >= MAX_WAITING_LINES:
            raise ProgramFailed("the program does not read its input")
        self._to_write.put(f"{line}\n".encode())

    def receive(self, seconds: float | None) -> str:
        try:
            line = self._read.get(timeout=seconds)
        except Empty:
            raise ProgramFailed("the program did not answer in time; does it flush its output?") from None
        if not line:
            self.stop(patience=1)
            raise ProgramFailed(f"the program ended with status {self._process.returncode}")
        if len(line) > MAX_LINE_BYTES:
            raise ProgramFailed(f"the program wrote a line of over {MAX_LINE_BYTES:,} bytes")
        return line.decode("utf-8-sig", errors="replace").strip()

    def end_input(self) -> None:
        self._to_write.put(b"")

    def stop(self, patience: float = 0) -> None:
        """End its input, and kill it after so many seconds. Returns once all that it started has ended."""
        with self._stopping:
            if self._stopped:
                return
            self._stopped = True
            self.end_input()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(supervisor.STOP_SECONDS)
            supervisor.kill_group(self._process.pid)
            self._logger.join(1)

    def _write_input(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if it has ended, `receive` will say so
            for line in iter(self._to_write.get, b""):
                pipe.write(line)
                pipe.flush()

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(MAX_LINE_BYTES + 1):
                while self._read.qsize() >= MAX_WAITING_LINES and not self._stopped:
                    time.sleep(0.01)
                if not self._stopped:
                    self._read.put(line)
        self._read.put(b"")

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(1 << 16):
                kept = f"{self._place}{line.decode(errors='replace').rstrip()}\n"
                self._error_bytes += len(kept)
                if self._error_bytes <= MAX_ERROR_BYTES:
                    self._log(kept)
                elif self._error_bytes - len(kept) <= MAX_ERROR_BYTES:
                    self._log(f"{self._place}(the rest of this table's standard error is left out)\n")
                else:  # in large pieces, so that a flood costs the other seats little
                    os.read(pipe.fileno(), 1 << 20)


def _in_background(serve: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=serve, args=(pipe,), daemon=True)
    thread.start()
    return thread
