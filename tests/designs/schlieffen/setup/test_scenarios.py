import random

import pytest

import histwar
from histwar import Action
from histwar.designs.schlieffen.components.catalogue import BOX
from tests.designs.schlieffen.small_positions import Position, de, fr

COMPONENTS = BOX.components
HEXES = COMPONENTS.hexes


def set_up_at_random(seed):
    game, rng = histwar.new_game("schlieffen", scenario="free-set-up"), random.Random(seed)
    while game.view("both").phase.endswith("set-up"):
        game.apply(rng.choice(game.legal_actions()[1:] or game.legal_actions()))
    return game


@pytest.fixture(scope="module", params=["suggested", 1, 2])
def pieces(request):
    suggested = request.param == "suggested"
    game = histwar.new_game("schlieffen") if suggested else set_up_at_random(request.param)
    return {piece.id: piece for piece in game.view("both").pieces}


def distance(first, second):
    return HEXES.distance(HEXES.number[first], HEXES.number[second])


def test_3_0_the_entente_sets_up_first():
    game, sides = histwar.new_game("schlieffen", scenario="free-set-up"), []
    while game.view("both").phase.endswith("set-up"):
        sides.append(game.to_move)
        game.apply(Action("place-all"))
    assert sides == ["entente"] * 6 + ["german"] * 7


def test_3_1_every_counter_starts_at_home_and_near_its_headquarters(pieces):
    for counter in (each for each in COMPONENTS.counters if each.arrives == 1):
        cell = pieces[counter.id].cell
        if counter.kind == "fort":
            assert cell == counter.setup
            continue
        assert HEXES.country[HEXES.number[cell]] == counter.nation
        if counter.kind == "headquarters":
            assert counter.nation == "Belgium" or distance(cell, counter.setup) <= 1
        elif counter.army == "fr-1st":
            assert cell >= "2200"
        else:
            assert distance(cell, pieces[f"{counter.army}-hq"].cell) <= 2


def test_3_1_the_three_belgian_corps_start_apart(pieces):
    cells = [p.cell for p in pieces.values() if p.nation == "Belgium" and p.symbol == "infantry"]
    assert len(set(cells)) == len(cells) == 3


def test_3_1_german_corps_and_no_others_start_with_elan(pieces):
    eager = {p.id for p in pieces.values() if "élan" in p.status}
    assert eager == {c.id for c in COMPONENTS.counters if c.side == "german" and c.kind == "corps"}


def test_3_1_the_british_and_the_sixth_army_with_its_four_corps_wait(pieces):
    waiting = [
        COMPONENTS.counters[COMPONENTS.number[p.id]] for p in pieces.values() if p.cell is None
    ]
    assert {counter.army for counter in waiting} == {"gb-bef", "fr-6th"}
    assert sum(c.army == "fr-6th" and c.kind == "corps" for c in waiting) == 4


def test_3_1_a_wrong_hex_is_refused_with_the_rule():
    game = histwar.new_game("schlieffen", scenario="free-set-up")
    assert game.why_not(Action("place", cell="1005")).rule == "3.1"


def test_3_2_no_counter_enters_a_neutral_country():
    assert not {"Netherlands", "Switzerland"} & set(HEXES.country)
    p = Position(de("A", "0908"), real=True).do("select", "A")
    assert p.refusal("move", "1008") == "3.2"
    assert HEXES.number["0909"] not in HEXES.neighbours[HEXES.number["0908"]]


def test_3_3_the_germans_start_with_germany_alone():
    control = histwar.new_game("schlieffen").view("both").control
    for cell, country in zip(HEXES.ids, HEXES.country, strict=True):
        assert control[cell] == ("german" if country == "Germany" else "entente")


def test_3_3_every_hex_passed_through_changes_hands_and_a_zone_takes_none():
    p = Position(de("A", "1501"), fr("F", "1510")).move("A", "1504")
    assert [p.holder(cell) for cell in ("1502", "1503", "1504")] == ["german"] * 3
    assert p.holder("1505") == "entente"
