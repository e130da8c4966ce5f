from copy import copy
from dataclasses import replace
from fractions import Fraction

import pytest

from histwar import Action
from histwar.designs.outrance.combat import artillery, resolution
from histwar.designs.outrance.combat.retreat import GiveGround
from histwar.designs.outrance.components import combat_table
from histwar.designs.outrance.position.forces import level
from histwar.engine.dice import ScriptedDice
from tests.designs.outrance.small_positions import HIGH, Position, flat

FACING = {"fr-1": "30.50", "de-3": "31.50"}
CORPS = {"fr-1": "30.50", "fr-2": "30.50", "de-3": "31.50"}
PASS = [1, 1]


def battle(units=FACING, target="31.50", intensity=("steady", "steady"), side="entente", **more):
    return Position(units, "attack", side, **more).attack(target, intensity)


def test_6_1_2_example_the_level_is_the_base_less_the_status_down_to_three():
    p = Position({"fr-4c": "30.50", "fr-1": "30.52"}, status={"fr-4c": 2, "fr-1": 5})
    assert [level(p.state, p._unit(name)) for name in ("fr-4c", "fr-1")] == [8, 8]


@pytest.mark.parametrize(("dice", "status"), [([4, 4], 0), ([4, 5], 1)])
def test_6_2_a_check_is_passed_at_the_level_and_failed_above_it(dice, status):
    p = battle().do("roll", rolls=[2, 2])
    assert "+3 for the attackers" in p.said("10.1")
    assert p.do("check", rolls=[*dice, *PASS]).status("fr-1") == [status]


def test_6_3_an_ineffective_formation_neither_attacks_nor_repulses():
    assert Position(FACING, "attack", status={"fr-1": 4}).kinds == {"pause"}
    assert not Position({"fr-1": "30.50", "de-2c": "31.50"}, status={"fr-1": 4}).can(
        "fr-1", "repulse"
    )


def test_6_4_a_demoralized_formation_flees_three_hexes_and_is_reduced():
    p = Position({"fr-1": "30.50", "de-3": "32.50"}, side="german", status={"fr-1": 5}, fed=True)
    p.move("de-3", "31.50").do("suggested")
    assert (p.where("fr-1")[:2], p.losses("fr-1")) == ("27", [1])


def test_6_4_one_that_is_surrounded_by_zones_is_eliminated():
    units = {"fr-1": "30.50", "de-3": "32.50", "de-4": "28.50", "de-5": "30.52", "de-6": "30.48"}
    p = Position({**units, "de-7": "28.49", "de-8": "32.51"}, side="german", status={"fr-1": 5})
    assert p.move("de-3", "31.50").where("fr-1") == "eliminated"


def test_9_1_all_attacks_are_ordered_first_and_then_fought_in_any_order():
    p = Position({**FACING, "fr-2": "30.55", "de-4": "31.55"}, "attack")
    p.do("target", "31.50").do("attack").do("target", "31.55").do("attack")
    assert p.offered("fight") == {"31.50", "31.55"}
    assert p.do("fight", "31.55").game.prompt.target == "31.55"


def test_9_1_a_preparation_against_an_empty_hex_lapses():
    p = Position({"fr-1": "30.50", "de-3": "33.50"}, "attack", prepared={"fr-1": "31.50"})
    assert not p.state.prepared


def test_9_2_2_no_more_than_two_corps_of_one_army_attack_together():
    units = {"fr-1": "30.50", "fr-5": "30.49", "fr-19": "31.51", "fr-3": "31.49", "de-3": "31.50"}
    p = Position(units, "attack").do("target", "31.50")
    assert len(p.state.pending[-1].units) == 2
    left_out = {name for name in units if name[:2] == "fr"} - p.offered("without")
    assert [p.refusal("with", name) for name in left_out] == ["9.2.2"] * 2


def test_9_2_5_an_ineffective_defender_may_be_withheld_and_a_steady_one_may_not():
    p = Position({**FACING, "de-4": "31.50"}, "attack", status={"de-4": 4})
    assert p.do("target", "31.50").do("attack").offered("withhold") == {"de-4"}


def test_9_2_5_example_the_withheld_unit_follows_the_shortest_retreat():
    defenders = dict.fromkeys(("de-3", "de-4", "de-5"), "31.50")
    units = {"fr-1": "30.50", "fr-2": "30.50", "fr-5": "30.49", "fr-6": "30.49", **defenders}
    p = Position(units, "attack", status={"de-4": 1}).do("target", "31.50").do("attack")
    p.do("defend").declare().do("roll", rolls=[3, 1]).do("retreat", "32.50")
    assert {p.where(name) for name in defenders} == {"32.50"}
    # So that the first fails by 6 and the second by 7.
    p.state.battles = (replace(p.state.battles[0], defender_strain=5),)
    p.do("check", rolls=[*PASS, *PASS, 6, 6]).settle_on("retreat")
    assert p.status(*defenders) == [2, 4, 0]
    assert [p.where(name)[:2] for name in defenders] == ["32", "34", "32"]


def test_9_3_the_ground_adds_once_and_a_crossing_takes_from_each_force():
    p = battle(CORPS, on=flat(h31_50="wooded", s30_50_31_50="wetlands+minor"))
    assert p.working()["9.6"].startswith("20 against 18")


def test_9_4_a_force_with_no_ammunition_has_half_its_strength():
    assert battle(fed=False).working()["9.6"].startswith("6.5 against 8")


def test_9_4_2_example_an_extended_depot_and_train_both_record_what_they_give():
    units = {**CORPS, "fr-I": "24.50", "fr-5th-depot": "16.50"}
    p = Position(units, "attack", on=flat(), change=_no_railway_past_column_17)
    p.attack("31.50").do("ammunition").do("ammunition")
    assert {p.state.counter(unit).id: n for unit, n in p.state.issued.items()} == {
        "fr-I": 2,
        "fr-5th-depot": 2,
    }
    assert p.is_flipped("fr-I") and p.is_flipped("fr-5th-depot")


def _no_railway_past_column_17(state):
    hexes = state.hexes
    state.rails["entente"] &= hexes.set_of(
        c for c, column in enumerate(hexes.column) if column <= 17
    )


def test_9_4_ammunition_may_be_saved_and_runs_out():
    units = {**CORPS, "fr-5th-depot": "22.50"}
    p = Position(
        units, "attack", change=lambda s: s.issued.update({s.components.number["fr-5th-depot"]: 7})
    )
    assert p.attack("31.50").do("ammunition").declare().working()["9.6"].startswith("19.5")
    p = Position(units, "attack").attack("31.50").do("save").do("save").declare()
    assert p.working()["9.6"].startswith("13 ")


PINCER = {"fr-1": "31.49", "fr-2": "31.51", "de-3": "31.50"}


@pytest.mark.parametrize(
    ("more", "ground", "flanked"),
    [
        ({}, {}, True),
        ({"de-4": "32.50", "de-5": "32.49"}, {}, False),
        ({}, {"s31_50_32_50": "great", "s31_50_32_49": "great"}, False),
        ({"fr-2": "30.49"}, {}, False),
    ],
)
def test_9_5_five_sides_must_be_closed(more, ground, flanked):
    assert ("9.5.2" in battle({**PINCER, **more}, on=flat(**ground)).working()) == flanked


def test_9_6_1_a_wide_river_shifts_only_if_everyone_crosses_it():
    ground = flat(s30_50_31_50="great")
    assert "wide river" in battle(on=ground).working()["9.6.1"]
    assert "9.6.1" not in battle({**FACING, "fr-2": "30.49"}, on=ground).working()


def test_9_7_example_the_best_proficiency_on_each_side_counts():
    units = {"de-3": "31.50", "de-26lw": "31.50", "fr-83t": "30.50", "fr-montmedy-troops": "30.50"}
    p = battle(units, "30.50", side="german", army={"de-26lw": "de-1st"}, change=_asset_of_four)
    assert "-1 to the white die" in p.working()["9.7"]


def _asset_of_four(state):
    state.components = copy(state.components)
    better = {"fr-montmedy-troops": 4}
    state.components.counters = tuple(
        replace(c, proficiency=better.get(c.id, c.proficiency)) for c in state.components.counters
    )


def test_9_7_2_alpine_troops_add_one_in_the_mountains():
    p = battle({**FACING, "fr-alpine1": "30.50"}, on=flat(h31_50="mountain"))
    assert "-1 to the white die" in p.working()["9.7"]


@pytest.mark.parametrize(
    ("name", "losses", "dug", "allowed"),
    [("fr-1", 2, 0, True), ("fr-1", 3, 0, False), ("fr-1", 3, 1, True), ("be-6", 3, 0, False)],
)
def test_9_8_example_who_may_fight_intensely(name, losses, dug, allowed):
    trenches = {"30.50": "entente"} if dug else {}
    p = Position(
        {name: "30.50", "de-3": "31.50"},
        "attack",
        "german",
        losses={name: losses},
        trenches=trenches,
    )
    assert ("intense" in p.do("target", "30.50").do("attack").do("steady").kinds) == allowed


def test_9_9_the_odds_shown_are_the_tables():
    odds = battle().game.odds(Action("roll"))
    entries = [
        combat_table.look_up(white, black, "3:4") for white in range(1, 7) for black in range(1, 7)
    ]
    driven = sum(each.probability for each in odds.outcomes if each.text.startswith("Driven"))
    assert driven == Fraction(sum(entry.retreat.startswith("black") for entry in entries), 36)


@pytest.mark.parametrize(("dice", "losses"), [([4, 2], [0, 0]), ([5, 3], [1, 1])])
def test_9_10_1_example_a_brigade_and_a_regiment_roll_for_their_losses(dice, losses):
    def as_printed(state):
        state.components = copy(state.components)
        values = {"fr-marines": {"attack": (7, 5), "proficiency": 4}}
        state.components.counters = tuple(
            replace(c, **values.get(c.id, {})) for c in state.components.counters
        )

    p = battle(
        {"fr-marines": "30.50", "de-brussels2": "31.50"},
        army={"fr-marines": "fr-5th"},
        change=as_printed,
    )
    # The example lets the regiment choose to be intense, which 9.8 would not.
    p.state.battles = (replace(p.state.battles[0], attacker_intense=True, defender_intense=True),)
    assert p.do("roll", rolls=[3, 3, *dice]).losses("fr-marines", "de-brussels2") == losses
    assert "at 2:1" in p.said("9.9.1")


def test_9_10_1_two_reductions_from_a_brigade_are_one():
    assert resolution.small_magnitude(2, 2, ScriptedDice([])) == 1


def test_9_10_2_formations_take_losses_before_assets_and_the_owner_chooses():
    p = battle({**CORPS, "fr-alpine1": "30.50"}, intensity=("intense", "steady")).do(
        "roll", rolls=[3, 6]
    )
    assert p.offered("reduce") == {"fr-1", "fr-2"}


def test_9_10_4_a_loss_that_nobody_can_take_costs_a_replacement():
    p = battle(losses={"fr-1": 3}).do("roll", rolls=[6, 6])
    assert (p.losses("fr-1"), p.state.replacements) == ([3], {"France": -1})


@pytest.mark.parametrize(
    ("size", "edges"),
    [(12, [2, 7, 17]), (8, [2, 5, 12, 23]), (4, [1, 3, 8, 15]), (3, [2, 5, 9, 16])],
)
def test_10_1_2_the_artillery_table(size, edges):
    modifiers = [artillery.modifier(guns, size) for guns in range(40)]
    assert [guns for guns in range(1, 40) if modifiers[guns] > modifiers[guns - 1]] == edges
    assert modifiers[0] == (-1 if size < 4 else -2)


def test_10_1_1_guns_count_two_in_mountains_and_half_up_an_escarpment():
    high = battle(on=flat(h31_50="mountain")).do("roll", rolls=[2, 2])
    assert "Artillery 2 against 2" in high.said("10.1")
    cliff = battle(on=flat(h31_50="upland", s30_50_31_50="escarpment")).do("roll", rolls=[2, 2])
    assert "Artillery 2 against 7" in cliff.said("10.1")


def test_10_2_defenders_do_not_check_against_odds_below_one_to_four():
    p = battle({"fr-4c": "30.50", "de-3": "31.50", "de-4": "31.50"}).do("roll", rolls=[1, 1])
    assert p.do("check", rolls=PASS).kinds == {"pause"}


def checked(statuses, dice, strain, names=("de-3",)):
    units = {"fr-1": "30.50", **dict.fromkeys(names, "31.50")}
    p = battle(
        units, status=dict(zip(names, statuses, strict=True)), army=dict.fromkeys(names, "de-1st")
    )
    p.do("roll", rolls=[2, 2])
    p.state.battles = (replace(p.state.battles[0], defender_strain=strain),)
    return p.do("check", rolls=[*PASS, *dice]).settle_on("retreat")


def test_10_3_example_failing_by_eight_from_minus_three():
    p = checked([3], [6, 6], 4)
    assert (p.status("de-3"), p.losses("de-3"), p.where("de-3")[:2]) == ([6], [1], "34")


def test_10_3_example_an_ineffective_formation_retreats_though_it_passes():
    p = checked([4], PASS, 0)
    assert (p.status("de-3"), p.where("de-3")[:2]) == ([4], "32")


def test_10_3_example_one_roll_for_two_formations():
    p = checked([0, 3], [5, 6], 2, ("de-3", "de-43r"))
    assert p.status("de-3", "de-43r") == [1, 5]
    assert (p.where("de-3"), p.where("de-43r")[:2]) == ("31.50", "33")


def driven_back(units, hexes=1, **more):
    p = Position({"de-3": "31.50", **units}, "finishing", "german", fed=True, **more)
    return p.then(GiveGround(((p._unit("de-3"),),), (), p.state.hexes.number["31.50"], hexes))


def test_11_1_1_a_retreat_heads_for_its_supply_unless_another_way_is_safer():
    assert driven_back({"fr-1": "30.50"}).offered("retreat") == {"32.49", "32.50"}
    assert driven_back({"fr-1": "30.50", "fr-2": "33.50"}).offered("retreat") >= {"31.49"}


def test_11_1_3_example_each_enemy_zone_costs_a_level():
    walls = {
        f"s{a}_{b}": "sea" for a, b in (("31_50", "31_49"), ("31_50", "31_51"), ("30_49", "31_50"))
    }
    units = {
        "fr-1": "30.50",
        "fr-2": "32.49",
        "fr-5": "33.50",
        "fr-6": "34.50",
        "fr-19": "32.52",
        "fr-20": "34.52",
    }
    p = driven_back(units, 3, on=flat(**walls), status={"de-3": 3}, line=20)
    assert p.settle_on("retreat").status("de-3") == [6]


def test_11_1_4_a_grand_river_costs_a_level_and_a_reduction():
    p = driven_back({"fr-1": "30.50"}, on=flat(s31_50_32_50="grand")).do("retreat", "32.50")
    assert (p.status("de-3"), p.losses("de-3")) == ([1], [1])


RING = dict(
    zip(
        ("fr-1", "fr-2", "fr-5", "fr-6", "fr-19", "fr-20"),
        ["30.49", "30.50", "31.49", "31.51", "32.49", "32.50"],
        strict=True,
    )
)


def test_11_1_5_each_hex_that_it_cannot_retreat_costs_a_level_and_a_reduction():
    p = driven_back(RING, 2)
    assert (p.where("de-3"), p.status("de-3"), p.losses("de-3")) == ("31.50", [2], [2])


def test_11_1_6_an_isolated_force_that_breaks_surrenders():
    assert driven_back(RING, status={"de-3": 4}).where("de-3") == "eliminated"


def test_11_2_those_that_fought_may_advance_and_the_withheld_may_not():
    p = Position({**CORPS, "fr-5": "30.50"}, "attack").attack("31.50")
    p.do("roll", rolls=[3, 1]).settle_on("retreat").do("check", rolls=PASS * 2)
    assert p.offered("advance") == {"fr-1", "fr-2"}
    assert p.do("advance all").where("fr-2") == "31.50"


def test_11_2_example_the_comprehensive_combat():
    ground = flat(h43_40="upland", h43_41="upland", s43_40_43_41="forest", s42_40_43_40="minor")
    units = {"de-8e": "43.40", "de-12": "42.39", "fr-23": "43.41", "fr-3": "42.40", "fr-4": "42.40"}
    armies = {"de-8e": "de-4th", "de-12": "de-4th"}
    p = Position(
        units,
        "attack",
        on=ground,
        army=armies,
        prepared={"fr-23": "43.40"},
        status={"fr-3": 1},
        line=44,
    )
    p.do("target", "43.40").do("with", "fr-3").do("with", "fr-4").do("attack").declare(HIGH)
    assert (p.working()["9.6"], p.column()) == ("37 against 15 rounds to 2:1.", "3:2")
    p.do("roll", rolls=[6, 3]).do("reduce", "fr-3")
    assert p.said("10.1").startswith("Artillery 12 against 12")
    assert "+3 for the attackers and +4 for the defenders" in p.said("10.1")
    p.do("check", rolls=[1, 2, 4, 4, 3, 4])
    assert p.status("de-8e", "fr-23", "fr-3", "fr-4") == [0, 0, 2, 0]
    assert p.losses("de-8e", "fr-23", "fr-3", "fr-4") == [1, 0, 1, 0]
    assert (p.where("de-8e"), p.kinds) == ("43.40", {"pause"})


def test_14_1_a_position_shifts_the_odds_a_column():
    assert battle(trenches={"31.50": "german"}).column() == "1:2"


def test_19_1_7_example_the_bodungen_brigade():
    units = {"de-bodungen": "55.70 55.71", "fr-14": "54.70", "fr-66r": "54.71"}
    depots = {"de-7th-depot": "58.68"}
    p = Position(
        {**units, **depots}, "attack", prepared={"fr-14": "55.70"}, trenches={"55.71": "german"}
    )
    p.do("target", "55.71").do("attack").do("next").declare()
    assert (p.working()["9.6"], p.column()) == ("12 against 3 rounds to 4:1.", "6:1")
    p.do("roll", rolls=[2, 4]).declare()
    assert (p.working()["9.6"], p.column()) == ("10 against 3 rounds to 3:1.", "2:1")
    p.do("roll", rolls=[4, 4, 6])
    assert p.losses("fr-66r", "de-bodungen") == [1, 1]
    assert [each.defender_strain for each in p.state.battles] == [4, 2]
    assert [each.attacker_strain for each in p.state.battles] == [-2, 1]
    p.do("retreat", "56.70").do("check", rolls=PASS * 3).do("stretch", "fr-14")
    assert (p.cells("de-bodungen"), p.cells("fr-14")) == ({"55.71", "56.70"}, {"54.70", "55.70"})


def test_21_1_the_allies_reroll_their_best_die_in_the_first_five_turns():
    assert "black 1" in battle(turn=5).working()["21.1"]
    assert "21.1" not in battle(turn=6).working()


def test_21_2_the_navy_covers_one_coastal_hex_a_phase():
    units = {"fr-1": "37.10", "de-3": "38.10", "fr-2": "31.11", "de-4": "32.11"}
    p = Position(units, "attack", "german", line=38).do("target", "37.10").do("attack")
    p.do("target", "31.11").do("attack").do("next").do("call").declare()
    assert "2 columns left" in p.working()["21.2"]
    assert (
        "call"
        not in p.do("roll", rolls=[2, 2]).settle_on("reduce").do("check", rolls=PASS * 2).kinds
    )


def test_24_1_each_stack_of_belgians_counts_as_a_corps():
    units = {"be-1": "30.50", "be-2": "30.50", "be-3": "30.49", "be-4": "31.51", "de-3": "31.50"}
    p = Position(units, "attack").do("target", "31.50")
    assert p.offered("without") == {"be-1", "be-2", "be-3"}
