"""What the player is told: prompts, buttons, warnings, refusals and the log."""

from tests.designs.germany_at_war.small_positions import (
    CAVALRY,
    LEADER,
    STATIC,
    Position,
    assault,
    de,
    fr,
    gb,
)


def test_7_0_the_impulse_names_its_actions_and_why_others_are_closed():
    p = Position(de("A", "56"), fr("F", "46"))
    assert p.asked.endswith("You have the initiative disc.")
    assert (p.label("pass"), p.game.prompt.warning) == ("Pass, and move one block", "")
    assert "pool is empty" in p.why_not("reinforce")
    assert "only for the first impulse" in p.why_not("surprise")
    assert "No leader of yours" in p.why_not("tactical")
    assert "First choose this impulse" in p.why_not("select", "A")
    p.do("pass").do("end-phase")
    assert p.asked.endswith("The enemy has the initiative disc.")
    assert "If you pass too" in p.game.prompt.warning
    assert "needs the initiative disc" in p.why_not("strategic")


def test_7_3_activation_names_its_choices_and_refusals():
    leaders = de("L", "58", LEADER), de("M", "57", LEADER, steps=1), de("N", "57", LEADER)
    p = Position(*leaders, de("A", "56"), fr("F", "46")).do("tactical")
    assert "up to 7. " in p.asked
    assert p.label("select", "L") == "Activate L"
    assert "at least one activated leader" in p.why_not("end-phase")
    assert "Leaders are activated first" in p.why_not("select", "A")
    p.do("select", "L")
    assert p.asked.endswith("reach 2 areas, and his stars help any battle next to him.")
    assert p.label("activate", "L") == "Activate him here"
    assert p.label("move", "57").startswith("Move to Metz")
    assert "Finish with L first" in p.why_not("select", "M")
    p.do("activate", "L")
    assert "up to 6 more. " in p.asked
    assert p.label("end-phase") == "End activation"
    assert "already activated" in p.why_not("select", "L")
    assert p.do("select", "M").asked.endswith("He is down to his heart, and will be eliminated.")


def test_7_4_movement_says_how_much_is_left():
    force = de("A", "56"), de("B", "57"), de("L", "58", LEADER), fr("F", "48")
    p = Position(*force).do("strategic")
    assert p.asked.endswith("You may move 7 more blocks, and start 1 more battle.")
    assert (p.label("end-phase"), p.label("select", "A")) == ("End movement", "Move A")
    p.move("A", "48")
    assert p.asked.endswith("You may move 6 more blocks, and start 0 more battles.")
    assert "has had its move" in p.why_not("select", "A")
    p = Position(*force).activate("L")
    assert p.asked == "Choose a block in its leader's range. You may start 1 more battle."
    p = Position(*force).do("pass")
    assert p.asked == "You may move one block, without engaging, as you pass."
    assert p.move("A", "57").asked == "No other block can move. End movement."
    assert "has moved all the blocks that it can" in p.why_not("select", "B")


def test_7_4_a_move_names_its_choices_and_its_price():
    foes = fr("F", "48"), fr("G", "72"), fr("H", "70")
    p = Position(de("L", "58", LEADER), de("A", "57"), *foes).activate("L").do("select", "A")
    assert p.asked == "Choose an area for A. It has 4 movement points."
    assert (p.label("halt"), p.label("garrison")) == ("Stay here", "Build a garrison, for a step")
    assert p.label("move", "56").startswith("Move to Thionville")
    assert p.costs("halt") == p.costs("move", "56") == ()
    assert p.costs("move", "48") == ("must attack",)
    assert p.costs("move", "72") == ("must attack", "at half strength, over a river")
    assert p.costs("move", "70") == ("must attack", "at quarter strength, over a river")
    assert "is there already" in p.why_not("move", "57")
    assert "It is too far" in p.why_not("move", "1")
    assert "No block can go to Great Britain" in p.why_not("move", "GB")
    p.do("move", "56")
    assert p.label("halt") == "Halt here"
    assert p.said("7.4").startswith("A moves from Metz")


def test_7_2_3_surprise_lowers_the_warning_of_a_river():
    force = de("L", "58", LEADER), de("A", "57"), fr("G", "72"), fr("H", "70")
    p = Position(*force, may_surprise=True).activate("L", action="surprise").do("select", "A")
    assert p.costs("move", "72") == ("must attack",)
    assert p.costs("move", "70") == ("must attack", "at half strength, over a river")


def test_7_4_3_joining_an_old_fight_engages_but_owes_no_battle():
    p = Position(de("A", "57"), de("B", "48"), fr("F", "48")).do("strategic").do("select", "A")
    assert p.costs("move", "48") == ("engages",)


def test_7_4_3_an_area_behind_the_enemy_is_refused_for_the_cost_of_engaging():
    p = Position(de("A", "56", movement="1"), fr("F", "48")).do("strategic").do("select", "A")
    assert p.refusal("move", "48") == "7.4.3"


def test_4_1_a_block_that_builds_stays_and_is_told_so():
    p = Position(de("A", "57"), fr("F", "46")).do("strategic").do("select", "A").do("garrison")
    assert p.asked == "A stays here. Each step it gives up makes a garrison."


def test_2_5_sailing_and_standing_fast_are_explained():
    p = Position(gb("G", "GB"), fr("S", "50", STATIC), side="entente").do("strategic")
    p.do("select", "G")
    assert p.label("sail", "5").startswith("Sail to Calais")
    assert p.refusal("move", "4") == "2.5"
    assert p.do("sail", "5").do("select", "S").refusal("move", "49") == "4.2.2"


def test_7_5_the_combat_segment_names_its_choices_and_refusals():
    leaders = de("L", "58", LEADER), de("M", "58", LEADER), de("N", "57", LEADER)
    force = de("A", "56"), de("B", "57"), de("C", "70"), fr("F", "48"), fr("G", "72"), fr("H", "70")
    p = Position(*leaders, *force).activate("L", "M", "N").move("A", "48").move("B", "72")
    p.do("end-phase")
    assert p.asked.startswith("Every area that you have just engaged is a battle.")
    assert p.label("target", "48").startswith("Fight in Longwy")
    assert "has to be fought over" in p.why_not("end-phase")
    assert "needs both sides" in p.why_not("target", "58")
    assert "newly contested areas come first" in p.why_not("target", "70")
    p.do("target", "72")
    assert p.asked.endswith("or spend the initiative disc on it.")
    assert (p.label("attack"), p.label("pontoons")) == ("Attack", "Spend the disc on pontoons")
    assert "need an enemy garrison" in p.why_not("pioneers")
    p.do("attack").take_hits()
    assert p.asked.startswith("Fight the battle in Longwy") and "disc" not in p.asked
    p.do("attack")
    p.take_hits()
    assert p.asked == "You may fight 1 more battle in areas that were already contested."
    assert p.label("end-phase") == "End combat"


def test_7_2_the_disc_cannot_be_spent_on_a_battle_in_a_strategic_action():
    p = Position(de("A", "57"), fr("G", "72")).do("strategic").move("A", "72").do("end-phase")
    assert p.refusal("pontoons") == "3.3"


def threatened(*attackers, **more):
    defenders = fr("C", "48", CAVALRY), fr("F", "48"), fr("R", "55"), fr("Z", "46")
    p = Position(de("L", "58", LEADER), *attackers, *defenders, **more).activate("L")
    return p.move("A", "48").do("end-phase").do("attack")


def test_7_5_1_1_the_defender_is_told_who_may_slip_away():
    p = threatened(de("A", "56"))
    assert "without cavalry" in p.said("7.5.1")
    assert "They have no cavalry" in p.asked
    assert (p.label("stand"), p.label("select", "C")) == ("Stand and fight", "Retreat C")
    assert "Only blocks in this battle" in p.why_not("select", "Z")
    assert "needs a disc" in p.why_not("general-retreat")
    p.do("select", "C")
    assert p.asked == "Choose where C retreats to."
    assert p.label("hold") == "Let it stay"
    assert p.label("retreat", "55").startswith("Retreat to Verdun")
    assert p.refusal("retreat", "56") == "7.5.1.2"
    assert "each chooses once" in p.do("hold").why_not("select", "C")


def test_7_5_1_2_the_defender_is_told_when_only_the_disc_will_do():
    p = threatened(de("A", "56", CAVALRY), disc="entente")
    assert "with cavalry" in p.said("7.5.1")
    assert "only the disc can get you away" in p.asked
    assert p.label("general-retreat") == "Spend the disc on a general retreat"
    assert "Choose each block that retreats" in p.do("general-retreat").asked
    assert p.do("select", "F").do("retreat", "55").said("7.5.1.2").endswith("Verdun (55).")


def test_7_5_1_13_each_hit_says_what_it_would_do():
    attackers = [de(name, "56") for name in "AB"]
    defenders = fr("W", "48", faces="1w"), fr("E", "48", faces="1b"), fr("R", "48", faces="1b;1b")
    p = assault(*attackers, *defenders)
    assert p.asked.startswith("Place 2 hits.") and p.game.prompt.shared
    assert [p.game.describe(action) for action in p.game.legal_actions()] == [
        "Place them all as suggested",
        "W absorbs it",
        "Reduce R",
        "Eliminate E",
    ]


def test_7_5_1_10_the_verdict_names_the_winner_and_the_degree():
    def verdict(attack):
        p = assault(de("A", "56", faces=f"{attack}b;1b"), fr("F", "48", faces="5b;1b"))
        return p.said("7.5.1.10")

    assert "is a tie, with no losses" in verdict(6)
    assert "a marginal victory for the defenders" in verdict(5)
    assert "a marginal victory for the attackers" in verdict(7)
    assert "a marginal victory" in verdict(11) and "a decisive victory" in verdict(12)
    assert "a decisive victory" in verdict(16) and "a brilliant victory" in verdict(17)


def test_7_6_the_impetus_segment_names_its_choices():
    p = assault(de("C", "56", CAVALRY), de("A", "56"), fr("F", "48", faces="1b")).take_hits()
    assert (p.label("end-phase"), p.label("select", "C")) == ("End the impulse", "Move C")
    assert p.refusal("select", "A") == "7.6"


def test_6_0_reinforcements_say_where_they_may_go():
    p = Position(de("A", "pool"), de("B", "pool"), fr("F", "46")).do("reinforce")
    assert "It goes where its army set up" in p.asked
    assert p.label("place-all") == "Place 2 blocks nearest the enemy"
    assert p.label("place", "23").startswith("Place it in")
    assert p.refusal("place", "57") == "6.0"
    p = Position(fr("R", "pool", army="fr-reserve"), side="entente").do("reinforce")
    assert "It goes to a free city or fortress" in p.asked


def test_6_0_reinforcements_do_not_enter_a_contested_area():
    p = Position(de("A", "pool"), de("B", "23"), fr("F", "23"), german=["23"]).do("reinforce")
    assert p.offered("place") == {"24"}


def test_6_0_as_suggested_a_reserve_goes_to_the_city_nearest_the_enemy():
    p = Position(fr("R", "pool", army="fr-reserve"), de("A", "48"), side="entente")
    assert p.do("reinforce").do("place-all").where("R") == "55"


def test_7_10_restoring_names_the_most_worn_leader_first():
    leaders = de("L", "58", LEADER, steps=3), de("M", "58", LEADER, steps=2)
    p = Position(*leaders, de("A", "57"), fr("F", "46")).pass_twice()
    assert p.asked == "Give 7 steps back to your leaders."
    assert [p.game.describe(action) for action in p.game.legal_actions()] == [
        "Restore M, now at 2",
        "Restore L, now at 3",
        "Restore no more",
    ]
    assert p.refusal("restore", "A") == "7.10"
    assert p.do("restore", "M").asked == "Give 6 steps back to your leaders."


def test_7_9_the_side_without_the_disc_suffers_first():
    def first_to_suffer(disc):
        french = fr("F", "58"), fr("G", "15")
        germans = de("A", "58"), de("B", "15")
        p = Position(*french, *germans, disc=disc, german=["58"]).pass_twice()
        return p.said("7.9").split()[0]

    assert (first_to_suffer("german"), first_to_suffer("entente")) == ("F", "B")


def test_7_4_4_a_way_round_a_river_names_the_area_that_it_comes_from():
    p = Position(de("A", "57", movement="4"), fr("F", "72")).do("strategic").do("select", "A")
    assert p.label("detour", "72").startswith("Engage Nancy (72) from ")


def test_7_0_one_pass_does_not_end_a_new_turn():
    p = Position(de("A", "57"), fr("F", "46")).pass_twice()
    assert p.game.prompt.warning == ""
    assert p.do("pass").do("end-phase").state.turn == 2
