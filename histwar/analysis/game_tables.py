"""A game's armies as a GeoDataFrame."""

import geopandas as gpd
import pandas as pd
import shapely

from histwar.engine.game import Game
from histwar.players import command
from histwar.players.orders import ArmyOrder, army_name
from histwar.sides import Side

ARMY_COLUMNS = (
    "name",
    "strength",
    "in_supply",
    "order",
    "stance",
    "why",
    "yours",
    "counters",
    "provenance",
)


def armies_table(game: Game, side: Side) -> gpd.GeoDataFrame:
    briefing = command.commander(game, side, command.last_player(game, side)).briefing()
    yours = {order.army for order in command.standing_orders(game)}
    rows = []
    for army in briefing.armies.values():
        order = army.standing_order or ArmyOrder(army.id, "hold")
        rows.append(
            {
                "name": army_name(army.id).removeprefix("The "),
                "strength": round(army.strength, 1),
                "in_supply": round(army.in_supply, 2),
                "order": order.words,
                "stance": order.stance,
                "why": order.why,
                "yours": army.id in yours,
                "counters": [each.id for each in army.formations],
                "provenance": "reconstructed",
            }
        )
    table = pd.DataFrame(rows, pd.Index(list(briefing.armies), name="army"), list(ARMY_COLUMNS))
    points = [shapely.Point(army.place) for army in briefing.armies.values()]
    return gpd.GeoDataFrame(table, geometry=points, crs=4326)
