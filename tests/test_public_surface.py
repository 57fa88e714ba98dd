"""What is public must keep working. Add to the list in the fixture; never take from it or change it."""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import shutil
import subprocess
import sys

import typer

from ludo import Color
from ludo.cli.app import app
from ludo.coach import Reason, drawbacks, reasons, reviews
from ludo.service.limits import Limits
from tests.cases import FIXTURES
from tests.cli.running import ludo
from tests.support.client import client_for, ok
from tests.support.server import ServerProcess

MODULES = ("ludo", "ludo.bots", "ludo.coach", "ludo.arena", "ludo.envs")
JSON_ARGUMENTS = {
    "arena": ["random", "medium", "--games", 10],
    "games": [],
    "hint": ["red:0,0,12,57 yellow:0,0,0,40 turn:red die:6"],
    "league": ["random", "medium", "--games", 10],
    "mistakes": [FIXTURES / "room-1.0.ludo", "--player", "red"],
    "replay": [FIXTURES / "room-1.0.ludo"],
    "review": [FIXTURES / "room-1.0.ludo"],
}


def signature(function):
    """Without annotations, which are free to change."""
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare))


def members(cls):
    if issubclass(cls, enum.Enum):
        yield from cls.__members__
        return
    ours = [base for base in cls.__mro__ if base.__module__.startswith("ludo")]
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    for name in {*fields, *(name for base in ours for name in vars(base))}:
        if not name.startswith("_"):
            member = getattr(cls, name, None)
            yield name + signature(member) if inspect.isroutine(member) else name


def library():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                # Results and errors are the library's to make.
                is_made_by_users = not dataclasses.is_dataclass(value) and not issubclass(
                    value, BaseException | enum.Enum
                )
                yield path + signature(value) if is_made_by_users and name != "Bot" else path
                yield from (f"{path}.{member}" for member in members(value))
            else:
                yield path + signature(value) if inspect.isfunction(value) else path


def commands(command, path):
    arguments = [each.name.upper() for each in command.params if each.param_type_name == "argument"]
    yield " ".join([path, *arguments])
    flags = (flag for each in command.params if each.param_type_name == "option" for flag in each.opts)
    yield from (f"{path} {flag}" for flag in flags)
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{path} {name}")


def routes(description):
    for path, item in description["paths"].items():
        yield from (f"{method.upper()} {path}" for method in item)
    for name, schema in description["components"]["schemas"].items():
        yield from (f"JSON {name}.{field}" for field in schema.get("properties", ()))
    refused = description["paths"]["/api/games"]["post"]["responses"]["4XX"]["content"]["application/json"]
    yield from (f"refusal {code}" for code in refused["schema"]["properties"]["code"]["enum"])


def key_paths(value, path):
    """Each key of some JSON, as in `players[].ci95`. Any colour stands as COLOR."""
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'COLOR' if key in list(Color) else key}"
            yield inner
            # Which kinds of reason are met depends on the coach's taste, so `reason_keys` lists them all.
            if key not in ("reasons", "drawbacks"):
                yield from key_paths(item, inner)


def json_outputs(flags, data_folder):
    (data_folder / "terminal").mkdir(parents=True)
    shutil.copy(FIXTURES / "room-1.0.ludo", data_folder / "terminal")
    for name in (flag.split()[1] for flag in flags if flag.endswith(" --json")):
        printed = ludo(name, *JSON_ARGUMENTS[name], "--json", LUDO_DATA_DIR=str(data_folder)).stdout
        yield from key_paths(json.loads(printed), f"ludo {name} --json ")


def reason_keys():
    """Each kind of reason that the coach's source can give, with the keys that `--json` prints for it."""
    for module in (reasons, reviews):
        for call in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "Reason":
                kinds, *values = call.args
                names = [key.value for each in values for key in each.keys]
                for kind in (kinds.body, kinds.orelse) if isinstance(kinds, ast.IfExp) else (kinds,):
                    printed = Reason(ast.literal_eval(kind), dict.fromkeys(names)).as_json()
                    yield from key_paths(printed, f"coach reason {printed['kind']} ")


def reason_kinds():
    return sorted({line.split()[2] for line in reason_keys()})


def drawback_kinds():
    """Each kind that the coach's source can give. tests/coach/test_drawbacks.py pins their values."""
    calls = (node for node in ast.walk(ast.parse(inspect.getsource(drawbacks))) if isinstance(node, ast.Call))
    kinds = (call.args[0] for call in calls if ast.unparse(call.func) == "Drawback")
    branches = ((each.body, each.orelse) if isinstance(each, ast.IfExp) else (each,) for each in kinds)
    return sorted({ast.literal_eval(kind) for both in branches for kind in both})


def surface(folder):
    with ServerProcess(folder) as server, client_for(server) as client:
        description = ok(client.get("/openapi.json"))
    limits = (f"ludo serve --limit {field.name}" for field in dataclasses.fields(Limits))
    flags = list(commands(typer.main.get_command(app), "ludo"))
    return {
        *library(),
        *flags,
        *json_outputs(flags, folder / "listed"),
        *reason_keys(),
        *(f"coach drawback {kind}" for kind in drawback_kinds()),
        *limits,
        *routes(description),
    }


def test_the_public_names_flags_and_routes_are_the_pinned_ones(tmp_path):
    pinned = set((FIXTURES / "public-surface.txt").read_text(encoding="utf-8").splitlines())
    assert surface(tmp_path) == pinned


def test_importing_ludo_is_enough_to_reach_its_public_modules():
    program = "import ludo; print(ludo.bots.NAMES[0], ludo.envs.ENCODING_VERSION, hasattr(ludo, 'nothing'))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "random",
        "1",
        "False",
    ]
