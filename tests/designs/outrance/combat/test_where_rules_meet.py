from dataclasses import replace

import pytest

from histwar.designs.outrance.combat.retreat import GiveGround
from tests.designs.outrance.small_positions import Position, flat

PASS = [1, 1]
FACING = {"fr-1": "30.50", "de-3": "31.50"}
TWO_TARGETS = {"de-3": "31.50", "de-4": "31.51"}
VERDUN = {f"fr-verdun-{cell}": cell for cell in ("47.45", "47.46", "46.44", "46.45")}


def strain_the_defenders(p, strain):
    p.state.battles = tuple(replace(each, defender_strain=strain) for each in p.state.battles)
    return p


def test_3_1_2_the_limit_on_a_hex_is_for_the_whole_phase():
    units = {**dict.fromkeys(("fr-1", "fr-2", "fr-5", "fr-4c"), "30.50"), **TWO_TARGETS}
    p = Position({**units, "fr-6": "30.60", "de-5": "31.60"}, "attack")
    p.do("target", "31.50").do("attack")
    assert (p.offered("target"), p.refusal("target", "31.51")) == ({"31.60"}, "3.1.2")


def test_3_1_2_within_the_limit_a_hex_may_share_out_its_attackers():
    units = {**dict.fromkeys(("fr-1", "fr-2", "fr-5"), "30.50"), **TWO_TARGETS}
    p = Position(units, "attack").do("target", "31.50").do("without", "fr-2").do("attack")
    assert p.do("target", "31.51").refusal("with", "fr-5") == "3.1.2"
    assert p.asked == ("9.2", f"Attack {p.place('31.51')} with {p.name('fr-2')}?")


def with_an_asset():
    units = {**FACING, "fr-2": "30.50", "fr-alpine1": "30.50"}
    return Position(units, "attack").do("target", "31.50").do("attack")


def test_5_5_1_the_owner_says_which_formation_an_asset_fights_with():
    p = with_an_asset()
    assert (p.game.to_move, p.game.prompt.routine) == ("entente", "assets")
    assert p.buttons == ["Fight like this", f"Reassign {p.name('fr-alpine1')}"]
    p.do("reassign", "fr-alpine1")
    forces = [each.force for each in p.state.battles[0].attackers]
    assert forces == [p.force("fr-1"), p.force("fr-2", "fr-alpine1")]
    assert p.said("5.5.1") == f"{p.name('fr-alpine1')} fights with {p.name('fr-2')}."
    assert "reassign" not in p.kinds


def test_5_5_1_a_defender_chooses_among_three_formations():
    names = ("de-2c", "de-4c", "de-9c", "de-jaeger2")
    p = Position({"fr-1": "30.50", **dict.fromkeys(names, "31.50")}, "attack")
    p.do("target", "31.50").do("attack").do("reassign", "de-jaeger2")
    assert (p.game.to_move, p.offered("assign to")) == ("german", {"de-4c", "de-9c"})
    assert p.asked[1].startswith("Which formation") and p.buttons[0].startswith("With ")
    p.do("assign to", "de-9c")
    assert p.state.battles[0].defenders[-1].force == p.force("de-9c", "de-jaeger2")


def test_6_4_a_demoralized_formation_in_a_camp_is_reduced_but_may_stop_inside_it():
    units = {"fr-1": "18.36", "de-3": "20.36"}
    p = Position(units, side="german", status={"fr-1": 5}).move("de-3", "19.36")
    assert "17.36" in p.offered("hex") and "18.35" not in p.offered("hex")
    assert (p.do("hex", "17.36").where("fr-1"), p.losses("fr-1")) == ("17.36", [1])


def test_6_4_it_does_not_march_into_an_enemy_zone_even_in_a_camp():
    p = Position({"fr-1": "17.36", "de-3": "19.36"}, status={"fr-1": 5})
    assert p.why("fr-1", "18.36") == "6.4"


def test_6_4_it_takes_its_assets_along():
    units = {"fr-1": "30.50", "fr-alpine1": "30.50", "fr-5th-guns": "30.50", "de-3": "32.50"}
    p = Position(units, side="german", status={"fr-1": 5}, fed=True).move("de-3", "31.50")
    assert p.asked[0] == "6.4" and p.game.prompt.shared and p.refusal("hex", "29.50") == "11.1.1"
    p.do("suggested")
    assert p.where("fr-1") == p.where("fr-alpine1") == p.where("fr-5th-guns") != "30.50"


def test_6_4_a_two_hex_formation_flees_from_the_half_that_is_threatened():
    units = {"fr-1": "29.50 30.50", "de-3": "32.51"}
    p = Position(units, side="german", status={"fr-1": 5}, fed=True).move("de-3", "31.51")
    assert p.distance("30.50", p.do("suggested").where("fr-1")) == 3


def two_could_repulse():
    units = {"de-3": "31.50", "de-5r": "31.50", "fr-1": "30.50", "fr-81t-det": "32.50"}
    p = Position(units, "attack", army={"fr-81t-det": "fr-4th"}).attack("31.50")
    forces = (p.force("de-3"), p.force("de-5r"))
    return p.then(GiveGround(forces, (), p.state.hexes.number["31.50"], 1))


def test_7_4_1_the_owner_names_the_force_that_repulses_in_a_retreat():
    p = two_could_repulse()
    assert p.buttons[-2:] == [
        f"Repulse the enemy in {p.place('32.50')}",
        f"Leave a repulse to {p.name('de-5r')}",
    ]
    assert not p.do("repulse with", "de-5r").offered("repulse with")
    p.game.apply(p.action("repulse", "32.50"))
    assert p.said("7.4.3").startswith(p.name("de-5r"))


@pytest.mark.parametrize(("more", "offered"), [({}, False), ({"fr-2": "31.49"}, True)])
def test_7_4_3_a_flank_counts_towards_the_odds_of_a_repulse(more, offered):
    units = {"fr-1": "30.50", "de-bodungen": "31.50", "fr-5": "32.49", "fr-6": "32.50", **more}
    p = Position({**units, "fr-1": "31.51", "fr-19": "30.50"})
    assert p.can("fr-1", "repulse") == offered


def test_7_4_either_half_of_a_two_hex_force_can_repulse():
    p = Position({"fr-1": "29.50 30.50", "de-loc1": "31.51"}).move("fr-1")
    assert p.offered("repulse") == {"31.51"}


def test_8_5_1_a_fort_needs_no_ammunition():
    p = Position({**FACING, "fr-hirson": "30.50"}, "attack", "german", fed=False)
    assert p.attack("30.50").working()["9.6"].startswith("7 against 10.5")


def two_fortresses():
    guns = dict.fromkeys(("de-siege1", "de-austrian1", "de-austrian2", "de-3"), "48.45")
    return Position(
        {**VERDUN, **guns}, "attack", "german", flipped=["de-austrian1", "de-austrian2"]
    )


def test_9_1_fortresses_are_all_named_before_the_first_shot():
    p = two_fortresses()
    assert p.buttons[:3] == ["Bombard none", "Bombard all in reach", f"Bombard {p.place('47.45')}"]
    assert p.do("name", "47.45").buttons[0] == "Open fire"
    assert p.do("end").kinds == {"select"} and "was named" in p.asked[1]
    assert p.do("select", "de-austrian1").offered("fire") == {"47.45"}
    assert p.do("fire", "47.45", rolls=[6]).kinds == {"end", "select"}


def test_9_1_a_side_may_name_every_fortress_in_reach_or_none():
    p = two_fortresses().do("name all").do("select", "de-austrian1")
    assert p.offered("fire") == {"47.45", "47.46"}
    assert "select" not in two_fortresses().do("end").kinds


@pytest.mark.parametrize(("other", "strength"), [("major", "11"), ("", "12")])
def test_9_3_2_a_two_hex_force_pays_for_a_river_once(other, strength):
    ground = flat(s30_50_31_50="major", s30_49_31_50=other)
    p = Position({**FACING, "fr-1": "30.49 30.50"}, "attack", on=ground).attack("31.50")
    assert p.working()["9.6"].startswith(f"{strength} against")


@pytest.mark.parametrize(("die", "losses"), [(2, 0), (3, 1)])
def test_9_10_1_a_brigade_in_a_fort_is_still_a_small_enemy(die, losses):
    units = {"de-3": "31.50", "fr-marines": "30.50", "fr-hirson": "30.50"}
    p = Position(units, "attack", "german", army={"fr-marines": "fr-5th"})
    p.attack("30.50", ("intense", "steady")).do("roll", rolls=[2, 6, die])
    assert p.losses("de-3") == [losses]


def test_9_10_2_the_owner_chooses_between_two_assets_outside_a_battle_too():
    units = dict.fromkeys(("fr-alpine1", "fr-alpine2"), "30.50")
    p = Position(units).move("fr-alpine1").do("take", "fr-alpine2")
    p.do("force march", "30.56").do("stop", rolls=[6, 6])
    assert (p.offered("reduce"), p.game.prompt.shared) == (set(units), False)
    assert p.do("reduce", "fr-alpine2").losses(*units) == [0, 1]


def feint_and_attack(first="31.49"):
    """The German 4th Division stands between a feint and the real attack."""
    defenders = {"de-3": "31.49", "de-4": "31.50", "de-5": "31.51"}
    p = Position({**defenders, "fr-4c": "30.49", "fr-1": "30.50"}, "attack")
    p.do("target", "31.49").do("attack").do("target", "31.51").do("attack").settle_on("end")
    return p.do("fight", first).declare().do("roll", rolls=[1, 2] if first == "31.49" else [2, 2])


def guns_in_both_battles(p):
    while "pause" not in p.kinds:
        p.game.apply(p.game.legal_actions()[0])
    return [int(text.split()[0]) for text in p.said("10.1").replace(".", " ").split("against")[1:]]


@pytest.mark.parametrize(
    ("first", "answer", "guns"),
    [
        ("31.49", ("suggested",), [7, 14]),
        ("31.49", ("support",), [14, 7]),
        ("31.51", ("suggested",), [14, 7]),
        ("31.51", ("keep guns", "de-4"), [7, 14]),
    ],
)
def test_10_1_1_the_defender_chooses_the_one_battle_that_a_neighbour_helps(first, answer, guns):
    p = feint_and_attack(first)
    assert (p.game.to_move, p.game.prompt.routine) == ("german", "support")
    assert p.buttons == [
        "Fire, unless a stronger attack is to come",
        "Fire now",
        f"Keep the guns of {p.name('de-4')} for later",
    ]
    assert guns_in_both_battles(p.do(*answer)) == guns


def test_10_1_1_guns_that_have_retreated_from_a_battle_help_in_no_other():
    p = Position({**FACING, "de-4": "31.51"}, "attack").attack("31.50")
    p.state.retreated.add(p._unit("de-4"))
    assert "against 7." in p.do("roll", rolls=[2, 2]).said("10.1")


def test_10_1_1_a_two_hex_force_has_two_guns_in_mountains_like_any_other():
    p = Position({**FACING, "fr-1": "30.49 30.50"}, "attack", on=flat(h31_50="mountain"))
    assert "Artillery 2 against" in p.attack("31.50").do("roll", rolls=[2, 2]).said("10.1")


def test_11_1_1_the_retreat_after_the_check_is_measured_from_the_battle():
    units = {**FACING, "fr-2": "30.50", "fr-5": "30.49", "fr-6": "30.49"}
    p = Position(units, "attack", status={"de-3": 3}).attack("31.50").do("roll", rolls=[1, 1])
    assert p.distance("31.50", p.settle_on("retreat").where("de-3")) == 2
    # With its supply now to the north-west, only the first priority stops it turning back.
    p.state.put(p._unit("de-1st-depot"), p.state.hexes.number["31.47"])
    strain_the_defenders(p, 0).do("check", rolls=PASS * 3)
    assert {p.distance("31.50", cell) for cell in p.offered("retreat")} <= {3}
    assert p.distance("31.50", p.settle_on("retreat").where("de-3")) == 3


@pytest.mark.parametrize(("status", "where"), [(2, "31.50"), (3, "eliminated")])
def test_11_1_6_every_hex_that_it_cannot_retreat_counts_towards_surrender(status, where):
    names = ("fr-1", "fr-2", "fr-5", "fr-6", "fr-19", "fr-20")
    ring = zip(names, ("30.49", "30.50", "31.49", "31.51", "32.49", "32.50"), strict=True)
    p = Position({"de-3": "31.50", **dict(ring)}, "attack", status={"de-3": status})
    p.then(GiveGround((p.force("de-3"),), (), p.state.hexes.number["31.50"], 2))
    assert p.where("de-3") == where


@pytest.mark.parametrize(("other", "losses"), [("42.26", 0), ("eliminated", 2)])
def test_12_4_a_camp_behind_the_enemy_is_repaired_until_it_has_fallen(other, losses):
    units = {"fr-maubeuge-41.26": "eliminated", "fr-maubeuge-42.26": other}
    hurt = {"fr-maubeuge-41.26": 2}
    p = Position(units, "preliminary", line=30, losses=hurt).then("preliminary")
    assert p.losses(*hurt) == [losses]


def test_12_4_a_lone_fortress_behind_the_enemy_is_not_repaired():
    p = Position(
        {"fr-charlemont": "eliminated"}, "preliminary", line=30, losses={"fr-charlemont": 1}
    )
    assert p.where("fr-charlemont") == "eliminated"


def test_19_1_7_a_failed_check_drives_a_two_hex_force_back_from_the_attacked_hex():
    p = Position({"fr-1": "30.50", "de-3": "32.50 31.50"}, "attack", status={"de-3": 4})
    strain_the_defenders(p.attack("31.50").do("roll", rolls=[3, 6]), 0).do("check", rolls=PASS * 2)
    assert len(p.settle_on("retreat").cells("de-3")) == 1
    assert p.distance("31.50", p.where("de-3")) == 1


def test_19_1_7_half_a_force_pays_for_a_grand_river_too():
    p = Position({"de-3": "31.50 32.50"}, "attack", on=flat(s31_50_32_50="grand"))
    p.then(GiveGround((p.force("de-3"),), (), p.state.hexes.number["31.50"], 1, by_halves=True))
    assert p.offered("retreat") == {"32.50", "32.49", "31.51"} and p.game.prompt.shared
    assert (p.do("retreat", "32.50").status("de-3"), p.losses("de-3")) == ([1], [1])


@pytest.mark.parametrize(("before", "where"), [(1, "30.50"), (5, "eliminated")])
def test_24_2_1_belgian_cavalry_is_worn_away_like_the_infantry(before, where):
    units = {"be-cavalry": "30.50", "de-3": "31.50"}
    p = Position(units, "attack", losses={"be-cavalry": before}).attack("31.50")
    p.do("roll", rolls=[6, 6])
    assert (p.where("be-cavalry"), p.state.replacements) == (where, {})
    assert p.losses("be-cavalry") == [min(before + 1, 5)]
