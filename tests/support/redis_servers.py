"""Real Redis and Valkey servers on free loopback ports."""

import itertools
import random
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

TOOLS = Path(__file__).parents[2] / ".tools" / "bin"


# Below the ports that outgoing connections take, so that a server can start again on its own.
_PORTS = itertools.cycle(range(10_000, 32_000))
next(itertools.islice(_PORTS, random.SystemRandom().randrange(22_000), None))


def free_port():
    for port in _PORTS:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError("a cycle does not end")


def find_program(name):
    if found := shutil.which(name) or shutil.which(name, path=f"{TOOLS}:/usr/sbin"):
        return found
    raise FileNotFoundError(f"{name} is missing: run scripts/install-programs {name}")


def wait_until(condition, what, timeout=60):
    """Poll until the condition is true, and return it. An error from Redis counts as not yet."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        with suppress(redis.RedisError):
            if result := condition():
                return result
        time.sleep(0.02)
    raise TimeoutError(f"Gave up waiting until {what}.")


class RedisServer:
    """One server, which runs inside `with`. `config` is its command line: "--appendonly", "yes".

    It saves nothing unless told to. `client` is a blocking redis-py client for looking inside.
    """

    scheme = "redis"

    def __init__(self, folder: Path, *config: str):
        self.folder = folder
        self.config = config
        self.choose_ports()
        self.process = None
        self.client = None

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def url(self):
        return f"{self.scheme}://{self.address}"

    def __enter__(self):
        # Another process may take a free port before the server does.
        for _ in range(3):
            with suppress(ChildProcessError):
                return self.start()
            self.choose_ports()
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def choose_ports(self):
        self.port = free_port()

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        log_path = self.folder / f"{self.port}.log"
        with log_path.open("w") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, stdout=log, stderr=log)
        self.client = redis.Redis(
            "127.0.0.1",
            self.port,
            password=self._password(),
            protocol=2,
            decode_responses=True,
            retry=Retry(NoBackoff(), 0),
        )

        def ready():
            if self.process.poll() is not None:
                raise ChildProcessError(f"The server did not start:\n{log_path.read_text()}")
            return self.client.info("server")["process_id"] == self.process.pid and self.client.ping()

        try:
            wait_until(ready, f"the server on port {self.port} answers")
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        """As `kill -9`."""
        self.process.kill()
        self.process.wait()
        self.client.close()

    def restart(self):
        """Kill it if it runs, and start it on the same port and files."""
        self.kill()
        self.start()

    def pause(self):
        """Freeze it: connections stay open, and nothing answers."""
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def program(self):
        return find_program("redis-server")

    def command(self):
        return [self.program(), "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.config]

    def _password(self):
        return self.config[self.config.index("--requirepass") + 1] if "--requirepass" in self.config else None


class ValkeyServer(RedisServer):
    scheme = "valkey"

    def program(self):
        return find_program("valkey-server")
