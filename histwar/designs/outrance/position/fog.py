"""3.1.5 and 3.1.6: what the other side may see of a stack."""

from histwar.designs.outrance.components.counters import CAVALRY, FORT
from histwar.designs.outrance.position.zones import enemy_within
from histwar.designs.outrance.state import DEMORALIZED, State

FOG = "limited_intelligence"


def from_the_top(state: State, cell: int) -> list[int]:
    stack = state.stacks.get(cell, ())
    if len(stack) < 2:
        return list(stack)
    touching = enemy_within(state, state.side_of(stack[0]), cell, 1)

    def place(unit: int) -> tuple[int, int, int]:
        """Its layer from the top, and then the largest and the most proficient first."""
        counter = state.counter(unit)
        if state.aboard(unit) or not (counter.combat or counter.type == FORT):
            if counter.supply and state.aboard(unit):
                return 7, 0, 0
            return (6 if counter.supply or state.aboard(unit) else 5), 0, 0
        if state.status[unit] >= DEMORALIZED:
            return 2, 0, 0
        if counter.type == CAVALRY and not touching:
            return 0, -counter.size, -counter.proficiency
        layer = 1 if counter.formation else 3 if counter.type == FORT else 4
        return layer, -counter.size, -counter.proficiency

    return sorted(stack, key=place)


def open_to_all(state: State, cell: int) -> list[int]:
    """The top counter, a fort and the counter below it, and all who fight in this battle."""
    units = from_the_top(state, cell)
    if FOG not in state.options or len(units) < 2:
        return units
    shown = {next(u for u in units if state.counter(u).type != FORT)}
    for battle in state.battles:
        shown.update(u for each in (*battle.attackers, *battle.defenders) for u in each.force)
    return [unit for unit in units if unit in shown or state.counter(unit).type == FORT]


def named_only(state: State) -> set[int]:
    """9.1.1: an attack learns who is withheld from it, but not how strong they are."""
    return {unit for battle in state.battles for unit in battle.withheld}
