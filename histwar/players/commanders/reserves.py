"""Corps that a commander takes from a quiet army for a threatened one."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from math import dist

from histwar.players.briefing import ArmyReport, Briefing, Formation
from histwar.players.commanders.assessment import ARMY_KM, WING_KM, Assessment
from histwar.players.commanders.war_plans import WarPlan, Watch
from histwar.players.memory import Memory, Phase
from histwar.players.orders import nation_of, point_of

# The railways can take this many corps a day across the front, and save up for no more.
CORPS_A_DAY = 0.45
MOST_AT_ONCE = 4
# Odds are the enemy's strength over a commander's own. An army is helped at the first, and gives
# up corps until it faces the second. It always keeps some.
THREATENED = 0.85
SAFE = 1.1
LEAST_CORPS = 3
# The share of the enemy's strength that is enough to watch him in a fortress, and to besiege it.
WATCHING = 0.7
BESIEGING = 1.5


def _spare(army: ArmyReport, goal: tuple[float, float]) -> list[Formation]:
    """The first is the one to send: free to leave, with its army, and nearest to the goal."""
    foot = (each for each in army.formations if not each.cavalry)
    present = [each for each in foot if dist(each.point, army.point) < ARMY_KM]
    return sorted(present, key=lambda each: (each.tied, dist(each.point, goal)))


class Reserves:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def _count_trains(self, briefing: Briefing) -> None:
        memory = self._memory
        since = memory.trains_counted or briefing.first_day - timedelta(1)
        more = CORPS_A_DAY * max((briefing.last_day - since).days, 0)
        memory.trains = float(min(memory.trains + more, max(MOST_AT_ONCE, more)))
        memory.trains_counted = max(briefing.last_day, since)

    def transfers(
        self,
        briefing: Briefing,
        plan: WarPlan,
        phase: Phase | None,
        line: Mapping[str, ArmyReport],
        without_a_part: Collection[str],
        on_the_flank: Collection[str],
    ) -> dict[str, list[str]]:
        """By the army that they join. `line` and `phase` are those of the main wing."""
        found: dict[str, list[str]] = {}
        if plan.watch and plan.watch.army not in on_the_flank:
            found[plan.watch.army] = _watchers(briefing, plan, plan.watch)
        # An army with no part in the plan and no enemy near is broken up.
        for army in (briefing.armies[id_] for id_ in without_a_part if id_ in briefing.armies):
            hosts = [each for each in line.values() if nation_of(each.id) == nation_of(army.id)]
            alone = not briefing.enemy_near(army.point, ARMY_KM / 1.5)
            if hosts and army.standing_order is None and (alone or army.strength < 1):
                nearest = min(hosts, key=lambda each: dist(each.point, army.point))
                found.setdefault(nearest.id, []).extend(each.id for each in army.formations)
        if phase != "plan" and line:
            self._count_trains(briefing)
            host, corps = self._shift(briefing, plan, line, on_the_flank)
            found.setdefault(host, []).extend(corps)
        return {army: corps for army, corps in found.items() if corps}

    def _shift(
        self,
        briefing: Briefing,
        plan: WarPlan,
        line: Mapping[str, ArmyReport],
        on_the_flank: Collection[str],
    ) -> tuple[str, list[str]]:
        """Corps for the most threatened army, from the least."""
        reserve = plan.wings[0].reserve
        armies = [a for a in briefing.armies.values() if a.id not in plan.apart and a.strength >= 1]
        expected = [
            each._replace(point=army.point)
            for army in armies
            for each in army.formations
            if dist(each.point, army.point) > WING_KM
        ]
        assessment = Assessment(briefing, plan, expected)
        balances = {army.id: assessment.balance(army, 1.3 * ARMY_KM) for army in armies}
        watcher = plan.watch.army if plan.watch and plan.watch.army not in on_the_flank else ""
        front = [army for army in armies if army.id != watcher]
        if not front:
            return reserve, []
        needy = max(front, key=lambda army: balances[army.id][0] / max(balances[army.id][1], 0.5))
        enemy, own = balances[needy.id]
        wanted = enemy / THREATENED - own
        # The open flank, and allies, are helped through the wing's own reserve.
        host = needy.id
        if nation_of(host) != nation_of(reserve) or (host in list(line)[:2] and not on_the_flank):
            host = reserve
        sent: list[str] = []
        donors = [
            army
            for army in front
            if nation_of(army.id) == nation_of(reserve)
            and army.id != host
            and army.standing_order is None
            and dist(army.point, needy.point) > WING_KM
        ]
        spare = {army.id: _spare(army, needy.point) for army in donors}
        gone = dict.fromkeys(spare, 0.0)

        def odds_after(army: ArmyReport) -> float:
            enemy, own = balances[army.id]
            near = sum([gone[d.id] for d in donors if dist(d.point, army.point) < ARMY_KM])
            return enemy / max(own - near - 1, 0.5)

        while wanted > 0.5 and self._memory.trains >= 0.5:
            able = [a for a in donors if spare[a.id] and a.strength - gone[a.id] > LEAST_CORPS]
            donor = min(able, key=odds_after, default=None)
            if donor is None or odds_after(donor) > max(SAFE, 0.85 * enemy / max(own, 0.5)):
                break
            corps = spare[donor.id].pop(0)
            sent.append(corps.id)
            gone[donor.id] += corps.strength
            wanted -= corps.strength
            self._memory.trains -= corps.strength
        return host, sent


def _watchers(briefing: Briefing, plan: WarPlan, watch: Watch) -> list[str]:
    """The weakest corps near the post, once the main wing has come up to it."""
    post = point_of(watch.post)
    watching = briefing.armies.get(watch.army)
    share = BESIEGING if briefing.last_day > plan.horizon else WATCHING
    wanted = share * briefing.enemy_near(point_of(watch.place), ARMY_KM)
    wanted = min(wanted, 2.5 * share) - (watching.strength if watching else 0)
    if briefing.holds(point_of(watch.place)) or briefing.own_near(post, ARMY_KM) < 1:
        return []
    free = [
        each
        for army in briefing.armies.values()
        if army is not watching and army.standing_order is None
        for each in army.formations
        if not each.cavalry and dist(each.point, post) < WING_KM
    ]
    sent = []
    for corps in sorted(free, key=lambda each: each.strength + dist(each.point, post) / WING_KM):
        if wanted < corps.strength / 2:
            break
        sent.append(corps.id)
        wanted -= corps.strength
    return sent
