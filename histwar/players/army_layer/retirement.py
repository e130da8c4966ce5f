"""Where troops go that have to leave the line."""

from math import dist

from histwar.engine.adapters.player import Observation, Order, Troops

WORN = "It is worn out, and needs rest behind the line."


def refuge(observation: Observation, troops: Troops, strides: float) -> int:
    """Friendly ground in supply, as far from the enemy's weight as a short march can get."""
    ground = observation.ground
    stride = observation.scale.stride_km
    here = ground.km_from(troops.cell)
    points = ground.points
    near = [(points[c], s) for c, s in observation.threat.items() if here[c] < 2.5 * stride]

    def peril(cell: int) -> float:
        pressure = sum([s / (1 + dist(point, points[cell]) / (0.3 * stride)) for point, s in near])
        lost = 0 if cell in observation.held else 1
        if not observation.in_supply(troops.unit, cell):
            lost += 1
        return lost + pressure / (sum(s for _, s in near) or 1) + 0.05 * here[cell] / stride

    cells = ground.within(troops.cell, strides * stride)
    return min(cells[:: 1 + len(cells) // 40], key=peril)


def rest(observation: Observation, troops: Troops) -> Order:
    return Order(refuge(observation, troops, 0.7), "rest", WORN)
