"""What a battle could come to, from all that the attacker can know of the hidden blocks."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache

from histwar.designs.germany_at_war.combat import firepower
from histwar.designs.germany_at_war.combat.firepower import Result, Term, total
from histwar.designs.germany_at_war.components.blocks import CAVALRY, STATIC
from histwar.designs.germany_at_war.position import fog
from histwar.designs.germany_at_war.state import DEAD, Battle, State
from histwar.engine.events import Event, counted
from histwar.engine.view import Chance, Forecast
from histwar.sides import enemy_of

# Some defending blocks: their firepower, the hits that they can take, and whether any is cavalry.
Force = tuple[int, int, bool]
Weights = dict[Force, int]
_NOBODY: Force = (0, 0, False)
# A block's weight. If it may have been turned unseen, its other faces share a quarter of it.
_WHOLE = 24
_DOUBT = 6


def suspects(state: State, nation: str, area: int) -> list[int]:
    """Every block that a back of this nation could be, in that area."""
    paris = area == state.components.areas.capitals.get(nation)
    return [
        unit
        for unit, block in enumerate(state.components.blocks)
        if block.nation == nation
        and block.arrives <= state.turn
        and state.cell[unit] != DEAD
        and unit not in state.face_up
        and (paris or block.special != STATIC)
    ]


def likely_steps(state: State, unit: int) -> dict[int, int]:
    block = state.block(unit)
    seen = state.last_seen[unit]
    others = [steps for steps in range(1, len(block.faces) + 1) if steps != seen]
    if not others or not fog.may_have_turned(state, block):
        return {seen: _WHOLE}
    return {seen: _WHOLE - _DOUBT, **dict.fromkeys(others, _DOUBT // len(others))}


def _force(state: State, unit: int, steps: int, area: int) -> Force:
    block = state.block(unit)
    points = total(firepower.guard(state, block, block.faces[-steps], area))
    return points, firepower.hits_in(block, steps), block.kind == CAVALRY


def _add(into: Weights, first: Weights, second: Weights) -> Weights:
    for (points, hits, horse), weight in first.items():
        for (more_points, more_hits, more_horse), more_weight in second.items():
            both = (points + more_points, hits + more_hits, horse or more_horse)
            into[both] = into.get(both, 0) + weight * more_weight
    return into


@lru_cache(maxsize=64)
def _hands(blocks: tuple[tuple[tuple[Force, int], ...], ...], size: int) -> Weights:
    """Every way to take so many different blocks, each with one of its faces."""
    hands: list[Weights] = [{_NOBODY: 1}, *({} for _ in range(size))]
    for faces in blocks:
        for held in reversed(range(size)):
            _add(hands[held + 1], hands[held], dict(faces))
    return hands[size]


def _defences(state: State, area: int) -> Weights:
    side = enemy_of(state.side)
    found: Weights = {
        (total(firepower.open_defence(state, area)), len(state.discs(side, area)), False): 1
    }
    backs: Counter[str] = Counter()
    for unit in state.stack(side, area):
        if unit in state.face_up:
            found = _add({}, found, {_force(state, unit, state.steps[unit], area): 1})
        else:
            backs[state.block(unit).nation] += 1
    for nation, count in backs.items():
        blocks = tuple(
            tuple(
                (_force(state, u, n, area), weight) for n, weight in likely_steps(state, u).items()
            )
            for u in suspects(state, nation, area)
        )
        found = _add({}, found, _hands(blocks, count))
    return found


def _span(values: list[int]) -> str:
    return f"{min(values)} to {max(values)}" if min(values) < max(values) else str(values[0])


def _name(result: Result) -> str:
    if not result.margin:
        return "A tie"
    return f"A {firepower.degree(result.margin)} {'victory' if result.margin > 0 else 'defeat'}"


def sum_up(who: str, terms: list[Term]) -> list[Event]:
    parts = [Event(term.rule, f"{term.text}: {term.points}.") for term in terms]
    return [*parts, Event("7.5.1.6", f"The {who} firepower is {total(terms)}.")]


def forecast(state: State, battle: Battle) -> Forecast:
    area = battle.area
    defences = _defences(state, battle.area)
    attacks = {horse: firepower.offence(state, battle, horse) for _, _, horse in defences}
    can_take = firepower.endurance(state, state.side, area)
    whole = sum(defences.values())
    results: dict[Result, int] = defaultdict(int)
    for (points, hits, horse), weight in defences.items():
        results[firepower.result(total(attacks[horse]) - points, can_take, hits)] += weight
    steps = sum_up("offensive", attacks[max(attacks)])
    if len({total(terms) for terms in attacks.values()}) > 1:
        charged = f"If they have no cavalry, a charge makes it {total(attacks[False])}."
        steps.append(Event("7.5.1.8", charged))
    yours, theirs = ([result[column] for result in results] for column in (1, 2))
    steps += [
        Event("7.5.1.6", f"The defensive firepower is {_span([each[0] for each in defences])}."),
        Event(
            "7.5.1.11", f"Hits: the attackers take {_span(yours)}, the defenders {_span(theirs)}."
        ),
    ]
    hidden = len(set(state.stack(enemy_of(state.side), area)) - state.face_up)
    caveat = (
        f"There are no dice, but {counted(hidden, 'block is', 'blocks are')} hidden. The shares "
        "count every block that you cannot see as equally likely, and take it that none retreats."
    )
    outcomes = tuple(
        Chance(Fraction(results[r], whole), _name(r), r.attacker_hits, r.defender_hits)
        for r in sorted(results, reverse=True)
    )
    return Forecast(
        steps=tuple(steps),
        outcomes=outcomes,
        caveat=caveat if hidden else "",
        provenance="reconstructed",
        title="Range of outcomes",
    )
