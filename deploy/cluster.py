"""HAProxy, two nodes, Redis and Prometheus as plain processes on loopback, from this folder's files."""

import argparse
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple, Self

import hiredis
from dotenv import dotenv_values

DEPLOY = Path(__file__).resolve().parent
LOOPBACK = "127.0.0.1"
NODES = ("node1", "node2")
SERVERS, SENTINELS = ("redis", "redis2", "redis3"), ("sentinel1", "sentinel2", "sentinel3")
START_SECONDS = 90
STOP_SECONDS = 30


class ClusterError(Exception):
    """The message is for whoever ran the command."""


class Ports(NamedTuple):
    grpc: int = 50051
    http: int = 8080
    prometheus: int = 9090
    redis: int = 17000
    node1_grpc: int = 17011
    node1_http: int = 17012
    node1_metrics: int = 17013
    node2_grpc: int = 17021
    node2_http: int = 17022
    node2_metrics: int = 17023
    redis2: int = 17002
    redis3: int = 17003
    sentinel1: int = 17031
    sentinel2: int = 17032
    sentinel3: int = 17033

    def of(self, node: str, kind: str) -> int:
        return int(getattr(self, f"{node}_{kind}"))

    def addresses(self, *names: str) -> list[str]:
        return [f"{LOOPBACK}:{getattr(self, name)}" for name in names]


class Cluster:
    """Runs inside `with`. Each process has its log in the folder, and Redis and Prometheus their data."""

    def __init__(self, folder: Path, ports: Ports, host_key: str = "", replicated: bool = False) -> None:
        self.replicated = replicated
        self.folder = folder.resolve()
        self.ports = ports
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._host_key = host_key
        self._password = ""

    def __enter__(self) -> Self:
        unused = () if self.replicated else (*SERVERS[1:], *SENTINELS)
        for name, port in self.ports._asdict().items():
            if name not in unused:
                _check_free(port, _flag(name))
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as undo:
            undo.push(self)
            self.start_store()
            self._start_prometheus()
            self.start_nodes(*NODES)
            self._start_haproxy()
            self._wait_for("prometheus", lambda: _answers(self.ports.prometheus, "/-/ready"))
            undo.pop_all()
        return self

    def __exit__(self, *raised: object) -> None:
        self.stop("haproxy", "prometheus", *NODES)
        self.stop(*SENTINELS)  # first, or they would answer the servers' stopping with a failover
        self.stop(*SERVERS)

    @property
    def store_settings(self) -> dict[str, str]:
        if not self.replicated:
            return {"CARDHALL_STORE": f"redis://:{self._password}@{LOOPBACK}:{self.ports.redis}"}
        sentinels = ",".join(self.ports.addresses(*SENTINELS))
        url = f"redis+sentinel://:{self._password}@{sentinels}/cardhall?sentinel_password={self._password}"
        return {"CARDHALL_STORE": url, "CARDHALL_WAIT_FOR_REPLICAS": "1"}

    def start_store(self) -> None:
        kept = self.folder / "redis-password"  # Sentinels remember it
        kept.touch(mode=0o600)
        kept.write_text(password := kept.read_text() or secrets.token_hex(16))
        self._password = password
        if self.replicated:
            self.start_replicated(*SERVERS, *SENTINELS)
        else:
            self._start_single_redis()

    def start_replicated(self, *names: str) -> None:
        for name in names:
            role, folder = "server" if name in SERVERS else "sentinel", self.folder / name
            folder.mkdir(exist_ok=True)
            settings = {
                "SERVERS": " ".join(self.ports.addresses(*SERVERS)),
                "REDISCLI_AUTH": self._password,
                "PATH": f"{Path(_program('redis-server')).parent}:{os.environ['PATH']}",
            }
            command = ["sh", str(DEPLOY / "replicated/start.sh"), role, *self.ports.addresses(name)]
            self._launch(name, command, settings, folder)
            self._wait_for(name, partial(self._redis_answers, getattr(self.ports, name)))

    def start_nodes(self, *nodes: str) -> None:
        for node in nodes:
            settings = {name: value or "" for name, value in dotenv_values(DEPLOY / "node.env").items()}
            settings |= self.store_settings | {
                "CARDHALL_ARCHIVE": f"sqlite:///{self.folder}/archive.sqlite",
                "CARDHALL_HOST": LOOPBACK,
                "CARDHALL_HOST_KEY": self._host_key,
                "CARDHALL_TRUSTED_PROXIES": LOOPBACK,
            }
            ports = [f"--{kind}-port={self.ports.of(node, kind)}" for kind in ("grpc", "http", "metrics")]
            self._launch(node, [sys.executable, "-m", "cardhall.cli", "serve", *ports], settings)
        for node in nodes:
            self._wait_for(node, lambda: _answers(self.ports.of(node, "http"), "/readyz"))  # noqa: B023

    def stop(self, *names: str) -> None:
        stopping = [self.processes.pop(name) for name in names if name in self.processes]
        for process in stopping:
            process.terminate()
        for process in stopping:
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_SECONDS)
            process.kill()
            process.wait()

    def check_running(self, name: str) -> None:
        if (status := self.processes[name].poll()) is not None:
            last_lines = (self.folder / f"{name}.log").read_text().splitlines()[-10:]
            raise ClusterError("\n".join([f"{name} has exited with {status}.", *last_lines]))

    def _start_single_redis(self) -> None:
        settings = self.folder / "redis.conf"  # a password among the arguments would show in `ps`
        settings.touch(mode=0o600)
        own = f"bind {LOOPBACK}\nport {self.ports.redis}\nrequirepass {self._password}\n"
        settings.write_text((DEPLOY / "redis.conf").read_text() + own)
        self._launch("redis", [_program("redis-server"), str(settings)], {})
        self._wait_for("redis", partial(self._redis_answers, self.ports.redis))

    def _redis_answers(self, port: int) -> bool:
        """While Redis loads its data, it takes a password but refuses a PING."""
        with socket.create_connection((LOOPBACK, port), timeout=2) as connection:
            connection.sendall(hiredis.pack_command(("AUTH", self._password)) + b"PING\r\n")
            with connection.makefile("rb") as replies:
                return [replies.readline(), replies.readline()][-1] == b"+PONG\r\n"

    def _start_prometheus(self) -> None:
        settings = shutil.copytree(DEPLOY / "prometheus", self.folder / "prometheus", dirs_exist_ok=True)
        targets = [f"{LOOPBACK}:{self.ports.of(node, 'metrics')}" for node in NODES]
        (settings / "nodes.json").write_text(json.dumps([{"targets": targets}]))
        flags = [
            f"--config.file={settings / 'prometheus.yml'}",
            f"--storage.tsdb.path={settings / 'data'}",
            f"--web.listen-address={LOOPBACK}:{self.ports.prometheus}",
        ]
        self._launch("prometheus", [_program("prometheus"), *flags], {})

    def _start_haproxy(self) -> None:
        addresses = {f"{name.upper()}_PORT": str(port) for name, port in self.ports._asdict().items()}
        addresses |= dict.fromkeys(("LISTEN_ON", "NODE1_HOST", "NODE2_HOST"), LOOPBACK)
        addresses["MAX_CONNECTIONS"] = os.environ.get("MAX_CONNECTIONS", "400")  # fits 1,024 open files
        self._launch("haproxy", [_program("haproxy"), "-db", "-f", str(DEPLOY / "haproxy.cfg")], addresses)
        self._wait_for("haproxy", lambda: _answers(self.ports.http, "/readyz"))

    def _launch(
        self, name: str, command: list[str], environment: dict[str, str], folder: Path | None = None
    ) -> None:
        """In a process group of its own, so that Ctrl-C does not stop Redis before the nodes."""
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder or self.folder,
                env=os.environ | environment,
                process_group=0,
            )

    def _wait_for(self, name: str, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            self.check_running(name)
            with suppress(OSError, HTTPException):
                if is_ready():
                    return
            time.sleep(0.1)
        raise ClusterError(f"{name} was not ready within {START_SECONDS} s.")


def _flag(port_name: str) -> str:
    return f"--{port_name.replace('_', '-')}-port"


def _program(name: str) -> str:
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return found
    raise ClusterError(f"{name} is missing: run scripts/install-programs {name}")


def _check_free(port: int, flag: str) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except (OSError, OverflowError) as error:
        raise ClusterError(f"Cannot listen on port {port}; choose another {flag}. {error}") from None


def _answers(port: int, path: str) -> bool:
    with closing(HTTPConnection(LOOPBACK, port, timeout=5)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status == 200


def _serve(cluster: Cluster, host_key: str) -> None:
    """Until Ctrl-C. A node or a replicated Redis may be killed meanwhile, to see the others carry on."""
    spare = [*NODES, *SERVERS] if cluster.replicated else NODES
    processes = ", ".join(f"{name} is process {cluster.processes[name].pid}" for name in spare)
    print(
        f"""\
The cluster is serving. Ctrl-C stops it.
  gRPC        {LOOPBACK}:{cluster.ports.grpc}
  HTTP        http://{LOOPBACK}:{cluster.ports.http}
  Prometheus  http://{LOOPBACK}:{cluster.ports.prometheus}
  logs, data  {cluster.folder}
  to kill     {processes}
  host key    {"set" if host_key else "none; set CARDHALL_HOST_KEY to have one"}""",
        flush=True,
    )
    while True:
        time.sleep(0.5)
        for name in {"haproxy", "redis", "prometheus"}.difference(spare):
            cluster.check_running(name)


_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def _interrupt_once(*_: object) -> None:
    """A second signal must not cut the stopping short, and leave processes behind."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder to keep; by default a temporary one")
    parser.add_argument("--replicated", action="store_true", help="three Redis servers and three Sentinels")
    for name, port in Ports()._asdict().items():
        parser.add_argument(_flag(name), dest=name, type=int, default=port, metavar=str(port))
    arguments = vars(parser.parse_args())
    kept, host_key = arguments.pop("data"), os.environ.get("CARDHALL_HOST_KEY", "")
    replicated = arguments.pop("replicated")
    for number in _STOP_SIGNALS:
        signal.signal(number, _interrupt_once)
    try:
        with (
            suppress(KeyboardInterrupt),
            tempfile.TemporaryDirectory(prefix="cardhall-cluster-") as temporary,
            Cluster(kept or Path(temporary), Ports(**arguments), host_key, replicated) as cluster,
        ):
            _serve(cluster, host_key)
    except ClusterError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
