"""Installs packages that add games, as their users would, but into a folder of the test's own."""

import os
import subprocess
import sys
from pathlib import Path

HEARTS = Path(__file__).parents[2] / "examples" / "hearts"


def install_plugin(source: Path, target: Path) -> dict[str, str]:
    """Install by pip, and return an environment in which a subprocess finds what is in `target`."""
    flags = [
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--no-cache-dir",
        "--disable-pip-version-check",
    ]
    command = [sys.executable, "-m", "pip", "install", *flags, "--target", target, source]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    path = [str(target), *filter(None, [os.environ.get("PYTHONPATH")])]
    return os.environ | {"PYTHONPATH": os.pathsep.join(path)}


def write_plugin(folder: Path, modules: dict[str, str]) -> Path:
    """The source of a package with these modules, each with an entry point to its `GAME`."""
    package = folder / folder.name
    package.mkdir(parents=True)
    for name, code in {"__init__": "", **modules}.items():
        (package / f"{name}.py").write_text(code)
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
        f'[project]\nname = "{folder.name}"\nversion = "1"\n'
        '[project.entry-points."cardhall.games"]\n'
        + "".join(f'{name} = "{folder.name}.{name}:GAME"\n' for name in modules)
    )
    return folder
