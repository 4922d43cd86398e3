"""Which bots are on a ladder."""

import shutil
from contextlib import suppress
from pathlib import Path

from cardhall.cli.ladder import versions
from cardhall.cli.ladder.store import Entry, Store
from cardhall.engines.errors import BadInput, no_such, quoted

MAX_BOTS = 50
MAX_NAME = 60


def home_of(bot: Entry, folder: Path) -> Path:
    """Where its code, its standard error and its records are. By number, since a name is any text."""
    return folder / "bots" / str(bot.number)


def _named(store: Store, name: str) -> Entry | None:
    return next((bot for bot in store.bots() if bot.name.casefold() == name.casefold()), None)


def remove(store: Store, typed: str) -> None:
    bot = _named(store, typed.strip())
    if bot is None:
        raise BadInput(no_such("bot on this ladder named", typed, [each.name for each in store.bots()]))
    store.remove_bot(bot)


def add(store: Store, folder: Path, typed: str, in_place: bool) -> Entry | None:
    """None if the bot is there already, as when a command is run again."""
    name, equals, given = (part.strip() for part in typed.partition("="))
    if not equals or not given or name.lower().startswith("cmd:"):
        raise BadInput(f"--add takes NAME=BOT, as in v1=my_bot.py:MyBot, not {quoted(typed)}")
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise BadInput(f"a bot's name has 1 to {MAX_NAME} printable characters, unlike {quoted(name)}")
    spec, file = versions.read_spec(given)
    if known := _named(store, name):
        if known.spec != spec or versions.has_changed(known, home_of(known, folder)):
            other = "another bot" if known.spec != spec else "an earlier version of this bot"
            raise BadInput(f"{known.name} is already the name of {other}; choose a new one, or --remove it")
        return None
    if len(store.bots()) >= MAX_BOTS:
        raise BadInput(f"a ladder has at most {MAX_BOTS} bots; --remove one first")
    bot = store.add_bot(name, spec, str(Path.cwd()), None if in_place else file)
    if bot.file is not None:
        versions.keep_copy(Path(bot.file), home_of(bot, folder))
    return bot


def sweep(folder: Path, bots: list[Entry]) -> None:
    """Delete the files of any bots but these."""
    kept = {str(bot.number) for bot in bots}
    for path in [*folder.glob("bots/*"), *folder.glob("bots/*/against/*")]:
        if path.name.isdigit() and path.name not in kept:
            shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        (folder / "bots").rmdir()  # if it is empty
