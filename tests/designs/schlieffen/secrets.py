"""For the conformance suite."""

from histwar.designs.schlieffen.components.counters import CORPS


def scramble(state, viewer, rng):
    """Changes all that 6.6 hides from a side: which counters are buried where, and their state."""
    fighting = (*state.battle.attackers, *state.battle.supports) if state.battle else ()
    buried = []
    for stack in state.stacks.values():
        corps = state.of_kind(stack, CORPS)
        if corps and state.counter(corps[0]).side != viewer:
            known = {corps[-1], *fighting, *state.acted}
            buried += [u for u in stack if u not in known and state.counter(u).kind != "fort"]
    cells = [state.cell[unit] for unit in buried]
    rng.shuffle(cells)
    for unit, cell in zip(buried, cells, strict=True):
        state.put(unit, cell)
        state.stacks[cell] = (unit, *state.stacks[cell][:-1])
        state.steps[unit] = rng.randint(1, state.counter(unit).steps)
        state.supply[unit] = rng.choice(["supplied", "out"])
        if state.counter(unit).kind == CORPS:
            state.morale[unit] = rng.randint(-1, 1)
