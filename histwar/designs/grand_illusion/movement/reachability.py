"""8.4: which of a group can step into each hex beside it, and why the others cannot.

`steps_from` is the hottest loop in play, so it and its two helpers work on the sets' bits.
"""

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import (
    ARTILLERY,
    BELGIUM,
    BRITAIN,
    HEADQUARTERS,
)
from histwar.designs.grand_illusion.components.hexes import ALL
from histwar.designs.grand_illusion.position import closed_hexes, control, stacking
from histwar.designs.grand_illusion.position.closed_hexes import Bar
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import in_supply_for
from histwar.engine.events import Event
from histwar.engine.masks import members
from histwar.sides import enemy_of

Group = tuple[int, ...]

_IMPASSABLE = Event("8.4.2", "A move goes one hex at a time, and over no impassable hexside.")
_BLOCKED = Event("8.4.5", "The enemy came in over that hexside, and blocks it.")
_CHART = Event("8.4.4", "From a hex that the enemy controls, no move enters another that he holds.")
_WITHDRAWAL = Event("8.7.2", "A general withdrawal keeps to friendly hexes with no enemy in them.")
_BELGIUM = Event("8.4.7", "The Belgians do not leave Belgium.")
_UNSUPPLIED = Event(
    "8.4.3", "A counter in supply stays in supply, and one without it heads for it."
)
_TOO_FAR = Event("8.4", "They have too few movement points left. A slow hexside costs two.")
_UNLED = Event("8.4.4", "Only undisrupted troops that can attack may lead the way into that hex.")


def _side_bars(state: State, here: int) -> list[Bar]:
    side = state.side
    enemy = enemy_of(state.side)
    bars = []
    # The blocker has troops on one side of a blocked hexside.
    troops = state.combat[enemy]
    if state.blocked and (here in troops or not troops.isdisjoint(state.map.beside[here])):
        bars.append((control.blocked_from(state, side, here), _BLOCKED))
    if state.has_enemy(side, here):
        held = state.ground(enemy) & state.holding(enemy)
        if here in held:
            bars.append((held, _CHART))
    if state.phase == "general withdrawal":
        bars.append((state.ground(enemy) | state.holding(enemy), _WITHDRAWAL))
    return bars


def _unit_bars(state: State, unit: int, here: int) -> list[Bar]:
    counter = state.components.counters[unit]
    towards = in_supply_for(state, unit)
    while towards and here not in towards and towards.isdisjoint(state.map.beside[here]):
        towards = state.map.around(towards)
    bars = [(ALL - towards, _UNSUPPLIED)]
    if counter.nation == BELGIUM:
        bars.append((closed_hexes.out_of_belgium(state, here, (unit,)), _BELGIUM))
    bars += closed_hexes.bars_to(state, unit)
    return bars


def _open_to(state: State, unit: int, here: int) -> int:
    """Counters of one sort have the same hexes open to them, until something moves."""
    counter = state.components.counters[unit]
    sort = counter.id if unit in state.set_up_in_maubeuge else counter.sort
    found = state.open_hexes.get((here, sort))
    if found is None:
        found = state.open_hexes.get((here, ""))
        if found is None:
            found = state.map.beside[here].bits
            for bar, _ in _side_bars(state, here):
                found &= ~bar.bits
            state.open_hexes[here, ""] = found
        for bar, _ in _unit_bars(state, unit, here):
            found &= ~bar.bits
        state.open_hexes[here, sort] = found
    return found


def _within_reach(state: State, group: Group, here: int, spent: int) -> list[int]:
    """For each counter, the hexes that it could step into, with a headquarters' help if need be."""
    counters = state.components.counters
    steps = state.steps
    easy = ~state.map.slow[here].bits
    led: dict[str, int] = {}
    own = []
    sort = ""
    limit = 0
    for unit in group:
        counter = counters[unit]
        if counter.sort != sort or counter.nation == BRITAIN:
            sort = counter.sort
            limit = _open_to(state, unit, here)
        if counter.kind == ARTILLERY or (counter.fights and steps[unit] == 1):
            own.append(0 if spent else limit)
        else:
            left = counter.movement[-steps[unit]] - spent
            if left > 1:
                own.append(limit)
            else:
                own.append(limit & easy if left == 1 else 0)
            if counter.kind == HEADQUARTERS:
                led[counter.nation] = led.get(counter.nation, 0) | own[-1]
    for at, unit in enumerate(group) if led else ():
        counter = counters[unit]
        if counter.fights:
            help_ = led.get(counter.nation, 0) & ~own[at]
            if help_:
                own[at] |= help_ & _open_to(state, unit, here)
    return own


def _is_led(state: State, movers: Group, cell: int) -> bool:
    """Note 3 of the entry chart, and 9.8.2. The hex is the enemy's."""
    counters = state.components.counters
    side = state.side
    fighters = [unit for unit in movers if counters[unit].fights]
    if not state.holds(enemy_of(side), cell):
        return True
    fresh = [unit for unit in fighters if state.steps[unit] == 2]
    if state.holds(side, cell):
        return bool(fresh) or not fighters
    return any(counters[unit].attacks for unit in fresh)


def cost(state: State, here: int, there: int) -> int:
    return 2 if there in state.map.slow[here] else 1


def _can_pass(state: State, movers: Group, cell: int, spent: int) -> bool:
    """8.4.6: a group may go through a hex with no room for it, if it can all go on."""
    side = state.side
    if cell not in state.ground(side) or state.holds(enemy_of(side), cell):
        return False
    return movers in steps_from(state, movers, cell, spent, passing=False).values()


def steps_from(
    state: State, group: Group, here: int, spent: int, passing: bool = True
) -> dict[int, Group]:
    counters = state.components.counters
    steps = state.steps
    if spent > 1 and all([counters[unit].movement[-steps[unit]] <= spent for unit in group]):
        return {}
    side = state.side
    anywhere = 0
    everyone = ALL.bits
    reaches = _within_reach(state, group, here, spent)
    for reach in reaches:
        anywhere |= reach
        everyone &= reach
    if not anywhere:
        return {}
    found = {}
    theirs = ALL.bits ^ state.german_ground.bits if side == "german" else state.german_ground.bits
    load = stacking.load_of(state, group)
    # The group fits where it is, so it fits in any ordinary hex where it has no friends.
    tight = state.combat[side].bits | hexes.VOSGES.bits
    # A group with an undisrupted unit that can attack may enter any of the enemy's hexes.
    bold = theirs & everyone and any([steps[u] == 2 and counters[u].attacks for u in group])
    for cell in members(anywhere):
        if everyone >> cell & 1:
            movers = group
            fits = not tight >> cell & 1 or stacking.fits(state, side, cell, load)
        else:
            movers = tuple([u for u, r in zip(group, reaches, strict=True) if r >> cell & 1])
            fits = not tight >> cell & 1 or stacking.has_room(state, side, cell, movers)
        if (
            theirs >> cell & 1
            and not (bold and movers is group)
            and not _is_led(state, movers, cell)
        ):
            continue
        stops = fits and (cell != hexes.PARIS or not stacking.british_in_paris(state, cell, movers))
        if stops or (passing and _can_pass(state, movers, cell, spent + cost(state, here, cell))):
            found[cell] = movers
    return found


def refusal(state: State, group: Group, here: int, spent: int, cell: int) -> Event:
    if cell not in state.map.beside[here]:
        return _IMPASSABLE
    if bars := [why for bar, why in _side_bars(state, here) if cell in bar]:
        return bars[0]
    reaches = _within_reach(state, group, here, spent)
    movers = tuple(unit for unit, reach in zip(group, reaches, strict=True) if reach >> cell & 1)
    if not movers:
        bars = [why for bar, why in _unit_bars(state, group[0], here) if cell in bar]
        return bars[-1] if bars else _TOO_FAR
    if cell not in state.ground(state.side) and not _is_led(state, movers, cell):
        return _UNLED
    if stacking.british_in_paris(state, cell, movers):
        return Event("8.4.7", "The British never end a move in Paris.")
    return stacking.NO_ROOM
