"""Chapters 21, 23 and 24: the flood, the British and Belgian bases, and the fall of Antwerp."""

from histwar.designs.outrance.campaign.reinforcements import withdraw
from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.counters import BEF, BELGIANS, DIVISION, FORTRESS, INFANTRY
from histwar.designs.outrance.position.condition import reduce
from histwar.designs.outrance.position.forces import size
from histwar.designs.outrance.state import OCCUPIED, State
from histwar.engine.events import Umpire

TRANSFER_TURNS = 2
BRITISH_FORCED_UNTIL = 8
BRITISH_FREE_FROM = 7
THREAT_TO_AMIENS = 8
NEXT_BASE = {"Le Havre": "Saint-Nazaire", "Antwerp": "Ostend", "Ostend": "France"}
SURRENDER = "Antwerp surrendered"


def can_flood(state: State) -> bool:
    """21.3"""
    stack = state.stack(state.hexes.number[places.NIEUPORT], "entente")
    infantry = [unit for unit in stack if state.counter(unit).type == INFANTRY]
    return "flood tried" not in state.happened and size(state, infantry) >= DIVISION


def flood(state: State, umpire: Umpire) -> None:
    state.happened.add("flood tried")
    state.flooded = umpire.at_most(5)
    result = (
        "the sea floods the land along the Yser" if state.flooded else "the water does not rise"
    )
    umpire.say("21.3", f"The sluices at Nieuport are opened, and {result}.")


def movable_bases(state: State) -> list[str]:
    return [
        army
        for army in (BEF, BELGIANS)
        if army in state.armies
        and state.bases[army] in NEXT_BASE
        and (army == BELGIANS or state.turn >= BRITISH_FREE_FROM)
    ]


def move_base(state: State, army: str, umpire: Umpire) -> None:
    """23.1 and 24.3"""
    to = NEXT_BASE[state.bases[army]]
    rule = "23.1" if army == BEF else "24.3"
    if to == "Ostend" and state.hexes_with("german", OCCUPIED) & state.hexes.named(places.OSTEND):
        to = "France"
    state.bases[army] = to
    # 24.3.2: only a threat to the base counts, and not one to the town before it came.
    state.happened.discard(f"{to} threatened")
    state.transfers[army] = state.turn + TRANSFER_TURNS
    umpire.say(
        rule,
        f"{state.components.armies[army].name} moves its base to {to}, and is short of shells.",
    )
    if army == BEF:
        return
    for unit in state.components.marked("civic") if to == "France" else ():
        withdraw(state, unit, "24.3.2", "disbands", umpire)
    for unit in state.on_map("entente"):
        counter = state.counter(unit)
        if counter.nation == "Belgium" and counter.infantry_formation and not umpire.at_most(3):
            reduce(state, unit, umpire)


def note_threats(state: State) -> None:
    hexes = state.hexes
    germans = state.swept["german"] | state.presence("german")

    def near(town: str, hexes_off: int = 1) -> bool:
        return bool(germans & hexes.disc(hexes.number[town], hexes_off))

    if state.turn <= BRITISH_FORCED_UNTIL and near(places.AMIENS, THREAT_TO_AMIENS):
        state.happened.add("Le Havre threatened")
    if near(places.ANTWERP) and near(places.ANTWERP_SOUTH):
        state.happened.add("Antwerp threatened")
    if near(places.OSTEND):
        state.happened.add("Ostend threatened")


def check_antwerp(state: State, umpire: Umpire) -> None:
    """24.4"""
    city = state.hexes.named(places.ANTWERP, places.ANTWERP_SOUTH)
    if SURRENDER not in state.dates and city <= state.hexes_with("german", OCCUPIED):
        state.dates[SURRENDER] = state.turn
        umpire.say("24.4", "Antwerp surrenders.")


def preliminaries(state: State, umpire: Umpire) -> None:
    state.transfers = {army: end for army, end in state.transfers.items() if end > state.turn}
    for army in (BEF, BELGIANS):
        if army in state.armies and f"{state.bases[army]} threatened" in state.happened:
            move_base(state, army, umpire)
    if SURRENDER in state.dates:
        walls = (
            u for u in state.components.of_type[FORTRESS] if state.counter(u).home == "Antwerp"
        )
        for unit in (*walls, *state.components.marked("Antwerpen")):
            withdraw(state, unit, "24.4", "surrenders with Antwerp", umpire)
        for unit in state.components.marked("naval"):
            withdraw(state, unit, "23.3.3", "goes home", umpire)
