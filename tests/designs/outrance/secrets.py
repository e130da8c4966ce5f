"""For the conformance suite."""

from histwar.designs.outrance.position.fog import named_only, open_to_all
from histwar.designs.outrance.state import DEMORALIZED
from histwar.sides import enemy_of


def _seen(state):
    return {unit for cell in state.stacks for unit in open_to_all(state, cell)}


def scramble(state, viewer, rng):
    """Changes what 3.1.6 and 3.1.7 hide: every effectiveness, and which counter is buried where."""
    fighting = {
        u for b in state.battles for each in (*b.attackers, *b.defenders) for u in each.force
    }
    enemies = [unit for unit in state.on_map(enemy_of(viewer)) if unit not in fighting]
    seen = _seen(state)
    buried = [unit for unit in enemies if unit not in seen and state.counter(unit).combat]
    for unit in enemies:
        if state.counter(unit).formation and state.status[unit] < DEMORALIZED:
            state.status[unit] = rng.randrange(DEMORALIZED)
    for unit in buried:
        state.losses[unit] = rng.randrange(len(state.counter(unit).attack))
    # A decision that both sides watch names the counters that it is about.
    if state.to_move != viewer:
        return
    busy = {*state.second, *state.prepared, *state.journeys, *state.work, *named_only(state)}
    idle = [unit for unit in buried if unit not in busy and state.status[unit] < DEMORALIZED]
    for one, other in zip(idle, rng.sample(idle, len(idle)), strict=True):
        kinds = {(c.type, c.size, c.nation) for c in map(state.counter, (one, other))}
        cells = state.cell[one], state.cell[other]
        for there, back in (cells[::-1], cells) if len(kinds) == 1 else ():
            state.put(one, there)
            state.put(other, back)
            if _seen(state) == seen:
                break
