from datetime import date

import pytest

import histwar
from histwar import Action
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.calendar import CALENDAR
from histwar.designs.grand_illusion.components.catalogue import BOX
from histwar.designs.grand_illusion.components.options import STRATEGIES
from tests.designs.grand_illusion.small_positions import HQ, Position, de, fr, gb, several
from tools.data import illusion_counters

COMPONENTS, END = BOX.components, Action("end-phase")


def counter(name):
    return COMPONENTS.counters[COMPONENTS.number[name]]


def what_if(*options):
    chosen = dict.fromkeys(options, True)
    return histwar.new_game("grand-illusion", seed=1, scenario="what-if", options=chosen)


def pieces(game):
    return {piece.id: piece for piece in game.view("both").pieces}


def test_1_2_turns_are_six_days():
    assert CALENDAR.days_of(15) == (date(1914, 11, 6), CALENDAR.last_day)


def test_2_2_the_listed_hexes_lie_where_the_rules_say():
    board = COMPONENTS.maps[False]
    assert board.beside[hexes.PARIS] == hexes.PARIS_IN_DANGER
    assert hexes.ANTWERP not in board.beside[hexes.BRUGES]
    assert len(hexes.SCHLIEFFEN_PLAN) == 12
    assert hexes.PLAN_17 <= hexes.IN_GERMANY


def test_2_3_the_shipped_counters_are_what_the_formula_gives():
    built = [{name: str(value) for name, value in row.items()} for row in illusion_counters.rows()]
    assert built == list(BOX.tables["units"])
    assert len(COMPONENTS.number) == len(COMPONENTS.counters)


def test_2_4_example_the_eighth_corps_starts_in_84_and_moves_one_hex_when_disrupted():
    assert (counter("de-VIII").setup + 1, counter("de-VIII").movement[-1]) == (84, 1)
    assert len(COMPONENTS.marked("mountain")) == 2


def test_2_5_indians_count_as_british_and_bavarians_as_german():
    assert (counter("gb-lahore").nation, counter("de-IB").nation) == ("Britain", "Germany")


def test_2_6_there_are_five_types_and_two_german_batteries():
    assert len({each.kind for each in COMPONENTS.counters}) == 5
    assert (
        sum(p.symbol == "artillery" for p in pieces(histwar.new_game("grand-illusion")).values())
        == 2
    )


def test_2_7_the_french_corps_have_the_strengths_that_the_developer_gives():
    names = ("colonial", "II", "III", "VI", "XIV", "XVIII", "XX", "I", "maroc", "t2")
    assert [counter(f"fr-{name}").strength[0] for name in names] == [5, 5, 6, 6, 5, 6, 5, 4, 3, 3]
    assert counter("fr-IX-minus").bulk == 1


def test_2_8_the_markers_are_shown_as_tracks():
    p = Position(de("A", "85"), fr("F", "75"), trenches={75: 2}).march("85", "75")
    assert (p.track("Blocked hexsides"), p.track("Trenches at +2")) == ("85 to 75", "75")


def test_13_1_1_up_to_two_british_divisions_may_start_at_maubeuge():
    game = histwar.new_game("grand-illusion")
    for division in ("gb-1", "gb-2"):
        game.apply(Action("select", division))
        assert [action.cell for action in game.legal_actions()] == [None, "54"]
        game.apply(Action("place", cell="54"))
    assert game.view("both").phase == "Entente action"
    assert game.why_not(Action("select", cell="45")) is None


def test_13_1_2_the_cups_hold_eight_and_fifteen_chits():
    assert [len(COMPONENTS.cups[side]) for side in ("entente", "german")] == [8, 15]
    assert [len(cells) for cells in (hexes.PLAN_17, hexes.GERMAN_PRIZES)] == [8, 15]


def test_13_1_3_the_tracks_and_markers_at_the_start():
    game = histwar.new_game("grand-illusion")
    game.apply(END)
    view = game.view("both")
    names = ("Entente CAPS", "German CAPS", "Entente mandated battles", "Entente victory points")
    assert [view.tracks[name][0] for name in names] == list("4613")
    assert view.zones["Trenches"] == ("86",)
    assert [view.control[cell] for cell in ("72", "73", "104")] == ["german", "german", "entente"]
    assert all(trace.supplied for side in ("german", "entente") for trace in game.supply(side))


def test_13_1_6_the_forts_have_their_printed_strengths():
    forts = {}
    for piece in pieces(histwar.new_game("grand-illusion")).values():
        if piece.symbol == "fort":
            forts.setdefault(int(piece.cell), []).append(piece.factors)
    assert {cell: " ".join(sorted(faces)) for cell, faces in forts.items()} == {
        **{10: "2", 19: "5", 52: "5", 54: "5+2", 64: "3+1", 67: "5+2", 76: "5+3", 77: "4"},
        **{79: "4", 86: "3 5", 87: "4+1 5+2", 94: "3", 98: "4 5+2", 104: "5+2", 105: "5"},
    }
    assert (counter("fort-paris").strength, counter("fort-maubeuge").armour) == (
        (5, 4, 2, 1),
        (2, 2, 1, 1),
    )
    large = sorted(
        COMPONENTS.counters[unit].setup + 1 for unit in COMPONENTS.marked("large garrison")
    )
    assert large == [52, 54, 67, 76, 86, 86, 87, 98, 104]


def test_14_3_1_the_third_scenario_rolls_from_turn_1_and_lifts_the_restrictions():
    what = {"scenario": "what-if", "turn": 1}
    assert (
        Position(de("A", "85"), phase="turn", rolls=[1, 1, 3, 3], **what).game.to_move == "german"
    )
    assert "43" in Position(de("A", "52"), german=[71, 62], **what).reach("52")
    assert (
        Position(de("A", "72"), phase="reinforcement", scenario="what-if", turn=3).state.points[
            "german"
        ]
        == 0
    )
    p = Position(
        fr("F", "66"), fr("G", "46"), fr("H", "76"), side="entente", caps={"german": 0}, **what
    )
    assert p.march("66").do("end-phase").march("46").do("end-phase").offered("select") == {"76"}


@pytest.mark.parametrize(
    ("option", "price"), list(zip(STRATEGIES, [2, 1, 2, 1, 3, 3, 3, 2, 4, 4], strict=True))
)
def test_14_3_6_each_option_costs_its_side_victory_points(option, price):
    side, tracks = STRATEGIES[option].side, what_if(option).view("both").tracks
    assert int(tracks[f"{side.capitalize()} victory points"]) == 3 * (side == "entente") - price


def test_14_3_6_a_side_takes_two_options_at_most_and_only_in_that_scenario():
    with pytest.raises(histwar.InputError, match="at most 2"):
        what_if("more_guns", "more_troops", "invade_holland")
    for start in ({}, {"start": "1914-09-01"}):
        with pytest.raises(histwar.InputError, match="only for the scenario what-if"):
            histwar.new_game("grand-illusion", options={"more_guns": True}, **start)


@pytest.mark.parametrize(
    ("option", "corps"), [("french_free_set_up", 5), ("german_free_set_up", 8)]
)
def test_14_3_6_a_free_set_up_moves_so_many_corps(option, corps):
    game, moved = what_if(option), 0
    game.apply(END)
    while picks := [a for a in game.legal_actions() if a.piece and counter(a.piece).infantry_corps]:
        game.apply(picks[0])
        game.apply(game.legal_actions()[-1])
        moved += 1
    assert moved == corps


def test_14_3_6_options_add_remove_and_hasten_counters():
    plain = pieces(what_if())

    def added(option):
        return {
            name: p.cell or p.status[-1]
            for name, p in pieces(what_if(option)).items()
            if name not in plain
        }

    assert added("better_resources") == {
        **{"fort-lille": "34", "fort-hazebrouck": "24", "fr-guns": "enters on turn 2"},
        **dict.fromkeys(("fr-XXII", "fr-XXIII"), "enters on turn 3"),
    }
    assert pieces(what_if("better_resources"))["fort-metz"].factors == "5+1"
    assert list(added("more_guns").values()) == ["enters on turn 5"] * 2
    assert (len(added("more_troops")), len(added("empires_in_arms"))) == (6, 4)
    sooner = pieces(what_if("empires_in_arms"))
    assert [sooner[name].status[-1][-2:] for name in ("gb-7", "gb-lahore")] == [" 7", "10"]
    assert set(plain) - set(pieces(what_if("invade_holland"))) == {
        "de-marine",
        "de-lw1",
        "de-antwerp-hq",
    }


def test_14_3_6_the_empire_brings_a_cap_from_turn_10():
    for turn, caps in ((9, 6), (10, 7)):
        more = {"scenario": "what-if", "options": ["empires_in_arms"], "turn": turn}
        assert (
            Position(de("A", "85"), phase="turn", rolls=[1, 1, 6, 1], **more).state.caps["entente"]
            == caps
        )


def test_14_3_6_a_ready_belgium_holds_liege_and_the_germans_storm_it_first():
    game = what_if("belgian_preparedness")
    assert (game.view("both").control["72"], pieces(game)["fort-liège"].factors) == ("entente", "4")
    for action in (END, END, Action("target", cell="72"), Action("attack")):
        game.apply(action)
    assert Action("concentrate", "fort-liège") in game.legal_actions()


@pytest.mark.parametrize("die", [2, 3])
def test_14_3_6_held_back_divisions_land_once_and_fight_on_one_die(die):
    force = [gb(name, "waiting", size="division", strength="2;1") for name in "GHIJK"]
    more = {"side": "entente", "scenario": "what-if", "options": ["rule_britannia"]}
    assert not Position(*force, turn=9, **more).offered("land")
    p = Position(*force, de("A", "32"), turn=10, **more).do("land", "32", rolls=[die])
    assert [p.where(name) for name in "GHIJK"] == ["32"] * 4 + ["waiting"]
    assert (p.state.battle.elan, p.state.battle.surprise_landing) == (die > 2, die <= 2)


def test_14_3_6_a_port_that_is_landed_at_feeds_the_british():
    more = {"side": "entente", "scenario": "what-if", "options": ["rule_britannia"], "turn": 10}
    p = Position(gb("G", "waiting", size="division"), german=[23, 32, 33, 42], **more).do(
        "land", "32"
    )
    assert (p.supplied("entente"), p.holder("32"), p.offered("land")) == ({"G"}, "entente", set())


def test_14_3_6_lorries_take_german_supply_two_hexes():
    assert Position(de("A", "58"), german=[75, 67]).supplied("german") == set()
    assert Position(de("A", "58"), german=[75, 67], options=["improved_logistics"]).supplied(
        "german"
    ) == {"A"}


def test_14_3_6_with_holland_ninth_army_marches_in_and_antwerp_is_open():
    army = [
        *several(de, "AB", "waiting", special="ninth army"),
        de("H", "waiting", HQ, special="ninth army"),
    ]
    more = {"scenario": "what-if", "options": ["invade_holland", "more_troops"]}
    p = Position(*army, turn=2, **more)
    assert p.offered("invade") == {"42", "52", "62", "71"}
    assert (p.do("invade", "71").do("move", "62").where("A"), p.state.caps["german"]) == ("62", 5)
    assert "42" in Position(de("A", "52"), turn=5, **more).reach("52")
    assert Position(de("A", "52"), turn=4, **more).supplied("german") == set()
