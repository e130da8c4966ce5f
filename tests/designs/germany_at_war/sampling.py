"""For the conformance suite. There are no dice, so a sample is a deal of the hidden blocks."""

import random
import re

from histwar import Action
from histwar.designs.germany_at_war.combat.forecast import likely_steps, suspects
from histwar.designs.germany_at_war.state import POOL
from histwar.sides import enemy_of


def is_final(action):
    return action.kind == "attack"


def losses(game, action):
    """The hits that each side is told to take, when the battle is really played."""
    state, rng = game._state, random.Random(game._dice.seed)
    area = state.pending[-1].area
    backs = [unit for unit in state.stack(enemy_of(state.side), area) if unit not in state.face_up]
    for unit in backs:
        state.put(unit, POOL)
    for nation in (state.block(unit).nation for unit in backs):
        unit = rng.choice([u for u in suspects(state, nation, area) if state.cell[u] != area])
        state.put(unit, area)
        faces = likely_steps(state, unit)
        (state.steps[unit],) = rng.choices(list(faces), list(faces.values()))
    told = len(game._umpire.log)
    game.apply(action)
    if Action("stand") in game.legal_actions():
        game.apply(Action("stand"))
    verdict = next(entry.text for entry in game._umpire.log[told:] if entry.rule == "7.5.1.10")
    found = re.search(r"attackers take (\d+) hits? and the defenders (\d+)", verdict)
    return (int(found[1]), int(found[2])) if found else (0, 0)
