"""Measures a design's tests by mutation: python -m tools.mutation DESIGN [--seed N]

cosmic-ray makes the mutants. Each is tried in a copy of the project, against the design's own test
folder. It needs `pip install ".[mutation]"`, and a system that can fork.
"""

import argparse
import ast
import difflib
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator

ROOT = Path(__file__).parents[1]
RULES = ("position", "supply", "combat", "movement", "campaign", "sequence.py")
# The slips that a programmer makes. cosmic-ray can also turn a sum into a power, or `==` into `>`,
# but most such mutants either crash at once or change nothing, so they say little of the tests.
_COMPARISONS = (
    "Eq_NotEq NotEq_Eq Lt_LtE Lt_GtE LtE_Lt LtE_Gt Gt_GtE Gt_LtE GtE_Gt GtE_Lt Is_IsNot IsNot_Is"
)
_ARITHMETIC = "Add_Sub Sub_Add Mul_FloorDiv FloorDiv_Mul Div_Mul Mod_FloorDiv"
_BITS = "BitAnd_BitOr BitOr_BitAnd BitXor_BitAnd LShift_RShift RShift_LShift"
OPERATORS = (
    *(f"ReplaceComparisonOperator_{change}" for change in _COMPARISONS.split()),
    *(f"ReplaceBinaryOperator_{change}" for change in f"{_ARITHMETIC} {_BITS}".split()),
    *(f"ReplaceUnaryOperator_Delete_{sign}" for sign in ("Not", "USub", "Invert")),
    "AddNot",
    "NumberReplacer",
    "ReplaceAndWithOr",
    "ReplaceOrWithAnd",
    "ReplaceTrueWithFalse",
    "ReplaceFalseWithTrue",
    "ReplaceBreakWithContinue",
    "ReplaceContinueWithBreak",
    "ZeroIterationForLoop",
)
# A mutant that makes the tests take this many times as long has put them in a loop.
PATIENCE = 5

Spot = tuple[int, int]


class Mutant(NamedTuple):
    path: Path
    operator: str
    occurrence: int


def _not_code(source: str) -> list[tuple[Spot, Spot]]:
    """Where the annotations and the decorators are."""
    parts: list[ast.expr | None] = []
    for node in ast.walk(ast.parse(source)):
        parts += [getattr(node, "annotation", None), getattr(node, "returns", None)]
        parts += getattr(node, "decorator_list", [])
    return [
        ((part.lineno, part.col_offset), (part.end_lineno or 0, part.end_col_offset or 0))
        for part in parts
        if part
    ]


def _mutants_in(path: Path) -> list[list[Mutant]]:
    """For each place in a file that can be changed, the ways to change it."""
    source = path.read_text(encoding="utf-8")
    nodes, skipped = list(ast_nodes(get_ast(source))), _not_code(source)
    places = defaultdict(list)
    for name in (f"core/{each}" for each in OPERATORS):
        operator = get_operator(name)()
        spans = (span for node in nodes for span in operator.mutation_positions(node))
        for occurrence, (start, end) in enumerate(spans):
            if not any(first <= start < last for first, last in skipped):
                places[start, end].append(Mutant(path, name, occurrence))
    return list(places.values())


def sample(package: Path, count: int, seed: int) -> list[Mutant]:
    """Every place is as likely as any other, however many ways there are to change it."""
    files = [f for f in sorted(package.rglob("*.py")) if f.relative_to(package).parts[0] in RULES]
    places = [place for file in files for place in _mutants_in(file)]
    rng = random.Random(seed)
    return [rng.choice(ways) for ways in rng.sample(places, count)]


def _run_tests(files: list[Path], keep_bytecode: bool) -> None:
    sys.dont_write_bytecode = not keep_bytecode
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(silence, stream.fileno())
    os._exit(pytest.main(["-x", "-q", "--tb=no", "-p", "no:cacheprovider", *map(str, files)]))


def tests_pass(files: list[Path], seconds: float, keep_bytecode: bool = False) -> bool:
    context = multiprocessing.get_context("fork")
    process = context.Process(target=_run_tests, args=(files, keep_bytecode))
    process.start()
    process.join(seconds)
    process.kill()
    process.join()
    return process.exitcode == 0


def survives(mutant: Mutant, tests: list[Path], seconds: float) -> bool:
    path = mutant.path
    source = path.read_text(encoding="utf-8")
    changed = mutate_code(source, get_operator(mutant.operator)(), mutant.occurrence)
    # The tests of the same folder are the likeliest to fail, so they go first.
    tests = sorted(tests, key=lambda test: test.parent.name != path.parent.name)
    Path(cache_from_source(str(path))).unlink(missing_ok=True)
    path.write_text(changed, encoding="utf-8")
    try:
        survived = tests_pass(tests, seconds)
    finally:
        path.write_text(source, encoding="utf-8")
    if survived:
        lines = difflib.unified_diff(source.splitlines(), changed.splitlines(), n=0, lineterm="")
        print(f"Survived in {path}:", *list(lines)[2:], sep="\n", flush=True)
    return survived


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("design")
    parser.add_argument("--mutants", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    name = options.design.replace("-", "_")
    # Loaded once here, and not again for every mutant.
    for library in ("geopandas", "scipy.spatial", "scipy.stats", "pyproj"):
        import_module(library)
    with tempfile.TemporaryDirectory() as copy:
        for folder in ("histwar", "data", "docs", "tests", "tools"):
            shutil.copytree(ROOT / folder, Path(copy, folder))
        shutil.copy(ROOT / "pyproject.toml", copy)
        os.chdir(copy)
        sys.path.insert(0, copy)
        del sys.modules["tools"]
        tests = sorted(Path("tests/designs", name).rglob("test_*.py"))
        began = time.monotonic()
        if not tests or not tests_pass(tests, seconds=600, keep_bytecode=True):
            sys.exit(f"The tests of {options.design} must pass before anything is mutated.")
        seconds = PATIENCE * (time.monotonic() - began)
        mutants = sample(Path("histwar/designs", name), options.mutants, options.seed)
        killed = sum(not survives(mutant, tests, seconds) for mutant in mutants)
    print(f"{options.design}: {killed} of {len(mutants)} killed, {killed / len(mutants):.0%}")


if __name__ == "__main__":
    main()
