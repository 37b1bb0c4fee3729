"""A package's lazy exports are the names that it shows to type checkers."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
LAZY = [
    path.relative_to(ROOT)
    for package in ("hornbook", "repl", "chess_expert", "inference", "kb")
    for path in sorted((ROOT / package).rglob("__init__.py"))
    if "lazy_exports(" in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("path", LAZY, ids=str)
def test_both_lists_name_the_same_objects(path):
    tree = ast.parse((ROOT / path).read_text(encoding="utf-8"))
    [guard] = [node for node in tree.body if isinstance(node, ast.If)]
    typed = {
        name.name: getattr(import_module(line.module), name.name)
        for line in guard.body
        for name in line.names
    }
    package = import_module(".".join(path.parent.parts))
    assert {name: getattr(package, name) for name in package.__all__} == typed
