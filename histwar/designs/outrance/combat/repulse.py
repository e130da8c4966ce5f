"""7.4: pushing a weak enemy out of the way."""

from histwar.designs.outrance.combat import odds, resolution
from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.counters import FORT
from histwar.designs.outrance.components.hexes import pair
from histwar.designs.outrance.position import condition, fog, line_up
from histwar.designs.outrance.position.fortresses import cannot_be_stormed
from histwar.designs.outrance.state import INEFFECTIVE, OCCUPIED, Battle, Force, State
from histwar.engine.events import Umpire
from histwar.sides import enemy_of

COST = 1
MOST_UNITS = 2
LEAST_ODDS = "3:1"
CERTAIN_ODDS = "8:1"
# The ratio that rounds up to 3:2, which a flank shifts to the least odds.
_LEAST_RATIO = 1.25


def _fighters(state: State, force: Force) -> Force:
    """7.4.1"""
    able = [u for u in force if line_up.takes_part(state, u) and state.counter(u).type != FORT]
    return tuple(sorted(able, key=lambda unit: -condition.attack(state, unit))[:MOST_UNITS])


def is_a_wide_crossing(state: State, here: int, target: int) -> bool:
    """7.4.7"""
    flooded = state.flooded and pair(here, target) in state.hexes.inundation
    return flooded or state.hexes.river(here, target) == "grand"


def facing(state: State, unit: int, target: int) -> int:
    """Its hex, or that one of its two which is beside the target."""
    return max(state.cells_of(unit), key=lambda cell: target in state.hexes.neighbours[cell])


def _battle(state: State, force: Force, target: int, defenders: tuple[int, ...]) -> Battle:
    enemy = enemy_of(state.side_of(force[0]))
    here = facing(state, force[0], target)
    attackers = line_up.defenders(state, _fighters(state, force), here)
    fighters = line_up.defenders(state, defenders, target)
    return Battle(target, attackers, fighters, fortress=state.fortress(target, enemy))


def targets(state: State, force: Force) -> list[int]:
    """Those that look weak enough. An attempt at less than 3:1 could only fail."""
    lead = force[0]
    hexes = state.hexes
    held = state.hexes_with(enemy_of(state.side_of(lead)), OCCUPIED)
    beside = [
        cell for own in state.cells_of(lead) for cell in hexes.neighbours[own] if cell in held
    ]
    if not beside or not state.counter(lead).combat or state.status[lead] >= INEFFECTIVE:
        return []
    strength = sum([condition.attack(state, u) for u in _fighters(state, force)])
    found = []
    for target in dict.fromkeys(beside):
        seen = tuple(u for u in fog.open_to_all(state, target) if line_up.takes_part(state, u))[:1]
        least = sum([condition.defence(state, u) / (2 if u in state.second else 1) for u in seen])
        if strength < _LEAST_RATIO * least or _is_barred(state, lead, target):
            continue
        attack = odds.attack_in(state, _battle(state, force, target, seen))
        if odds.odds_are_at_least(attack, LEAST_ODDS):
            found.append(target)
    return found


def _is_barred(state: State, lead: int, target: int) -> bool:
    """7.4.7, 12.2.2 and 25.6"""
    enemy = enemy_of(state.side_of(lead))
    hexes = state.hexes
    if is_a_wide_crossing(state, facing(state, lead, target), target) and lead in state.trails:
        return True
    longwy = hexes.ids[target] == places.LONGWY and state.fortress(target, enemy) is not None
    if longwy and (state.turn, state.phase) == (2, "counter-movement"):
        return True
    return cannot_be_stormed(state, target, enemy)


def attempt(state: State, force: Force, target: int, umpire: Umpire) -> bool:
    """7.4.3 and 7.4.5. The caller moves the losers."""
    enemy = enemy_of(state.side_of(force[0]))
    battle = _battle(state, force, target, line_up.defences(state, target, enemy)[0])
    attack = odds.attack_in(state, battle)
    umpire.reveal()
    trying = f"{state.name(force[0])} tries to repulse the enemy in {state.place_name(target)}"
    umpire.say("7.4.3", f"{trying}, at {resolution.final_column(attack)}.")
    success = odds.odds_are_at_least(attack, CERTAIN_ODDS)
    if not success and odds.odds_are_at_least(attack, LEAST_ODDS):
        result = resolution.resolve(attack, umpire, state.components.crt)
        umpire.say(*resolution.dice_words(attack, result))
        success = result.entry.retreat.startswith("black")
    umpire.say(
        "7.4.4" if success else "7.4.5", f"The repulse {'succeeds' if success else 'fails'}."
    )
    if not success and condition.failure(state, force, condition.roll_two(umpire)):
        condition.wear(state, force, 1, "7.4.5", "is shaken by the failure", umpire)
    return success
