"""Adds what is newly public to the last part of public.txt, and removes nothing: python -m tests.public"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.public.promises import LIST, compare_with_today
from tests.support.nodes import NodeProcess

with TemporaryDirectory() as folder, NodeProcess(folder) as node:
    broken, unlisted = compare_with_today(node, Path(folder))
if broken:
    sys.exit("\n".join(["Nothing was added, since these would break users' programs:", *broken]))
earlier, _, last_part = LIST.read_text().rpartition("\n\n")
heading, *lines = last_part.splitlines()
LIST.write_text("\n".join([earlier, "", heading, *sorted(lines + unlisted), ""]))
print("\n".join([*unlisted, f"{len(unlisted)} lines added"]))
