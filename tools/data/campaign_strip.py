"""Draws a whole campaign, turn by turn beside the real front: python -m tools.data.campaign_strip

With no arguments it draws the one in the docs.
"""

import argparse
from collections import Counter
from hashlib import sha256
from math import ceil
from pathlib import Path
from typing import Any

import geopandas as gpd
import shapely
from matplotlib.figure import Figure

import histwar
from histwar.engine.game import Game
from histwar.engine.view import View
from histwar.render import palette

PICTURE = Path(__file__).parents[2] / "docs" / "campaign.png"
DESIGN, PLAYER, SEED = "schlieffen", "planned", 1
MOST_MAPS = 9
# A conic projection of France, and the part of it that is shown, in degrees.
PROJECTION = 2154
WINDOW = shapely.box(1.2, 47.9, 7.7, 51.3)
NATIONS = {"Germany": "#222222", "France": "#1f5fbf", "Britain": "#c0392b", "Belgium": "#e69f00"}
GROUND = {"german": "#d4d4d4", "entente": "#e8f0fb"}


def played(design: str, player: str, seed: int) -> tuple[Game, list[View]]:
    """With the position after each turn."""
    game = histwar.new_game(design, seed=seed)
    views = []
    while not game.over:
        game.play_turn(german=player, entente=player)
        views.append(game.view("both"))
    return game, views


def fingerprint(game: Game) -> str:
    return sha256(repr(game.actions).encode()).hexdigest()


def _draw(axes: Any, cells: gpd.GeoDataFrame, view: View, day: Any) -> None:
    held = cells[cells.index.isin(view.control)]
    held.plot(ax=axes, color=[GROUND.get(view.control[cell], "white") for cell in held.index])
    front = histwar.campaign().front(day)
    front[front["kind"] != "pocket"].to_crs(PROJECTION).plot(ax=axes, color="#00875a", lw=1.8)
    troops = [p for p in view.pieces if p.cell and p.symbol in ("infantry", "cavalry")]
    size = 900 / len(cells) ** 0.5
    middles = cells.representative_point()
    for (cell, nation), count in Counter((p.cell, p.nation) for p in troops).items():
        axes.scatter(*middles[cell].coords[0], s=size * count / 2, color=NATIONS[nation], lw=0)
    paris = gpd.GeoSeries([shapely.Point(2.35, 48.85), WINDOW], crs=4326).to_crs(PROJECTION)
    axes.annotate("Paris", paris[0].coords[0], ha="right", va="top", size=10, weight="bold")
    west, south, east, north = paris[1].bounds
    axes.set(xlim=(west, east), ylim=(south, north), title=f"{day.day} {day:%B}")


def draw(design: str, player: str, seed: int, path: Path) -> None:
    game, views = played(design, player, seed)
    calendar = game.position.calendar
    days = [calendar.days_of(turn + 1)[1] for turn in range(len(views))]
    # The last turns if there are few, and otherwise those of the war of movement most closely.
    count = min(len(views), MOST_MAPS)
    chosen = list(range(len(views) - count, len(views)))
    if len(views) > MOST_MAPS + 1:
        spare = len(views) - count
        chosen = [each + round(spare * (each / (count - 1)) ** 1.5) for each in range(count)]
    columns = 3 if count > 4 else 2
    rows = ceil(count / columns)
    figure = Figure((12, 0.4 + 10.2 * rows / columns), layout="constrained")
    cells = histwar.board(design).cells.to_crs(PROJECTION)
    grid = figure.subplots(rows, columns, squeeze=False).ravel()
    for axes in grid:
        axes.set_axis_off()
    for axes, turn in zip(grid, chosen, strict=False):
        _draw(axes, cells, views[turn], days[turn])
    figure.supxlabel(
        "Grey is the ground that the Germans hold in the game, and dots are troops. "
        "The green line is the real front.",
        color=palette.FAINT_INK,
    )
    figure.savefig(path, dpi=90, metadata={"Comment": fingerprint(game)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("design", nargs="?", default=DESIGN, choices=histwar.DESIGNS)
    parser.add_argument("--player", default=PLAYER)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("-o", "--output", type=Path, default=PICTURE)
    options = parser.parse_args()
    draw(options.design, options.player, options.seed, options.output)


if __name__ == "__main__":
    main()
