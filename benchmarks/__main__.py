"""python -m benchmarks [PART...]: prints the tables of docs/performance.md, and its progress on stderr."""

import argparse
import sys
import time

from benchmarks import (
    archive,
    audiences,
    engines,
    growth,
    redis_clients,
    replicas,
    scaling,
    throughput,
    tools,
)
from cardhall.cli.event_loop import run
from cardhall.engines import match

PARTS = {
    "peers": throughput.beside_the_peers,
    "engines": engines.beside_open_spiel,
    "watchers": audiences.idle_watchers,
    "spectators": audiences.a_crowded_table,
    "log": growth.a_long_log,
    "tables": growth.many_tables,
    "scaling": scaling.scaling_out,
    "replicas": replicas.waiting_for_a_replica,
    "archive-cost": archive.cost_and_size,
    "archive-reads": archive.reading_as_it_fills,
    "redis-py": redis_clients.beside_redis_py,
}
BY_DEFAULT = [part for part in PARTS if part != "redis-py"]


async def measure(parts: list[str], rounds: int) -> None:
    for part in parts:
        began = time.monotonic()
        print(f"{await PARTS[part](rounds)}\n", flush=True)
        print(f"({part} took {time.monotonic() - began:.0f} s)\n", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}; by default all but the last"
    )
    parser.add_argument("--rounds", type=int, choices=range(1, 100), metavar="N", default=3)
    parser.add_argument(
        "--plain", action="store_true", help="measure the plain source, not the compiled wheel"
    )
    asked = parser.parse_args()
    if unknown := [part for part in asked.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; the parts are {', '.join(PARTS)}")
    if not asked.plain:
        tools.go_on_compiled()
    print(f"The wheel is {'plain' if match.__file__.endswith('.py') else 'compiled'}.\n", flush=True)
    run(measure(asked.parts or BY_DEFAULT, asked.rounds))


if __name__ == "__main__":
    main()
