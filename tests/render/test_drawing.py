from datetime import date
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from pyproj import Transformer

from histwar.geo.places import locate
from histwar.render import palette, svg
from histwar.render.base_layer import base_drawing
from histwar.render.board_layer import board_drawing
from histwar.render.day_layer import DayLayer
from histwar.render.drawing import flattened
from histwar.render.frame import Frame
from histwar.render.placement import FreeSpace
from histwar.staging.history_snapshot import OVERLAYS, MapOptions, snapshot
from histwar.staging.snapshot import MapCounter, Redrawn, Snapshot


def picture(layer, design=None, space=None):
    frame = layer.frame
    under = [base_drawing(frame), board_drawing(frame, design, Redrawn())]
    return svg.document(flattened([*under, layer.drawing], space), frame.width, frame.height)


def words(layer, design=None):
    drawn = ElementTree.fromstring(picture(layer, design))
    return [text.text for text in drawn.iter("{http://www.w3.org/2000/svg}text")]


def draw(town, zoom, day=date(1914, 9, 8), echelon="army", design=None):
    # On a board, the supply overlay shows the game's own stacks, which never give way.
    overlays = frozenset(OVERLAYS) - {"supply" if design else ""}
    shot = snapshot(MapOptions(day, design, overlays), echelon)
    return DayLayer(Frame.around(locate(town), zoom, (900, 600)), shot, design)


def test_pictures_are_in_web_mercator_so_that_they_stay_on_the_towns():
    frame = Frame.around(locate("Reims"), 7.25, (900, 600))
    metres = Transformer.from_crs(4326, 3857, always_xy=True).transform
    left, bottom, right, top = *metres(*frame.bounds[:2]), *metres(*frame.bounds[2:])
    x, y = metres(*locate("Antwerp"))
    expected = (x - left) / (right - left) * frame.width, (top - y) / (top - bottom) * frame.height
    assert frame.pixels(locate("Antwerp")) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("zoom", "echelon"), [(6, "army"), (7.5, "army"), (9, "corps"), (10, "division")]
)
@pytest.mark.parametrize("design", [None, "outrance"])
def test_no_labels_or_counters_collide(zoom, echelon, design):
    space = FreeSpace()
    picture(draw("Montmirail", zoom, echelon=echelon, design=design), design, space)
    boxes = space.boxes
    assert len(boxes) > 40
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_labels_thin_out_as_the_map_zooms_out():
    near, far = (set(words(draw("Rebais", zoom, date(1914, 8, 5)))) for zoom in (9, 6.5))
    assert {"Paris", "Meaux", "Rebais", "Marne"} <= near
    assert {"Paris", "Meaux", "Rebais"} & far == {"Paris"}


def test_hexes_show_their_printed_numbers_once_they_are_large_enough():
    assert "24.45" in words(draw("Provins", 10, date(1914, 8, 5), design="outrance"), "outrance")
    assert "24.45" not in words(draw("Provins", 7, date(1914, 8, 5), design="outrance"), "outrance")


def test_crowded_counters_are_all_drawn_and_stay_on_their_own_side_of_the_front():
    day = date(1914, 11, 11)
    layer = draw("Ypres", 9, day, "corps")
    shot = snapshot(MapOptions(day, overlays={"control"}), "corps")
    german = shapely.transform(shot.held["german"], layer.frame.pixels)
    placed = {name: box for box, kind, name in layer.targets if kind == "counter"}
    in_view = [c for c in shot.counters if layer.frame.shows(*layer.frame.pixels(c.position))]
    assert set(placed) == {counter.id for counter in in_view}
    for counter in in_view:
        box = placed[counter.id]
        assert shapely.contains_xy(german, box.x, box.y) == (counter.nation == "Germany"), (
            counter.id
        )


def test_a_label_stays_text():
    counter = MapCounter("x", "<b>&", "France", "corps", "infantry", locate("Troyes"), (0, -1))
    frame = Frame.around(counter.position, 9, (400, 400))
    assert "<b>&" in words(DayLayer(frame, Snapshot(counters=(counter,)), None))


def test_counters_can_be_read_and_the_sides_told_apart_without_hue():
    def contrast(*colours):
        channels = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
        light = channels**2.2 @ [0.2126, 0.7152, 0.0722] + 0.05
        return light.max() / light.min()

    for nation, (paint, ink, _) in palette.NATION.items():
        assert contrast(paint, ink) > 7
        assert nation == "Germany" or contrast(paint, palette.NATION["Germany"][0]) > 4.5
