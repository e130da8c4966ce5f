"""Grand Illusion (GMT Games)."""

from histwar.engine.design import Design, SupplyRange

DESIGN = Design(
    id="grand-illusion",
    package=__name__,
    order=4,
    difficulty=3,
    title="Grand Illusion",
    short_title="Grand Illusion",
    publisher="GMT Games",
    scale="107 hexes of 30 miles",
    seconds_a_day=0.014,
    cell_word="hex",
    cells_word="hexes",
    terrain_colours={"no modifier": None, "+1": "#d9b44a", "+2": "#7a4a22"},
    side_colours={"slow": "#d0201a", "impassable": "#111"},
    supply_range=SupplyRange(
        1, "11.2.1", "Troops must be in or beside a hex with a friendly railway to a source."
    ),
    tables=("units", "caps", "fortunes", "chits", "rail_gaps"),
)
