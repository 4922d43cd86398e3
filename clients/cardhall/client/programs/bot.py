"""A program as a bot. Its processes are kept, and each plays one seat at a time."""

import atexit
import shlex
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardhall.client.programs.lines import end_line, samples_line, start_line, turn_line
from cardhall.client.programs.process import Program, ProgramFailed
from cardhall.client.turn import Turn
from cardhall.engines.errors import quoted
from cardhall.v1.events_pb2 import Event
from cardhall.v1.table_pb2 import View

PREFIX = "cmd:"
MAX_PROCESSES = 256  # of one bot
MAX_LOG_BYTES = 64 << 20
GRACE_SECONDS = 2  # to exit once its input has ended, or to finish a move at a table that has


def is_program(spec: str) -> bool:
    return spec.strip().lower().startswith(PREFIX)


def words_of(spec: str) -> list[str]:
    """Raises ValueError with the cause if the command cannot be run."""
    typed = shlex.split(spec.strip()[len(PREFIX) :])
    words = [str(Path(word).expanduser()) if word.startswith("~/") else word for word in typed]
    if not words:
        raise ValueError(f"a command must follow, as in {PREFIX}./bot")
    if shutil.which(words[0]) is None:
        if not Path(words[0]).is_file():
            raise ValueError(f"there is no program {words[0]}")
        raise ValueError(
            f"{words[0]} is no command; name its interpreter, or make it executable and put ./ first"
        )
    return words


class ProgramPool:
    """Makes the bots for one command. Their standard error is added to `log`, or else goes to ours."""

    def __init__(self, spec: str, seed: str | None, log: Path | None) -> None:
        self._words = words_of(spec)
        self._seed = seed
        self._log = log
        self._log_room = MAX_LOG_BYTES - (log.stat().st_size if log and log.exists() else 0)
        self._changed = threading.Condition()
        self._idle: list[Program] = []
        self._seated: set[Program] = set()
        atexit.register(self.close)

    def __call__(self) -> "ProgramBot":
        return ProgramBot(self, self._seed)

    def take(self) -> Program:
        while True:
            with self._changed:
                if not self._idle and len(self._seated) >= MAX_PROCESSES:
                    raise ProgramFailed(f"the program already plays {MAX_PROCESSES} seats")
                is_new = not self._idle
                program = Program(self._words, self._write_log) if is_new else self._idle.pop()
                if is_new or program.is_ready():
                    self._seated.add(program)
                    return program
            program.stop()

    def give_back(self, program: Program) -> None:
        with self._changed:
            self._seated.discard(program)
            self._idle.append(program)
            self._changed.notify_all()

    def close(self) -> None:
        """The programs get a moment to hear of their last tables, and another to exit."""
        with self._changed:
            self._changed.wait_for(lambda: not self._seated, GRACE_SECONDS / 4)
            programs, self._idle, self._seated = [*self._idle, *self._seated], [], set()
        for program in programs:
            program.end_input()
        for place, program in enumerate(programs):
            program.stop(GRACE_SECONDS / 2**place)

    def _write_log(self, text: str) -> None:
        if self._log is None:
            sys.stderr.write(text)
        elif self._log_room > 0:
            self._log_room -= len(text.encode())
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._log.open("a", encoding="utf-8") as file:
                file.write(text if self._log_room > 0 else "(this file is full)\n")


class ProgramBot:
    """One seat at one table. A process that fails there is not used again, so no other table suffers."""

    def __init__(self, pool: ProgramPool, seed: str | None) -> None:
        self._pool = pool
        self._seed = seed
        self._program: Program | None = None
        self._thinking = threading.Lock()
        self._was_refused = self._has_left = False

    def choose(self, turn: Turn) -> str:
        with self._thinking:
            try:
                return "" if self._has_left else self._ask(turn)
            except ProgramFailed:
                self._let_go(reuse=False)
                if self._has_left and turn.time_left != 0:  # the table ended through no fault of its own
                    return ""
                raise

    def leave(self, view: View | None, events: Sequence[Event]) -> None:
        """The table has ended, or without a view is no longer followed. This does not wait."""
        self._has_left = True
        threading.Thread(target=self._leave, args=(view, events), daemon=True).start()

    def _ask(self, turn: Turn) -> str:
        program = self._program
        if program is None or turn._starts_anew:
            program = self._program = program or self._pool.take()
            program.sit_at(f"{turn.view.table.id} seat {turn.seat}: ")
            program.send(start_line(turn.view))
        elif not program.is_ready():
            raise ProgramFailed(f"the program wrote {quoted(program.receive(1))} when it was not its turn")
        self._was_refused |= bool(turn._refusal)
        program.send(turn_line(turn))
        rng = turn._rng(self._seed)
        while (answer := program.receive(turn.time_left)).startswith("?"):
            if turn.time_left == 0:
                raise ProgramFailed("the program asked for samples until its time was up")
            program.send(samples_line(answer, turn, rng))
        return answer

    def _leave(self, view: View | None, events: Sequence[Event]) -> None:
        if not self._thinking.acquire(timeout=GRACE_SECONDS):
            if program := self._program:
                program.stop()
            return
        told = False
        if self._program is not None and view is not None:
            with suppress(ProgramFailed):
                self._program.send(end_line(view, events))
                told = True
        self._let_go(reuse=told and not self._was_refused)
        self._thinking.release()

    def _let_go(self, reuse: bool) -> None:
        program, self._program = self._program, None
        if program is not None:
            if not reuse:
                program.stop(patience=0.1)
            self._pool.give_back(program)
