import pytest

from histwar.designs.grand_illusion.components.hexes import numbered
from tests.designs.grand_illusion.small_positions import (
    CAVALRY,
    FORT,
    GUNS,
    HQ,
    Position,
    assault,
    be,
    de,
    fr,
    gb,
    several,
)

TO_MAUBEUGE = [71, 62, 53, 54, 44]


def belgians(*others, **more):
    """They are attacked in 55, which touches 45, 46 and 56 in France."""
    return assault(de("A", "65"), be("B", "55"), *others, start="65", target="55", **more)


def test_8_4_7_retreating_belgians_keep_to_belgium_if_they_can():
    p = belgians().fight(6, 6).do("give-way")
    assert (p.offered("retreat"), p.refusal("retreat", "45")) == ({"54", "64"}, "8.4.7")
    assert belgians().fight(1, 6).offered("retreat") == {"54", "64"}


def test_8_4_7_only_a_forced_retreat_takes_them_out():
    guards = de("G", "54"), de("H", "64")
    assert belgians(*guards).fight(6, 6).rule == "8.1"
    assert not belgians(*guards).engage(7).offered("give-way")
    assert belgians(*guards).fight(1, 6).offered("retreat") == {"45", "46", "56"}


def test_8_4_7_the_french_can_part_from_the_belgians_in_a_retreat():
    p = belgians(fr("F", "55"), de("G", "64")).fight(6, 6, 6).do("give-way")
    assert p.offered("retreat") == {"54"}
    assert p.do("only", "F").do("retreat", "45").where("B") == "54"


def test_8_4_7_belgian_cavalry_gives_way_within_belgium():
    p = assault(de("A", "72"), be("C", "63", CAVALRY), start="72", target="63")
    assert "33" in p.offered("retreat")
    assert not {"34", "35", "36", "46"} & p.offered("retreat")


def test_8_4_7_the_british_retreat_into_paris_only_if_they_must():
    def attacked(*others):
        return Position(de("A", "28"), gb("G", "28"), *others).do("select", "28").do("attack-here")

    assert "19" not in attacked().fight(1, 6).offered("retreat")
    ring = [de(f"R{cell}", str(cell)) for cell in (18, 27, 29, 37, 38)]
    assert attacked(*ring).fight(1, 6).where("G") == "19"
    assert attacked(*ring).fight(6, 6).rule == "8.1"


def test_9_4_4_a_headquarters_shuns_paris_if_british_and_france_if_belgian():
    def escape(*counters, cell):
        return Position(*counters, de("A", cell), de("Z", "91")).march("91", "92").where("H")

    assert escape(gb("H", "28", HQ), fr("F", "19"), fr("G", "57"), cell="28") == "57"
    assert escape(be("H", "55", HQ), fr("F", "45"), fr("G", "54"), cell="55") == "54"
    assert escape(fr("H", "55", HQ), fr("F", "45"), fr("G", "54"), cell="55") == "45"


@pytest.mark.parametrize(("turn", "open_"), [(2, False), (3, True)])
def test_14_1_1_maubeuge_is_closed_to_the_ententes_retreats_and_arrivals(turn, open_):
    p = assault(de("A", "65"), fr("F", "55"), start="65", target="55", turn=turn).fight(1, 6)
    assert ("54" in p.offered("retreat")) == open_
    assert open_ or p.refusal("retreat", "54") == "14.1.1"
    late = Position(fr("H", "waiting", HQ), phase="reinforcement", side="entente", turn=turn)
    assert ("54" in late.offered("place")) == open_


def test_14_1_1_those_who_began_in_maubeuge_may_go_back_and_the_germans_enter_on_turn_2():
    force = gb("G", "45"), gb("H", "45"), fr("C", "45", setup="54"), fr("F", "45")
    p = Position(*force, side="entente", turn=2, set_up_in_maubeuge=(1,)).do("select", "45")
    p.do("move", "54")
    assert [p.where(name) for name in "GHCF"] == ["45", "54", "54", "45"]
    assert "54" in Position(de("A", "64"), turn=2).reach("64")


@pytest.mark.parametrize(("turn", "where"), [(6, "eliminated"), (7, "43")])
def test_8_4_8_the_coast_is_closed_to_a_german_retreat(turn, where):
    ring = [fr(f"R{cell}", str(cell)) for cell in (44, 52, 53, 54, 62, 63)]
    p = Position(de("A", "53"), *ring, turn=turn).do("select", "53").do("attack-here")
    assert p.fight(6, 1).where("A") == where


def test_8_4_8_it_binds_combat_units_only_and_a_hex_once_fought_for_stays_open():
    more = {"german": TO_MAUBEUGE, "turn": 6}
    p = Position(de("A", "53"), de("H", "53", HQ), **more).march("53", "43")
    assert (p.where("A"), p.where("H")) == ("53", "43")
    assert Position(de("A", "53"), be("B", "43"), **more).march("53", "43").state.opened == (
        numbered(43)
    )
    assert not Position(de("A", "53"), german=TO_MAUBEUGE).march("53", "43").state.opened


@pytest.mark.parametrize("kind", [HQ, GUNS])
def test_8_4_4_headquarters_and_guns_enter_a_vacant_enemy_hex_but_do_not_take_it(kind):
    p = Position(de("H", "85", kind), fr("F", "76"))
    assert "76" not in p.reach("85")
    assert (p.march("85", "75").where("H"), p.holder("75")) == ("75", "entente")


def test_9_4_3_a_full_hex_is_entered_only_if_no_equal_has_room():
    p = assault(de("A", "85"), fr("F", "75"), *several(fr, "UVWXYZ", "66")).fight(1, 6)
    assert (p.offered("retreat"), p.refusal("retreat", "66")) == ({"67", "74", "76"}, "9.4.3")


def test_9_4_4_guns_that_retreat_do_not_slow_a_headquarters_but_a_headquarters_does():
    for kind, steps in ((GUNS, 2), (HQ, 1)):
        p = assault(de("A", "85"), de("G", "85", kind), de("H", "84", HQ), fr("F", "75"))
        assert p.fight(6, 1).do("retreat", "84").steps("H", "G") == [steps, steps]


def test_9_6_3_cavalry_falls_back_by_the_priorities_of_a_retreat():
    def met(*others, **more):
        return assault(de("A", "85"), fr("C", "75", CAVALRY), *others, **more)

    assert "47" in met(german=[66, 67, 74, 76]).offered("retreat")
    screens = [de(f"S{cell}", str(cell), CAVALRY) for cell in (66, 67, 74, 76, 84)]
    assert met(*screens).where("C") == "eliminated"


def test_7_1_1_the_coast_is_closed_only_to_variable_arrivals_and_antwerp_takes_belgians():
    def places(counter):
        return Position(counter, phase="reinforcement", side="entente", turn=6).offered("place")

    assert places(fr("F", "waiting", setup="14")) == {"14"}
    assert places(be("B", "waiting")) == {"1", "14", "52"}


@pytest.mark.parametrize(("forts", "open_"), [((), True), ((be("X", "52", FORT),), False)])
def test_14_3_6_germans_arrive_at_antwerp_once_its_fort_is_gone(forts, open_):
    more = {"scenario": "what-if", "options": ["invade_holland"], "phase": "reinforcement"}
    force = de("A", "52"), de("R", "waiting", setup="81"), *forts
    p = Position(*force, turn=5, besieged=[52] if forts else [], **more)
    assert p.offered("place") == ({"52", "81"} if open_ else {"81"})
