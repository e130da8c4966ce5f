"""Keeps each design's map of rules, code and tests true."""

import re
from inspect import ismodule
from pathlib import Path
from pkgutil import resolve_name

import pytest

import histwar
from histwar.staging.games import playable_designs
from tests.conformance.design_tests import helper, package_of

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.parametrize("design", playable_designs())


def mapped(design):
    page = (ROOT / "docs" / f"{design}.md").read_text(encoding="utf-8")
    rows = page.partition("## Rules, code and tests")[2].splitlines()
    cells = [row.split("|")[1:-1] for row in rows if re.match(r"\| \d", row)]
    return {
        rule.strip(): (re.findall("`(.+?)`", code), re.findall("`(.+?)`", tests))
        for rule, _, code, tests in cells
    }


def is_folded(design):
    """Whether its map has a row for each section, which stands for the paragraphs under it."""
    return getattr(helper(design, "rulebook"), "FOLDED", False)


def files_with_a_test(design, rule, then="[a-z]"):
    folder = ROOT / "tests" / "designs" / package_of(design)
    deeper = r"(\d+_)*" if is_folded(design) else ""
    name = f"def test_{rule.replace('.', '_')}_{deeper}{then}"
    files = (f for f in folder.rglob("test_*.py") if re.search(name, f.read_text(encoding="utf-8")))
    return sorted(file.relative_to(folder).as_posix() for file in files)


def test_the_map_has_every_rule_in_order(design):
    assert list(mapped(design)) == helper(design, "rulebook").RULES


def test_the_code_that_it_names_exists(design):
    for rule, (names, _) in mapped(design).items():
        assert names, rule
        for name in names:
            found = resolve_name(f"histwar.designs.{package_of(design)}.{name}")
            assert not ismodule(found), rule


def test_it_names_exactly_the_files_that_test_each_rule(design):
    for rule, (_, files) in mapped(design).items():
        assert files, rule
        assert files == files_with_a_test(design, rule), rule


def test_every_example_in_the_rulebook_is_a_test(design):
    examples = helper(design, "rulebook").EXAMPLES
    assert [rule for rule in examples if not files_with_a_test(design, rule, "example")] == []


def test_the_code_cites_no_rule_that_the_book_lacks(design):
    sources = (ROOT / "histwar" / "designs" / package_of(design)).rglob("[a-z]*.py")
    code = "".join(source.read_text(encoding="utf-8") for source in sources)
    # A hex can be numbered like a rule.
    cited = set(re.findall(r'"(\d+(?:\.\d+)+)"', code)) - set(histwar.board(design).cells.index)
    assert len(cited) > 20
    if is_folded(design):
        book = helper(design, "rulebook")
        assert cited <= {*book.PARAGRAPHS, *book.CALIBRES} | set(mapped(design))
    else:
        assert cited <= set(mapped(design))
