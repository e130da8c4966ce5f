"""Schlieffen's War (Decision Games)."""

from histwar.engine.design import Design, SupplyRange

DESIGN = Design(
    id="schlieffen",
    package=__name__,
    order=2,
    difficulty=1,
    title="Schlieffen's War",
    short_title="Schlieffen's War",
    publisher="Decision Games",
    scale="hexes of 26 km",
    seconds_a_day=0.016,
    cell_word="hex",
    cells_word="hexes",
    terrain_colours={
        "clear": None,
        "forest": "#4f8a3c",
        "marsh": "#4f9aa0",
        "rough": "#96622e",
        "city": "#444444",
    },
    supply_range=SupplyRange(
        2, "8.3 to 8.5", "Corps must be within 2 hexes of a headquarters on a railway."
    ),
    supply_range_by_nation={
        "Germany": SupplyRange(
            4,
            "8.6",
            "German supply reaches 2 hexes from a depot on the railway to the headquarters, "
            "and 2 more to the corps.",
        )
    },
    supplied_at_home=frozenset({"Belgium"}),
    tables=("units", "crt", "terrain", "attrition", "artillery"),
)
