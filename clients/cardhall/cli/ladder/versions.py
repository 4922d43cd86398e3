"""The ladder's copy of each bot's code, so that a version stays as it was when it was added."""

import filecmp
import os
import shlex
import shutil
from pathlib import Path

from cardhall.cli.ladder.store import Entry
from cardhall.client.programs.bot import PREFIX, is_program, words_of
from cardhall.engines.bots import bot_name
from cardhall.engines.errors import BadInput

MAX_FILES = 1_000
MAX_BYTES = 500 << 20


def read_spec(spec: str) -> tuple[str, str | None]:
    """Its clean form, and the file in it that holds the bot's code."""
    if is_program(spec):
        try:
            words = words_of(spec)
        except ValueError as error:
            raise BadInput(f"cannot load the bot {spec}: {error}") from None
        is_interpreter = shutil.which(Path(words[0]).name) is not None and not words[0].startswith("./")
        files = (word for word in words[is_interpreter:] if os.path.isfile(word))  # noqa: PTH113
        return PREFIX + shlex.join(words), next(files, None)
    file, _, name = spec.rpartition(":")
    if not file.endswith(".py"):
        return (spec if name.endswith(".py") else bot_name(spec)), None  # loading it says what is missing
    path = Path(file).expanduser()
    if not path.is_file():
        raise BadInput(f"cannot load the bot {spec}: there is no file {file}")
    return f"{path}:{name}", str(path)


def _with_its_like(file: Path) -> list[Path]:
    """The file, and those beside it that it may import."""
    return [each for each in file.parent.glob(f"*{file.suffix}") if each.is_file()] if file.suffix else [file]


def keep_copy(original: Path, home: Path) -> None:
    files = _with_its_like(original)
    if len(files) > MAX_FILES or sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise BadInput(
            f"too much would be copied with {original}; give it a folder of its own, or pass --in-place"
        )
    (home / "code").mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, home / "code")


def has_changed(bot: Entry, home: Path) -> bool:
    return bot.file is not None and not filecmp.cmp(bot.file, _copy_of(bot.file, home), shallow=False)


def runnable(bot: Entry, home: Path) -> str:
    """The bot's spec, with the copy in place of its file."""
    if bot.file is None:
        return bot.spec
    copy = _copy_of(bot.file, home)
    if not is_program(bot.spec):
        return copy + bot.spec.removeprefix(bot.file)
    words = shlex.split(bot.spec.removeprefix(PREFIX))
    return PREFIX + shlex.join([copy if word == bot.file else word for word in words])


def _copy_of(file: str, home: Path) -> str:
    return str((home / "code" / Path(file).name).absolute())
