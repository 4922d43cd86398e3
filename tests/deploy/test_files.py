"""The files in deploy/, as the tools that use them read them."""

import json
import re
import subprocess

import pytest

from deploy.cluster import DEPLOY
from tests.support.nodes import clean_environment
from tests.support.redis_servers import find_program, free_port

pytestmark = pytest.mark.deploy

SECRETS = {
    "CARDHALL_HOST_KEY": "key-1",
    "REDIS_PASSWORD": "password-2",
    "GRAFANA_PASSWORD": "password-3",
    "POSTGRES_PASSWORD": "password-4",
}


def run(program, *arguments, check=True, **variables):
    command = [find_program(program), *arguments]
    done = subprocess.run(
        command, cwd=DEPLOY, env=clean_environment(**variables), capture_output=True, text=True, timeout=120
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def compose(**variables):
    return run("docker-compose", "--env-file", "/dev/null", "config", "--format", "json", **variables)


def services(**variables):
    return json.loads(compose(**SECRETS, **variables).stdout)["services"]


def test_prometheus_accepts_its_settings_and_each_alert_is_tested():
    run("promtool", "check", "config", "prometheus/prometheus.yml")
    run("promtool", "test", "rules", "prometheus/alerts.test.yml")
    alerts = set(re.findall(r"alert: (\w+)", (DEPLOY / "prometheus/alerts.yml").read_text()))
    assert alerts == set(re.findall(r"alertname: (\w+)", (DEPLOY / "prometheus/alerts.test.yml").read_text()))
    assert alerts == set(re.findall(r"`(Cardhall\w+)`", (DEPLOY.parent / "docs/deploying.md").read_text()))


def test_compose_publishes_on_loopback_unless_told_otherwise():
    def published(**variables):
        found = services(**variables).items()
        return {(name, port["host_ip"]) for name, service in found for port in service.get("ports", [])}

    private = {("prometheus", "127.0.0.1"), ("grafana", "127.0.0.1")}
    assert published() == {("haproxy", "127.0.0.1"), *private}
    assert published(PUBLISH_ON="0.0.0.0") == {("haproxy", "0.0.0.0"), *private}


@pytest.mark.parametrize("secret", SECRETS)
def test_compose_has_no_default_for_a_secret(secret):
    refused = compose(check=False, **SECRETS | {secret: ""})
    assert refused.returncode and secret in refused.stderr


def test_the_files_that_compose_mounts_exist():
    mounts = [volume for service in services().values() for volume in service.get("volumes", [])]
    files = [DEPLOY / mount["source"] for mount in mounts if mount["type"] == "bind"]
    assert files and all(file.exists() for file in files)


def test_haproxy_accepts_its_settings_with_the_variables_of_compose():
    variables = services()["haproxy"]["environment"] | {"NAME_SERVER": f"127.0.0.1:{free_port()}"}
    run("haproxy", "-c", "-dW", "-f", "haproxy.cfg", **variables)


def test_kustomize_builds_the_manifests():
    # Some builds of kubectl ask a server for its version first, so this names a port that is not in use.
    built = run(
        "kubectl", "kustomize", ".", f"--server=http://127.0.0.1:{free_port()}", KUBECONFIG="/dev/null"
    )
    kinds = set(re.findall(r"^kind: (\w+)", built.stdout, re.MULTILINE))
    assert {"Deployment", "PodDisruptionBudget", "HorizontalPodAutoscaler"} <= kinds and "Secret" not in kinds
    for settings in ("cardhall-settings", "redis-settings"):  # each is made, and used by its hashed name
        assert len(re.findall(rf"name: {settings}-\w+", built.stdout)) == 2
