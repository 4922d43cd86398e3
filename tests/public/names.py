"""The lines for what Python programs use. It reads the source, so it does not run on the compiled wheel."""

import ast
import inspect
import re
import sys
import typing
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from pkgutil import resolve_name

from cardhall.engines import kit
from cardhall.engines.registry import ENTRY_POINT_GROUP
from cardhall.server.settings import Settings

ROOT = Path(__file__).parents[2]
MODULES = (
    "cardhall.client",
    "cardhall.client.pettingzoo",
    "cardhall.engines.kit",
    "cardhall.server.embedded",
)
SHOWN_TO_USERS = ("README.md", "docs/**/*.md", "examples/*/*/*.py", "clients/examples/*.py")
HANDED_OUT = ("cardhall.cli.", "cardhall.client.", "cardhall.engines.bots.")
BASES = {"AECEnv", "Exception", "tuple", *kit.__all__}
OPTIONAL = ", optional"
OPERATORS = {"__call__", "__getitem__", "__enter__", "__exit__", "__aenter__", "__aexit__", "__aiter__"}


def takes(owner, argument, required, place=None):
    return f"{owner} takes {argument}" + (f" at {place}" if place else "") + ("" if required else OPTIONAL)


def python_lines(listed):
    """What was once listed stays public, even when no page imports it any more."""
    paths = {f"{module}.{name}" for module in MODULES for name in import_module(module).__all__}
    paths |= {*_imported_by_docs(), *(line.split()[1] for line in listed if line.startswith("import "))}
    for path in paths:
        try:
            value = resolve_name(path)
        except (ImportError, AttributeError):
            continue  # its lines are then reported as gone
        yield f"import {path}"
        yield from describe(path, value)
    for name, field in Settings.model_fields.items():
        yield takes("cardhall.server.embedded.serve", name, field.is_required())
    yield f"entry point group {ENTRY_POINT_GROUP}"
    for plugin in distribution("cardhall").entry_points.select(group="pytest11"):
        for name, value in vars(plugin.load()).items():
            if name.startswith("cardhall_"):
                yield f"fixture {name}"
                yield from _handed_out(f"fixture {name}", inspect.unwrap(value).__annotations__["return"], ())


def _imported_by_docs():
    for file in [file for pattern in SHOWN_TO_USERS for file in ROOT.glob(pattern)]:
        for text in re.findall(
            r"^ *((?:from|import) cardhall\b(?:[^(\n]*\([^)]*\)|.*))", file.read_text(), re.M
        ):
            statement = ast.parse(text).body[0]
            prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in statement.names)


def _is_ours(value):
    """buf guards what is generated from the protos."""
    return inspect.isclass(value) and re.match(r"cardhall\.(?!v1)", value.__module__)


def describe(path, value):
    if _is_ours(value):
        constructor = value.__init__ if inspect.isfunction(value.__init__) else value.__new__
        if inspect.isfunction(constructor) and constructor.__module__ not in ("enum", "typing"):
            yield from _call(path, constructor, ())
        yield from (f"{path} extends {base.__name__}" for base in value.__mro__[1:] if base.__name__ in BASES)
        yield from _members(path, value, (value,))
    elif inspect.isfunction(value):
        yield from _call(path, value, ())


def _call(path, function, within):
    is_async = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
    yield f"{path} is {'async' if is_async else 'callable'}"
    parameters = inspect.signature(function).parameters.values()
    for place, each in enumerate([each for each in parameters if each.name not in ("self", "_cls")], 1):
        if each.kind is each.VAR_POSITIONAL:
            yield takes(path, "any more", False, place)
        elif each.kind is not each.VAR_KEYWORD:
            in_order = each.kind is not each.KEYWORD_ONLY
            yield takes(path, each.name, each.default is each.empty, in_order and place)
        elif typing.get_origin(each.annotation) is typing.Unpack:
            [keys] = typing.get_args(each.annotation)
            yield from (takes(path, key, key in keys.__required_keys__) for key in keys.__annotations__)
        else:
            yield takes(path, "any keywords", False)
    yield from _handed_out(f"{path}()", function.__annotations__.get("return"), within)


def _handed_out(path, kind, within):
    """A class that users get but never name is listed by its path: `think().move`, `Client.lobby.get`."""
    for argument in typing.get_args(kind):
        yield from _handed_out(path, argument, within)
    if _is_ours(kind) and kind.__module__.startswith(HANDED_OUT) and kind not in within:
        yield from _members(path, kind, (*within, kind))


def _members(path, cls, within):
    members = {}
    for base in filter(_is_ours, reversed(cls.__mro__)):
        members |= dict.fromkeys(inspect.get_annotations(base)) | _set_in_init(base) | dict(vars(base))
    for name, member in members.items():
        if not name.startswith("_") or name in OPERATORS:
            yield f"{path}.{name}"
            if isinstance(member, classmethod | staticmethod) or inspect.isfunction(member):
                yield from _call(f"{path}.{name}", getattr(cls, name), within)
            else:
                yield from _handed_out(f"{path}.{name}", member, within)


def _set_in_init(cls):
    """Each attribute, with its class if it is made there, as `Client.lobby` is."""
    module = sys.modules[cls.__module__]
    init = vars(cls).get("__init__")
    if not inspect.isfunction(init) or init.__code__.co_filename != module.__file__:
        return {}
    assignments = re.findall(r"^ +self\.(\w+)(?::[^=\n]+)? = (?:(\w+)\()?", inspect.getsource(init), re.M)
    return {name: vars(module).get(maker) if maker[:1].isupper() else None for name, maker in assignments}
