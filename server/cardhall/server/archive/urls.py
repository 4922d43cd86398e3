"""What an archive's URL names."""

from pathlib import Path

from cardhall.server.runtime.errors import StartupError


def file_of(url: str) -> Path | None:
    return Path(url.removeprefix("sqlite:///")) if url.startswith("sqlite:") else None


def location_of(url: str) -> str:
    """For people: without the password."""
    if file := file_of(url):
        return str(file.resolve())
    return url and "postgresql://" + url.partition("//")[2].rpartition("@")[2].partition("?")[0]


def check_file(url: str) -> None:
    """Raises StartupError for what no waiting will mend."""
    file = file_of(url)
    if file is not None and (file.is_dir() or not file.parent.is_dir()):
        cause = "it is a folder" if file.is_dir() else f"the folder {file.parent} does not exist"
        raise StartupError(f"Cannot open the archive {file}: {cause}.")
