"""11.8 to 11.19 and 11.24: from the counters in a battle to its result on the table."""

from collections.abc import Iterator
from typing import NamedTuple

from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.catalogue import ODDS
from histwar.designs.schlieffen.components.counters import BRITAIN, CORPS
from histwar.designs.schlieffen.components.hexes import direction
from histwar.designs.schlieffen.position.condition import strength
from histwar.designs.schlieffen.state import ELAN, FATIGUED, Battle, State
from histwar.engine.events import Event, Umpire, counted

# Columns are numbered so that 3 is 3:1, 0 is 1:2 and -1 is 1:3.
LAST_COLUMN = len(ODDS) - 1
AGAINST_NOTHING = 99
_GROUND = {
    "clear": ("11.10", "in the open"),
    "forest": ("11.10", "in forest"),
    "rough": ("11.11", "on rough ground"),
    "marsh": ("11.11", "in a marsh"),
    "city": ("11.13", "in a city"),
}


class Shift(NamedTuple):
    columns: int
    rule: str
    text: str


class Result(NamedTuple):
    attacker: int
    defender: int


def odds_column(attack: int, defence: int) -> int:
    """Rounded in the defender's favour, and not yet held to the table's ends."""
    if not defence:
        return AGAINST_NOTHING
    return attack // defence if attack >= defence else 2 + (-defence // max(attack, 1))


def odds_name(column: int) -> str:
    if column > AGAINST_NOTHING // 2:
        return "overwhelming odds"
    return f"{column}:1" if column >= 1 else f"1:{2 - column}"


def ground_shifts(state: State, battle: Battle) -> Iterator[Shift]:
    hexes = state.components.hexes
    worth = state.components.defence_shifts
    target = battle.target
    terrain = hexes.terrain[target]
    rule, where = _GROUND[terrain]
    if worth[terrain]:
        yield Shift(-worth[terrain], rule, f"The defenders are {where}")
    if target in hexes.fortresses:
        yield Shift(-worth["heavy fortress"], "11.14", "The hex is a heavy fortress")
    if all(hexes.crosses_river(state.cell[unit], target) for unit in battle.attackers):
        yield Shift(-worth["river"], "11.12", "Every attacker has to cross a river")


def morale_shifts(state: State, battle: Battle) -> Iterator[Shift]:
    for units, who, sign in (
        (battle.attackers, "attacking", 1),
        (battle.defenders, "defending", -1),
    ):
        morale = {state.morale[unit] for unit in state.of_kind(units, CORPS)}
        if morale == {ELAN}:
            yield Shift(sign, "11.16", f"Every {who} corps has élan")
        elif FATIGUED in morale:
            yield Shift(-sign, "11.16", f"One or more {who} corps are fatigued")


def shifts(state: State, battle: Battle) -> Iterator[Shift]:
    yield from ground_shifts(state, battle)
    yield from morale_shifts(state, battle)
    if state.side == "entente" and state.turn >= calendar.FINAL_EFFORT_FROM:
        yield Shift(1, "11.24", "The Entente makes its final effort")
    if battle.siege_shift:
        yield Shift(battle.siege_shift, "11.23", "The fort's defences have been shaken")


def is_concentric(state: State, battle: Battle) -> bool:
    """11.15. Four or more hexsides always include two that are opposite."""
    hexes = state.components.hexes
    if battle.target in hexes.cities or battle.target in hexes.fortresses:
        return False
    target = hexes.ids[battle.target]
    sides = {direction(target, hexes.ids[state.cell[unit]]) for unit in battle.attackers}
    return any(sides >= pattern for pattern in ({0, 3}, {1, 4}, {2, 5}, {0, 2, 4}, {1, 3, 5}))


def faces_the_british(state: State, battle: Battle) -> bool:
    return any(state.counter(unit).nation == BRITAIN for unit in battle.garrison)


def reckon(state: State, battle: Battle) -> tuple[int, list[Event]]:
    """The column before any die is rolled, and the working."""
    attack = sum(strength(state, unit, attacking=True) for unit in battle.attackers)
    defence = sum(strength(state, unit) for unit in battle.defenders)
    column = odds_column(attack, defence)
    working = [Event("11.8", f"{attack} against {defence} is {odds_name(column)}.")]
    for shift in shifts(state, battle):
        column += shift.columns
        moved = (
            f"{counted(abs(shift.columns), 'column')} {'right' if shift.columns > 0 else 'left'}"
        )
        working.append(Event(shift.rule, f"{shift.text}: {moved}."))
    return column, working


def fight(state: State, battle: Battle, umpire: Umpire) -> Result:
    """The steps that each side owes. It changes nothing, so that forecasts can run it too."""
    column, working = reckon(state, battle)
    for line in working:
        umpire.say(*line)
    if is_concentric(state, battle):
        die = umpire.roll()
        column += die // 2
        gain = counted(die // 2, "column")
        umpire.say("11.15", f"The attack is concentric, and rolls {die}: {gain} right.")
    if 0 <= column <= LAST_COLUMN:
        die = umpire.roll()
        entry = state.components.crt[column, die]
        result = Result(int(entry["attacker_loss"]), int(entry["defender_loss"]))
        rule = "11.17"
        how = f"At {ODDS[column]} the die shows {die} ({entry['provenance']} entry)"
    else:
        result = Result(0, 3) if column > 0 else Result(2, 0)
        rule = "11.9"
        how = f"At {odds_name(column)} no die is rolled"
    owed = f"the attackers lose {counted(result.attacker, 'step')} and the defenders"
    umpire.say(rule, f"{how}: {owed} {result.defender}.")
    if faces_the_british(state, battle):
        umpire.say("11.19", "British rifle fire costs the attackers one more step.")
        return Result(result.attacker + 1, result.defender)
    return result
