import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def plain(requirement):
    return re.sub("[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_in(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folder", "extras"),
    [("histwar", []), ("tests", ["test"]), ("tools", ["test", "benchmark", "data", "mutation"])],
)
def test_every_package_that_is_imported_is_declared(folder, extras):
    optional = [each for extra in extras for each in PROJECT["optional-dependencies"][extra]]
    declared = {plain(each) for each in PROJECT["dependencies"] + optional}
    modules = set(imported_in(folder)) - sys.stdlib_module_names - {"histwar", "tests", "tools"}
    homes = packages_distributions()
    assert modules
    assert {m for m in modules if declared.isdisjoint(map(plain, homes.get(m, [m])))} == set()
