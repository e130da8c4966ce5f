"""How a commander judges where his armies stand."""

from collections.abc import Mapping, Sequence
from math import dist

from histwar.engine.adapters.ground import Point
from histwar.players.briefing import ArmyReport, Briefing, Contact, Formation, strength_near
from histwar.players.commanders.war_plans import Axis, WarPlan
from histwar.players.orders import point_of
from histwar.players.routes import towards

# Strengths are compared over this distance: for one army, and for a wing.
ARMY_KM = 90
WING_KM = 150
# About two days' march.
NEAR_KM = 60
# An enemy who is this near to an army, and this far past it, is behind its flank.
FLANK_KM = 75
PAST_KM = 12
# The share of a wing that is its open flank.
OUTER_SHARE = 0.4


class Assessment:
    def __init__(
        self, briefing: Briefing, plan: WarPlan, expected: Sequence[Formation] = ()
    ) -> None:
        """`expected` are on their way, and are counted as if they were where they are going."""
        self._briefing = briefing
        apart = {*plan.apart, plan.watch.army if plan.watch else ""}
        self._front = [army for army in briefing.armies.values() if army.id not in apart]
        # Those who are shut up in a fortress are another army's concern.
        self._in_the_field = [
            each
            for each in briefing.enemy
            if not plan.watch or dist(each.point, point_of(plan.watch.place)) > NEAR_KM
        ]
        moved = {each.id for each in expected}
        own = (each for army in briefing.armies.values() for each in army.formations)
        self._own = [*(each for each in own if each.id not in moved), *expected]

    def _nearest_enemy(self, point: Point) -> Contact | None:
        enemy = (each for each in self._briefing.enemy if each.strength >= 0.4)
        return min(enemy, key=lambda each: dist(each.point, point), default=None)

    def balance(self, army: ArmyReport, km: float = ARMY_KM) -> tuple[float, float]:
        """The enemy's strength and its own side's, around the ground between it and the enemy."""
        middle = army.point
        if enemy := self._nearest_enemy(army.point):
            middle = towards(army.point, enemy.point, min(dist(army.point, enemy.point), km) / 2)
        return self._briefing.enemy_near(middle, km), strength_near(self._own, middle, km)

    def odds_against(self, army: ArmyReport, km: float = ARMY_KM) -> float:
        enemy, own = self.balance(army, km)
        return enemy / max(own, 0.5)

    def odds_without(self, army: ArmyReport) -> float:
        """What its neighbours would face if it left the line."""
        enemy, own = self.balance(army, WING_KM)
        return enemy / max(own - army.strength, 0.5)

    def odds_on_the_flank(self, line: Sequence[ArmyReport]) -> float:
        """A wing is beaten on its open flank, so its outer half is set against those nearest it."""
        outer: list[ArmyReport] = []
        half = OUTER_SHARE * sum([army.strength for army in line])
        for army in line:
            if sum([each.strength for each in outer]) < half:
                outer.append(army)
        others = [army for army in self._front if army.strength >= 1 and army not in outer]

        def faced(contact: Contact) -> float:
            ours = min([dist(army.point, contact.point) for army in outer])
            theirs = min([dist(army.point, contact.point) for army in others], default=WING_KM * 2)
            # One who is as near to another army is shared with it.
            share = min(max(0.5 + (theirs - ours) / NEAR_KM, 0), 1)
            return contact.strength * share * min(max((WING_KM - ours) / NEAR_KM + 0.5, 0), 1)

        own = sum([strength_near(army.formations, army.point, 1.5 * WING_KM) for army in outer])
        return sum(map(faced, self._in_the_field)) / max(own, 0.5) if outer else 0

    def enemy_in_the_rear(
        self, outer: Sequence[ArmyReport], axes: Mapping[str, Axis], depth: float
    ) -> float:
        """His strength that has got round some armies, and is a line or more behind them."""
        return sum(
            [
                each.strength
                for each in self._in_the_field
                if any([dist(each.point, army.point) < WING_KM for army in outer])
                and all([axes[army.id].depth_of(each.point) < depth - 0.7 for army in outer])
            ]
        )

    def is_in_contact(self, army: ArmyReport) -> bool:
        reach = self._briefing.contact_km
        foot = [each.point for each in army.formations if not each.cavalry]
        near = (each for each in self._briefing.enemy if dist(each.point, army.point) < WING_KM)
        touching = (e for e in near if any([dist(e.point, own) < reach for own in foot]))
        return sum([each.strength for each in touching]) >= 1

    def enemy_behind(self, army: ArmyReport, axis: Axis) -> float:
        """His strength past either of its flanks, less the friends who are there to face him."""
        along = axis.fix(army.point).along_km

        def behind(troops: Sequence[Contact] | Sequence[Formation]) -> float:
            near = (each for each in troops if dist(each.point, army.point) < FLANK_KM)
            return sum([e.strength for e in near if axis.fix(e.point).along_km < along - PAST_KM])

        enemy = behind(self._in_the_field)
        return enemy and enemy - behind(self._own) / 2
