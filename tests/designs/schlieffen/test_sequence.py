from itertools import groupby

import histwar
from tests.designs.schlieffen.small_positions import FORTRESS, HQ, Position, combat, de, fr


def test_5_0_only_the_phasing_side_acts_and_it_cannot_go_back_to_a_counter():
    p = Position(de("A", "1501"), fr("F", "1510"))
    assert p.refusal("select", "F") == "5.0"
    assert p.move("A", "1502").refusal("select", "A") == "10.1"


def test_5_1_the_phases_run_in_order():
    game, seen = histwar.new_game("schlieffen", seed=1), []
    while (view := game.view("both")).turn.startswith("Turn 1 "):
        seen.append(view.phase)
        game.apply(game.legal_actions()[0])
    assert [phase for phase, _ in groupby(seen)] == [
        f"{side} {phase}" for side in ("German", "Entente") for phase in ("movement", "combat")
    ]


def test_5_2_regrouping_starts_on_turn_2():
    force = de("A", "1505", steps=1), de("H", "1505", HQ)
    assert Position(*force, phase="regroup", turn=1).phase_is_over
    assert Position(*force, phase="regroup", turn=2).offered("rebuild") == {"A"}


def test_5_3_a_side_moves_none_some_or_all_of_its_counters():
    p = Position(de("A", "1501"), de("B", "1701")).move("A", "1502")
    assert p.offered("select") == {"B"}
    assert p.do("end-phase").phase_is_over
    assert p.morale("A", "B") == ["normal", "elan"]


def test_5_4_each_corps_attacks_once_in_a_player_turn():
    p = combat(de("A", "1504"), fr("F", "1505"), fr("G", "1503"))
    assert p.offered("target") == {"1503", "1505"}
    assert p.attack("1505").do("roll", rolls=[3]).phase_is_over


def test_5_5_only_the_active_side_is_checked_and_a_fortress_is_never_out_of_supply():
    force = de("A", "1505"), de("B", "1205"), fr("F", "1510")
    p = Position(*force, phase="administration", rolls=[6], ground={"1205": FORTRESS})
    assert p.state.supply == ["out", "fortress", "supplied"]


def test_5_6_the_turn_advances_until_the_tenth_has_been_scored():
    ninth = Position(de("A", "1005"), phase="end", real=True, turn=9)
    assert (ninth.state.turn, ninth.game.over) == (10, False)
    assert Position(de("A", "1005"), phase="end", real=True, turn=10).game.over
