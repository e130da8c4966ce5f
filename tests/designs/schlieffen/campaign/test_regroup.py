import pytest

from histwar import Action
from histwar.designs.schlieffen.components.catalogue import BOX
from tests.designs.schlieffen.small_positions import HQ, Position, be, combat, de, fr, gb

COMPONENTS = BOX.components
DUNKIRK, CALAIS, BOULOGNE = "0918", "1019", "1120"


def regroup(*counters, **more):
    return Position(*counters, phase="regroup", **more)


def arriving(nation, name, turn):
    return nation(name, "waiting", arrives=str(turn), setup=BOULOGNE)


def test_9_1_the_only_reinforcements_are_the_british_and_the_sixth_army():
    late = {
        (counter.army, counter.arrives) for counter in COMPONENTS.counters if counter.arrives > 1
    }
    assert late == {("gb-bef", 3), ("fr-6th", 7)}


def test_9_2_the_british_land_on_turn_3_in_friendly_ports_with_room():
    british, more = [arriving(gb, name, 3) for name in "ABCD"], {"side": "entente", "real": True}
    assert regroup(*british, turn=2, **more).phase_is_over
    p = regroup(*british, turn=3, german=[DUNKIRK], **more)
    assert p.offered("place") == {CALAIS, BOULOGNE}
    p.do("place", CALAIS).do("place", CALAIS).do("place", CALAIS)
    assert p.refusal("place", CALAIS) == "6.2"
    assert p.do("place-all").where("D") == BOULOGNE


def test_9_2_the_british_move_and_attack_from_turn_4():
    force = gb("G", "1505"), de("A", "1504")
    assert Position(*force, side="entente", turn=3).refusal("select", "G") == "9.2"
    assert combat(*force, side="entente", turn=3).phase_is_over
    assert combat(*force, side="entente", turn=4).offered("target") == {"1504"}


def test_9_3_the_sixth_army_enters_on_friendly_west_edge_hexes_outside_enemy_zones():
    p = regroup(arriving(fr, "F", 7), de("A", "1513"), side="entente", turn=7, german=["2014"])
    assert p.offered("place") == {f"{n}14" for n in range(10, 20)} - {"1514"}
    assert p.refusal("place", "1514") == "9.3"


def test_9_4_two_whole_supplied_corps_of_factor_4_leave_for_good():
    unfit = de("R", "1501", steps=1), de("S", "1502", supply="out"), de("W", "1503", combat="3;2")
    p = regroup(*(de(name, "1505") for name in "ABC"), *unfit, turn=7)
    assert p.offered("send-east") == set("ABC")
    assert p.refusal("send-east", "W") == "9.4"
    p.do("send-east", "A").do("send-east", "C")
    assert [p.where(name) for name in "ABC"] == ["withdrawn", "1505", "withdrawn"]
    assert not p.offered("send-east")


def test_9_5_example_fatigue_comes_off_then_corps_are_rebuilt_then_brought_back():
    tired = de("A", "1106", morale="fatigued"), de("B", "1106", morale="fatigued", steps=1)
    others = de("C", "1106", steps=1), de("H", "1106", HQ), de("E", "eliminated")
    p = regroup(*tired, *others, real=True)
    assert p.morale("A", "B") == ["normal", "normal"]
    assert p.offered("rebuild") == {"B", "C"}
    p.do("rebuild", "B").do("rebuild", "C").do("bring-back", "E").do("place", "1005")
    assert p.steps(*"BCE") == [2, 2, 2]
    assert p.morale(*"ABCE") == ["normal", "fatigued", "fatigued", "fatigued"]


def test_9_5_rebuilding_is_over_once_a_counter_has_been_brought_back():
    lost = de("E", "eliminated"), de("F", "eliminated")
    p = (
        regroup(de("C", "1005", steps=1), *lost, real=True)
        .do("bring-back", "E")
        .do("place", "1005")
    )
    assert p.refusal("rebuild", "C") == "9.5"


@pytest.mark.parametrize(
    ("changes", "others"),
    [({"supply": "out"}, []), ({"where": "1508"}, []), ({}, [fr("F", "1506")])],
)
def test_9_5_regrouping_needs_supply_command_and_no_enemy_zone(changes, others):
    corps = {**de("A", "1505", steps=1, morale="fatigued"), **changes}
    p = regroup(corps, de("H", "1505", HQ), *others)
    assert p.phase_is_over
    assert p.morale("A") == ["fatigued"]


def test_9_5_germans_and_french_return_in_their_own_free_cities():
    def cities(nation, *others, **more):
        p = regroup(nation("E", "eliminated"), *others, real=True, **more).do("bring-back", "E")
        return p.offered("place")

    assert {"1005", "1908"} <= cities(de)
    assert "1908" not in cities(de, fr("F", "1909"))
    french = cities(fr, side="entente", german=["1813"])
    assert {"2018", "1518"} <= french
    assert not {"1813", "1012", "1908"} & french


def test_9_5_the_british_return_only_in_a_port_with_their_headquarters():
    for headquarters, open_ports in ((CALAIS, {CALAIS}), ("1518", set())):
        p = regroup(gb("E", "eliminated"), gb("H", headquarters, HQ), side="entente", real=True)
        assert p.do("bring-back", "E").offered("place") == open_ports


def test_9_5_belgians_never_return():
    p = combat(de("A", "1110", combat="60;30"), be("B", "1111", steps=1), real=True)
    assert p.attack("1111").do("roll").where("B") == "removed"


def test_9_6_fatigue_halves_movement_and_bars_forced_march():
    p = Position(de("A", "1505", morale="fatigued"), de("H", "1505", HQ))
    assert p.factors("A") == "4-2"
    assert p.do("select", "A").offered("forced-march") == set()
    assert "fatigued" in p.game.why_not(Action("forced-march", cell="1508")).text


def test_9_6_only_corps_have_morale_and_it_moves_one_level_at_a_time():
    levels = [de(level, "1505", morale=level) for level in ("fatigued", "normal", "elan")]
    p = Position(*levels, de("H", "1505", HQ)).do("end-phase")
    assert p.morale("fatigued", "normal", "elan", "H") == ["normal", "elan", "elan", "normal"]


def test_9_2_the_british_may_stay_in_england_but_only_all_together():
    british, more = [arriving(gb, name, 3) for name in "AB"], {"side": "entente", "real": True}
    p = regroup(*british, turn=3, **more)
    assert p.game.describe(Action("wait")) == "Keep the British in England this turn"
    assert p.do("wait").where("A") == "waiting"
    assert regroup(*british, turn=4, **more).do("place", CALAIS).refusal("wait") == "9.2"


def test_9_3_the_sixth_army_cannot_wait():
    assert regroup(arriving(fr, "F", 7), side="entente", turn=7).refusal("wait") == "9.3"
