from collections import Counter
from datetime import date

import pytest

import histwar
from histwar import Action
from histwar.designs.germany_at_war.components.calendar import CALENDAR
from histwar.designs.germany_at_war.components.catalogue import BOX
from tests.designs.germany_at_war.small_positions import (
    CAVALRY,
    FOCH,
    LEADER,
    STATIC,
    Position,
    assault,
    be,
    de,
    fr,
    gb,
)
from tools.data import blocks

COMPONENTS = BOX.components


def test_1_1_there_are_119_blocks():
    nations = Counter(block.nation for block in COMPONENTS.blocks)
    assert nations == {"Germany": 58, "France": 47, "Belgium": 8, "Britain": 6}
    assert len(COMPONENTS.number) == 119


def test_1_1_the_shipped_blocks_are_what_the_formula_gives():
    built = [{name: str(value) for name, value in row.items()} for row in blocks.rows()]
    assert built == list(BOX.tables["units"])


def test_1_2_a_turn_is_a_month_from_august_to_november():
    assert [CALENDAR.days_of(turn)[0].month for turn in range(1, 5)] == [8, 9, 10, 11]
    assert CALENDAR.turn_on(date(1914, 10, 31)) == 3


def test_1_3_the_enemy_sees_only_the_colour_of_each_block():
    view = Position(de("A", "56"), fr("F", "48"), be("B", "48"), fr("P", "pool")).game.view(
        "german"
    )
    assert [p.id for p in view.pieces if p.symbol != "fort"] == ["A"]
    assert view.hidden == {"48": (("entente", "Belgium"), ("entente", "France"))}


def test_1_4_an_activated_leader_is_face_up():
    p = Position(de("L", "58", LEADER), de("A", "56"))
    assert p.seen_by("entente") == set()
    assert p.activate("L").seen_by("entente") == {"L"}


def test_1_5_example_an_allied_leader_supports_but_never_commands():
    leaders = be("LB", "33", LEADER), fr("LF", "46", LEADER), gb("LG", "54", LEADER)
    force = (*leaders, fr("F", "35"), gb("G", "35"), de("A", "47"))
    assert Position(*force, side="entente").activate("LB").offered("select") == set()
    p = Position(*force, side="entente").activate("LB", "LF", "LG").move("F G", "47")
    assert "LB: 4" in p.fight().said("7.3.1.4")


def test_1_5_with_three_players_each_ally_gives_his_own_orders_in_one_action():
    force = fr("LF", "46", LEADER), fr("F", "46"), be("LB", "19", LEADER), be("B", "19")
    p = Position(*force, side="entente", options=["three_players"]).do("tactical")
    assert (p.game.view("entente").prompt.player, p.offered("select")) == ("French", {"LF"})
    assert p.refusal("select", "LB") == "1.5"
    p.do("end-phase")
    assert p.game.view("entente").prompt.player == "British and Belgian"
    p.do("activate", "LB").do("end-phase")
    assert p.offered("select") == {"B"}


def test_1_5_the_two_allied_players_share_one_strategic_value():
    force = [fr(f"F{n}", area) for n, area in enumerate(["46"] * 4 + ["53"])] + [be("B", "19")]
    p = Position(*force, side="entente", options=["three_players"]).do("strategic")
    assert p.move("F0 F1 F2 F3").do("end-phase").offered("select") == {"B"}
    assert p.move("B").offered("select") == set()


@pytest.mark.parametrize(
    ("nation", "side", "areas", "value"),
    [(de, "german", ("56", "57"), 7), (fr, "entente", ("46", "53"), 5)],
)
def test_1_6_the_strategic_value_limits_leaders_and_strategic_moves(nation, side, areas, value):
    force = [nation(f"L{n}", areas[n % 2], LEADER) for n in range(8)]
    names = [f"L{n}" for n in range(value)]
    tactical = Position(*force, side=side).do("tactical")
    for name in names:
        tactical.do("select", name).do("activate", name)
    assert tactical.phase.endswith("movement")
    strategic = Position(*force, side=side).do("strategic")
    for name in names:
        strategic.move(name, min(strategic.reach(name)))
    assert strategic.offered("select") == set()


def test_1_7_ten_valour_points_between_a_sides_powers_win_at_once():
    p = Position(fr("F", "48"), side="entente", valour={"France": 5, "Britain": 4})
    assert p.do("pass").do("select", "F").do("move", "57").game.winner == "entente"


@pytest.mark.parametrize(("nation", "side", "limit"), [(de, "german", 10), (fr, "entente", 20)])
def test_1_7_the_tenth_german_or_twentieth_entente_loss_ends_the_game(nation, side, limit):
    for dead, over in ((limit - 2, False), (limit - 1, True)):
        pile = [nation(f"D{n}", "eliminated") for n in range(dead)]
        leader = nation("L", "58" if side == "german" else "46", LEADER, steps=1)
        game = Position(leader, *pile, side=side).activate("L").do("end-phase").game
        assert game.over == over
    assert game.winner not in (side, None)


def test_1_7_all_seven_victory_areas_win_at_once():
    p = Position(de("A", "48"), german=["5", "50", "84"]).do("pass").do("select", "A")
    assert p.do("move", "55").game.winner == "german"


@pytest.mark.parametrize(("taken", "winner"), [([], "entente"), (["5"], "german")])
def test_1_7_otherwise_most_victory_areas_win_after_november(taken, winner):
    assert Position(de("A", "56"), german=taken, turn=4).pass_twice().game.winner == winner


def test_4_0_armies_have_the_sizes_and_colours_that_are_printed():
    sizes, colours = (
        Counter(b.army for b in COMPONENTS.blocks),
        {b.army: b.colour for b in COMPONENTS.blocks},
    )
    assert [sizes[army] for army in ("de-7th", "fr-4th", "fr-5th")] == [8, 5, 9]
    assert [colours[f"de-{n}"] for n in ("1st", "2nd", "3rd", "7th")] == [
        "blue",
        "yellow",
        "green",
        "brown",
    ]
    assert [colours[f"fr-{n}"] for n in ("4th", "5th", "reserve", "paris")] == [
        "green",
        "pink",
        "white",
        "gray",
    ]


def test_4_1_a_garrison_defends_with_5_and_no_terrain_bonus():
    assert assault(de("A", "48"), area="55", garrisons={"55": 2}).score == (4, 10)


def test_4_1_example_two_belgians_give_up_two_steps_each_for_four_garrisons_in_antwerp():
    belgians = [be(name, "7", faces="3b;2b;1b") for name in "AB"]
    others = be("L", "6", LEADER), be("I", "8"), be("C", "8", CAVALRY)
    p = Position(*belgians, *others, side="entente", garrisons={"7": 1}).activate("L")
    p.move("I C", "18")
    for name in "AB":
        p.do("select", name).do("garrison").do("garrison")
    assert (p.steps("A", "B"), p.discs("7")) == ([1, 1], 5)


@pytest.mark.parametrize(
    ("block", "garrisons"),
    [
        (gb("A", "49"), {}),
        (fr("A", "49", CAVALRY), {}),
        (fr("A", "49", steps=1), {}),
        (fr("A", "46"), {}),
        (fr("A", "49"), {"49": 5}),
        (be("A", "7"), {"6": 5}),
    ],
    ids=["British", "cavalry", "last step", "no fortress", "fortress full", "no discs"],
)
def test_4_1_who_cannot_build_a_garrison(block, garrisons):
    p = Position(block, side="entente", garrisons=garrisons).do("pass").do("select", "A")
    assert p.refusal("garrison") == "4.1"


def test_4_1_building_is_instead_of_moving_and_is_allowed_under_siege():
    p = Position(fr("F", "49"), de("A", "49"), side="entente").do("pass").do("select", "F")
    assert p.do("garrison").offered("move") == set()
    moved = Position(fr("F", "46"), side="entente").do("pass").do("select", "F").do("move", "49")
    assert moved.refusal("garrison") == "4.1"


def test_4_2_eight_german_and_three_entente_blocks_have_green_numbers():
    assert Counter(b.side for b in COMPONENTS.blocks if b.arrives > 1) == {
        "german": 8,
        "entente": 3,
    }


def test_4_2_1_any_french_leader_commands_the_seven_reserves():
    assert sum(b.army == "fr-reserve" and b.kind == "infantry" for b in COMPONENTS.blocks) == 7
    force = fr("L", "46", LEADER), fr("R", "53", army="fr-reserve"), fr("F", "53", army="fr-4th")
    assert Position(*force, side="entente").activate("L").offered("select") == {"R"}


def test_4_2_2_the_paris_infantry_neither_moves_nor_retreats():
    force = fr("P", "50", STATIC), fr("L", "51", FOCH)
    assert Position(*force, side="entente").activate("L").reach("P") == set()
    p = Position(
        force[0],
        fr("F", "65"),
        de("L", "42", LEADER),
        de("A", "50"),
        german=["43", "29", "30", "32", "34"],
        disc="entente",
    )
    p.activate("L").do("end-phase").do("target", "50").do("attack").do("general-retreat")
    assert p.refusal("select", "P") == "4.2.2"


def test_4_2_2_the_44th_division_is_quick_and_doubled_in_red_areas():
    (division,) = (block for block in COMPONENTS.blocks if block.special == "mountain")
    assert (
        sum(b.army == division.army == "fr-1st" and b.kind == "infantry" for b in COMPONENTS.blocks)
        == 6
    )
    for special, reaches, firepower in (("mountain", True, 8), ("", False, 4)):
        p = Position(fr("F", "85", special=special), de("A", "86"), side="entente").do("strategic")
        assert ("75" in p.reach("F") and "62" in p.reach("F")) == reaches
        assert p.move("F", "86").fight().score[0] == firepower
    defended = Position(fr("F", "85", special="mountain"), de("A", "86")).do("strategic")
    assert defended.move("A", "85").fight().score == (4, 8 + 3)


@pytest.mark.parametrize("seed", range(3))
def test_5_0_example_the_set_up_deals_42_and_46_blocks_by_army(seed):
    game = histwar.new_game("germany-at-war", seed=seed)
    placed = [p for p in game.view("both").pieces if p.cell and p.symbol != "fort"]
    assert Counter(p.side for p in placed) == {"german": 42, "entente": 46}
    second = Counter(
        (p.cell, p.symbol) for p in placed if (p.nation, p.band) == ("Germany", "yellow")
    )
    assert second == {("24", "leader"): 1, ("24", "infantry"): 1, ("23", "infantry"): 4}
    assert sum(p.cell == "GB" for p in placed) == 4
    assert not any(p.band == "white" for p in placed)
    assert (game.to_move, game.view("both").tracks["Initiative disc"]) == ("german", "German")


def test_5_0_the_deal_follows_the_seed():
    first, same, other = (histwar.new_game("germany-at-war", seed=s).to_dict() for s in (1, 1, 2))
    assert first == same != other


def test_8_1_each_side_may_choose_its_set_up_and_the_entente_goes_first():
    both = {"german_free_set_up": True, "entente_free_set_up": True}
    game = histwar.new_game("germany-at-war", options=both)
    assert game.to_move == "entente"
    game.apply(Action("place", "fr-44"))
    assert game.why_not(Action("place", "fr-44")).rule == "5.0"
    game.apply(Action("place-all"))
    assert next(p.cell for p in game.view("entente").pieces if p.id == "fr-44") == "84"
    assert (game.to_move, game.view("both").phase) == ("german", "German set-up")
