"""The TypeScript SDK as its users get it: packed, and installed outside the checkout."""

import json
import re
import shutil
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from tests.support.nodes import HOST_KEY, NodeProcess, clean_environment, run_cardhall
from tests.support.redis_servers import RedisServer, find_program
from tests.support.users import new_user, signed

pytestmark = pytest.mark.deploy
ROOT = Path(__file__).parents[2]
EXAMPLE = re.search(r"```ts\n(.*?)```", (ROOT / "docs/typescript.md").read_text(), re.DOTALL)[1]


def run(program, *arguments, **how):
    done = subprocess.run([find_program(program), *arguments], capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """`make test-deploy` has built the SDK."""
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text("{}")
    packed = run("npm", "pack", "--ignore-scripts", "--silent", ROOT / "clients/typescript", cwd=folder)
    run("npm", "install", "--no-audit", "--no-fund", packed.strip(), cwd=folder)
    return folder


def test_the_sdks_own_tests(project, node):
    shutil.copy(Path(__file__).with_name("sdk.test.mjs"), project)
    secrets = {
        "HOST_KEY": HOST_KEY,
        "JWT": signed(new_user()),
        "EXPIRED_JWT": signed("x", exp=time.time() - 600),
    }
    printed = run(
        "node",
        "--test-reporter=tap",
        "sdk.test.mjs",
        cwd=project,
        env=clean_environment(NODE_URL=node.http, **secrets),
    )
    assert "# fail 0" in printed


def test_the_docs_example_is_short_and_has_sound_types(project):
    wrong = '// @ts-expect-error\nawait hall.tables.getView({ table: "misspelt" });\n'
    (project / "match.mts").write_text(EXAMPLE + wrong)
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    run("node", ROOT / "clients/node_modules/typescript/bin/tsc", *flags, "match.mts", cwd=project)
    assert len(EXAMPLE.splitlines()) <= 20


def test_the_docs_example_plays_through_a_rolling_restart(project, tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        NodeProcess(tmp_path, store=redis.url) as one,
        NodeProcess(tmp_path, store=redis.url) as other,
    ):
        # After each tenth move the player waits for a line of input, so that the match outlasts the restarts.
        pause = """;\n  if (choice && ++moves % 10 === 0) await pause();"""
        code = EXAMPLE.replace('["http://127.0.0.1:8080"]', json.dumps([one.http, other.http]))
        code = code.replace("table.play(choice);", f"table.play(choice){pause}") + "process.stdin.destroy();"
        opening = """import { createInterface } from "node:readline";
            let moves = 0;
            const lines = createInterface(process.stdin)[Symbol.asyncIterator]();
            const pause = () => (console.log("paused"), lines.next());\n"""
        (project / "match.mjs").write_text(opening + code)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen([find_program("node"), "match.mjs"], cwd=project, **pipes) as match:
            printed, restarts = [], [one, other]
            for line in match.stdout:
                if line != "paused\n":
                    printed.append(line)
                    continue
                if restarts:
                    node = restarts.pop(0)
                    assert node.metric("open_sockets") == 1 and node.terminate() == 0
                    node.start()
                match.stdin.write("\n")
    *log, scores = printed
    numbers = [int(line.split()[0]) for line in log]
    assert match.returncode == 0 and not restarts and numbers == sorted(set(numbers))
    assert sum(map(int, re.findall(r"\d+", scores))) == 3 * 130


def test_the_javascript_bot_plays_a_tournament(project, node):
    def organise(*arguments):
        where = {"CARDHALL_SERVER": node.address, "CARDHALL_TOKEN": HOST_KEY}
        return run_cardhall("tournament", *arguments, env=where, check=True).stdout

    shutil.copy(ROOT / "clients/examples/javascript/bot.js", project / "bot.mjs")
    made = organise("create", "ajnc", "--bot", "greedy", "--boards", 2, "--move-time", 60)
    tournament = re.search(r"Tournament (\w+)", made)[1]
    command = [find_program("node"), "bot.mjs", node.http, tournament]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as bot:
        assert bot.stdout.readline() == "entered as number 2\n"
        organise("start", tournament)
        assert re.search(r"\d JavaScript -?[\d.]+\n", bot.stdout.read())
    rows = json.loads(organise("follow", tournament, "--json"))["standings"]
    assert bot.returncode == 0 and [(row["boards"], row["faults"]) for row in rows] == [(2, 0)] * 2


def test_the_sdk_has_a_type_for_each_reason_in_the_docs():
    table = (ROOT / "docs/api.md").read_text().partition("| Code | Reasons |")[2]
    documented = set(re.findall(r"(?<!\n\| )`([A-Z_]+)`", table))
    typed = set(re.findall(r'"(\w+)"', (ROOT / "clients/typescript/src/reasons.ts").read_text()))
    assert typed ^ documented == {"UNREACHABLE", "CANCELLED", "NO_SOCKET", "UNKNOWN"}


def test_the_sdk_repeats_a_join_that_the_store_has_lost(project, two_nodes):
    (project / "join.mjs").write_text(f"""import {{ Cardhall }} from "@cardhall/client";
        import {{ setTimeout as sleep }} from "node:timers/promises";
        const hall = new Cardhall("{two_nodes[0].http}");
        await hall.createGuest();
        const tableId = (await hall.tables.createTable({{ game: "munta", seats: [{{}}, {{}}] }})).table.id;
        await hall.join({{ tableId, seat: 1 }});
        console.log(tableId);
        for await (const _ of process.stdin);
        while ((await hall.tables.getView({{ tableId }})).view.seat !== 1) await sleep(100);
        hall.close();""")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([find_program("node"), "join.mjs"], cwd=project, **pipes) as app,
        closing(Redis.from_url(two_nodes[0].store)) as store,
    ):
        store.ltrim(*store.keys(f"*:log:table:{app.stdout.readline().strip()}"), 0, 0)
        app.stdin.close()
        try:
            assert app.wait(60) == 0
        finally:
            app.kill()
