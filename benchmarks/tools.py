"""What the benchmarks need besides the project. Each is kept in .tools/bench until its source changes."""

import hashlib
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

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


def compiled_wheel() -> Path:
    """A folder for PYTHONPATH, with the wheel unpacked."""

    def make(folder: Path) -> None:
        build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
        subprocess.run(
            build, env=os.environ | {"CARDHALL_COMPILE": "1"}, stdout=subprocess.DEVNULL, check=True
        )
        with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
            wheel.extractall(folder)

    kinds, roots = (".py", ".lua"), ("scripts", "engines", "protos", "server", "clients/cardhall")
    sources = sorted(path for root in roots for path in (ROOT / root).rglob("*") if path.suffix in kinds)
    return _made("wheel", [path.read_bytes() for path in sources], make)


def peer_packages() -> Path:
    """A folder for NODE_PATH."""
    manifest = ROOT / "benchmarks/peers/package.json"

    def make(folder: Path) -> None:
        shutil.copy(manifest, folder)
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=folder, check=True)

    return _made("peers", [manifest.read_bytes()], make) / "node_modules"
