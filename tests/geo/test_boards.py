import json

import pytest
import shapely

import histwar
from histwar.designs import find_design
from histwar.geo.board import shared_board
from histwar.geo.places import locate
from histwar.resources import read_rows


@pytest.fixture(params=histwar.DESIGNS)
def board(request):
    return shared_board(request.param)


def test_cells_tile_without_gaps_or_overlaps(board):
    shapes = board.cells.geometry.to_numpy()
    whole = shapely.union_all(shapes)
    assert shapely.is_valid(shapes).all()
    assert shapely.area(shapes).sum() == pytest.approx(whole.area, rel=1e-9)
    assert shapely.get_num_interior_rings(shapely.get_parts(whole)).sum() == 0
    assert shapely.get_num_geometries(whole) == (2 if "GB" in board.cells.index else 1)


def test_neighbours_are_exactly_the_cells_that_share_a_side(board):
    shapes = board.cells.geometry.to_numpy()
    ids = board.cells.index
    first, second = shapely.STRtree(shapes).query(shapes, "intersects")
    share = (shapely.length(shapely.intersection(shapes[first], shapes[second])) > 0) & (
        first != second
    )
    assert set(zip(ids[first[share]], ids[second[share]], strict=True)) == {
        (cell, other) for cell in ids for other in board.neighbours(cell)
    }


def test_nine_named_places_in_ten_are_in_their_printed_cell_and_the_rest_beside_it(board):
    folder = find_design(board.design).folder
    clues = read_rows(folder / "clues.csv")
    missed = []
    for clue in clues:
        cell = board.cell_at(lon=float(clue["lon"]), lat=float(clue["lat"]))
        if cell != clue["cell"]:
            assert cell in board.neighbours(clue["cell"])
            missed.append(clue["place"])
    assert len(missed) <= 0.1 * len(clues)
    assert missed == json.loads((folder / "fit.json").read_text("utf-8"))["in_a_neighbour"]


def test_cells_are_described_in_the_designs_own_terms(board):
    cells = board.cells
    assert set(cells.terrain) == set(find_design(board.design).terrain_colours)
    liege = cells.loc[board.cell_at(*locate("Liège"))]
    assert (liege.country, liege.rail) == ("Belgium", True)
    assert "Liège" in liege.towns
    assert "Liège" in liege.forts
    assert {"Meuse", "Marne", "Aisne"} <= set(board.sides.river)


def test_printed_terrain_overrides_the_sampled(board):
    sides = {frozenset((s["cell"], s["neighbour"])): s for s in board.sides.to_dict("records")}
    for row in read_rows(find_design(board.design).folder / "printed_terrain.csv"):
        where = row["where"].split("/")
        found = sides[frozenset(where)] if len(where) == 2 else board.cells.loc[where[0]]
        assert str(found[row["field"]]) == row["value"]
        assert row["field"] in found["printed"].split(";")


def test_a_point_off_the_board_has_no_cell(board):
    assert board.cell_at(lon=13.4, lat=52.5) is None


def test_outrance_even_columns_sit_half_a_hex_south():
    board = shared_board("outrance")
    assert board.cell_at(lon=2.35, lat=48.85) == "16.36"
    assert set(board.neighbours("58.54")) == {"58.53", "58.55", "57.54", "57.55", "59.54", "59.55"}


def test_schlieffen_has_25_entente_cities_besides_paris_and_only_an_enclosed_neutral_hex():
    board = shared_board("schlieffen")
    cities = board.cells[(board.cells.terrain == "city") & (board.cells.country != "Germany")]
    assert len(cities.drop([board.cell_at(*locate("Paris")), "2017"])) == 25
    neutral = board.cells[board.cells.country.isin(["Netherlands", "Switzerland"])]
    assert [len(board.neighbours(cell)) for cell in neutral.index] == [6]
    assert board.cell_at(*locate("Hagen")) == "0804"


def test_grand_illusion_has_its_107_hexes_and_printed_adjacencies():
    board = shared_board("grand-illusion")
    assert list(board.cells.index) == [str(number) for number in range(1, 108)]
    assert set(board.neighbours("19")) == {"9", "10", "18", "20", "28", "29"}
    for pair in ("26-27", "26-35", "42-52", "43-52", "52-53", "52-62", "44-54"):
        first, second = pair.split("-")
        assert second in board.neighbours(first)
    supply_sources = (1, 4, 13, 14, 61, 80, 89, 91, 94, 100, 105, 107)
    assert board.cells.rail[list(map(str, supply_sources))].all()


def test_germany_at_war_meets_the_rulebooks_counts():
    board = shared_board("germany-at-war")
    cells = board.cells
    assert list(cells.index) == [*map(str, range(1, 94)), "GB"]
    fortresses = cells.fortresses.str.len().groupby(cells.country).sum()
    assert fortresses[["Germany", "Belgium", "France"]].tolist() == [6, 4, 10]
    assert cells.victory_area.sum() == 7
    assert (cells.country == "Luxembourg").sum() == 1
    assert (cells.country["8"], len(board.neighbours("8"))) == ("Belgium", 4)


def test_germany_at_war_has_room_for_the_leaders_in_the_example_of_7_5():
    board = shared_board("germany-at-war")
    liege, namur, sedan = (
        set(board.neighbours(board.cell_at(*locate(town)))) for town in ("Liège", "Namur", "Sedan")
    )
    belgium = set(board.cells.index[board.cells.country == "Belgium"])
    assert liege & namur & sedan & belgium
    assert (sedan & belgium) - liege - namur
