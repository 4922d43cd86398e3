"""The lines for the command line: its flags, its environment variables, and the keys of its JSON."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from typer.main import get_command

from cardhall.cli.main import build_app
from cardhall.server.settings import Settings
from tests.public.names import ROOT, takes
from tests.support.nodes import HOST_KEY, run_cardhall

RECORD = ROOT / "tests/engines/examples/karnoeffel--three-tricks-end-the-deal.json"
MESSAGES = ("settings", "results")  # these hold the JSON of protos, which buf guards


def command_lines(node, folder):
    flags = list(_flags("cardhall", get_command(build_app())))
    yield from flags
    yield from (
        f"cardhall serve reads {Settings.model_config['env_prefix']}{name.upper()}"
        for name in Settings.model_fields
    )
    for source in [
        *ROOT.glob("clients/cardhall/**/*.py"),
        *ROOT.glob("server/**/*.py"),
        *ROOT.glob("scripts/*.py"),
    ]:
        names = re.findall(r'(?:environ\.get\(|environ\[|getenv\()"(CARDHALL_\w+)"', source.read_text())
        yield from (f"cardhall reads {name}" for name in names)
    outputs = _outputs(node, folder)
    unrun = {line.split(" takes ")[0] for line in flags if " takes --json" in line} - set(outputs)
    assert not unrun, f"{__file__} must run each command that prints JSON"
    for command, output in outputs.items():
        yield from (f"{command} gives {key}" for key in _keys(output))


def _flags(path, command):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        if each in arguments:
            yield takes(path, "an argument", each.required, arguments.index(each) + 1)
        else:
            value = "" if each.is_flag else " VALUE"
            yield from (takes(path, flag + value, each.required) for flag in each.opts + each.secondary_opts)
        if each.envvar:
            yield f"{path} reads {each.envvar}"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _flags(f"{path} {name}", subcommand)


def _outputs(node, folder):
    """Each command's JSON, from a short run that leaves none of its lists empty."""
    server = ["--server", node.address]

    def printed(*arguments):
        run = run_cardhall(*arguments, "--json")
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout.splitlines()[-1])

    with ThreadPoolExecutor() as pool:
        replay = pool.submit(printed, "replay", RECORD)
        analyse = pool.submit(printed, "analyse", RECORD, "--seat", 1)
        load = pool.submit(printed, "load", *server, "--tables", 3, "--pace", 0.05, "--seconds", 1)
        rungs = [folder / "ladder", "--game", "munta", "--add", "a=random", "--add", "b=greedy"]
        ladder = pool.submit(printed, "ladder", *rungs, "--boards", 1, "--move-time", 60)
        duel = [
            "karnoeffel",
            "random",
            "greedy",
            "--boards",
            1,
            "--move-time",
            60,
            "--out",
            folder,
            "--no-records",
        ]
        run = printed("tournament", "run", *duel, *server)
        follow = printed("tournament", "follow", run["tournament"], *server, "--once", "--token", HOST_KEY)
    return {
        "cardhall replay": replay.result(),
        "cardhall analyse": analyse.result(),
        "cardhall ladder": ladder.result(),
        "cardhall load": load.result(),
        "cardhall tournament run": run,
        "cardhall tournament follow": follow,
        "cardhall tournament run's results.json": json.loads((folder / "results.json").read_text()),
    }


def _keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in MESSAGES:
                yield from _keys(item, f"{path}.{key}")
