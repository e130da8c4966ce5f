"""A strategy that plays to win: keep a line, mass for what is worth taking, and avoid the trap."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import dist
from typing import NamedTuple

from histwar.engine.adapters.player import Observation, Order, Stance, Troops
from histwar.players.retirement import refuge, rest
from histwar.players.weights import Weights

GUARD = "The enemy is massing opposite, and the line has to hold there."
SCREEN = "It closes a gap in the line."
SEIZE = "There is a place worth taking that way, and too few to defend it."
OUTFLANKED = "It is outflanked or outnumbered, so it gives ground."
UNSUPPLIED = "It has outrun its supplies."

# The front is looked at in stretches of this length, or cell by cell if cells are larger.
STRETCH_KM = 22
# What a stride's march takes off a task's weight.
MARCH = 0.55
# The share of a side's strength that is spread along the whole front.
SCREENING = 0.2


class Objective(NamedTuple):
    cell: int
    stance: Stance
    why: str
    weight: float
    # The strength that it needs.
    need: float


def _front(observation: Observation) -> list[int]:
    held = observation.held
    neighbours = observation.ground.neighbours
    own = [cell in held for cell in range(len(neighbours))]
    edge = {c for c, ours in enumerate(own) if not ours for c in neighbours[c] if own[c]}
    return sorted(edge | {cell for cell in observation.threat if own[cell]})


def _near(
    observation: Observation, cell: int, strengths: Sequence[tuple[int, float]], km: float
) -> float:
    """The sum of some strengths, each fading to nothing at a distance."""
    distances = observation.ground.km_from(cell)
    return sum([s * (1 - distances[at] / km) for at, s in strengths if distances[at] < km])


def _posts(observation: Observation, weights: Weights, front: list[int]) -> Iterator[Objective]:
    """Each enemy stack is faced from the nearest stretch of the front."""
    ground = observation.ground
    scale = observation.scale
    side_km = max(STRETCH_KM, 0.5 * ground.cell_km)
    points = ground.points
    stretches: dict[tuple[float, float], list[int]] = defaultdict(list)
    for cell in front:
        stretches[points[cell][0] // side_km, points[cell][1] // side_km].append(cell)
    faced = dict.fromkeys((cells[len(cells) // 2] for cells in stretches.values()), 0.0)
    for cell, strength in observation.threat.items() if faced else ():
        post = min(faced, key=lambda post: dist(points[post], points[cell]))
        far = dist(points[post], points[cell]) / scale.stride_km
        faced[post] += strength / max(far, 1)
    screen = (
        SCREENING
        * weights.screening
        * sum(each.strength for each in observation.troops)
        / max(len(faced), 1)
    )
    ours = [
        (cell, min(worth, 6))
        for cell, worth in observation.prizes.items()
        if cell in observation.held
    ]
    threats = list(observation.threat.items())
    for post, strength in faced.items():
        behind = min(_near(observation, post, ours, 2.2 * scale.stride_km), 4)
        if strength:
            yield Objective(
                post,
                "hold",
                GUARD,
                weights.wariness * (1.3 + 0.45 * behind),
                weights.guard * scale.guard * strength,
            )
        elif _near(observation, post, threats, 2 * scale.stride_km):
            yield Objective(post, "hold", SCREEN, weights.wariness * (0.9 + 0.3 * behind), screen)


def _objectives(
    observation: Observation, weights: Weights, front: list[int]
) -> Iterator[Objective]:
    ground = observation.ground
    scale = observation.scale
    defences = list(observation.defence.items())
    threats = list(observation.threat.items())
    for cell, worth in observation.prizes.items():
        if cell in observation.held:
            danger = _near(observation, cell, threats, 1.6 * scale.stride_km)
            if danger and cell not in observation.defence:
                need = (
                    min(weights.guard * scale.guard * danger, worth * scale.corps)
                    - 0.4 * scale.corps
                )
                yield Objective(
                    cell, "hold", GUARD, weights.wariness * (0.9 + 0.5 * min(worth, 5)), need
                )
            continue
        distances = ground.km_from(cell)
        depth = min([distances[post] for post in front], default=0) / scale.stride_km
        opposed = _near(observation, cell, defences, 1.3 * scale.stride_km)
        weight = weights.ambition * (1.2 + 0.5 * min(worth, 4)) - 0.1 * weights.patience * depth
        weight -= 0.16 * weights.respect * min(opposed / scale.corps, 9)
        need = weights.mass * (scale.good_odds * opposed + min(worth, 4) * scale.corps)
        yield Objective(cell, "attack", SEIZE, weight, need)


def _share_out(
    observation: Observation, weights: Weights, tasks: list[Objective]
) -> dict[Hashable, Objective]:
    """The most pressing pair of a task and a body of troops is settled first."""
    bodies: dict[Hashable, list[Troops]] = defaultdict(list)
    for each in observation.troops:
        bodies[each.body].append(each)
    names = list(bodies)
    cells = [body[0].cell for body in bodies.values()]
    pace = MARCH * weights.economy / observation.scale.stride_km
    pairs = []
    for number, task in enumerate(tasks):
        distances = observation.ground.km_from(task.cell)
        weight = task.weight
        pairs += [(pace * distances[cell] - weight, at, number) for at, cell in enumerate(cells)]
    pairs.sort()
    given: dict[Hashable, Objective] = {}
    most = observation.scale.most_corps * observation.scale.corps
    needs = [min(task.need, most) for task in tasks]
    while tasks and len(given) < len(names):
        for _, at, number in pairs:
            if needs[number] > 0 and names[at] not in given:
                given[names[at]] = tasks[number]
                needs[number] -= sum([each.strength for each in bodies[names[at]]])
                if len(given) == len(names):
                    break
        # Those that are left over go where they are most use, needed or not.
        needs = [most / 2] * len(tasks)
    return given


def _is_outflanked(
    observation: Observation, weights: Weights, troops: Troops, friends: list[tuple[int, float]]
) -> bool:
    ground = observation.ground
    scale = observation.scale
    if observation.prizes.get(troops.cell, 0) > 2:
        return False
    reach = max(1.1 * scale.stride_km, 1.6 * ground.cell_km)
    enemy = _near(observation, troops.cell, list(observation.threat.items()), reach)
    if not enemy:
        return False
    ring = ground.within(troops.cell, 0.5 * scale.stride_km)
    surrounded = sum([cell not in observation.held for cell in ring]) / len(ring)
    odds = enemy / (_near(observation, troops.cell, friends, reach) + 0.1)
    return odds > weights.stubbornness * scale.good_odds * (1.5 - 1.4 * surrounded)


def general_orders(observation: Observation, weights: Weights) -> dict[int, Order]:
    front = _front(observation)
    given = _share_out(
        observation,
        weights,
        [*_posts(observation, weights, front), *_objectives(observation, weights, front)],
    )
    friends = [(each.cell, each.strength) for each in observation.troops]
    orders = {}
    trapped: dict[int, Order | None] = {}
    for each in observation.troops:
        if each.cell not in trapped:
            must = _is_outflanked(observation, weights, each, friends)
            trapped[each.cell] = (
                Order(refuge(observation, each, 1), "withdraw", OUTFLANKED) if must else None
            )
        task = given.get(each.body) or Objective(each.cell, "hold", SCREEN, 0, 0)
        if each.worn:
            orders[each.unit] = rest(observation, each)
        else:
            why = task.why if observation.in_supply(each.unit, each.cell) else UNSUPPLIED
            orders[each.unit] = trapped[each.cell] or Order(task.cell, task.stance, why)
    return orders
