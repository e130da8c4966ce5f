"""What the player is told: prompts, buttons, warnings, refusals and the log."""

import pytest

from tests.designs.schlieffen.small_positions import (
    CITY,
    DEPOT,
    FORT,
    HQ,
    Position,
    be,
    combat,
    country,
    de,
    fr,
    gb,
    row,
    track,
)

WEST = {"railways": track(*row(15, 13, 14))}


def regroup(*counters, **more):
    return Position(*counters, phase="regroup", **more)


def test_10_1_a_move_says_what_is_left_and_what_it_costs():
    p = Position(de("A", "1505"), de("H", "1504", HQ))
    assert (p.label("end-phase"), p.label("select", "A")) == ("End movement", "Move A")
    assert "Select a counter first" in p.why_not("move", "A")
    p.do("select", "A")
    assert p.asked.endswith("It has 4 movement points, and more by forced march.")
    assert (p.label("halt"), p.label("move", "1506")) == ("Stay here", "Move to 1506")
    assert p.label("forced-march", "1510") == "Force march to 1510"
    assert [p.costs("halt"), p.costs("move", "1507"), p.costs("move", "1508")] == [
        (),
        (),
        ("tiring",),
    ]
    assert p.costs("forced-march", "1510") == ("tiring", "1 in 6 to lose a step")
    assert "is there already" in p.why_not("move", "1505")
    assert "Only a march beyond" in p.why_not("forced-march", "1506")
    assert "takes 7 points to get there, and A has 6" in p.why_not("move", "1512")
    assert "Finish moving A" in p.why_not("select", "H")
    p.do("move", "1506")
    assert "It has 3 movement points" in p.asked
    assert (p.label("halt"), p.costs("move", "1508")) == ("Halt here", ("tiring",))
    assert p.said("10.1") == "A moves from 1505 to 1506."
    assert "has had its move" in p.do("halt").why_not("select", "A")


def test_10_6_a_forced_march_tells_its_roll_and_is_free_for_the_germans_on_turn_1():
    p = Position(de("A", "1505"), de("H", "1504", HQ)).do("select", "A")
    p.do("forced-march", "1510", rolls=[2])
    assert p.said("10.6") == "A force marches from 1505 to 1510. A rolls 2 for attrition: no loss."
    assert "It has 0 movement points" in p.asked
    first = Position(de("A", "1505"), de("H", "1504", HQ), turn=1).do("select", "A")
    assert first.costs("forced-march", "1510") == ()


def test_10_6_a_counter_that_cannot_force_its_march_is_told_why():
    p = Position(de("A", "1505")).do("select", "A")
    assert p.asked.endswith("It has 4 movement points.")
    assert p.why_not("move", "1511").endswith("It cannot force march: it is out of command.")
    assert p.why_not("move", "1512").startswith("10.7")
    assert p.do("move", "1506").why_not("move", "1510").startswith("10.7")


def test_10_2_a_headquarters_is_not_warned_of_tiring():
    assert Position(de("H", "1504", HQ)).do("select", "H").costs("move", "1508") == ()


def test_9_6_each_change_of_morale_is_told_in_its_own_words():
    tired = [de(name, "1505", morale="fatigued") for name in "AB"]
    p = Position(*tired, de("C", "1506")).do("end-phase")
    assert p.said("10.2") == "A, B are no longer fatigued. C gains élan."
    crowd = [de(f"C{n}", f"150{n}") for n in range(1, 5)]
    assert Position(*crowd).do("end-phase").said("10.2") == "4 corps gain élan."
    assert Position(*crowd[:3]).do("end-phase").said("10.2") == "C1, C2, C3 gain élan."


def test_6_5_overstacking_is_warned_of_and_each_way_out_is_explained():
    crowd = [de(name, "1505") for name in "ABCD"]
    east = {"railways": track("1501", "1502"), "ground": country("Germany", ["1501"])}
    p = Position(*crowd, de("H", "1505", HQ), fr("F", "1403"), fr("X", "1604", HQ), **east)
    assert p.game.prompt.warning.startswith("Overstacked: 1505.")
    p.do("end-phase")
    assert p.asked == "1505 is overstacked. Choose a counter to leave it."
    assert p.game.describe(p.game.legal_actions()[0]) == "Send away D"
    assert "would not cure" in p.why_not("select", "H")
    p.do("select", "D")
    assert p.label("disband") == "Eliminate D"
    assert "only one hex" in p.why_not("fall-back", "1502")
    assert "may not enter that hex" in p.why_not("fall-back", "1604")
    assert "only where a friend" in p.why_not("fall-back", "1404")
    assert "towards its source" in p.why_not("fall-back", "1506")


def test_11_0_the_combat_phase_names_its_choices_and_refusals():
    force = de("A", "1504"), de("B", "1001"), fr("F", "1505"), fr("G", "2010")
    p = combat(*force)
    assert p.asked.endswith("you may choose a corps to probe with.")
    assert [p.label("end-phase"), p.label("select", "A"), p.label("target", "1505")] == [
        "End combat",
        "Probe with A",
        "Plan an attack on 1505",
    ]
    assert p.game.odds(p.action("end-phase")) is None
    assert p.game.odds(p.action("target", "1505")).steps[0].text == "4 against 4 is 1:1."
    assert "no enemy in that hex" in p.why_not("target", "1503")
    assert "needs a corps next to" in p.why_not("target", "2010")
    assert "B cannot probe now" in p.why_not("select", "B")


def test_11_5_what_has_fought_is_refused_with_the_reason():
    force = de("A", "1504"), de("B", "1506"), fr("F", "1505"), fr("G", "1503"), fr("E", "1507")
    p = combat(*force).do("target", "1505")
    p.do("attack").do("roll", rolls=[3])
    assert p.asked == "Choose an enemy hex to attack, or end the phase."
    assert "A has already attacked" in p.why_not("select", "A")
    assert "have already been attacked" in p.why_not("target", "1505")
    assert "Every corps next to that hex" in p.why_not("target", "1503")


def test_11_3_an_attack_is_mustered_with_a_button_for_each_choice():
    force = de("A", "1504"), de("H", "1504", HQ), de("B", "1404"), de("C", "1001")
    p = combat(*force, fr("F", "1505")).do("target", "1505")
    assert p.asked == "Attack 1505 with 3 counters, or leave some out."
    assert set(p.game.prompt.origins) == {"1404", "1504"}
    assert [p.label("attack"), p.label("leave-out", "B"), p.label("attack-from", "1404")] == [
        "Commit to the attack",
        "Leave out B",
        "Attack only from 1404",
    ]
    assert p.game.odds(p.action("leave-out", "B")) is None
    assert "C is not in this attack" in p.why_not("leave-out", "C")
    p.do("attack-from", "1404")
    assert p.asked == "Attack 1505 with 1 counter."
    assert "at least one corps" in p.why_not("leave-out", "B")


def test_11_2_the_odds_say_what_they_assume_of_the_defence():
    def caveat(*defenders, **more):
        p = combat(de("A", "1504"), *defenders, **more).do("target", "1505")
        return p.game.odds(p.action("attack")).caveat

    three = [fr(name, "1505") for name in "FGH"]
    assert caveat(*three[:2]) == caveat(three[0], fr("D", "1505", DEPOT)) == ""
    assert "leaves his weakest" in caveat(*three)
    assert "hides 2 more counters" in caveat(*three, fog=True)


def test_11_1_a_probe_names_its_choices_and_refusals():
    p = combat(de("A", "1504"), de("D", "1504", DEPOT), fr("F", "1505"))
    assert "A depot cannot attack" in p.why_not("select", "D")
    p.do("select", "A")
    assert "1404" in p.label("probe", "1404")
    assert "1404" not in p.label("hold")
    assert p.refusal("probe", "1503") == "11.1"
    assert p.do("hold").where("A") == "1504"


def test_11_23_each_marker_has_its_button_its_odds_and_its_line_in_the_log():
    p = combat(de("A", "1504"), fr("X", "1505", FORT), ground={"1505": CITY}).attack("1505")
    assert p.asked == "Roll for the attack, or first use a siege marker."
    assert [p.label("roll"), p.label("bombard"), p.label("coup-de-main")] == [
        "Roll the die",
        "Fire heavy artillery (3 ready)",
        "Try the coup de main",
    ]
    assert p.game.odds(p.action("bombard")) != p.game.odds(p.action("roll"))
    assert p.refusal("end-phase") == "11.6"
    p.do("bombard", rolls=[1, 1]).do("coup-de-main", rolls=[3])
    assert p.said("11.23") == (
        "The heavy artillery rolls 1: no effect. Those guns can fire again next turn. "
        "The coup de main rolls 3: 1 column right."
    )
    assert p.asked == "Roll for the attack."


def test_11_8_the_working_names_the_odds_and_each_shifts_direction():
    p = combat(de("A", "1504", morale="elan"), fr("F", "1505", combat="9;5"), ground={"1505": CITY})
    p.attack("1505").do("roll")
    assert p.said("11.8") == "4 against 9 is 1:3."
    assert p.said("11.13") == "The defenders are in a city: 1 column left."
    assert p.said("11.16") == "Every attacking corps has élan: 1 column right."


@pytest.mark.parametrize(
    ("cells", "concentric"),
    [
        (("1504", "1506"), True),
        (("1404", "1605"), True),
        (("1405", "1604"), True),
        (("1504", "1405", "1605"), True),
        (("1404", "1506", "1604"), True),
        (("1504", "1405"), False),
        (("1404", "1506"), False),
        (("1504", "1404", "1405"), False),
        (("1506", "1605", "1604"), False),
    ],
)
def test_11_15_every_pattern_of_hexsides(cells, concentric):
    force = [de(f"A{cell}", cell) for cell in cells] + [de(f"H{cell}", cell, HQ) for cell in cells]
    p = combat(*force, fr("F", "1505", combat="9;5")).attack("1505").do("roll", rolls=None)
    assert bool(p.said("11.15")) == concentric


@pytest.mark.parametrize(
    ("morale", "price"), [("normal", ("tiring",)), ("fatigued", ("tiring", "costs a step"))]
)
def test_11_20_the_defender_is_told_what_he_owes_and_what_a_retreat_costs(morale, price):
    defenders = fr("F", "1505", morale=morale), fr("G", "1505", steps=1, morale=morale)
    p = combat(de("A", "1504", combat="200;100"), *defenders, **WEST).attack("1505").do("roll")
    assert p.asked == "The defenders owe 3 steps. Choose who loses one."
    assert (p.label("lose-step", "F"), p.label("lose-step", "G")) == ("Reduce F", "Eliminate G")
    assert p.game.legal_actions()[0].piece == "F"
    p.do("lose-step", "F")
    assert p.asked == "The defenders owe 2 steps. Lose one, or retreat a hex instead."
    assert p.label("retreat", "1506") == "Retreat to 1506"
    assert (p.costs("retreat", "1506"), p.costs("lose-step", "G")) == (price, ())
    assert "one hex at a time" in p.why_not("retreat", "1508")


def test_11_20_the_attacker_is_told_what_he_owes_and_cannot_retreat():
    weak = [de(name, "1504", combat="1;1") for name in "AB"]
    p = combat(*weak, de("C", "1001"), fr("F", "1505", combat="9;9")).attack("1505").do("roll")
    assert p.asked == "The attackers owe 2 steps. Choose who loses one."
    assert p.label("lose-step", "A") == "Reduce A"
    assert p.refusal("retreat", "1503") == "11.21"
    assert "Only counters in this battle" in p.why_not("lose-step", "C")


def test_11_22_the_advance_names_its_choices():
    force = [de(name, "1504", combat="99;9") for name in "AB"]
    p = combat(*force, fr("F", "1505", steps=1)).attack("1505").do("roll")
    assert (p.label("stay"), p.label("advance", "A")) == ("Do not advance", "Advance A")
    assert p.said("11.20").startswith("F is eliminated. It may return later.")
    assert p.do("advance", "A").label("stay") == "Advance no more"
    assert "Only counters that attacked" in p.why_not("advance", "A")


def test_9_5_regrouping_names_its_choices_and_refusals():
    force = [de(name, "1005", steps=1) for name in "AB"] + [de("W", "1005"), de("E", "eliminated")]
    p = regroup(
        *force, de("O", "1106", steps=1, supply="out"), de("H", "eliminated", HQ), real=True
    )
    assert p.asked.startswith("Rebuild reduced corps, then bring back eliminated counters, or end")
    assert [p.label("end-phase"), p.label("rebuild", "A"), p.label("bring-back", "E")] == [
        "End regrouping",
        "Rebuild A",
        "Bring back E",
    ]
    assert "Only a reduced corps" in p.why_not("rebuild", "W")
    assert "it is out of supply" in p.why_not("rebuild", "O")
    p.do("rebuild", "A").do("bring-back", "E")
    assert p.asked.startswith("Choose a hex for E. It returns in a German city")
    assert p.label("leave") == "Leave it out for now"
    assert p.label("place", "0804") == "Return it in 0804 (the Ruhr)"
    assert p.refusal("place", "1106") == "9.5"
    p.do("place", "0804")
    assert p.asked.startswith("Bring back eliminated counters, or end")
    assert "Rebuilding comes before" in p.why_not("rebuild", "B")
    p.do("bring-back", "H").do("place", "0804")
    assert p.said("9.5").endswith("(the Ruhr), fatigued. H returns in 0804 (the Ruhr).")
    assert p.morale("H") == ["normal"]


def test_9_5_a_counter_with_no_open_hex_is_told_so_and_stays_out():
    p = regroup(gb("G", "eliminated"), side="entente", real=True).do("bring-back", "G")
    assert p.asked.startswith("No hex is open to G.")
    assert p.do("leave").where("G") == "eliminated"


def test_9_5_the_british_headquarters_returns_in_any_free_port():
    p = regroup(gb("H", "eliminated", HQ), side="entente", real=True, german=["0918"])
    assert p.do("bring-back", "H").offered("place") == {"1019", "1120"}


def test_9_4_the_corps_for_the_east_are_named_from_the_last_army_back():
    p = regroup(*(de(name, "1505") for name in "ABC"), turn=7)
    assert "Choose 2 corps" in p.asked
    assert [p.game.describe(action) for action in p.game.legal_actions()] == [
        "Send C east",
        "Send B east",
        "Send A east",
        "Refuse, and lose the game",
    ]
    assert "will not send" in p.do("refuse").said("4.5")
    assert "cannot send" in regroup(de("A", "1505"), turn=7).said("4.5")


def test_9_2_placing_names_its_choices():
    british = [gb(name, "waiting", arrives="3", setup="1120") for name in "AB"]
    p = regroup(*british, side="entente", real=True, turn=3)
    assert p.asked.startswith("Choose a hex for A.")
    assert p.label("place-all") == "Place this army's 2 remaining as suggested"
    assert p.label("place", "1019") == "Place it in 1019 (Calais)"


def test_3_3_taking_a_city_is_told_with_the_score_only_if_it_is_worth_a_point():
    p = Position(de("A", "1812"), real=True).move("A", "1813")
    assert p.said("4.6") == "German troops take Reims. The Germans have 1 victory point."
    p = Position(fr("F", "1909"), side="entente", real=True).move("F", "1908")
    assert (p.said("3.3"), p.said("4.6")) == ("Entente troops take 1908 (Metz).", "")


def test_4_4_the_french_are_reminded_of_plan_xvii_until_it_is_done():
    def warning(side, attacks):
        force = fr("F", "1505"), de("A", "1504")
        return combat(*force, side=side, plan_xvii_attacks=attacks).game.prompt.warning

    assert "needs 2 more French attacks into Germany by turn 7" in warning("entente", 5)
    assert warning("entente", 7) == warning("german", 5) == ""


def test_8_2_each_kind_of_counter_is_told_what_its_supply_lacks():
    force = de("A", "1505"), de("H", "1506", HQ), de("D", "1507", DEPOT), de("X", "1508", FORT)
    allies = fr("S", "2010", HQ), be("B", "2012")
    game = Position(*force, *allies, ground=country("Belgium", ["2012"])).game
    told = {t.piece: (t.supplied, t.text) for s in ("german", "entente") for t in game.supply(s)}
    assert told == {
        "A": (False, "No working headquarters is within reach."),
        "H": (False, "Its depot is too far behind, or cut off."),
        "D": (False, "No open railway joins it to Germany."),
        "S": (False, "It is not on an open railway."),
        "B": (True, "It is in Belgium, and needs no line."),
    }


def test_6_1_a_hex_that_a_probe_overstacks_is_thinned_when_combat_ends():
    crowd = [de(name, "1404") for name in "ABC"]
    p = combat(*crowd, de("D", "1504"), fr("F", "1505")).do("select", "D").do("probe", "1404")
    p.do("end-phase")
    assert p.offered("select") == set("ABCD")
    assert p.morale(*"ABC") == ["fatigued"] * 3


def test_8_3_a_fortress_supplies_the_french_only_in_france():
    def supply_in(nation):
        ground = {"1505": {"terrain": "city", "heavy_fortress": True, "country": nation}}
        [trace] = Position(fr("F", "1505"), ground=ground).game.supply("entente")
        return trace.supplied

    assert (supply_in("France"), supply_in("Belgium")) == (True, False)
