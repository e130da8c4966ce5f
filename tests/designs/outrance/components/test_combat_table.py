import pytest

import histwar
from histwar.designs.outrance.components import combat_table

TABLE = histwar.table("outrance", "crt")


def test_the_table_has_every_roll_at_every_odds_and_440_distinct_cells():
    assert set(zip(TABLE.white, TABLE.black, TABLE.odds, strict=True)) == {
        (white, black, odds)
        for white in range(-1, 9)
        for black in range(1, 7)
        for odds in combat_table.COLUMNS
    }
    bands = TABLE.assign(black=TABLE.black.replace({3: 2, 5: 4}))
    assert len(bands.drop_duplicates()) == 440


def test_a_cell_is_marked_reconstructed_exactly_when_it_notes_a_correction():
    assert ((TABLE.provenance == "reconstructed") == (TABLE.note != "")).all()
    assert set(TABLE.provenance) == {"printed", "reconstructed"}
    assert combat_table.look_up(2, 4, "1:3").defender_drm == -2
    assert combat_table.look_up(1, 6, "1:2").attacker_reductions == 1


@pytest.mark.parametrize(
    ("attack", "defence", "odds"),
    [
        (37, 15, "2:1"),
        (39, 14, "3:1"),
        (7, 2, "4:1"),
        (14, 2, "8:1"),
        (10, 3, "3:1"),
        (28, 2, "14:1"),
        (875, 1000, "1:1"),
        (874, 1000, "3:4"),
        (292, 1000, "1:3"),
        (291, 1000, "1:4"),
        (1, 6, "1:6"),
    ],
)
def test_9_6_odds_round_to_the_nearest_column_and_midpoints_round_up(attack, defence, odds):
    assert combat_table.odds_name(combat_table.odds_index(attack, defence)) == odds


def test_9_6_example_fourteen_against_eight_is_on_the_midpoint():
    assert combat_table.odds_name(combat_table.odds_index(14, 8)) == "2:1"


def test_9_6_2_example_shifts_apply_before_the_ends_of_the_table():
    shifted = combat_table.odds_index(14, 1) - 2
    assert (combat_table.odds_name(shifted), combat_table.column_at(shifted)) == ("10:1", "8:1")
    assert combat_table.column_at(combat_table.odds_index(1, 6) + 2) == "1:4"
