"""Wires the subcommands together, and turns every expected failure into one line."""

import gc
import importlib
import os
import sys

import typer

from cardhall.cli.terminal import printable
from cardhall.engines.registry import plugin_faults

# Each command's module and function. Only the one asked for is imported, so that a replay starts quickly.
COMMANDS = {
    "serve": ("serve", "serve"),
    "play": ("play", "play"),
    "games": ("games", "games"),
    "rules": ("games", "rules"),
    "bot": ("bot", "bot"),
    "tournament": ("tournament.app", "app"),
    "ladder": ("ladder.command", "ladder"),
    "replay": ("replay", "replay"),
    "verify": ("verify", "verify"),
    "analyse": ("analyse", "analyse"),
    "check": ("check", "check"),
    "words": ("words", "words"),
    "load": ("load.command", "load"),
    "export": ("transfer", "export"),
    "import": ("transfer", "import_"),
}


def build_app(only: str | None = None) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="A game server for card games with hidden hands.")(lambda: None)
    for name, (module, function) in COMMANDS.items():
        if only in (None, name):
            command = getattr(importlib.import_module(f"cardhall.cli.{module}"), function)
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name)
            else:
                app.command(name)(command)
    return app


def main() -> None:
    asked = sys.argv[1] if len(sys.argv) > 1 and sys.argv[1] in COMMANDS else None
    try:
        for fault in plugin_faults():
            print(f"cardhall: {printable(fault)}", file=sys.stderr)
        gc.disable()  # what the imports make lives for ever, so collecting only slows the start
        app = build_app(asked)
        gc.freeze()
        gc.enable()
        app(prog_name="cardhall")
    except Exception as error:
        if os.environ.get("CARDHALL_TRACEBACKS"):
            raise
        print(f"cardhall: {printable(_explain(error))}", file=sys.stderr)
        sys.exit(1)


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if type(error).__module__.startswith("cardhall."):
        return str(error)
    return f"unexpected {type(error).__name__}: {error} (set CARDHALL_TRACEBACKS=1 to see where)"
