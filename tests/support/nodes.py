"""Real nodes in processes of their own."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.redis_servers import free_port, wait_until

HOST_KEY = "a-host-key-for-tests"
CARDHALL = str(Path(sys.executable).with_name("cardhall"))


def clean_environment(**extra):
    return {name: value for name, value in os.environ.items() if not name.startswith("CARDHALL_")} | extra


def run_cardhall(*arguments, env=None, timeout=120, **how):
    command = [CARDHALL, *map(str, arguments)]
    environment = clean_environment(**(env or {}))
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=timeout, **how)


class NodeProcess:
    """`cardhall serve` on free loopback ports, which it keeps when it is started again."""

    def __init__(self, folder, *flags, store=None, env=None, command=CARDHALL, rate_limits=False):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.store = store or f"sqlite:///{self.folder}/cardhall.sqlite"
        self.grpc_port, self.http_port, self.metrics_port = free_port(), free_port(), free_port()
        self.address = f"127.0.0.1:{self.grpc_port}"
        self.http = f"http://127.0.0.1:{self.http_port}"
        self.socket = f"ws://127.0.0.1:{self.http_port}"
        self.log_file = self.folder / f"node-{self.grpc_port}.log"
        self.welcome_file = self.folder / f"node-{self.grpc_port}.out"
        self.env = clean_environment(**(env or {}))
        self.command = [
            *(command, "serve", "--store", self.store, "--host-key", HOST_KEY),
            *(
                "--grpc-port",
                self.grpc_port,
                "--http-port",
                self.http_port,
                "--metrics-port",
                self.metrics_port,
            ),
            *([] if rate_limits else ["--no-rate-limits"]),
            *flags,
        ]
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *raised):
        self.kill()

    def launch(self):
        with self.log_file.open("a") as log, self.welcome_file.open("w") as out:
            command = list(map(str, self.command))
            self.process = subprocess.Popen(command, stdout=out, stderr=log, env=self.env, cwd=self.folder)
        return self

    def wait_until_serving(self):
        def serving():
            assert self.process.poll() is None, self.log_file.read_text()
            return "is serving" in self.welcome_file.read_text()

        wait_until(serving, "the node serves", timeout=90)
        return self

    def start(self):
        return self.launch().wait_until_serving()

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def terminate(self):
        """SIGTERM; gives the exit status."""
        self.process.terminate()
        return self.process.wait(60)

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def is_ready(self):
        try:
            return (
                httpx.get(f"{self.http}/readyz", timeout=10, trust_env=False, verify=False).status_code == 200
            )
        except httpx.TransportError:
            return False

    def metrics_text(self):
        url = f"http://127.0.0.1:{self.metrics_port}/metrics"
        return httpx.get(url, timeout=30, trust_env=False, verify=False).text

    def metric(self, name, **labels):
        """The sum of the samples of `cardhall_NAME` that have these labels."""
        families = text_string_to_metric_families(self.metrics_text())
        samples = [
            sample for family in families for sample in family.samples if sample.name == f"cardhall_{name}"
        ]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def log(self):
        """The node's own lines. gRPC's C core writes others."""
        lines = self.log_file.read_text().splitlines()
        return [json.loads(line) for line in lines if not re.match(r"[IWEF]\d{4} |WARNING: All log", line)]
