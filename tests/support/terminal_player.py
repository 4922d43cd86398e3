"""Plays `cardhall play` by reading its screen."""

import io
import re
import subprocess

from rich.console import Console

from cardhall.cli.sitting import Sitting
from tests.support.nodes import CARDHALL, clean_environment


def first_listed_move(screen):
    verb, rest = re.search(r"Your turn: .*\n  (\w+) *(.*)\n", screen[screen.rindex("Your turn: ") :]).groups()
    return f"{verb} {rest.split('|')[0].split('…')[0]}".strip()


def play_in_process(client, table, face, monkeypatch):
    """The whole screen of a match in which the first listed move is typed at each turn."""
    screen, last = io.StringIO(), []

    def answer(prompt):
        shown = screen.getvalue()
        assert last != [shown.count("Your turn: ")], shown[-1500:]
        last[:] = [shown.count("Your turn: ")]
        return first_listed_move(shown)

    monkeypatch.setattr("builtins.input", answer)
    assert Sitting(client, table, Console(file=screen, width=200), face).play()
    return screen.getvalue()


class Player:
    """The command in a process of its own."""

    def __init__(self, *arguments, command=CARDHALL, cwd=None):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = clean_environment(COLUMNS="200")
        self.process = subprocess.Popen(
            [command, *map(str, arguments)], text=True, env=environment, cwd=cwd, **pipes
        )
        self.screen = ""

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        try:
            self.process.stdin.close()
            self.process.wait(60 if raised[0] is None else 0)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def read_until(self, pattern):
        new = ""
        while not (new[-1:] in "\n " and (found := re.search(pattern, new))):
            char = self.process.stdout.read(1)
            if not char:
                raise EOFError(self.screen[-2000:])
            new, self.screen = new + char, self.screen + char
        return found

    def read_until_asked(self):
        return self.read_until(r"(?:^|\n)> \Z").string[:-2]

    def send(self, text):
        print(text, file=self.process.stdin, flush=True)

    def type(self, text):
        self.send(text)
        return self.read_until_asked()

    def play_to_the_end(self):
        try:
            while True:
                self.type(first_listed_move(self.screen))
        except EOFError:
            return
