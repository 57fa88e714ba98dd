"""Follows every name from what is handed to Numba, to find the files that compiled code depends on."""

import ast
from functools import cache
from pathlib import Path

import pytest

import ludo
from ludo.compiled.cache import sources_of

ROOT = Path(ludo.__file__).parent
FILES = {
    ".".join(("ludo", *file.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__"): file
    for file in ROOT.rglob("*.py")
}
JIT = "ludo.compiled.jit"
WHOLE = None  # in place of a name: all of a module


@cache
def statements(module):
    return ast.parse(FILES[module].read_bytes()).body


@cache
def imports(module):
    """Each imported name's module, and its name there. Imports inside functions count too."""
    found = {}
    for node in (node for statement in statements(module) for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            found |= {alias.asname or alias.name: (alias.name, WHOLE) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                found[alias.asname or alias.name] = (
                    (inner, WHOLE) if inner in FILES else (node.module, alias.name)
                )
    return found


def names_in(module, node):
    """What a piece of code mentions, as pairs of a module and a name."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        source, name = imports(module).get(node.value.id, (module, node.value.id))
        yield source, name or node.attr
    elif isinstance(node, ast.Name):
        yield imports(module).get(node.id, (module, node.id))
    else:
        for child in ast.iter_child_nodes(node):
            yield from names_in(module, child)


def may_set(statement, name):
    """A loop, a call or an assignment to an item could change any name's value."""
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return statement.name == name
        case ast.Assign(targets=[ast.Name() as target]) | ast.AnnAssign(target=ast.Name() as target):
            return target.id == name
    return True


@cache
def handed_to_numba(module):
    """The names in each statement that uses the glue, or all of a module that uses Numba itself."""
    uses_numba = any(source.split(".")[0] == "numba" for source, _ in imports(module).values())
    found = [(module, WHOLE)] if uses_numba else []
    for statement in statements(module):
        names = set(names_in(module, statement))
        if any(source == JIT and name != "call_on" for source, name in names):
            found += (*names, (module, "__name__"))
    return found


def compiled_files(modules):
    waiting, seen = [name for module in modules for name in handed_to_numba(module)], set()
    while waiting:
        module, name = item = waiting.pop()
        if item in seen or module not in FILES:
            continue
        seen.add(item)
        if name in imports(module):
            waiting.append(imports(module)[name])
        for statement in statements(module):
            if name is WHOLE or may_set(statement, name):
                waiting += names_in(module, statement)
        # Loading a module may also tell Numba how to compile the functions of another.
        waiting += handed_to_numba(module)
    return {FILES[module] for module, _ in seen}


COMPILING = {module for module in FILES if any(handed_to_numba(module))}


@pytest.mark.parametrize("package", sorted({module.split(".")[1] for module in COMPILING}))
def test_the_key_holds_every_file_that_gets_compiled_and_no_other(package):
    below = {"compiled"} if package == "compiled" else {"compiled", "bots", package}
    needed = compiled_files(module for module in COMPILING if module.split(".")[1] in below)
    key = set(sources_of(package))
    assert needed - key == set()
    assert {file for file in key - needed if file.name != "__init__.py"} == set()


def test_the_search_for_files_finds_callees_constants_and_what_constants_are_made_from():
    found = {file.relative_to(ROOT).as_posix() for file in compiled_files(["ludo.compiled.loop"])}
    assert found >= {"core/engine/sides.py", "compiled/schedule.py", "core/boards/danish.py", "core/rules.py"}
    assert found.isdisjoint({"core/svg.py", "core/game.py"})
