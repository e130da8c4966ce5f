from dataclasses import replace

import pytest

from histwar import Action
from histwar.designs.outrance.combat import aftermath, artillery, barrage, odds, resolution
from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.combat.retreat import GiveGround
from histwar.designs.outrance.position import line_up
from histwar.engine.dice import ScriptedDice
from tests.designs.outrance.combat.test_sieges import MAUBEUGE, MORTARS, before_antwerp, ready
from tests.designs.outrance.combat.test_sieges import RING as BESIEGERS
from tests.designs.outrance.small_positions import Position, flat

PASS = [1, 1]
FACING = {"fr-1": "30.50", "de-3": "31.50"}
CORPS = {**FACING, "fr-2": "30.50"}
ARMY = {**CORPS, "fr-5": "30.49", "fr-6": "30.49"}
PINCER = {"fr-1": "31.49", "fr-2": "31.51", "de-3": "31.50"}
FORT = {"fr-charlemont": "48.31"}
RING = {"de-3": "30.49", "de-4": "30.51", "de-5": "29.50", "de-6": "29.51", "de-7": "31.50"}


def mustered(units=FACING, target="31.50", side="entente", **more):
    return Position(units, "attack", side, **more).do("target", target)


def battle(units=FACING, target="31.50", side="entente", **more):
    return Position(units, "attack", side, **more).attack(target)


def driven(units, names, hexes=1, along=(), **more):
    p = Position(units, "attack", "entente" if names[0][:2] == "de" else "german", **more)
    cell = p.state.cell[p._unit(names[0])]
    return p.then(GiveGround((p.force(*names),), p.force(*along), cell, hexes))


def defences(units, **more):
    p = Position({"de-3": "31.50", **dict.fromkeys(units, "30.50")}, "attack", "german", **more)
    found = line_up.defences(p.state, p.hex("30.50"), "entente")
    return [{p.state.counter(unit).id for unit in each} for each in found]


@pytest.mark.parametrize(
    ("names", "rule"),
    [
        ("fr-1 fr-2 fr-alpine1", None),
        ("fr-1 fr-2 fr-4c", "3.1.2"),
        ("fr-1 fr-alpine1 fr-5th-guns", None),
        ("fr-1 fr-alpine1 fr-alpine2 fr-5th-guns", "3.1.2"),
        ("fr-1 fr-3rd-guns fr-5th-guns", "3.1.2"),
        ("fr-5th-guns", "8.8.1"),
        ("fr-1 fr-3", "9.2.2"),
        ("fr-1 gb-marine", "9.2.2"),
        ("be-1 gb-marine", None),
        ("be-1 fr-alpine1", "9.2.2"),
        ("fr-alpine1 fr-alpine2", "9.2.2"),
    ],
)
def test_3_1_2_what_may_fight_together_from_one_hex(names, rule):
    p = Position(dict.fromkeys(names.split(), "30.50"))
    fault = line_up.attack_fault(p.state, p.force(*names.split()), p.hex("31.50"))
    assert (fault and fault.rule) == rule


def test_3_1_2_a_division_and_a_regiment_fight_in_steep_mountains():
    ground = flat(h31_50="steep mountain")
    assert battle({**FACING, "fr-alpine1": "30.50"}, on=ground).working()["9.6"][:2] == "16"
    assert battle({**FACING, "fr-4c": "30.50"}, on=ground).working()["9.6"][:2] == "13"


def test_3_1_6_the_odds_of_an_order_leave_out_what_is_hidden():
    def forecast(units, **more):
        return mustered(units, **more).game.odds(Action("attack"))

    fog = {"options": {"limited_intelligence"}}
    two = {**FACING, "de-4": "31.50"}
    assert forecast(two, **fog).steps[0].text.startswith("13 against 16")
    assert forecast(two).steps[0].text.startswith("13 against 32")
    hidden = ["left out" in str(forecast(units, **fog)) for units in (two, FACING)]
    assert hidden == [True, False]


def test_7_4_3_a_repulse_is_certain_only_at_eight_to_one():
    p = Position({"fr-1": "30.50", "de-loc1": "31.50"}).move("fr-1")
    assert p.cautions("repulse", "31.50") == ("may fail", "may cost a level")
    p.do("repulse", "31.50", rolls=[1, 1])
    assert ("6:1" in p.said("7.4.3"), p.said("7.4.4")) == (True, "The repulse succeeds.")
    assert p.state.spent[p._unit("fr-1")] == 1 and p.asked[1].endswith("2 hexes. Click the next.")


def test_7_4_1_only_two_counters_of_a_force_repulse():
    units = dict.fromkeys(("fr-1", "fr-alpine1", "fr-alpine2"), "30.50")
    p = Position({**units, "de-bodungen": "31.50"}, losses={"fr-1": 1}).move("fr-1")
    assert not p.do("take", "fr-alpine1").do("take", "fr-alpine2").offered("repulse")
    p = Position({**units, "de-bodungen": "31.50"}).move("fr-1").do("take", "fr-alpine1")
    assert p.offered("repulse") == {"31.50"}


@pytest.mark.parametrize(("dice", "status"), [([4, 5], 0), ([5, 5], 1)])
def test_7_4_4_the_repulsed_check_at_plus_one(dice, status):
    p = Position({"fr-1": "30.50", "de-2c": "31.50"}).move("fr-1")
    p.do("repulse", "31.50", rolls=[1, 1]).do("retreat", "32.50").do("retreat", "33.50", dice)
    assert p.status("de-2c") == [status]


def test_7_4_4_a_repulsed_fortress_loses_its_garrison():
    p = Position({**FORT, "de-3": "49.31"}, side="german").move("de-3")
    assert p.do("repulse", "48.31", rolls=[1, 1]).is_flipped("fr-charlemont")


def test_7_4_7_after_a_repulse_over_a_grand_river_it_has_to_cross():
    ground = flat(s30_50_31_50="grand+0")
    units = {"fr-1": "30.50", "de-loc1": "31.50"}
    p = Position(units, on=ground).move("fr-1").do("repulse", "31.50", rolls=[1, 1])
    p.do("retreat", "32.50").do("retreat", "33.50", rolls=PASS)
    assert p.where("fr-1") == "31.50"
    late = Position({**units, "fr-1": "29.50"}, on=ground).move("fr-1", "30.50")
    assert not late.offered("repulse")


def test_8_5_2_a_fort_that_has_to_retreat_turns_over_or_is_lost():
    units = {"fr-montmedy": "30.50", "fr-montmedy-troops": "reserve", "fr-hirson": "20.50"}
    p = driven(units, ["fr-montmedy"]).settle_on("retreat")
    assert p.distance("30.50", p.where("fr-montmedy-troops")) == 1
    assert driven(units, ["fr-hirson"]).where("fr-hirson") == "eliminated"


def test_8_5_3_a_fort_with_no_troops_is_lost_and_one_that_stands_is_tested_once():
    def tested(die):
        return Position({"fr-hirson": "30.50", "de-3": "31.50"}, Contact(), rolls=[die])

    assert tested(6).where("fr-hirson") == "eliminated"
    assert tested(1).then(Contact()).where("fr-hirson") == "30.50"


def test_9_1_what_the_attacker_is_asked():
    p = Position({**FACING, "fr-2": "30.55", "de-4": "31.55", "de-5": "31.60"}, "attack")
    assert p.buttons[:2] == ["End attack phase", f"Attack {p.place('31.50')}"]
    assert p.asked[1].endswith("ordered first.")
    assert "no enemy troops" in p.game.why_not(Action("", cell="20.20")).text
    assert "None of your" in p.game.why_not(Action("", cell="31.60")).text
    p.do("target", "31.50").do("attack")
    assert p.buttons[0] == "Fight the battles" and p.asked[1].endswith("so far: 1.")
    assert "has its orders" in p.game.why_not(Action("", cell="31.50")).text
    p.do("target", "31.55").do("attack")
    assert p.buttons[:2] == ["Fight the next", f"Fight for {p.place('31.50')}"]
    assert p.manner == ("entente", True, "order")


def test_9_2_attackers_are_added_and_dropped_but_one_has_to_stay():
    p = mustered({**CORPS, "fr-5": "30.50", "fr-6": "20.50", "fr-I": "30.49"})
    assert p.buttons == ["Order the attack", *(f"Without {p.name(n)}" for n in ("fr-1", "fr-2"))]
    assert p.do("without", "fr-2").buttons == ["Order the attack", f"Add {p.name('fr-5')}"]
    refusals = [p.refusal("without", "fr-1"), p.refusal("with", "fr-6"), p.refusal("with", "fr-I")]
    assert refusals == ["9.2.5", "9.2", "9.2.3"]


def test_9_2_a_counter_attacks_once_and_only_the_hex_that_it_prepared_for():
    units = {**CORPS, "de-4": "31.51"}
    p = Position(units, "attack", prepared={"fr-1": "31.50"})
    assert p.buttons[1] == f"Add to the attack on {p.place('31.50')}"
    assert p.do("target", "31.51").refusal("with", "fr-1") == "7.3.1"
    p = mustered(units).do("without", "fr-2").do("attack").do("target", "31.51")
    assert p.refusal("with", "fr-1") == "9.2"


def test_9_2_3_an_inactive_counter_does_not_attack():
    assert mustered(CORPS, inactive=["fr-2"]).refusal("with", "fr-2") == "7.8"


def test_9_2_5_a_prepared_attacker_cannot_stand_down():
    p = mustered(CORPS, prepared={"fr-1": "31.50"}).do("with", "fr-2")
    assert p.offered("without") == {"fr-2"}
    assert "9.6.1" not in p.do("attack").declare().working()


def test_9_2_5_with_three_corps_prepared_the_attacker_says_which_two_fight():
    units = {**FACING, "fr-5": "30.49", "fr-19": "31.51"}
    p = mustered(units, prepared=dict.fromkeys(("fr-1", "fr-5", "fr-19"), "31.50"))
    assert p.do("without", "fr-1").kinds == {"with"} | ({"without"} & p.kinds)
    assert p.do("with", "fr-19").kinds == {"attack"}


def test_9_2_5_who_may_defend():
    assert defences(["fr-1", "fr-2", "fr-4c"]) == [
        {"fr-1", "fr-2"},
        {"fr-1", "fr-4c"},
        {"fr-2", "fr-4c"},
    ]
    assert defences(["fr-1", "fr-3", "fr-hirson"]) == [{"fr-1", "fr-hirson"}, {"fr-3", "fr-hirson"}]
    assert defences(["fr-1", "fr-2"], status={"fr-2": 4}) == [{"fr-1", "fr-2"}, {"fr-1"}]
    assert defences(["fr-1", "fr-2"], status={"fr-2": 3}) == [{"fr-1", "fr-2"}]
    assert defences(["fr-1", "fr-5th-guns"], status={"fr-1": 4}) == [{"fr-1", "fr-5th-guns"}]


def test_9_2_5_the_defender_withholds_whom_he_likes():
    p = mustered({**FACING, "de-4": "31.50", "de-5": "31.50"}).do("attack")
    assert p.manner == ("german", False, "withholding")
    assert p.buttons[:2] == ["Defend with these", f"Withhold {p.name('de-3')}"]
    assert f"with {p.name('de-3')}, {p.name('de-4')}, or" in p.asked[1]
    p.do("withhold", "de-3")
    assert p.said("9.2.5") == f"Taking no part: {p.name('de-3')}."
    assert p.said("9.1.1").endswith(f"Defending: {p.name('de-4')}, {p.name('de-5')}.")


def test_9_2_5_a_counter_that_has_retreated_in_the_phase_is_withheld():
    def attacked(units):
        p = mustered(units)
        p.state.retreated.add(p._unit("de-3"))
        return p.do("attack")

    p = attacked({**FACING, "de-4": "31.50"})
    assert p.state.battles[0].withheld == p.force("de-3")
    assert attacked(FACING).said("9.2").endswith("finds nothing to fight.")


def test_9_4_a_counter_in_a_port_needs_no_line_for_its_ammunition():
    p = battle({"fr-1": "31.11", "de-3": "32.11"}, "32.11", fed=False)
    assert p.working()["9.6"].startswith("13 against 8")
    assert p.working()["9.4"].startswith(p.name("de-3"))


@pytest.mark.parametrize(
    ("more", "flanked"),
    [
        ({"de-4": "31.50"}, True),
        ({"de-4": "31.50", "de-2c": "31.50"}, False),
        ({"de-II": "31.50", "de-4": "31.50"}, True),
        ({"de-4": "32.50"}, True),
    ],
)
def test_9_5_1_only_attackers_as_large_as_the_stack_can_flank_it(more, flanked):
    assert ("9.5.2" in battle({**PINCER, **more}).working()) == flanked


def test_9_5_1_the_zone_of_an_asset_does_not_count():
    units = {"fr-1": "31.49", "fr-alpine1": "31.51", "de-3": "31.50"}
    assert "9.5.2" not in battle(units, army={"fr-alpine1": "fr-5th"}).working()


def test_9_5_2_the_flanked_lose_two_columns_and_check_at_plus_one():
    p = battle({**PINCER, "de-1st-depot": "32.50", "de-4": "32.50"})
    assert (p.working()["9.6"], p.column()) == ("26 against 16 rounds to 3:2.", "3:1")
    # The table gives 3, and eight guns against a division 1.
    assert "+5 for the defenders" in p.do("roll", rolls=[2, 2]).said("10.1")


@pytest.mark.parametrize(
    ("more", "flanked"), [({}, True), ({"fr-hirson": "48.31"}, False), (FORT, False)]
)
def test_9_5_4_a_fort_or_a_fortress_has_no_flank(more, flanked):
    p = battle({"de-3": "48.30", "de-4": "48.32", "fr-1": "48.31", **more}, "48.31", "german")
    assert odds.is_flanked(p.state, p.state.battles[0]) == flanked


def test_9_6_1_the_working_names_each_shift():
    p = battle(on=flat(h31_50="wooded", s30_50_31_50="grand"), trenches={"31.50": "german"})
    assert p.working() == {
        "9.3.2": f"The crossing takes 3 from {p.name('fr-1')}.",
        "9.3.1": "The ground adds 2 to the defence.",
        "9.6": "10 against 18 rounds to 1:2.",
        "14.1": "The defenders hold trenches: 1 column left.",
        "9.6.1": "Every attacker crosses a wide river: 2 columns left.",
        "9.9": "Roll on the 1:4 column.",
    }
    assert battle(prepared={"fr-1": "31.50"}).working()["9.6.1"].endswith("1 column right.")


def test_9_8_what_each_side_is_asked_about_intensity():
    p = mustered().do("attack")
    assert (p.manner, p.buttons) == (
        ("entente", True, "attack"),
        ["Attack normally", "Attack intensely"],
    )
    assert (p.game.prompt.target, p.game.prompt.origins) == ("31.50", ("30.50",))

    chances = (p.game.odds(Action(kind)).outcomes for kind in ("steady", "intense"))
    assert [any("attack loses 2" in each.text for each in some) for some in chances] == [
        False,
        True,
    ]
    p.do("intense")
    assert (p.manner, p.buttons) == (
        ("german", True, "defence"),
        ["Defend normally", "Defend intensely"],
    )
    assert p.game.odds(Action("steady")).outcomes != p.game.odds(Action("intense")).outcomes
    assert p.do("steady").buttons == ["Roll the dice"] and not p.state.battles[0].defender_intense
    p.do("roll", rolls=[2, 2])
    assert (p.buttons, p.game.prompt.rolls) == (["Roll the checks"], True)


@pytest.mark.parametrize(("losses", "allowed"), [(2, True), (3, False)])
def test_9_8_a_belgian_division_attacks_intensely_until_its_third_loss(losses, allowed):
    p = mustered({"be-1": "30.50", "de-3": "31.50"}, losses={"be-1": losses}).do("attack")
    assert (p.game.to_move == "entente") == allowed


def test_9_9_the_chances_are_worded_and_the_best_for_the_attacker_comes_first():
    outcomes = battle(CORPS).game.odds(Action("roll")).outcomes
    assert [each.text for each in outcomes] == [
        "Driven back 1: no losses",
        "Held: defence loses 1",
        "Held: no losses",
        "Held: attack loses 1",
    ]
    first = battle(ARMY).game.odds(Action("roll")).outcomes[0]
    assert first.text == "Driven back 2: defence loses 1"


def test_9_9_1_the_log_gives_the_dice():
    assert battle().do("roll", rolls=[2, 3]).said("9.9.1") == "White die 2, black die 3, at 3:4."
    p = battle({"fr-51r": "30.50", "de-3": "31.50"}, turn=5).do("roll", rolls=[1, 1, 2, 3])
    assert p.said("9.9.1").startswith("Rolled again for Allied tactics. White die 2 (counts as 3)")
    assert "defenders hold" in p.said("9.9.2")


@pytest.mark.parametrize(("dice", "status"), [([1, 1], 1), ([1, 2], 0)])
def test_9_9_2_an_e_costs_the_defenders_a_level_at_once(dice, status):
    assert battle(ARMY).do("roll", rolls=dice).status("de-3", "fr-1") == [status, 0]


@pytest.mark.parametrize(
    ("reductions", "size", "dice", "taken"),
    [
        *((2, 4, [], 2), (1, 3, [2], 0), (1, 2, [3], 1), (0, 1, [], 0)),
        *((1, 1, [4], 0), (1, 1, [5], 1), (2, 1, [3], 0), (2, 1, [4], 1)),
    ],
)
def test_9_10_1_the_small_magnitude_table(reductions, size, dice, taken):
    assert resolution.small_magnitude(reductions, size, ScriptedDice(dice)) == taken


def test_9_10_2_an_asset_takes_the_loss_that_its_formation_cannot():
    p = battle({**FACING, "fr-alpine1": "30.50"}, losses={"fr-1": 3}).do("roll", rolls=[6, 6])
    assert (p.losses("fr-alpine1"), p.state.replacements) == ([1], {})


def test_9_10_2_the_strongest_is_offered_first():
    units = {**FACING, "fr-51r": "30.50"}
    p = battle(units, losses={"fr-1": 2}).do("roll", rolls=[6, 6])
    assert p.buttons == [f"Reduce {p.name(name)}" for name in ("fr-51r", "fr-1")]
    assert (p.manner, p.game.prompt.target) == (("entente", True, "losses"), "31.50")


@pytest.mark.parametrize(
    ("more", "ground", "guns"),
    [
        ({"de-4": "31.51"}, {}, 14),
        ({"de-4": "32.50"}, {}, 7),
        ({"de-13": "31.51"}, {}, 7),
        ({"de-4": "31.51", "de-5r": "31.51"}, {}, 14),
        ({"de-4": "31.51", "de-5r": "31.51", "de-6r": "31.51"}, {"h31_51": "upland"}, 19),
    ],
)
def test_10_1_1_which_neighbours_add_their_guns(more, ground, guns):
    p = battle({**FACING, **more}, on=flat(**ground), fed=False).do("roll", rolls=[2, 2])
    assert f"against {guns - 3}." in p.said("10.1")


def test_10_1_2_a_fort_is_half_a_division_and_a_fortress_a_whole():
    p = battle({"de-3": "49.31", "fr-1": "48.31", "fr-hirson": "48.31", **FORT}, "48.31", "german")
    fought = p.state.battles[0]
    assert artillery.target_size(p.state, fought.defenders, fought.fortress) == 10


def test_10_3_levels_and_hexes_for_each_failure():
    assert [aftermath.levels_lost(by) for by in (0, 1, 3, 4, 6, 7, 12)] == [0, 1, 1, 2, 2, 3, 3]
    cases = [(0, 3), (0, 4), (0, 5), (1, 4), (1, 5), (3, 3), (3, 6)]
    assert [aftermath.hexes_to_retreat(*each) for each in cases] == [0, 1, 1, 1, 2, 1, 3]


def test_10_3_an_attacker_that_breaks_retreats_and_cannot_advance():
    p = battle(ARMY, status={"fr-1": 3}).do("roll", rolls=[3, 2]).settle_on("retreat")
    p.do("check", rolls=[6, 6, 6, 6, *PASS])
    assert p.game.to_move == "entente" and "fails its check" in p.said("10.3")
    assert "fr-1" not in p.settle_on("retreat").offered("advance") and "fr-5" in p.offered(
        "advance"
    )


def test_11_1_what_a_retreat_asks_and_warns_of():
    units = {**FACING, "fr-2": "33.50"}
    p = driven(units, ["de-3"], on=flat(s31_50_32_50="grand"))
    assert p.asked == ("11.1", f"{p.name('de-3')} must retreat 1 hex. Click the next.")
    assert (p.manner, p.game.prompt.target) == (("german", True, "retreat"), "31.50")
    assert p.buttons[0] == f"Retreat to {p.place('31.49')}"
    assert [p.cautions("retreat", cell) for cell in ("31.49", "32.49", "32.50")] == [
        (),
        ("loses a level",),
        ("loses a level", "is reduced"),
    ]
    assert p.cautions("stop") == () and p.refusal("retreat", "20.20") == "11.1.1"


def test_11_1_1_a_retreat_stays_in_its_armys_area_before_it_heads_for_supply():
    def confine(state):
        state.areas["de-1st"] = state.hexes.named("31.49", "30.49")

    p = driven({"de-3": "31.50"}, ["de-3"], change=confine)
    assert p.offered("retreat") == {"31.49", "30.49"}


@pytest.mark.parametrize(("die", "losses"), [(3, 0), (4, 1)])
def test_11_1_2_belgians_that_are_driven_back_may_lose_stragglers(die, losses):
    p = battle({"be-1": "30.50", "de-3": "31.50", "de-4": "31.50"}, "30.50", "german")
    p.do("roll", rolls=[6, 2]).do("retreat", "29.50", rolls=[die])
    assert p.losses("be-1") == [losses]


def test_11_1_2_a_depot_is_displaced_and_a_train_retreats_extended():
    units = dict.fromkeys(("de-3", "de-II", "de-1st-depot"), "31.50")
    p = driven(units, ["de-3"], along=["de-II", "de-1st-depot"]).settle_on("retreat")
    assert (p.where("de-II"), p.is_flipped("de-II")) == (p.where("de-3"), True)
    assert (p.asked[0], p.manner[2]) == ("15.6.2", "placing") and "has to move" in p.asked[1]


def test_11_1_3_the_withheld_lose_a_level_in_a_zone_but_a_friend_there_spares_all():
    units = {"de-3": "31.50", "de-4": "31.50", "fr-1": "33.50", "fr-2": "30.50", "fr-5": "31.48"}
    p = driven(units, ["de-3"], along=["de-4"]).do("retreat", "32.50")
    assert p.status("de-3", "de-4") == [1, 1]
    p = driven({**units, "de-5": "32.50"}, ["de-3"], along=["de-4"]).do("retreat", "32.50")
    assert p.status("de-3", "de-4") == [0, 0]


def won(units=CORPS, **more):
    p = battle(units, **more).do("roll", rolls=[3, 1]).settle_on("retreat", "suggested")
    hexes = len({each.cell for each in p.state.battles[0].attackers}) + 1
    return p.do("check", rolls=PASS * hexes)


def test_11_2_what_the_victor_is_asked():
    p = won()
    assert (p.manner, p.game.prompt.target) == (("entente", True, "advance"), "31.50")
    assert p.buttons[:3] == ["Advance no more", "Advance all that can", f"Advance {p.name('fr-1')}"]
    assert p.buttons[-1] == f"Stretch {p.name('fr-2')} over both hexes"
    assert p.refusal("advance", "fr-5") == "11.2.2"
    p.do("advance", "fr-1")
    assert p.said("11.2") == f"{p.name('fr-1')} advances into {p.place('31.50')}."
    assert (p.offered("advance"), p.offered("stretch")) == (set(), {"fr-2"})
    assert (p.do("stop").where("fr-2"), p.state.battles) == ("30.50", ())


def test_11_2_guns_follow_troops_and_an_advance_keeps_the_stacking_limit():
    p = won({**CORPS, "fr-5th-guns": "30.50"})
    assert p.offered("advance") == {"fr-1", "fr-2"}
    assert p.do("advance all").where("fr-5th-guns") == "31.50"
    p = won(ARMY).do("advance all")
    assert len(p.state.stacks[p.hex("31.50")]) == 3


def test_8_7_2_guards_of_the_rear_advance_into_a_zone_only_behind_others():
    p = won({**CORPS, "gb-samson": "30.50", "fr-I": "20.50"}, army={"gb-samson": "fr-5th"})
    assert "gb-samson" not in p.offered("advance")
    assert p.do("advance all").where("gb-samson") == "31.50"


def test_12_2_1_a_fortress_loses_its_garrison_with_the_troops_in_it():
    units = {**FORT, "fr-4c": "48.31", "de-3": "49.31"}
    assert battle(units, "48.31", "german").do("roll", rolls=[3, 1]).is_flipped("fr-charlemont")
    p = battle(units, "48.31", "german", status={"fr-4c": 4}).do("roll", rolls=[2, 6])
    assert not p.is_flipped("fr-charlemont")
    assert p.do("check", rolls=PASS * 2).settle_on("retreat").is_flipped("fr-charlemont")


@pytest.mark.parametrize(("dice", "flipped"), [([5, 6], False), ([6, 6], True)])
def test_12_2_1_a_fortress_alone_passes_with_eleven(dice, flipped):
    p = battle({**FORT, "de-2c": "49.31"}, "48.31", "german").do("roll", rolls=[1, 2])
    p.state.battles = (replace(p.state.battles[0], defender_strain=0),)
    assert p.do("check", rolls=[*PASS, *dice]).is_flipped("fr-charlemont") == flipped


def test_12_3_4_the_defenders_of_a_breach_are_moved_aside():
    guns = {"de-siege1": "41.25", "de-kmk3": "41.25"}
    units = {**MAUBEUGE, **BESIEGERS, **guns, "fr-1": "42.25"}
    p = Position(units, "attack", "german", flipped=["de-kmk3"]).do("name", "42.25").do("end")
    p.do("fire", "42.25", rolls=[1])
    assert (p.manner[1], p.buttons[:2]) == (True, ["Stay", f"Advance {p.name('de-3')}"])
    assert p.do("advance", "de-3").where("fr-1") in ("41.26", "42.26")


def test_12_4_a_garrison_stays_away_while_the_enemy_is_beside_it_and_no_friend_is_there():
    def flipped(units):
        p = Position({**FORT, **units}, "preliminary", flipped=["fr-charlemont"], line=60)
        return p.is_flipped("fr-charlemont")

    assert flipped({"de-3": "49.31"})
    assert not flipped({"de-3": "50.31"}) and not flipped({"de-3": "49.31", "fr-1": "48.31"})


@pytest.mark.parametrize(
    ("units", "repaired"),
    [
        ({"de-3": "49.31"}, False),
        ({"de-3": "49.31", "fr-1": "48.31"}, True),
        ({"de-II": "48.31"}, False),
    ],
)
def test_12_4_a_lone_fortress_is_rebuilt_in_an_enemy_zone_only_under_friends(units, repaired):
    gone = {"fr-charlemont": "eliminated", **units}
    p = Position(gone, "preliminary", losses={"fr-charlemont": 1}, line=60)
    assert (p.where("fr-charlemont") == "48.31") == repaired


def test_12_4_the_owner_picks_the_step_and_an_invested_camp_repairs_none():
    hurt = {"fr-maubeuge-41.26": 1, "fr-maubeuge-42.25": 1}
    p = Position(MAUBEUGE, "preliminary", "german", losses=hurt)
    assert (p.manner, p.buttons) == (
        ("entente", True, "upkeep"),
        [f"Repair {p.name(n)}" for n in hurt],
    )
    assert p.do("repair", "fr-maubeuge-42.25").losses(*hurt) == [1, 0]
    assert Position({**MAUBEUGE, **BESIEGERS}, "preliminary", losses=hurt).losses(*hurt) == [1, 1]


@pytest.mark.parametrize("units", [{"de-2c": "48.31"}, {"de-3": "48.31", "fr-1": "47.31"}])
def test_12_5_a_fortress_surrenders_only_to_infantry_and_with_no_friend_near(units):
    p = Position({**FORT, **units}, "finishing", flipped=["fr-charlemont"]).settle_on("end")
    assert p.said("12.5") == ""


def test_13_1_1_with_no_siege_train_one_battery_fires_and_only_from_the_hex():
    def guns(cell):
        units = {**FORT, **dict.fromkeys(("de-mortars1", "de-mortars4", "de-3"), cell)}
        return Position(units, "attack", "german", flipped=list(units)[:3])

    p = guns("48.31")
    assert p.buttons[:2] == ["End the bombardments", f"Fire {p.name('de-mortars4')}"]
    assert "go on to the attacks" in p.asked[1] and p.refusal("select", "de-3") == "13.1.1"
    p.do("select", "de-mortars1")
    assert (p.manner[1], p.game.prompt.rolls, p.buttons) == (
        True,
        True,
        [f"Fire at {p.place('48.31')}"],
    )
    assert not p.do("fire", "48.31", rolls=[6]).offered("select")
    assert p.said("13.1.3").endswith("rolls 6: no effect.") and not guns("49.31").offered("select")


def test_13_3_4_the_pioneers_help_one_roll_a_phase():
    units = {**FORT, **dict.fromkeys(("de-mortars4", "de-mortars1", "de-siege1", "de-3"), "49.31")}
    p = Position(units, "attack", "german", flipped=["de-mortars4", "de-mortars1"])
    assert p.do("select", "de-mortars4").buttons[1].endswith("with the pioneers")
    p.do("fire with pioneers", "48.31", rolls=[6, 5])
    assert p.do("select", "de-mortars1").kinds == {"fire"}


def test_13_3_3_a_marker_is_dismantled_at_will_and_those_of_metz_for_good():
    units = {"de-skm1": "50.31", "de-metz-guns": "50.31"}
    p = Position(units, side="german", flipped=list(units))
    for name in units:
        p.move(name).do("stow", name)
    assert [p.where(name) for name in units] == ["reserve", "removed"]


def test_13_3_3_a_retreat_loses_deployed_markers_and_calls_off_those_ordered():
    units = {"de-siege1": "50.31", "de-3": "50.31", "de-kmk2": "50.31", "de-skm1": "reserve"}
    p = Position(units, side="german").move("de-siege1").do("deploy", "de-skm1")
    p.then(GiveGround((p.force("de-3"),), p.force("de-siege1", "de-kmk2"), p.hex("50.31"), 1))
    assert (p.where("de-skm1"), p.where("de-kmk2")) == ("reserve", "eliminated")
    assert not p.is_flipped("de-siege1")


@pytest.mark.parametrize(("depot", "where"), [("20.50", "20.50"), ("away", "away")])
def test_15_6_2_a_train_with_no_way_out_goes_back_to_its_depot(depot, where):
    p = Position({"fr-I": "30.50", "fr-5th-depot": depot, **RING}, Contact())
    assert p.where("fr-I") == where
    assert [due.turn for due in p.state.due.values()] == ([11] if where == "away" else [])


def test_15_8_3_a_rationed_army_has_ammunition_for_only_so_many():
    p = battle(CORPS, rations={"fr-5th": 1})
    assert (p.manner, p.buttons) == (("entente", True, "ammunition"), ["Issue it", "Save it"])
    assert p.do("ammunition").declare().working()["9.6"].startswith("19.5 ")
    assert p.state.rations == {"fr-5th": 0}


def test_19_1_6_a_two_hex_force_checks_once_at_its_worst():
    p = Position({"de-3": "31.50 31.51", "fr-1": "30.49", "fr-2": "30.51"}, "attack")
    p.do("target", "31.50").do("attack").do("target", "31.51").do("attack").do("next")
    p.declare().do("roll", rolls=[2, 6]).declare().do("roll", rolls=[2, 6])
    first, second = p.state.battles
    p.state.battles = (replace(first, defender_strain=0), replace(second, defender_strain=10))
    assert p.do("check", rolls=PASS * 3).status("de-3") == [1]


def test_19_1_7_a_half_that_wheels_into_a_zone_loses_a_level():
    p = Position({"de-3": "31.50 32.50", "fr-1": "30.50"}, "attack")
    p.then(GiveGround((p.force("de-3"),), (), p.hex("31.50"), 1, by_halves=True))
    assert p.buttons[0] == f"Retreat to {p.place('32.50')}"
    assert (p.do("retreat", "31.51").status("de-3"), p.cells("de-3")) == ([1], {"31.51", "32.50"})


@pytest.mark.parametrize(
    ("turn", "shells", "allowed"), [(22, 1, True), (23, 1, False), (22, 0, False)]
)
def test_20_1_a_bombardment_begins_by_turn_22_while_shells_last(turn, shells, allowed):
    p = before_antwerp("finishing", shells={"barrage": shells}).then("supply", turn=turn)
    assert ("bombard" in p.kinds) == allowed


def test_20_3_it_cannot_be_aimed_into_mountains():
    assert "barrage" not in ready(on=flat(h52_18="foothills")).kinds


def test_20_4_what_the_bombardment_asks():
    p = ready(flipped=(*MORTARS, "de-kmk3"), on=flat(h52_18="upland", s52_18_52_19="escarpment"))
    assert p.buttons == ["Bombard", f"Bombard, with {p.name('de-kmk3')}", "Attack without it"]
    assert (p.manner[1], p.game.prompt.rolls, p.game.prompt.target) == (True, True, "52.18")
    # Uphill and an escarpment make the die a 6, and then a 7.
    assert p.do("barrage", "de-kmk3", rolls=[3]).state.battles[0].defender_strain == 3
    p = ready(on=flat(h52_18="upland", s52_18_52_19="escarpment"))
    assert p.do("barrage", rolls=[4]).state.battles[0].defender_strain == 1


def test_20_5_every_cell_of_the_table():
    chart = """6s3 7s3 7s3 / 5s3 6s3 7s3 / 4s3 5s3 6s3 / 3s3 4s3 5s3
        / 3s2 3s2 3s3 / 2-1 2s2 2s2 / 1-1 1-1 1s1 / 1-1 1-1 1-1"""
    for roll, row in enumerate(chart.split("/"), 1):
        for mortars, cell in enumerate(row.split(), 4):
            assert barrage.effect(roll, mortars, False) == (
                int(cell[0]),
                cell[1] == "s",
                int(cell[2]),
            )


def test_20_6_the_bombardment_ends_with_its_shells():
    p = ready(shells={"barrage": 2}).then("finishing", "german")
    assert p.buttons == ["Keep it up", "End it, and remove the siege train"]
    assert p.do("go on").then("finishing", "entente").state.shells == {"barrage": 1}
    assert p.then("finishing", "german").where("de-siege1") == "removed"


def test_21_1_old_tactics_hinder_allied_defenders_except_in_a_camp():
    def rerolls(units, cell):
        return battle({**units, "de-3": "43.26"}, cell, "german", turn=5).working().get("21.1", "")

    assert "black 6" in rerolls({"fr-1": "42.26"}, "42.26") and not rerolls(MAUBEUGE, "42.26")


def test_21_2_the_navy_may_be_kept_for_later():
    p = mustered({"fr-1": "37.10", "de-3": "38.10"}, "37.10", "german", line=38).do("attack")
    assert p.buttons == ["Call on the navy", "Keep it for later"]
    assert "21.2" not in p.do("stop").declare().working()


@pytest.mark.parametrize(
    ("depot", "buttons"),
    [
        ("45.50", ["Send the trucks", "Save it"]),
        ("39.50", ["Issue it", "Send the trucks", "Save it"]),
        ("46.50", None),
    ],
)
def test_25_3_trucks_reach_fourteen_hexes(depot, buttons):
    p = battle({**FACING, "de-1st-depot": depot}, "30.50", "german", trucks={"de-1st": 2})
    assert p.buttons == (buttons or ["Roll the dice"])
