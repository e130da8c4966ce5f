import operator
import pickle
import random

import pytest

from histwar.engine.masks import NO_CELLS, CellSet, Layout, union

CELLS = range(40)
LAYOUTS = [None, Layout([3 + 7 * cell for cell in CELLS])]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_cell_set_behaves_as_a_set_does(layout):
    dice = random.Random(1)
    for _ in range(50):
        one, other = (set(dice.sample(CELLS, dice.randrange(30))) for _ in range(2))
        ours, theirs = CellSet(one, layout), CellSet(other, layout)
        assert list(ours) == [cell for cell in CELLS if cell in ours] == sorted(one)
        assert len(ours) == len(one)
        assert bool(ours) == bool(one)
        assert (ours <= theirs) == (one <= other)
        assert ours.isdisjoint(theirs) == one.isdisjoint(other)
        assert ours.outside(other) == [cell for cell in other if cell not in one]
        assert ours & theirs <= theirs
        for combine in (operator.and_, operator.or_, operator.xor, operator.sub):
            assert list(combine(ours, theirs)) == sorted(combine(one, other))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_empty_set_goes_with_any_layout(layout):
    cells = CellSet([9, 2], layout)
    assert list(NO_CELLS | cells) == list(cells - NO_CELLS) == [2, 9]
    assert list(union([cells, CellSet([5], layout)])) == [2, 5, 9]
    assert cells - cells == NO_CELLS == union([])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_first_cell_is_the_lowest(layout):
    assert CellSet([9, 2], layout).first() == 2
    with pytest.raises(ValueError, match="empty"):
        CellSet([], layout).first()


def test_a_cell_set_is_a_value():
    cells = shared = CellSet.of(1, 4)
    cells |= CellSet.of(2)
    assert repr(shared) == "CellSet([1, 4])"
    assert {cells: "found"}[CellSet([4, 2, 1])] == "found"
    assert pickle.loads(pickle.dumps(cells)) == cells


def test_a_box_off_the_map_is_in_no_set():
    assert -1 not in CellSet(CELLS)
