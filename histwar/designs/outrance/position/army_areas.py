"""5.1: each army's area of attachment, drawn midway between the armies' formations."""

from functools import lru_cache

from histwar.designs.outrance.components.counters import BEF, BELGIANS, PARIS
from histwar.designs.outrance.components.grid import flood, spread
from histwar.designs.outrance.components.hexes import Hexes
from histwar.designs.outrance.position.control import infantry_by_army, main_body
from histwar.designs.outrance.state import Post, State
from histwar.engine.masks import NO_CELLS, CellSet, union
from histwar.sides import Side

OVERLAP_FROM = 22
FRENCH_NEIGHBOURS = 2


def _partition(hexes: Hexes, seeds: dict[str, CellSet]) -> dict[str, CellSet]:
    """Each hex goes to the army that has the nearest seed."""
    areas = {}
    free = hexes.everywhere
    for army, cells in seeds.items():
        areas[army] = cells & free
        free -= cells
    edges = dict(areas)
    while edges:
        for army, edge in list(edges.items()):
            if edge := spread(edge, hexes.all_sides) & free:
                edges[army] = edge
                areas[army] |= edge
                free ^= edge
            else:
                del edges[army]
    return areas


def _contiguous(hexes: Hexes, posts: list[Post]) -> dict[str, CellSet]:
    """An army's first post is in its main body. One that is cut off from it gives no area."""
    seeds: dict[str, CellSet] = {}
    hearts: dict[str, CellSet] = {}
    for post in posts:
        seeds[post.army] = seeds.get(post.army, NO_CELLS) | hexes.only(post.cell)
        hearts.setdefault(post.army, hexes.only(post.cell))
    areas = _partition(hexes, seeds)
    kept = {a: seeds[a] & flood(hearts[a], hexes.all_sides, area) for a, area in areas.items()}
    return areas if kept == seeds else _partition(hexes, kept)


@lru_cache(maxsize=32)
def _areas(hexes: Hexes, posts: tuple[Post, ...], overlap: bool) -> dict[str, CellSet]:
    areas = _contiguous(hexes, [post for post in posts if post.army != PARIS])
    if overlap:
        french = _contiguous(hexes, [p for p in posts if p.army not in (PARIS, BEF, BELGIANS)])
        for ally, other in ((BEF, BELGIANS), (BELGIANS, BEF)):
            if ally in areas:
                shares = sorted(french.values(), key=lambda a: -len(a & areas[ally]))
                areas[ally] |= union(shares[:FRENCH_NEIGHBOURS]) - areas.get(other, NO_CELLS)
        areas |= french
    # 22.2: the garrison's area overlaps the others, and takes in its outlying formations.
    outposts = hexes.set_of(post.cell for post in posts if post.army == PARIS)
    return {**areas, PARIS: hexes.around(hexes.paris | outposts, 2)} if outposts else areas


def restore(state: State, side: Side) -> None:
    overlap = state.areas_overlap and side == "entente"
    others = {a: area for a, area in state.areas.items() if state.components.armies[a].side != side}
    state.areas = others | _areas(state.hexes, state.posts[side], overlap)


def draw(state: State, side: Side) -> None:
    """An army with no infantry formations has the ground around its other counters."""
    infantry = infantry_by_army(state, side)
    posts: list[Post] = []
    on_map = state.on_map(side)
    for army in sorted(a for a in state.armies if state.components.armies[a].side == side):
        units = infantry.get(army) or [unit for unit in on_map if state.army[unit] == army]
        cells = (state.cell[unit] for unit in (*main_body(state, units)[:1], *units))
        posts += [Post(army, cell) for cell in dict.fromkeys(cells)]
    state.posts[side] = tuple(posts)
    if side == "entente":
        state.areas_overlap = state.turn >= OVERLAP_FROM
    restore(state, side)


def area_of(state: State, unit: int) -> CellSet:
    """A garrison is at home in its own town, whichever army's area that lies in."""
    counter = state.counter(unit)
    area = state.areas.get(state.army[unit], NO_CELLS)
    if counter.home:
        area |= state.hexes.disc(state.hexes.number[counter.entry], 3)
    return area


def army_at(state: State, nation: str, cell: int) -> str:
    """The nation's army in whose area a hex lies, or else its nearest one. Empty if it has none."""
    hexes = state.hexes
    armies = state.components.armies
    own = [a for a in sorted(state.armies) if armies[a].nation == nation]
    for army in sorted(own, key=lambda army: army == PARIS):
        if cell in state.areas.get(army, NO_CELLS):
            return army
    posts = [post for posts in state.posts.values() for post in posts if post.army in own]
    if posts:
        return min(posts, key=lambda post: hexes.distance(cell, post.cell)).army
    return next(iter(own), "")
