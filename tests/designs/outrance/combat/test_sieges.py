from collections import Counter
from fractions import Fraction

import pytest

from histwar.designs.outrance.combat import barrage, siege
from histwar.designs.outrance.position.fortresses import is_invested
from histwar.engine.dice import enumerate_outcomes
from tests.designs.outrance.small_positions import HIGH, Position, flat

CHARLEMONT = {"fr-charlemont": "48.31"}
MAUBEUGE = {f"fr-maubeuge-{cell}": cell for cell in ("41.26", "42.25", "42.26")}
RING = {"de-3": "41.25", "de-4": "43.25", "de-5": "43.27", "de-6": "41.27", "de-7": "40.25"}
PASS = [1, 1]


def test_12_1_a_fortress_has_a_zone_and_bars_its_hex_until_its_garrison_is_gone():
    units = {**CHARLEMONT, "de-3": "50.31"}
    whole = Position(units, side="german").reach("de-3")
    assert "48.31" not in whole and whole["49.31"] == 4
    broken = Position(units, side="german", flipped=["fr-charlemont"]).reach("de-3")
    assert (broken["49.31"], broken["48.31"]) == (2, 6)


def test_12_2_1_a_fortress_alone_checks_at_eleven_and_loses_its_garrison_but_no_step():
    p = Position({**CHARLEMONT, "de-2c": "49.31"}, "attack", "german").attack("48.31")
    assert "+1 to the white die" in p.working()["9.7"]
    p.do("roll", rolls=[1, 2]).do("check", rolls=[*PASS, 6, 6])
    assert (p.is_flipped("fr-charlemont"), p.losses("fr-charlemont")) == (True, [0])
    assert p.do("advance all").where("de-2c") == "48.31"


def test_12_2_2_example_verdun_cannot_be_stormed_while_a_division_is_inside():
    camp = {f"fr-verdun-{cell}": cell for cell in ("47.45", "47.46", "46.44", "46.45")}
    units = {**camp, "de-3": "48.45", "fr-1": "48.46"}
    assert "47.45" in Position(units, "attack", "german").offered("target")
    assert (
        Position({**units, "fr-72r": "46.45"}, "attack", "german").refusal("target", "47.45")
        == "12.2.2"
    )


def test_12_3_example_maubeuge_is_invested_and_nothing_marches_out():
    p = Position({**MAUBEUGE, **RING, "fr-1": "42.25"})
    assert is_invested(p.state, p.state.components.camps["Maubeuge"])
    assert p.reach("fr-1").keys() <= set(MAUBEUGE.values())
    assert not p.can("fr-1", "prepare")
    loose = Position({**MAUBEUGE, **RING, "de-5": "50.27"}).state
    assert not is_invested(loose, loose.components.camps["Maubeuge"])


def test_12_3_3_an_invested_camp_surrenders_with_its_last_fortress():
    last = {"fr-maubeuge-42.25": "42.25", "fr-maubeuge-garrison": "42.26"}
    guns = {"de-siege1": "41.25", "de-kmk3": "41.25"}
    p = Position({**last, **RING, **guns}, "attack", "german", flipped=["de-kmk3"])
    p.do("select", "de-kmk3").do("fire", "42.25", rolls=[1])
    assert p.where("fr-maubeuge-garrison") == "eliminated"
    assert p.do("advance", "de-3").where("de-3") == "42.25"


def test_12_4_garrisons_return_and_each_camp_repairs_one_step():
    hurt = {"fr-maubeuge-41.26": 1, "fr-maubeuge-42.25": 1, "fr-charlemont": 1}
    units = {**MAUBEUGE, "fr-charlemont": "eliminated"}
    p = Position(units, "preliminary", losses=hurt, flipped=["fr-maubeuge-42.26"]).do("suggested")
    assert (p.losses(*hurt), p.where("fr-charlemont")) == ([0, 1, 0], "48.31")
    assert not p.is_flipped("fr-maubeuge-42.26")


@pytest.mark.parametrize(
    ("dice", "where"), [([5], "48.31"), ([6, 4], "48.31"), ([6, 3], "removed")]
)
def test_12_5_an_occupied_fortress_may_surrender(dice, where):
    p = Position(
        {**CHARLEMONT, "de-3": "48.31"}, "finishing", flipped=["fr-charlemont"], rolls=dice
    )
    assert p.where("fr-charlemont") == where


@pytest.mark.parametrize(("die", "where"), [(4, "eliminated"), (5, "48.31")])
def test_13_1_3_example_mortars_in_the_hex_of_charlemont(die, where):
    units = {**CHARLEMONT, "de-mortars1": "48.31", "de-mortars4": "48.31", "de-3": "48.31"}
    p = Position(units, "attack", "german", flipped=["fr-charlemont", "de-mortars1", "de-mortars4"])
    p.do("select", "de-mortars1").do("fire", "48.31", rolls=[die])
    assert (p.where("fr-charlemont"), p.offered("select")) == (where, set())


@pytest.mark.parametrize(
    ("calibre", "rating", "double", "steps"),
    [
        *(("21", "A", False, Fraction(1, 12)), ("21", "B", False, Fraction(5, 12))),
        *(("30.5", "C", True, 1), ("30.5", "B", False, Fraction(1, 2)), ("42", "A", False, 1)),
    ],
)
def test_13_1_3_the_steps_that_a_shot_takes_on_average(calibre, rating, double, steps):
    chances = Counter()
    for chance, (_, lost) in enumerate_outcomes(
        lambda d: siege.steps_lost(calibre, rating, double, 0, d)
    ):
        chances[lost] += chance
    assert sum(lost * chance for lost, chance in chances.items()) == steps


def test_13_2_1_the_heaviest_guns_deploy_only_in_a_movement_phase():
    units = {"de-kmk3": "50.31", "de-austrian1": "50.31"}
    p = Position(units, "counter-movement", "german")
    assert [p.can(name, "deploy") for name in units] == [False, True]
    assert not p.move("de-austrian1", "51.31").offered("deploy")


def test_13_2_2_they_cannot_fire_without_a_siege_train():
    units = {**CHARLEMONT, "de-kmk3": "48.31", "de-3": "48.31"}
    assert Position(units, "attack", "german", flipped=["fr-charlemont", "de-kmk3"]).kinds == {
        "pause"
    }


def test_13_3_3_a_marker_is_ready_the_turn_after_it_is_ordered():
    p = Position({"de-siege1": "50.31", "de-skm1": "reserve"}, side="german")
    p.move("de-siege1").do("deploy", "de-skm1")
    assert not p.offered("move")
    p.then("preliminary", turn=11)
    assert (p.where("de-skm1"), p.is_flipped("de-skm1"), p.is_flipped("de-siege1")) == (
        "50.31",
        True,
        False,
    )


def test_13_4_the_heavy_shells_run_out():
    units = {**CHARLEMONT, "de-kmk3": "49.31", "de-siege1": "49.31", "de-3": "49.31"}
    p = Position(units, "attack", "german", flipped=["de-kmk3"], shells={"42": 0, "30.5": 25})
    assert not p.offered("select")


def test_14_5_a_printed_position_gives_two_columns_until_the_enemy_has_been_in_it():
    units = {"fr-1": "16.34", "de-3": "16.33"}
    assert Position(units, "attack", "german").attack("16.34").column() == "1:2"
    p = Position({"de-3": "16.33"}, side="german").move("de-3", "16.34")
    assert p.state.ruined == {p.state.hexes.number["16.34"]}


BELGIANS = {
    **{f"be-antwerp-{cell}": cell for cell in ("52.18", "53.18", "51.19")},
    **{"be-3": "52.18", "be-5": "53.18"},
}
MORTARS = ("de-mortars4", "de-mortars7", "de-mortars9")
BESIEGERS = {
    **dict.fromkeys(
        ("de-siege1", *MORTARS, "de-skm56", "de-kmk3", "de-5r", "de-marine-belgien"), "52.19"
    ),
    **dict.fromkeys(("de-6r", "de-26lw", "de-austrian1", "de-austrian2"), "53.19"),
    **{"de-skm1": "reserve", "de-kmk2": "reserve", "de-antwerp-depot": "54.22"},
}
STORMERS = ("de-5r", "de-marine-belgien", "de-6r", "de-26lw")


def before_antwerp(phase, on=None, **more):
    armies = dict.fromkeys(("de-5r", "de-6r", "de-IIIR"), "de-antwerp")
    return Position(
        {**BELGIANS, **BESIEGERS}, phase, "german", 20, on, army=armies, line=52, fed=False, **more
    )


def ready(**more):
    def begin(state):
        state.barrages[state.components.number["de-siege1"]] = 20

    more = {"flipped": MORTARS, "prepared": dict.fromkeys(STORMERS, "52.18"), **more}
    return before_antwerp("attack", change=begin, **more).settle_on("end", "defend")


def test_20_1_the_siege_train_stands_still_once_it_begins():
    p = before_antwerp("supply").do("bombard", "de-siege1")
    assert p.then("movement").why("de-siege1", "53.20") == "7.1"


def test_20_2_it_takes_four_deployed_mortars_and_a_prepared_division():
    assert "barrage" in ready().kinds
    assert "barrage" not in ready(flipped=MORTARS[:1]).kinds
    assert "barrage" not in ready(prepared={"de-6r": "52.18"}).kinds


def test_20_3_it_cannot_cross_a_great_river():
    assert "barrage" not in ready(on=flat(s52_18_52_19="great")).kinds


def test_20_4_a_standing_fortress_cancels_the_shifts_but_not_the_strain():
    battle = ready().do("barrage", rolls=[1]).state.battles[0]
    assert (battle.bombardment, battle.defender_strain) == (0, 3)


def test_20_5_the_table_at_its_corners():
    corners = [(1, 4, False), (1, 8, True), (7, 6, True), (9, 4, True)]
    assert [barrage.effect(*each) for each in corners] == [
        (6, 1, 3),
        (7, 1, 4),
        (1, 1, 1),
        (1, 0, 1),
    ]


def test_20_6_example_the_storming_of_antwerp():
    p = before_antwerp("supply").do("bombard", "de-siege1")
    # Left independent, the brigade would be a third corps in the attack, which 9.2.2 forbids.
    p.state.corps[p._unit("de-26lw")] = p._unit("de-IIIR")
    p.then("movement").move("de-siege1").do("deploy", "de-skm1")
    p.then("preliminary", turn=21).then("movement")
    for name in STORMERS:
        p.move(name).do("prepare", "52.18")
    for name in (*MORTARS, "de-skm56", "de-kmk3", "de-austrian1", "de-austrian2"):
        p.move(name).do("deploy", name)
    p.then("attack").do("name", "52.18").do("name", "53.18").do("end")
    p.do("select", "de-kmk3").do("fire", "52.18", rolls=[4])
    p.do("select", "de-skm56").do("fire with pioneers", "52.18", rolls=[5])
    assert p.where("be-antwerp-52.18") == "eliminated"
    for name in ("de-austrian1", "de-austrian2"):
        p.do("select", name).do("fire", "53.18", rolls=[6])
    p.settle_on("end", "defend").do("barrage", "de-skm1", rolls=[5]).declare(HIGH)
    assert (p.working()["9.6"], p.column()) == ("39 against 14 rounds to 3:1.", "6:1")
    p.do("roll", rolls=[5, 3]).do("retreat", "51.18", rolls=[2])
    assert p.said("10.1").startswith("Artillery 12 against 10")
    assert "-1 for the attackers and +10 for the defenders" in p.said("10.1")
    p.do("check", rolls=[*PASS, *PASS, 3, 4]).do("retreat", "50.17")
    assert (p.status("be-3"), p.losses("be-3")) == ([3], [3])
    p.do("advance", "de-5r").do("advance", "de-6r").do("stop").then("finishing")
    assert p.state.shells == {"42": 6, "30.5": 21, "barrage": 4}
    assert p.do("stop").where("de-siege1") == "removed"
