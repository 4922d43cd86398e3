"""Real PostgreSQL servers on free loopback ports, and a look inside an archive of either kind."""

import asyncio
import os
import pwd
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import asyncpg
import psutil

from tests.support.redis_servers import find_program, free_port, wait_until


def _programs():
    """Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"))
    return (debian[-1] if debian else Path(find_program("postgres")).resolve()).parent


def _command(program):
    """PostgreSQL refuses to run as root. Popen's own `user` would fork, which gRPC does not survive."""
    nobody = pwd.getpwnam("nobody")
    as_nobody = ["setpriv", f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"]
    return [*([] if os.geteuid() else as_nobody), _programs() / program]


class PostgresServer:
    """One server, which runs inside `with`. `config` is its settings: "fsync=off".

    Its folder is its own, since another user cannot reach a test's.
    """

    def __init__(self, *config):
        self.config = config
        self.port = free_port()
        self.process = None
        self._numbers = count(1)

    def url(self, database="postgres"):
        return f"postgresql://cardhall@127.0.0.1:{self.port}/{database}"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cardhall-postgres-"))
        if not os.geteuid():
            shutil.chown(self.folder, "nobody")
        self._run("initdb", "-D", "data", "-U", "cardhall", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        return self.start()

    def __exit__(self, *raised):
        self.kill()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [*_command(program), *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def start(self):
        settings = [
            *(f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories="),
            *("dynamic_shared_memory_type=mmap", *self.config),  # so that a kill leaves nothing in /dev/shm
        ]
        command = [*_command("postgres"), "-D", "data", *(f"--{setting}" for setting in settings)]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)

        def ready():
            assert self.process.poll() is None, (self.folder / "log").read_text()
            ask = [_programs() / "pg_isready", "-q", "-d", self.url()]
            return subprocess.run(ask).returncode == 0

        wait_until(ready, f"PostgreSQL answers on port {self.port}")
        return self

    def new_database(self):
        """Gives its URL."""
        name = f"archive{next(self._numbers)}"
        self._run("createdb", "--maintenance-db", self.url(), name)
        return self.url(name)

    def _signal_all(self, number):
        """Each connection has a process. The first is stopped meanwhile, so that it starts no other."""
        self.process.send_signal(signal.SIGSTOP)
        children = psutil.Process(self.process.pid).children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)
        self.process.send_signal(number)
        return children

    def kill(self):
        """As `kill -9`, of all its processes."""
        if self.process is not None and self.process.poll() is None:
            children = self._signal_all(signal.SIGKILL)
            self.process.wait()
            wait_until(lambda: not any(map(_is_alive, children)), "PostgreSQL has ended")

    def cpu_seconds(self):
        """Of all its processes, past and present."""
        first = psutil.Process(self.process.pid)
        return sum(first.cpu_times()[:4]) + sum(sum(child.cpu_times()[:2]) for child in first.children())

    def pause(self):
        """Freeze it: connections stay open, and nothing answers."""
        self._signal_all(signal.SIGSTOP)

    def resume(self):
        self._signal_all(signal.SIGCONT)


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


async def sql(url, statement):
    """The rows of a statement, as tuples, with none of the server's code. Empty until it has the tables."""
    if url.startswith("sqlite:"):
        return await asyncio.to_thread(_in_file, Path(url.removeprefix("sqlite:///")), statement)
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(statement)]
    except asyncpg.UndefinedTableError:
        return []
    finally:
        await connection.close()


def _in_file(path, statement):
    if not path.exists():
        return []
    with closing(sqlite3.connect(path, isolation_level=None, timeout=60)) as db:
        return (
            db.execute(statement).fetchall() if db.execute("SELECT 1 FROM sqlite_master").fetchall() else []
        )
