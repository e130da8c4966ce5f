"""For the conformance suite."""

from histwar.designs.germany_at_war.components.blocks import POWERS, side_of
from histwar.designs.germany_at_war.state import POOL


def scramble(state, viewer, rng):
    """Shuffles each enemy Power's standing blocks and its pool, and turns them at random."""
    for nation in (nation for nation in POWERS if side_of(nation) != viewer):
        hidden = [
            unit
            for unit, block in enumerate(state.components.blocks)
            if block.nation == nation
            and (state.cell[unit] >= 0 or state.cell[unit] == POOL)
            and unit not in state.face_up
            # The attacker has had to say whether he has cavalry, and blocks were seen to cross.
            and unit not in (*state.came_from, *(state.battle.attackers if state.battle else ()))
        ]
        places = [state.cell[unit] for unit in hidden]
        rng.shuffle(places)
        for unit in hidden:
            state.put(unit, POOL)
        for unit, place in zip(hidden, places, strict=True):
            state.put(unit, place)
            state.steps[unit] = rng.randint(1, len(state.block(unit).faces))
