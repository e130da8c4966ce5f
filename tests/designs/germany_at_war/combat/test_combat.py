import pytest

from histwar import Action
from histwar.designs.germany_at_war.combat.firepower import result
from histwar.designs.germany_at_war.components.catalogue import BOX
from tests.designs.germany_at_war.small_positions import (
    CAVALRY,
    LEADER,
    Position,
    assault,
    de,
    fr,
    gb,
)

TWO_LEADERS = de("L", "58", LEADER), de("M", "62", LEADER)


def declared(*blocks, **more):
    p = Position(de("L", "58", LEADER), *blocks, **more).activate("L")
    return p.move("A", "48").do("end-phase").do("attack")


def test_7_2_1_pontoons_take_one_class_off_a_river():
    def crossing(area, boost):
        slow = de("A", "57", faces="8b", movement="2")
        return assault(slow, fr("F", area), fr("G", "48"), area=area, boost=boost).score[0]

    assert [crossing("70", boost) for boost in ("attack", "pontoons")] == [2, 4]
    assert [crossing("72", boost) for boost in ("attack", "pontoons")] == [4, 8]


def test_7_2_2_pioneers_remove_two_garrisons_before_the_showdown():
    p = assault(de("A", "55"), area="55", boost="pioneers", garrisons={"55": 3}, german=["48"])
    assert (p.score, p.state.disc) == ((4, 5), "entente")
    empty = assault(de("A", "55"), area="55", boost="pioneers", garrisons={"55": 2}, german=["48"])
    assert (empty.holder("55"), empty.said("7.5.1.10")) == ("german", "")


def test_7_2_3_surprise_bridges_every_river_and_the_entente_cannot_use_the_disc():
    force = de("L", "58", LEADER), de("A", "57", movement="1"), fr("F", "70"), fr("G", "71")
    assert Position(*force).refusal("surprise") == "7.2.3"
    p = Position(*force, may_surprise=True).activate("L", action="surprise").move("A", "70")
    assert p.do("end-phase").do("attack").refusal("general-retreat") == "7.5.1.2"
    assert p.do("stand").score[0] == 2
    assert p.offered("strategic")
    assert not p.offered("surprise")


def test_7_5_new_battles_are_compulsory_and_come_first_and_each_leader_allows_one():
    force = de("A", "56"), fr("F", "48"), de("B", "72"), fr("G", "72"), de("C", "83"), fr("H", "83")
    p = Position(*TWO_LEADERS, *force).activate("L", "M").move("A", "48").do("end-phase")
    assert p.game.view("both").prompt.target == "48"
    assert p.fight().offered("target") == {"72", "83"}
    assert p.offered("end-phase")
    assert p.fight("72").phase == "Entente impulse"


def test_7_5_isolated_blocks_do_not_attack_but_do_defend():
    force = de("A", "46"), fr("F", "46")
    assert Position(*force).do("strategic").do("end-phase").phase == "Entente impulse"
    assert Position(*force, side="entente").do("strategic").fight("46").score == (4, 5)


def test_7_5_1_the_attacker_declares_before_the_defender_decides_and_the_showdown_comes_last():
    p = declared(de("A", "56"), fr("F", "48"), fr("G", "47"))
    assert "without cavalry" in p.said("7.5.1")
    assert (p.game.to_move, p.seen_by("entente"), p.seen_by("german")) == ("entente", {"L"}, set())


def test_7_5_1_1_cavalry_and_leaders_may_slip_away_from_an_attack_without_cavalry():
    defenders = fr("F", "48"), fr("C", "48", CAVALRY), fr("H", "48", LEADER), fr("G", "47")
    p = declared(de("A", "56"), *defenders)
    assert p.offered("select") == {"C", "H"}
    assert p.do("select", "C").do("retreat", "47").do("stand").score[1] == 5 + 4
    assert declared(de("A", "56", CAVALRY), *defenders).said("7.5.1.10")


def test_7_5_1_1_the_defender_is_asked_even_if_he_has_no_cavalry():
    p = declared(de("A", "56"), fr("F", "48"), fr("G", "47"))
    assert p.game.legal_actions() == [Action("stand")]


def test_7_5_1_2_the_disc_lets_anyone_retreat_to_areas_with_a_friend_and_room():
    friends = fr("G", "47"), fr("X", "70"), fr("Y", "70"), fr("Z", "33"), de("B", "33")
    force = de("A", "56", CAVALRY), fr("F", "48"), fr("E", "48"), *friends
    p = declared(*force, disc="entente", garrisons={"55": 1}).do("general-retreat")
    assert p.do("select", "F").offered("retreat") == {"47", "55"}
    p.do("retreat", "55").do("select", "E").do("retreat", "47")
    assert (p.holder("48"), p.state.disc, p.said("7.5.1.10")) == ("german", "german", "")


def test_7_5_1_2_a_disc_spent_on_one_battle_can_be_played_from_the_next():
    force = de("A", "57"), de("B", "56"), fr("F", "72"), fr("G", "48"), fr("H", "47"), fr("I", "83")
    p = Position(*TWO_LEADERS, *force).activate("L", "M").move("A", "72").move("B", "48")
    p.do("end-phase").do("target", "72").do("pontoons")
    assert not p.offered("general-retreat")
    assert p.do("stand").do("attack").offered("general-retreat")


def test_7_5_1_3_both_sides_are_shown_and_it_cannot_be_undone():
    p = assault(de("A", "56"), de("B", "56"), fr("F", "48"), fr("G", "48"))
    assert (p.seen_by("german"), p.seen_by("entente")) == ({"F", "G"}, {"A", "B", "L"})
    assert not p.game.can_undo


def test_7_5_1_4_each_class_is_divided_as_a_group_rounded_down_but_to_no_less_than_1():
    force = [de(name, "57", faces="3b") for name in "AB"] + [
        de("C", "57", CAVALRY, faces="1b", movement="1")
    ]
    assert assault(*force, fr("F", "72"), area="72").score[0] == 6 // 2 + 1


def test_7_5_1_4_a_river_counts_only_in_a_newly_contested_area():
    assert assault(de("A", "57"), de("B", "72"), fr("F", "72"), area="72").score[0] == 8


def test_7_5_1_5_example_the_fourth_armys_strengths():
    fourth = [[f.strength for f in b.faces] for b in BOX.components.blocks if b.army == "fr-4th"]
    assert sorted(fourth) == [[2, 1], *[[4, 3, 2, 1]] * 4]


def test_7_5_1_6_firepower_adds_strength_leaders_garrisons_ground_and_valour():
    force = de("L", "48", LEADER), de("A", "48", steps=3), fr("F", "55", steps=2)
    p = Position(*force, garrisons={"55": 1}, valour={"Germany": 2, "France": 1}).activate("L")
    assert p.move("A", "55").fight().score == (3 + 4 + 2, 5 + 2 + 1 + 1)


@pytest.mark.parametrize(("steps", "defence"), [(4, 4 + 1 + 1), (2, 2 + 1)])
def test_7_5_1_7_british_infantry_defends_one_higher_while_it_shows_a_blue_dot(steps, defence):
    assert sum(block.faces[0].blue_dot for block in BOX.components.blocks) == 3
    british = gb("G", "48", faces="4r+;3w+;2b;1b", steps=steps)
    assert assault(de("A", "56"), british).score[1] == defence


@pytest.mark.parametrize(
    ("start", "defender", "more", "firepower"),
    [
        ("56", fr("F", "48"), {}, 8),
        ("56", fr("F", "48", LEADER), {}, 8),
        ("56", fr("F", "48", CAVALRY), {}, 4),
        ("48", fr("F", "55"), {}, 4),
        ("44", fr("F", "49"), {"german": ["45", "46", "35", "33"]}, 8),
        ("44", fr("F", "49"), {"garrisons": {"49": 1}, "german": ["45", "46", "35", "33"]}, 4),
    ],
    ids=["green", "a leader is no cavalry", "cavalry", "yellow", "empty fortress", "garrison"],
)
def test_7_5_1_8_when_cavalry_charges(start, defender, more, firepower):
    p = Position(de("A", start, CAVALRY), defender, **more).do("strategic")
    assert p.move("A", defender["where"]).fight().score[0] == firepower


def test_7_5_1_8_of_two_cavalry_blocks_only_the_one_that_crossed_no_river_charges():
    wet, dry = de("A", "57", CAVALRY, movement="1"), de("B", "83", CAVALRY)
    assert assault(wet, dry, fr("F", "72"), area="72").score[0] == 2 + 8


@pytest.mark.parametrize(("discs", "defence"), [({"55": 1}, 4), ({}, 5)])
def test_7_5_1_9_a_besieger_has_no_terrain_bonus_against_a_garrison(discs, defence):
    p = Position(fr("F", "55"), de("A", "55"), side="entente", garrisons=discs).do("strategic")
    assert p.fight("55").score == (4, defence)


def test_7_5_1_10_a_tie_costs_nothing_and_otherwise_the_weaker_side_loses():
    assert assault(de("A", "56", faces="5b"), fr("F", "48")).steps("A", "F") == [1, 4]
    assert assault(de("A", "56", steps=3), fr("F", "48")).steps("A", "F") == [1, 3]


@pytest.mark.parametrize(
    ("margin", "can_take", "hits"),
    [
        (1, 9, (1, 1)),
        (5, 9, (3, 5)),
        (6, 9, (2, 6)),
        (10, 20, (3, 10)),
        (11, 20, (1, 11)),
        (6, 4, (1, 4)),
    ],
)
def test_7_5_1_11_the_winner_pays_a_half_a_quarter_or_one(margin, can_take, hits):
    assert result(margin, 99, can_take)[1:] == hits
    assert result(-margin, can_take, 99)[1:] == hits[::-1]


def test_7_5_1_12_the_loser_places_his_hits_first():
    defenders = fr("F", "48"), fr("G", "48")
    beaten = assault(de("A", "56"), de("B", "56"), *defenders)
    assert beaten.game.to_move == "german"
    assert beaten.do("take-hits").game.to_move == "entente"
    assert assault(*(de(name, "56") for name in "ABC"), *defenders).game.to_move == "entente"


@pytest.mark.parametrize(("colour", "shield"), [("b", 0), ("w", 3), ("r", 6)])
def test_7_5_1_13_example_three_blocks_of_4_shield_each_other(colour, shield):
    for hits, lost in ((shield, 0), (shield + 1, 1)):
        defenders = [fr(name, "48", faces=f"4{colour};3b") for name in "FGH"]
        p = assault(de("A", "56", faces=f"{15 + hits}r;1r"), *defenders).take_hits()
        assert 6 - sum(p.steps(*"FGH")) == lost


def test_7_5_1_13_the_strongest_takes_each_hit_and_garrisons_come_last():
    defenders = fr("F", "55"), fr("G", "55", steps=2)
    p = assault(de("A", "48", faces="17r"), *defenders, area="55", garrisons={"55": 1})
    assert (p.steps("F", "G"), p.offered("hit")) == ([2, 2], {"F", "G"})
    assert p.do("hit", "G").steps("F", "G") == [1, 1]
    assert p.discs("55") == 1


def test_7_5_1_13_absorbed_hits_are_forgotten_after_the_battle():
    p = assault(de("A", "56", faces="6r"), fr("F", "48", faces="4w;3b"))
    p.do("pass").do("end-phase").activate("L").fight("48")
    assert (p.said("7.5.1.13").count("F absorbs"), p.steps("F")) == (2, [2])


def test_7_5_1_14_excess_hits_are_lost():
    p = assault(de("A", "56", faces="30r"), fr("F", "48"), fr("G", "47"))
    assert p.steps("F", "G") == [0, 4]


def test_7_5_1_15_the_dead_lie_face_up_and_garrisons_do_not_count():
    p = assault(de("A", "48", faces="30r"), fr("F", "55"), area="55", garrisons={"55": 1})
    view = p.game.view("german")
    assert next(piece.status for piece in view.pieces if piece.id == "F") == ("eliminated",)
    assert (view.tracks["Entente blocks lost"], p.discs("55")) == ("1 of 20", 0)


def test_7_5_1_16_after_one_round_the_original_attacker_stays_face_up_while_the_area_is_contested():
    p = assault(de("A", "56", faces="5b"), fr("F", "48"), disc="entente")
    assert (p.seen_by("entente"), p.seen_by("german")) == ({"A"}, set())
    p.do("strategic").fight("48")
    assert (p.where("F"), p.seen_by("german")) == ("48", set())
    assert assault(de("A", "56", faces="30r"), fr("F", "48")).seen_by("entente") == set()


def test_7_5_1_17_a_fortress_is_conquered_by_passing_through_or_by_being_left_alone_in_it():
    p = Position(de("A", "18"), german=["20", "32", "34"]).do("pass").move("A", "17", "28")
    assert p.state.valour["Germany"] == 2
    left = Position(fr("F", "55"), de("A", "55"), side="entente").do("pass").move("F", "54")
    assert (left.holder("55"), left.state.valour["Germany"]) == ("german", 1)


@pytest.mark.parametrize(
    ("options", "ally", "gain"), [(["plan_xvii"], fr, 1), (["plan_xvii"], gb, 0), ([], fr, 0)]
)
def test_8_4_an_all_french_engagement_in_germany_is_a_point_even_in_defeat(options, ally, gain):
    force = fr("F", "83", steps=1), ally("G", "83", steps=1), de("A", "73", faces="9r")
    p = Position(*force, side="entente", options=options).do("strategic").move("F G", "73")
    assert p.fight().take_hits().where("F") == "eliminated"
    assert p.state.valour["France"] == gain


def forecast_against(*french):
    p = Position(de("A", "56", faces="6r"), *french).do("strategic").move("A", "48").do("end-phase")
    return p.game.odds(Action("attack"))


def test_the_forecast_spans_every_block_that_the_back_could_be():
    others = (
        fr("G", "pool", faces="2b;1b"),
        fr("H", "80", faces="5b"),
        fr("D", "eliminated", faces="9b"),
    )
    odds = forecast_against(fr("F", "48"), *others, fr("W", "waiting", faces="9b", arrives="2"))
    assert [(o.text, o.defender_loss, o.probability * 3) for o in odds.outcomes] == [
        ("A marginal victory", 2, 1),
        ("A marginal victory", 1, 1),
        ("A tie", 0, 1),
    ]
    assert "firepower is 3 to 6" in odds.steps[-2].text


def test_the_forecast_counts_no_block_twice():
    odds = forecast_against(fr("F", "48"), fr("G", "48", faces="1b"))
    assert "firepower is 7." in odds.steps[-2].text


def test_the_forecast_gives_a_quarter_to_other_faces_once_a_block_may_have_turned():
    def shares(**more):
        force = de("A", "56", faces="6r"), fr("F", "48", faces="4b;3b;2b")
        p = Position(*force, **more).do("strategic").move("A", "48").do("end-phase")
        return [outcome.probability * 8 for outcome in p.game.odds(Action("attack")).outcomes]

    assert shares() == [8]
    assert shares(turned_unseen={"France infantry"}) == [1, 1, 6]


def test_the_forecast_says_what_a_charge_would_add_and_what_each_side_takes():
    force = de("C", "56", CAVALRY), fr("F", "48", faces="1b;1b"), fr("H", "80", CAVALRY)
    p = Position(*force).do("strategic").move("C", "48").do("end-phase")
    told = [step.text for step in p.game.odds(Action("attack")).steps]
    assert "The offensive firepower is 4." in told
    assert "If they have no cavalry, a charge makes it 8." in told
    assert told[-1] == "Hits: the attackers take 0 to 1, the defenders 0 to 2."


def test_7_5_1_11_the_narrowest_victory_is_limited_by_what_the_loser_has():
    assert result(1, attacker_can_take=0, defender_can_take=3).defender_hits == 1


def test_8_4_an_engagement_in_france_is_no_point():
    force = fr("F", "47", steps=1), de("A", "48", faces="9r")
    p = Position(*force, side="entente", options=["plan_xvii"]).do("strategic").move("F", "48")
    assert p.fight().take_hits().state.valour["France"] == 0
