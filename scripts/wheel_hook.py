"""With CARDHALL_COMPILE=1, the wheel holds the engines compiled by mypyc, beside their source,
and with them the few modules of the server that turn a move into a commit and into updates.

That needs a C compiler. MYPYC_OPT_LEVEL=0 builds sooner, and gives slower code.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What is never in a hurry stays plain Python. Compiled, an error would also lose its class's `reason`.
PLAIN = (
    "cards/faces.py",
    "conformance",
    "errors.py",
    "kit.py",
    "languages",
    "records",
    "registry.py",
    "rules/viewers.py",  # mypyc cannot extend int
    "setup.py",
    "text/card_names.py",
    "text/english.py",
    "text/language.py",
)
# What every move runs through. mypyc lacks async generators, so no module with one belongs here.
BESIDES = (
    *(
        f"server/tables/{name}.py"
        for name in ("clocks", "commits", "decisions", "keys", "messages", "state", "writer")
    ),
    *(f"server/watching/{name}.py" for name in ("list_watch", "play_stream", "watchers")),
    *(f"server/transport/{name}.py" for name in ("held", "socket/frames")),
    "server/runtime/streams.py",
    *(f"server/watching/encoding/{name}.py" for name in ("changes", "encoder", "fields", "pieces")),
    "server/store/redis/commit.py",
)

_BUILD = """
import os, sys
from mypyc.build import mypycify
from setuptools import setup

extensions = mypycify(
    ["--explicit-package-bases", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
    + sys.argv[1:],
    opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
    debug_level="0",
    group_name="cardhall.engines.all",
)
if sys.platform != "win32":  # on so long a file, this one warning takes GCC 40 seconds
    extensions[0].extra_compile_args += ["-Wno-misleading-indentation"]
setup(name="engines", packages=[], ext_modules=extensions, script_args=["build_ext", "--inplace"])
"""


def is_asked_for() -> bool:
    return os.environ.get("CARDHALL_COMPILE", "").strip().lower() in ("1", "true", "yes")


class Compile(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return ["mypy>=2.5", "setuptools"] if is_asked_for() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="cardhall-mypyc-")
        if version == "editable" or not is_asked_for():
            return
        copy = Path(self._folder.name)
        for root in ("engines", "protos", "server"):
            shutil.copytree(Path(self.root, root, "cardhall"), copy / "cardhall", dirs_exist_ok=True)
        engines = copy / "cardhall/engines"
        modules = [
            str(path.relative_to(copy))
            for path in sorted(engines.rglob("*.py"))
            if path.name != "__init__.py" and not any(path.is_relative_to(engines / each) for each in PLAIN)
        ]
        modules += [f"cardhall/{path}" for path in BESIDES]
        subprocess.run([sys.executable, "-c", _BUILD, *modules], cwd=copy, check=True)
        for built in (copy / "cardhall").rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"):
            build_data["force_include"][str(built)] = str(built.relative_to(copy))
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
