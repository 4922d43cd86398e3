"""What the benchmarks need besides the project. Each is kept in .tools/bench until its source changes."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from cardhall.engines import match

ROOT = Path(__file__).parents[1]


def _made(name: str, sources: Iterable[bytes], make: Callable[[Path], object]) -> Path:
    folder, digest = ROOT / ".tools" / "bench" / name, hashlib.sha256(b"".join(sources)).hexdigest()
    stamp = folder / "made-from"
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Making {folder.relative_to(ROOT)}", file=sys.stderr, flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(digest)
    return folder


def _compile(project: Path, folder: Path) -> None:
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, project]
    subprocess.run(build, env=os.environ | {"CARDHALL_COMPILE": "1"}, stdout=subprocess.DEVNULL, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)


def compiled_wheel() -> Path:
    """A folder for PYTHONPATH, with the wheel unpacked."""
    kinds, roots = (".py", ".lua"), ("scripts", "engines", "protos", "server", "clients/cardhall")
    sources = sorted(path for root in roots for path in (ROOT / root).rglob("*") if path.suffix in kinds)
    return _made("wheel", [path.read_bytes() for path in sources], partial(_compile, ROOT))


def wheel_of(commit: str) -> Path:
    """The same for an earlier commit."""

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as project:
            source = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
            subprocess.run(["tar", "-x", "-C", project], input=source.stdout, check=True)
            _compile(Path(project), folder)

    return _made("earlier-wheel", [commit.encode()], make)


def go_on_compiled() -> None:
    """Start this command again on the compiled wheel, so that its processes inherit the path."""
    if match.__file__.endswith(".py"):
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONPATH": str(compiled_wheel())})


def peer_packages() -> Path:
    """A folder for NODE_PATH."""
    manifest = ROOT / "benchmarks/peers/package.json"

    def make(folder: Path) -> None:
        shutil.copy(manifest, folder)
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=folder, check=True)

    return _made("peers", [manifest.read_bytes()], make) / "node_modules"
