"""1914 Offensive à outrance (GMT Games)."""

from histwar.engine.design import Design, SupplyRange

DESIGN = Design(
    id="outrance",
    package=__name__,
    order=1,
    difficulty=4,
    title="1914 Offensive à outrance",
    short_title="Offensive à outrance",
    publisher="GMT Games",
    scale="hexes of 8 km",
    seconds_a_day=0.18,
    cell_word="hex",
    cells_word="hexes",
    terrain_colours={
        "clear": None,
        "wooded": "#4f8a3c",
        "moor": "#4f9aa0",
        "foothills": "#c79a4a",
        "mountain": "#96622e",
        "steep mountain": "#5c3a1c",
    },
    supply_range=SupplyRange(
        5,
        "15.1.3",
        "A working railway feeds troops up to 5 hexes away. Further out they depend on depots "
        "and wagon trains.",
    ),
    tables=("units", "armies", "crt", "structures", "inter_phases", "scenarios", "real_scores"),
)
