import pytest

import histwar
from tests.designs.grand_illusion.small_positions import (
    DIVISION,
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

TO_PARIS = [75, 66, 56, 46, 37, 28, 19]


def admin(*counters, **more):
    return Position(de("Z", "91"), *counters, phase="administration", **more)


@pytest.mark.parametrize(
    ("german", "entente", "winner"), [(6, 3, "german"), (5, 0, "entente"), (7, 4, "entente")]
)
def test_3_2_the_germans_need_six_points_and_twice_the_ententes(german, entente, winner):
    assert admin(turn=15, points={"german": german, "entente": entente}).game.winner == winner


@pytest.mark.parametrize(("entente", "winner"), [(4, "german"), (5, None)])
def test_11_1_paris_wins_at_once_if_the_entente_has_under_half_the_points(entente, winner):
    assert admin(german=TO_PARIS, points={"entente": entente}).game.winner == winner


def test_11_1_if_it_does_not_the_other_chits_go_back_and_it_is_not_tried_again():
    p = admin(german=[*TO_PARIS, 36], points={"entente": 20}, rolls=[1, 1])
    assert (p.state.points["german"], p.state.chits) == (10, {})
    assert admin(german=TO_PARIS, paris_scored=True, points={"german": 10}).game.winner is None


def test_11_2_each_nation_draws_on_its_own_sources_and_antwerp_feeds_its_own():
    force = (
        fr("F", "90"),
        gb("G", "90"),
        be("B", "52"),
        gb("N", "52", special="naval"),
        gb("H", "52"),
    )
    assert Position(*force, german=[79, 88, 98, 43, 53, 62]).supplied("entente") == {"F", "B", "N"}


def test_11_3_want_of_supply_disrupts_eliminates_or_slows():
    p = admin(de("A", "40"), de("B", "40", steps=1), de("H", "40", HQ), de("G", "40", GUNS))
    assert p.steps(*"ABHG") == [1, 0, 1, 1]


def test_11_4_all_recover_in_a_quiet_hex_and_one_or_two_facing_the_enemy():
    assert admin(*several(de, "AB", "85", steps=1), de("H", "85", HQ, steps=1)).steps(*"ABH") == [
        2,
        2,
        2,
    ]
    pair = admin(*several(de, "AB", "75", steps=1), fr("F", "75")).do("rally", "B")
    assert (pair.steps("A", "B"), pair.phase_is_over) == ([1, 2], True)
    three = (
        admin(*several(de, "ABC", "75", steps=1), fr("F", "75")).do("rally", "A").do("rally", "C")
    )
    assert three.steps(*"ABC") == [2, 1, 2]


def test_11_5_trenches_deepen_where_both_sides_have_supplied_infantry():
    assert admin(
        de("A", "75"), fr("F", "75"), de("B", "85"), trenches={75: 1, 85: 1}
    ).state.trenches == {74: 2, 84: 1}


def test_11_6_the_turn_advances_until_the_scenario_ends():
    for scenario, last in (("short", 7), ("campaign", 15)):
        game = histwar.new_game("grand-illusion", seed=1, scenario=scenario)
        while not game.over:
            game.apply(game.legal_actions()[0])
        assert game.view("both").turn == f"Turn {last} of {last}"


@pytest.mark.parametrize(("turn", "points"), [(5, -1), (6, 0)])
def test_12_1_the_british_on_the_coast_cost_a_point_until_turn_5(turn, points):
    p = Position(gb("G", "14"), de("A", "85"), turn=turn).do("pass").do("pass")
    assert p.state.points["entente"] == points


def test_12_3_two_british_divisions_may_land_on_any_friendly_coast_but_not_at_antwerp():
    places = Position(
        gb("G", "waiting", special="lands"), phase="reinforcement", side="entente"
    ).offered("place")
    assert ("32" in places, "52" in places) == (True, False)


def test_14_1_1_the_belgians_may_slip_into_antwerp_on_turn_1():
    p = (
        assault(de("A", "71"), be("B", "62"), start="71", target="62", turn=1)
        .do("attack")
        .do("give-way")
    )
    assert (p.where("B"), p.state.caps["entente"], p.holder("62"), p.game.to_move) == (
        "52",
        4,
        "german",
        "german",
    )


def test_14_1_1_turn_1_limits_the_ententes_activations_and_closes_maubeuge():
    force = fr("F", "66"), fr("G", "46"), gb("B", "45"), fr("H", "88"), de("A", "63")
    p = Position(*force, side="entente", turn=1)
    assert (p.offered("select"), "54" in p.reach("45")) == ({"45", "46", "88"}, False)
    assert p.march("46", "47").refusal("select", "45") == "14.1.1"
    assert (
        Position(*force, turn=1, german=[64]).do("select", "63").refusal("move", "54") == "14.1.1"
    )


@pytest.mark.parametrize(("turn", "owed"), [(2, (0, 2)), (4, (0, 1)), (5, (0, 0)), (12, (1, 0))])
def test_14_1_1_the_schedule_of_mandated_battles(turn, owed):
    rolls, fresh = [1, 1, 6, 1][: 2 if turn < 4 else 4], {"german": 0, "entente": 0}
    p = Position(de("A", "85"), phase="turn", turn=turn, rolls=rolls, withdrew=fresh)
    assert tuple(p.state.mandated.values()) == owed


def test_14_1_1_the_british_and_belgians_get_free_replacements_on_turns_8_and_12():
    dead = gb("G", "eliminated", DIVISION), be("B", "eliminated")
    eighth = (
        Position(*dead, phase="reinforcement", side="entente", turn=8)
        .do("bring-back", "G")
        .do("place-all")
    )
    assert (eighth.steps("G"), eighth.phase_is_over) == ([2], True)
    twelfth = Position(*dead, phase="reinforcement", side="entente", turn=12).do("end-phase")
    assert twelfth.do("bring-back", "B").do("place-all").steps("B") == [1]


@pytest.mark.parametrize(
    ("turn", "kind", "steps"), [(7, "later", 2), (8, "later", 1), (9, "now", 2), (10, "now", 1)]
)
def test_14_1_1_late_replacements_return_disrupted(turn, kind, steps):
    assert Position(de("A", "eliminated"), phase="reinforcement", turn=turn).do(
        f"replace-{kind}", "A"
    ).steps("A") == [steps]


def test_14_1_1_from_turn_12_only_half_recover_and_the_detachment_relieves_a_headquarters():
    p = (
        Position(*several(de, "ABC", "85", steps=1), turn=12)
        .do("recover", "85")
        .do("rally", "A")
        .do("rally", "B")
    )
    assert p.steps(*"ABC") == [2, 2, 1]
    all_headquarters = (
        de("D", "waiting", HQ, special="detachment"),
        de("H", "85", HQ, special="numbered"),
    )
    swapped = Position(*all_headquarters, phase="reinforcement", turn=6).do("place", "85")
    assert (swapped.where("H"), swapped.state.due[1]) == ("waiting", 7)


def test_14_1_2_a_plan_17_hex_draws_a_chit_once_for_good_and_metz_counts_double():
    p = Position(fr("F", "87"), side="entente").do("select", "87").do("move", "86", rolls=[2, 1])
    assert p.state.points["entente"] == 2 * p.state.chits[85] > 0
    again = Position(fr("F", "87"), side="entente", chits={85: 3}).march("87", "86")
    assert again.state.points["entente"] == 0


def test_14_1_2_german_hexes_score_only_in_supply():
    assert admin(turn=9, german=[8]).state.points["german"] == 0
    p = admin(turn=9, german=[76], rolls=[1, 1])
    assert (p.state.points["german"], p.game.over) == (2 * p.state.chits[75], False)


def test_14_1_3_trier_wins_for_the_entente_and_a_retaken_hex_gives_its_chit_back():
    assert (
        Position(fr("F", "84"), side="entente", entente=[84])
        .do("select", "84")
        .do("move", "94")
        .game.winner
        == "entente"
    )
    p = Position(
        fr("F", "27"), side="entente", german=[26], chits={25: 3}, points={"german": 3}
    ).march("27", "26")
    assert (p.state.points["german"], p.state.chits) == (0, {})


@pytest.mark.parametrize(
    ("counters", "more", "points"),
    [
        ((), {"turn": 5, "french_corps_lost": 7, "british_hits": 6}, 6),
        ((), {"turn": 5, "french_corps_lost": 6, "british_hits": 5}, 0),
        ((), {"german": [54, 64]}, 3),
        ((fr("X", "54", FORT),), {"german": [64]}, 0),
        (several(de, "AB", "62"), {"german": [71]}, 2),
    ],
)
def test_14_2_2_the_short_scenario_has_bonuses_of_its_own(counters, more, points):
    assert admin(*counters, scenario="short", **more).state.points["german"] == points


def test_14_2_2_hits_on_the_british_and_lost_french_corps_are_counted():
    p = (
        assault(*several(de, "AB", "85"), gb("G", "75"), fr("F", "75", steps=1), turn=3)
        .engage()
        .fire(1, 6, 1, 6)
    )
    assert (p.state.british_hits, p.state.french_corps_lost) == (1, 1)
