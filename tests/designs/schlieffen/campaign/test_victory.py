import pytest

from histwar import Action
from histwar.designs.schlieffen.components.catalogue import BOX
from tests.designs.schlieffen.small_positions import Position, combat, country, de, fr, gb

HEXES = BOX.components.hexes
CITIES = [HEXES.ids[cell] for cell in sorted(HEXES.victory_cities)]
PARIS, METZ, REIMS = "2018", "1908", "1813"


def end_of_turn(turn, **more):
    more = {"plan_xvii_attacks": 7, **more}
    return Position(de("A", "1005"), phase="end", real=True, turn=turn, **more).game


def points(p):
    return int(p.game.view("both").tracks["Cities the Germans hold"].split()[0])


def test_4_0_nothing_can_be_done_once_the_game_is_won():
    game = end_of_turn(3, german=[PARIS])
    assert (game.over, game.to_move, game.legal_actions()) == (True, None, [])
    assert game.why_not(Action("end-phase")).rule == "4.0"


def test_4_1_passing_within_three_hexes_endangers_paris_for_good():
    p = Position(de("A", "2012", movement="12"), real=True).do("select", "A")
    assert not p.do("move", "2013").state.paris_endangered
    assert p.do("move", "2014").do("move", "2012").state.paris_endangered


def test_4_1_points_cannot_win_unless_paris_was_endangered():
    assert end_of_turn(10, german=CITIES).winner == "draw"


def test_4_2_paris_wins_at_the_end_of_any_turn_but_the_last():
    assert end_of_turn(9, german=[PARIS]).winner == "german"
    assert end_of_turn(10, german=[PARIS]).winner == "entente"


def test_4_3_a_german_city_wins_for_the_entente_even_without_plan_xvii():
    assert end_of_turn(7, entente=[METZ], plan_xvii_attacks=0).winner == "entente"
    assert end_of_turn(7, entente=["1907"]).winner is None


def test_4_4_fewer_than_seven_attacks_lose_at_the_end_of_turn_7():
    assert end_of_turn(6, plan_xvii_attacks=0).winner is None
    assert end_of_turn(7, plan_xvii_attacks=6).winner == "german"
    assert end_of_turn(7, plan_xvii_attacks=7).winner is None


@pytest.mark.parametrize(
    ("attacker", "land", "counts"), [(fr, "Germany", 1), (fr, "France", 0), (gb, "Germany", 0)]
)
def test_4_4_only_an_all_french_attack_into_germany_counts(attacker, land, counts):
    p = combat(
        attacker("F", "1506"), de("A", "1505"), side="entente", ground=country(land, ["1505"])
    )
    assert p.attack("1505").state.plan_xvii_attacks == counts


def test_4_4_a_probe_into_germany_does_not_count():
    p = combat(
        fr("F", "1506"), de("A", "1504"), side="entente", ground=country("Germany", ["1505"])
    )
    assert p.do("select", "F").do("probe", "1505").state.plan_xvii_attacks == 0


def test_4_5_the_germans_lose_if_they_will_not_or_cannot_send_two_corps_east():
    able = Position(de("A", "1505"), de("B", "1505"), phase="regroup", turn=7)
    assert able.game.winner is None
    assert able.do("refuse").game.winner == "entente"
    unable = Position(de("A", "1505"), de("B", "1505", steps=1), phase="regroup", turn=7)
    assert unable.game.winner == "entente"
    assert "cannot" in unable.said("4.5")


def test_4_6_a_city_is_a_point_until_it_is_retaken():
    assert points(Position(de("A", "1812"), real=True).move("A", REIMS)) == 1
    p = Position(fr("F", "1814"), real=True, side="entente", german=[REIMS])
    assert (points(p), points(p.move("F", REIMS))) == (1, 0)


@pytest.mark.parametrize(
    ("held", "winner"), [(10, "entente"), (11, "draw"), (12, "draw"), (13, "german")]
)
def test_4_7_thirteen_of_the_25_cities_win_and_eleven_draw(held, winner):
    assert len(CITIES) == 25
    assert end_of_turn(10, german=CITIES[:held], paris_endangered=True).winner == winner


def test_4_2_either_hex_of_paris_wins():
    assert end_of_turn(9, german=["2017"]).winner == "german"
    assert end_of_turn(9, german=["2016"]).winner is None
