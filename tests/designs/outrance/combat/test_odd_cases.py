import pytest

from histwar import Action
from histwar.designs.outrance.combat import artillery, repulse, siege
from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.state import Due, Work
from histwar.engine.dice import ScriptedDice
from tests.designs.outrance.combat.test_combat_clauses import (
    CORPS,
    FACING,
    FORT,
    PASS,
    RING,
    battle,
    driven,
    mustered,
    won,
)
from tests.designs.outrance.combat.test_sieges import MORTARS, STORMERS, before_antwerp, ready
from tests.designs.outrance.small_positions import Position, flat


@pytest.mark.parametrize(("hexes", "offered"), [(1, True), (2, False)])
def test_11_1_1_a_retreat_avoids_a_dead_end_only_if_it_has_further_to_go(hexes, offered):
    walls = {f"fr-{n}": cell for n, cell in enumerate(("33.50", "33.51", "33.49", "32.51"), 1)}
    p = driven({"de-3": "31.50", "de-1st-depot": "40.50", **walls}, ["de-3"], hexes=hexes)
    assert p.offered("retreat") and ("32.50" in p.offered("retreat")) == offered


def test_11_1_4_a_ridge_costs_as_a_grand_river_does_but_spares_the_withheld():
    units = {"de-3": "31.50", "de-4": "31.50", "de-1st-depot": "40.50"}
    p = driven(units, ["de-3"], along=["de-4"], on=flat(s31_50_32_50="ridge", s31_50_32_49="ridge"))
    p.do("retreat", "32.50")
    assert (p.status("de-3", "de-4"), p.losses("de-3", "de-4")) == ([1, 0], [1, 0])


def test_11_1_6_a_broken_force_that_is_not_isolated_retreats_through_a_zone():
    units = {"de-3": "31.50", "fr-1": "33.50", "fr-2": "30.50", "fr-5": "31.48"}
    p = driven(units, ["de-3"], status={"de-3": 4}).do("retreat", "32.50")
    assert (p.where("de-3"), p.status("de-3")) == ("32.50", [5])


def test_11_1_2_only_a_black_retreat_costs_the_belgians_stragglers():
    units = {"be-1": "30.50", "de-3": "31.50"}
    p = Position(units, "attack", "german").attack("30.50", ("intense", "steady"))
    p.do("roll", rolls=[4, 2]).do("retreat", "29.50")
    assert (p.kinds, p.said("11.1.2")) == ({"check"}, "")


def test_6_4_a_flight_keeps_out_of_a_zone_unless_friends_stand_in_it():
    ring = {name: cell for name, cell in RING.items() if cell != "29.50"}
    assert Position({"fr-1": "30.50", **ring}, Contact(), status={"fr-1": 5}).where("fr-1") == (
        "eliminated"
    )
    units = {"fr-1": "30.50", **ring, "fr-2": "29.50", "fr-5": "28.49"}
    p = Position(units, Contact(), status={"fr-1": 5}).settle_on("suggested")
    assert (p.distance("30.50", p.where("fr-1")), p.losses("fr-1")) == (3, [1])


def test_6_4_a_flight_leaves_a_fort_and_deployed_guns_behind():
    units = {"de-3": "31.50", "de-4": "31.50", "de-mortars4": "31.50", "fr-1": "30.50"}
    p = Position(units, Contact(), status={"de-3": 5}, flipped=["de-mortars4"])
    assert p.do("suggested").where("de-mortars4") == p.where("de-4") == "31.50"
    assert p.state.retreated == set(p.force("de-3"))


def test_22_2_3_the_depot_of_paris_is_lost_if_it_is_caught_alone():
    units = {"fr-paris-depot": "16.36", "de-3": "16.35"}
    assert Position(units, Contact()).where("fr-paris-depot") == "eliminated"
    assert Position({**units, "fr-1": "16.36"}, Contact()).where("fr-paris-depot") == "16.36"


def test_7_8_3_the_enemys_coming_stops_a_rest_but_not_the_digging():
    def goes_on(kind, enemy):
        p = Position({"fr-1": "30.50", "de-3": enemy})
        p.state.work[p._unit("fr-1")] = Work(kind, p.hex("30.50"), 5)
        return bool(p.then(Contact()).state.work)

    assert goes_on("digging", "31.50") and goes_on("recovery", "32.50")
    assert not goes_on("recovery", "31.50")


def test_7_4_2_wagons_and_guns_do_not_repulse_and_a_tired_formation_still_does():
    def targets(name, status=0):
        p = Position({name: "30.50", "fr-2": "30.50", "de-loc1": "31.50"}, status={name: status})
        return len(repulse.targets(p.state, p.force(name)))

    assert [targets("fr-1", 3), targets("fr-1", 4), targets("fr-5th-guns")] == [1, 0, 0]


@pytest.mark.parametrize(("dice", "status"), [([5, 6], 0), ([6, 6], 1)])
def test_7_4_5_the_check_after_a_failed_repulse_is_unmodified(dice, status):
    p = Position({"fr-1": "30.50", "de-2c": "31.50"}).move("fr-1")
    p.do("repulse", "31.50", rolls=[6, 6, *dice])
    assert (p.status("fr-1"), p.where("de-2c")) == ([status], "31.50")


def test_7_4_4_those_withheld_from_a_repulse_retreat_too_but_do_not_check():
    p = Position({"fr-1": "30.50", "de-loc1": "31.50", "de-II": "31.50"}).move("fr-1")
    p.do("repulse", "31.50", rolls=[1, 1]).do("retreat", "32.50").do("retreat", "33.50", [6, 6])
    assert (p.where("de-II"), p.where("de-loc1")) == ("33.50", "eliminated")


def test_9_1_a_prepared_attack_on_a_fortress_that_cannot_be_stormed_lapses():
    units = {"fr-verdun-47.45": "47.45", "fr-1": "47.46", "de-3": "48.45"}
    p = Position(units, "attack", "german", prepared={"de-3": "47.45"})
    assert not p.state.prepared and not p.state.attacks


def test_9_2_3_a_fort_and_a_counter_at_work_do_not_attack():
    p = Position({**CORPS, "fr-hirson": "30.50"}, "attack")
    p.state.work[p._unit("fr-2")] = Work("digging", p.hex("30.50"), 5)
    p.do("target", "31.50")
    assert [p.refusal("with", name) for name in ("fr-hirson", "fr-2")] == ["9.2.3", "7.8"]


def test_9_6_1_guns_need_not_have_prepared_for_an_attack_to_count_as_prepared():
    p = mustered({**FACING, "fr-5th-guns": "30.50"}, prepared={"fr-1": "31.50"})
    assert "prepared" in p.do("with", "fr-5th-guns").do("attack").declare().working()["9.6.1"]


def test_9_8_a_spent_division_defends_intensely_only_in_a_position():
    def asked(**more):
        p = mustered(losses={"de-3": 3}, **more).do("attack").do("steady")
        return p.game.to_move

    assert (asked(), asked(trenches={"31.50": "german"})) == ("entente", "german")


def test_9_4_trucks_spare_the_depots_ammunition():
    more = {"rations": {"de-1st": 1}, "trucks": {"de-1st": 2}}
    p = battle(target="30.50", side="german", **more)
    assert p.buttons == ["Issue it", "Send the trucks", "Save it"]
    assert (p.do("trucks").state.trucks, p.state.rations) == ({"de-1st": 1}, {"de-1st": 1})
    p = battle(target="30.50", side="german", **more).do("ammunition")
    assert (p.state.trucks, p.state.rations) == ({"de-1st": 2}, {"de-1st": 0})


def test_10_1_1_a_neighbouring_fortress_adds_its_guns_once():
    def guns(*used):
        p = battle({**FORT, "fr-1": "48.32", "de-3": "49.32"}, "48.32", "german")
        p.state.acted.update(p.force(*used))
        return [each.force for each in artillery.neighbours(p.state, p.state.battles[0])], p

    helpers, p = guns()
    assert helpers == [p.force("fr-charlemont")] and guns("fr-charlemont")[0] == []


def test_10_2_guns_make_no_check_of_their_own_and_fall_back_with_their_formation():
    p = battle({**FACING, "de-ohl": "31.50"}, status={"de-3": 4}).do("roll", rolls=[2, 6])
    p.do("check", rolls=PASS * 2).settle_on("retreat")
    assert p.where("de-ohl") == p.where("de-3") != "31.50"


def test_11_2_a_garrison_does_not_advance_out_of_its_range():
    units = {**CORPS, "fr-dunkirk-garrison": "30.49"}
    p = won(units, army={"fr-dunkirk-garrison": "fr-5th"}, line=60, fed=True)
    assert p.offered("advance") == {"fr-1", "fr-2"}


def test_11_2_a_stretched_advance_keeps_both_hexes_and_a_second_cannot_share_them():
    p = won().do("stretch", "fr-1")
    assert (p.cells("fr-1"), p.offered("stretch")) == ({"30.50", "31.50"}, set())


@pytest.mark.parametrize(
    ("shot", "dice", "steps"),
    [
        (("21", "B", False, 0), [3, 3], 1),
        (("21", "B", False, 0), [3, 4], 0),
        (("21", "C", False, -1), [5], 1),
        (("42", "A", False, -1), [1], 2),
        (("30.5", "A", True, 0), [3], 1),
        (("30.5", "A", False, 0), [3], 0),
        (("30.5", "A", True, 0), [2], 1),
    ],
)
def test_13_1_3_second_rolls_the_pioneers_and_the_double_battery(shot, dice, steps):
    assert siege.steps_lost(*shot, ScriptedDice(dice)) == (dice[0], steps)


def test_13_3_3_a_marker_comes_next_turn_and_frees_its_siege_train():
    p = Position({"de-siege1": "50.31", "de-skm1": "reserve"}, side="german").move("de-siege1")
    assert p.do("deploy", "de-skm1").state.due == {p._unit("de-skm1"): Due(11)}
    assert p.then("counter-movement").why("de-siege1", "51.31") == "7.1"
    p.then("preliminary", turn=11)
    assert [p.is_flipped(name) for name in ("de-skm1", "de-siege1")] == [True, False]


def test_20_1_a_bombardment_fires_from_the_next_turn_and_each_train_begins_one():
    p = before_antwerp("supply").do("bombard", "de-siege1")
    assert p.state.barrages == {p._unit("de-siege1"): 21} and not p.offered("bombard")
    shells = dict(p.state.shells)
    assert p.then("finishing").state.shells == shells


def test_20_4_the_mortars_and_a_heavy_gun_each_use_their_shot_and_it_costs_a_reduction():
    p = ready(flipped=(*MORTARS, "de-kmk3"))
    heavy = p.state.shells["42"]
    p.do("barrage", "de-kmk3", rolls=[1])
    assert p.state.shells["42"] == heavy - 1 and set(p.force(*MORTARS)) <= p.state.acted
    assert p.losses("be-3") == [1]


def test_21_2_the_navy_helps_only_allied_defenders_on_the_coast():
    assert (
        "call" in mustered({"fr-1": "31.11", "de-3": "31.12"}, "31.11", "german").do("attack").kinds
    )
    assert "call" not in mustered({"de-3": "31.11", "fr-1": "31.12"}, "31.11").do("attack").kinds
    assert "call" not in mustered(target="30.50", side="german").do("attack").kinds


def test_9_9_only_ordering_an_attack_has_odds():
    p = mustered(CORPS)
    assert p.game.odds(Action("attack")) and p.game.odds(Action("without", "fr-2")) is None


def test_11_2_neither_guns_nor_a_force_that_is_in_two_hexes_stretch_in_an_advance():
    p = won({**CORPS, "fr-5th-guns": "30.50"}).do("advance", "fr-1")
    assert (p.offered("advance"), p.offered("stretch")) == ({"fr-2", "fr-5th-guns"}, {"fr-2"})


@pytest.mark.parametrize(("line", "allowed"), [(51, True), (52, False)])
def test_13_3_3_a_siege_train_may_stand_beside_its_railway(line, allowed):
    p = Position({"de-siege1": "50.31", "de-skm1": "reserve"}, side="german", line=line)
    assert p.can("de-siege1", "deploy") == allowed


def test_8_7_1_belgian_guards_that_are_driven_out_of_belgium_disband():
    p = driven({"be-civic1": "30.50"}, ["be-civic1"], hexes=2).settle_on("retreat")
    assert (p.where("be-civic1"), p.kinds) == ("eliminated", {"pause"})


def test_20_2_a_bombardment_is_fired_only_once_it_is_ready_and_in_the_attack_phase():
    def offered(phase, ready_on):
        def begin(state):
            state.barrages[state.components.number["de-siege1"]] = ready_on

        more = {"flipped": MORTARS, "prepared": dict.fromkeys(STORMERS, "52.18"), "change": begin}
        return "barrage" in before_antwerp(phase, **more).settle_on("end", "defend").kinds

    assert offered("attack", 20)
    assert not offered("attack", 21) and not offered("counter-attack", 20)


def test_9_8_a_side_that_cannot_fight_intensely_is_not_asked():
    p = mustered({"fr-4c": "30.50", "de-2c": "31.50"}).do("attack")
    assert p.kinds == {"roll"}
