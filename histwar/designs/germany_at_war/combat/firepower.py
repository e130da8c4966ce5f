"""7.5.1.4 to 7.5.1.11: from the blocks in a battle to the hits that each side owes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from histwar.designs.germany_at_war.components.areas import GREEN, MINOR, NO_RIVER, RED
from histwar.designs.germany_at_war.components.blocks import (
    CAVALRY,
    FRANCE,
    INFANTRY,
    LEADER,
    MOUNTAIN,
    Block,
    Face,
)
from histwar.designs.germany_at_war.position import control, garrisons
from histwar.designs.germany_at_war.state import Battle, State
from histwar.designs.germany_at_war.supply.command import tactical_value
from histwar.sides import Side, enemy_of

MARGINAL_UP_TO = 5
DECISIVE_UP_TO = 10


class Term(NamedTuple):
    """One part of a side's firepower."""

    points: int
    rule: str
    text: str


class Result(NamedTuple):
    # Offensive less defensive firepower.
    margin: int
    attacker_hits: int
    defender_hits: int


def total(terms: list[Term]) -> int:
    return sum(term.points for term in terms)


def _strength(state: State, block: Block, face: Face, area: int) -> int:
    """4.2.2."""
    at_home = block.special == MOUNTAIN and state.components.areas.terrain[area] == RED
    return face.strength * (2 if at_home else 1)


def _valour(state: State, nation: str) -> Iterator[Term]:
    if points := state.valour[nation]:
        yield Term(points, "2.11", f"The valour of {nation}")


def river_crossed(state: State, battle: Battle, unit: int) -> int:
    """As pontoons leave it (7.2.1)."""
    if unit not in state.came_from:
        return NO_RIVER
    river = state.components.areas.rivers[state.came_from[unit]][battle.area]
    return max(river - (1 if state.surprise or battle.boost == "pontoons" else 0), NO_RIVER)


def _attacking_groups(state: State, battle: Battle, may_charge: bool) -> Iterator[Term]:
    groups: dict[tuple[str, int], int] = defaultdict(int)
    for unit in battle.attackers:
        block = state.block(unit)
        strength = _strength(state, block, state.face(unit), battle.area)
        doubled = battle.boost == "foch" and block.nation == FRANCE
        groups[block.kind, river_crossed(state, battle, unit)] += strength * (2 if doubled else 1)
    for (kind, river), strength in groups.items():
        who = "Leaders" if kind == LEADER else kind.capitalize()
        if river:
            how = "halved" if river == MINOR else "quartered"
            points = max(strength // (2 if river == MINOR else 4), 1)
            yield Term(points, "7.5.1.4", f"{who} of {strength}, {how} by a river")
        elif kind == CAVALRY and may_charge:
            yield Term(2 * strength, "7.5.1.8", f"{who} of {strength}, doubled by its charge")
        else:
            yield Term(strength, "7.5.1.5", who)


def offence(state: State, battle: Battle, against_cavalry: bool) -> list[Term]:
    areas = state.components.areas
    area = battle.area
    dominated = bool(state.discs(enemy_of(state.side), area))
    may_charge = areas.terrain[area] == GREEN and not against_cavalry and not dominated
    terms = list(_attacking_groups(state, battle, may_charge))
    for leader in state.active:
        if state.cell[leader] in areas.beside[area]:
            stars = tactical_value(state, leader)
            if stars:
                terms.append(Term(stars, "7.3.1.4", state.name(leader)))
    nations = [state.block(unit).nation for unit in battle.attackers]
    return [*terms, *_valour(state, control.leading_power(nations))]


def guard(state: State, block: Block, face: Face, area: int) -> list[Term]:
    """What one defending block is worth, if it shows that face."""
    terms = [Term(_strength(state, block, face, area), "7.5.1.5", block.name)]
    # 7.5.1.9: the ground is no help against the side that has a garrison in it.
    bonus = 0 if state.discs(state.side, area) else state.components.areas.bonus[area]
    if block.kind == INFANTRY and bonus:
        terms.append(Term(bonus, "2.2", "Its ground"))
    if face.blue_dot:
        terms.append(Term(1, "7.5.1.7", "Its rapid fire"))
    return terms


def open_defence(state: State, area: int) -> list[Term]:
    """The part of the defence that can be told from the backs of the blocks."""
    side = enemy_of(state.side)
    discs = len(state.discs(side, area))
    works = [Term(garrisons.FIREPOWER * discs, "4.1", "Garrisons")] if discs else []
    return [*works, *_valour(state, control.power_in(state, side, area))]


def hits_in(block: Block, steps: int) -> int:
    return sum(face.hits for face in block.faces[-steps:])


def endurance(state: State, side: Side, area: int) -> int:
    """The hits that would destroy all that a side has in an area."""
    blocks = sum(hits_in(state.block(unit), state.steps[unit]) for unit in state.stack(side, area))
    return blocks + len(state.discs(side, area))


def result(margin: int, attacker_can_take: int, defender_can_take: int) -> Result:
    lost = min(abs(margin), defender_can_take if margin > 0 else attacker_can_take)
    if abs(margin) > DECISIVE_UP_TO:
        price = 1
    else:
        price = -(-lost // (2 if abs(margin) <= MARGINAL_UP_TO else 4))
    return Result(margin, price, lost) if margin > 0 else Result(margin, lost, price)


def degree(margin: int) -> str:
    size = abs(margin)
    return (
        "marginal"
        if size <= MARGINAL_UP_TO
        else "decisive"
        if size <= DECISIVE_UP_TO
        else "brilliant"
    )
