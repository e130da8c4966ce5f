"""1914: Germany at War (VentoNuovo Games)."""

from histwar.engine.design import Design, SupplyRange

DESIGN = Design(
    id="germany-at-war",
    package=__name__,
    order=3,
    difficulty=2,
    title="1914: Germany at War",
    short_title="Germany at War",
    publisher="VentoNuovo Games",
    scale="94 areas",
    seconds_a_day=0.011,
    cell_word="area",
    cells_word="areas",
    terrain_colours={
        "green": None,
        "yellow": "#f2d43c",
        "red": "#8f3b2e",
        "Great Britain": None,
    },
    supply_range=SupplyRange(
        None,
        "7.0.1",
        "Distance and railways do not count. An army needs only a way home over friendly ground.",
    ),
    tables=("units", "setup", "places"),
)
