"""What a wing does: it follows its plan, gives ground, stands, or strikes."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from histwar.players.briefing import ArmyReport, Briefing
from histwar.players.commanders.assessment import Assessment
from histwar.players.commanders.war_plans import Axis, Wing
from histwar.players.memory import Phase, WingMemory
from histwar.players.orders import ArmyOrder, army_name


class Temper(NamedTuple):
    """Odds are the enemy's strength over a commander's own."""

    # The odds at which a wing gives ground, gives up even its stand, and ends its retreat.
    give_way: float = 1.12
    give_up: float = 2.8
    rally: float = 0.72
    # The odds at which an army keeps to its plan, and at which it attacks when it has none.
    press_on: float = 1.0
    strike: float = 0.8
    # The odds at which the main effort goes a line beyond its timetable.
    pursue: float = 0.45
    # How much worse the odds must be to turn it from its plan, or out of its trenches.
    faith: float = 1.55
    # How many days ahead of its timetable a wing will go.
    haste: float = 0


# In lines: how far an army may be ahead of its neighbour, and the least move that is ordered.
ABREAST = 0.8
LEAST_MOVE = 0.15
# An army halts if less of it is in supply, or more of it is worn out.
LEAST_SUPPLIED = 0.4
MOST_WORN = 0.45
# The share of an army's strength that outflanks it.
OUTFLANKING = 0.4
# How much of its usual odds it takes to turn a wing that has an army outflanked.
OUTFLANKED = 0.88
# An army that is this far to one side of its road has yet to join its wing.
ABSENT_KM = 90
# How far a wing falls back in a day.
RETREAT_KM = 20
# The corps behind its line that turn a whole wing.
TURNED = 2.5
# A plan is followed for this long after its last date.
GRACE = timedelta(3)
# For this long after a retreat, a wing does not go looking for the enemy.
RALLYING = timedelta(13)
# This long after the plans run out, both sides have dug in, and are harder to move.
DIGGING = timedelta(10)


class WingCommand:
    def __init__(self, wing: Wing, temper: Temper, memory: WingMemory, horizon: date) -> None:
        self.wing = wing
        self._temper = temper
        self._memory = memory
        self._held = memory.held
        self._dug_in = horizon + DIGGING

    @property
    def phase(self) -> Phase | None:
        return self._memory.phase

    def take_over(
        self, briefing: Briefing, armies: Mapping[str, ArmyReport], stances: Mapping[str, str]
    ) -> None:
        """A wing goes on with a retreat that it was in, and never begins one out of an advance."""

        def most_were(stance: str) -> bool:
            those = [army.strength for army in armies.values() if stances.get(army.id) == stance]
            return 2 * sum(those) > sum([army.strength for army in armies.values()])

        if most_were("withdraw"):
            self._memory.phase = "retreat"
        elif most_were("advance") and briefing.first_day > self.wing.timetable[-1][0] + GRACE:
            self._memory.phase = "stand"

    def _axis(self, army: ArmyReport) -> Axis:
        return self.wing.axes[army.id]

    def odds_against(self, assessment: Assessment, armies: Mapping[str, ArmyReport]) -> float:
        return assessment.odds_on_the_flank(list(armies.values()))

    def _outflanked(self, assessment: Assessment, army: ArmyReport) -> bool:
        return assessment.enemy_behind(army, self._axis(army)) > max(
            OUTFLANKING * army.strength, 1.5
        )

    def _next_phase(
        self,
        briefing: Briefing,
        assessment: Assessment,
        armies: Mapping[str, ArmyReport],
        depth: float,
    ) -> Phase:
        wing = self.wing
        temper = self._temper
        odds = self.odds_against(assessment, armies)
        outer = [army for army in armies.values() if army.strength >= 1.5][:2]
        in_contact = any([assessment.is_in_contact(army) for army in outer])
        end, _ = wing.timetable[-1]
        winning = wing.main_effort and odds < temper.strike and not self._is_dug_in(briefing)
        on_plan = self.phase in (None, "plan") and (briefing.first_day <= end + GRACE or winning)
        # A commander who takes over a wing that is far behind its plan finds it in retreat.
        beaten = self.phase is None and not on_plan and not self._is_dug_in(briefing)
        turned = assessment.enemy_in_the_rear(outer, wing.axes, depth) >= TURNED
        if self.phase == "retreat" or beaten or turned:
            limit = temper.rally
        elif self.phase == "plan" and not on_plan and wing.main_effort:
            # Its plan has failed, so it looks for ground that it can hold.
            limit = temper.rally
        elif not in_contact:
            limit = inf
        elif any([self._outflanked(assessment, army) for army in armies.values()]):
            limit = OUTFLANKED * temper.give_way
        else:
            limit = temper.give_way
        if on_plan and (briefing.last_day < end or winning):
            limit *= temper.faith
        if self.phase != "retreat" and self._is_dug_in(briefing):
            limit = max(limit, temper.give_way) * temper.faith
        floor = wing.last if odds > temper.give_up else wing.stand
        if depth > floor + LEAST_MOVE and odds > limit:
            return "retreat"
        return "plan" if on_plan else "stand"

    def _is_dug_in(self, briefing: Briefing) -> bool:
        return briefing.last_day > self._dug_in

    def orders(
        self, briefing: Briefing, assessment: Assessment, armies: Mapping[str, ArmyReport]
    ) -> Iterator[ArmyOrder]:
        """`armies` are those of its own that are in its line, from the sea inwards."""
        depths = {id_: self._axis(army).depth_of(army.point) for id_, army in armies.items()}
        absent = {a.id for a in armies.values() if self._axis(a).fix(a.point).aside_km > ABSENT_KM}
        if len(absent) < len(armies):
            present = [depths[id_] for id_ in armies if id_ not in absent]
            for id_ in sorted(absent):
                why = f"{army_name(id_)} is on its way to its place in the line."
                yield self._hold(armies[id_], min(present), why)
            armies = {id_: army for id_, army in armies.items() if id_ not in absent}
        main = [id_ for id_, army in armies.items() if army.strength >= 1.5] or list(armies)
        strength = sum([armies[id_].strength for id_ in main[:3]]) or 1
        depth = sum([depths[id_] * armies[id_].strength for id_ in main[:3]]) / strength
        self._memory.phase = self._next_phase(briefing, assessment, armies, depth)
        if self.phase == "retreat":
            self._memory.last_retreat = briefing.last_day
            yield from self._retreat(briefing, assessment, armies, depths, main[:2][-1], depth)
            return
        for id_, army in armies.items():
            place = main.index(id_) if id_ in main else 0
            neighbours = [
                depths[each] for each in main[max(place - 1, 0) : place + 2] if each != id_
            ]
            furthest = max(neighbours, default=depths[id_]) + ABREAST
            yield self._order(briefing, assessment, army, depths[id_], furthest)

    def _retreat(
        self,
        briefing: Briefing,
        assessment: Assessment,
        armies: Mapping[str, ArmyReport],
        depths: Mapping[str, float],
        guide: str,
        depth: float,
    ) -> Iterator[ArmyOrder]:
        """The whole wing goes back in line, as far as its `guide` can march."""
        wing = self.wing
        axis = wing.axes[guide]
        # A wing that keeps to its plan until its last date can go back only after that.
        end, _ = wing.timetable[-1]
        first = end if briefing.first_day < end < briefing.last_day else briefing.first_day
        days = (briefing.last_day - first).days + 1
        hopeless = self.odds_against(assessment, armies) > self._temper.give_up
        goal = axis.depth_at(axis.km_at(depth) - min(0.8 * briefing.march_km, RETREAT_KM * days))
        goal = max(goal, wing.last if hopeless else wing.stand)
        for id_, army in armies.items():
            name = army_name(id_)
            line = self._axis(army).name_near(goal)
            self._held[id_] = float(goal)
            if depths[id_] <= goal + LEAST_MOVE:
                why = f"{name} waits for the rest of {wing.name} to come back to it."
                yield self._hold(army, min(depths[id_], goal), why)
                continue
            if self._outflanked(assessment, army):
                why = f"{name} is outflanked, so it falls back towards {line}."
            elif assessment.odds_against(army) > 1:
                why = f"{name} is outnumbered, so it falls back towards {line}."
            else:
                why = f"{name} falls back towards {line}, to keep in line with its neighbours."
            yield ArmyOrder(id_, "withdraw", self._axis(army).route(depths[id_], goal), why=why)

    def _hold(self, army: ArmyReport, depth: float, why: str, stance: str = "hold") -> ArmyOrder:
        self._held[army.id] = float(depth)
        return ArmyOrder(army.id, stance, [self._axis(army).place_at(depth)], why=why)

    def _order(
        self,
        briefing: Briefing,
        assessment: Assessment,
        army: ArmyReport,
        depth: float,
        furthest: float,
    ) -> ArmyOrder:
        """For an army of a wing that is not in retreat. It may not go beyond `furthest`."""
        wing = self.wing
        temper = self._temper
        name = army_name(army.id)
        axis = self._axis(army)
        odds = assessment.odds_against(army)
        if self._is_dug_in(briefing):
            odds *= temper.faith
        here = self._held.get(army.id, depth)
        here = here if abs(here - depth) < 0.6 else depth
        planned = self.phase == "plan"
        if not planned and depth > furthest + LEAST_MOVE and depth > wing.stand:
            why = f"{name} is ahead of its neighbours, so it draws back into line."
            back = float(max(furthest - ABREAST / 2, wing.stand))
            self._held[army.id] = back
            return ArmyOrder(army.id, "withdraw", axis.route(depth, back), why=why)
        if army.worn > MOST_WORN:
            return self._hold(army, here, f"{name} is worn out, and has to rest.", "rest")
        if army.in_supply < LEAST_SUPPLIED:
            return self._hold(army, here, f"{name} has outrun its supplies, so it halts.")
        if planned:
            day = briefing.last_day + timedelta(briefing.lag_days if wing.main_effort else 0)
            goal = wing.depth_due(day + timedelta(temper.haste))
            if wing.main_effort and goal > wing.last and odds < temper.pursue:
                goal = min(goal + 1, furthest + 1, axis.deepest)
            if goal <= wing.timetable[0][1] and not wing.main_effort:
                return self._hold(
                    army, goal, f"{name} stands at {axis.name_near(goal)}, as planned."
                )
            if odds > temper.press_on * temper.faith and assessment.is_in_contact(army):
                return self._hold(
                    army, here, f"{name} is outnumbered, so it cannot keep to the plan."
                )
            return ArmyOrder(
                army.id,
                "advance",
                axis.route(depth, max(goal, depth - 0.5)),
                why=f"{name} marches towards {axis.name_near(goal + 0.4)}, as planned.",
                by=day,
                main_effort=wing.main_effort and army.id in list(wing.axes)[:3],
            )
        goal = min(axis.depth_at(axis.km_at(depth) + briefing.march_km), furthest, wing.limit)
        owing = briefing.owes_attacks and briefing.first_day <= wing.timetable[-1][0] + 3 * GRACE
        if owing and not wing.reserve:
            why = f"{name} has to make the attacks that the rules demand."
            return ArmyOrder(army.id, "advance", axis.route(depth, axis.deepest), why=why)
        in_contact = assessment.is_in_contact(army)
        rested = briefing.last_day >= self._memory.last_retreat + RALLYING
        keen = odds < temper.strike if in_contact else rested and odds < temper.press_on
        if keen and goal > depth + LEAST_MOVE:
            self._held.pop(army.id, None)
            if not in_contact:
                why = f"{name} has no enemy in front of it, so it goes to find him."
            else:
                why = f"{name} faces a weak spot in the enemy's line, so it strikes there."
            return ArmyOrder(army.id, "advance", axis.route(depth, goal), why=why)
        if here < wing.stand and briefing.holds(axis.points[wing.stand]) and odds < temper.give_up:
            here = wing.stand
        here = min(here, wing.limit)
        return self._hold(army, here, f"{name} is not strong enough to attack, so it stands.")
