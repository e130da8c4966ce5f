import pytest

from histwar.designs.outrance.campaign import victory
from histwar.designs.outrance.position import army_areas
from tests.designs.outrance.small_positions import Position

ARMIES = {"fr-1": "30.44", "fr-2": "30.46", "fr-3": "30.50", "fr-4": "30.52"}
MAUBEUGE = {f"fr-maubeuge-{cell}": cell for cell in ("41.26", "42.25", "42.26")}
RING = {"de-3": "41.25", "de-4": "43.25", "de-5": "43.27", "de-6": "41.27", "de-7": "40.25"}


def draw(state):
    army_areas.draw(state, "entente")


def test_5_1_3_a_corps_that_arrives_for_a_full_army_joins_the_nearest_with_room():
    def army_with(count):
        trains = ("fr-XII", "fr-XVII", "fr-colonial", "fr-IV", "fr-V", "fr-VI")[:count]
        units = {**ARMIES, **dict.fromkeys(trains, "26.55"), "fr-II": "waiting"}
        p = Position(units, "preliminary", army=dict.fromkeys(trains, "fr-4th"), change=draw)
        return p.army("fr-II")

    assert (army_with(5), army_with(6)) == ("fr-4th", "fr-5th")


def test_5_2_2_a_division_that_arrives_joins_its_own_corps_in_whatever_army():
    units = {**ARMIES, "fr-X": "28.50", "fr-19": "waiting"}
    p = Position(units, "preliminary", army={"fr-X": "fr-4th"})
    assert (p.army("fr-19"), p.state.corps[p._unit("fr-19")]) == ("fr-4th", p._unit("fr-X"))


def test_5_2_3_a_division_that_arrives_for_a_full_corps_is_independent():
    units = dict.fromkeys(("fr-gr3", "fr-55r", "fr-56r", "fr-65r"), "30.50")
    p = Position({**units, "fr-54r": "waiting"}, "finishing", turn=5)
    del p.state.corps[p._unit("fr-54r")]
    p.then("preliminary")
    assert p.where("fr-54r")[0].isdigit() and p._unit("fr-54r") not in p.state.corps


def test_5_2_2_a_train_that_comes_late_takes_in_its_own_divisions():
    units = {**{f"fr-{n}t": "20.30" for n in (81, 82, 84, 88)}, "fr-gt": "waiting"}
    p = Position(units, "finishing", turn=11)
    p.state.corps.clear()
    p.then("preliminary").settle_on("suggested")
    assert list(p.state.corps.values()) == [p._unit("fr-gt")] * 4


def test_5_5_a_fort_joins_the_army_of_its_area_and_has_its_neighbours_guns():
    units = {**ARMIES, "fr-hirson": "30.53", "de-3": "31.53", "fr-83t": "16.36"}
    p = Position(units, "attachment", fed=True)
    assert p.army("fr-hirson") == "fr-4th"
    p.then("attack", "german").attack("30.53")
    p.game.apply(p.action("roll"))
    assert "against 5." in p.said("10.1")


def may_join_paris(units, **more):
    p = Position({"fr-83t": "16.36", **units}, "attachment", **more)
    return "fr-52r" in p.offered("select") and "fr-paris-depot" in (
        p.do("select", "fr-52r").offered("army")
    )


@pytest.mark.parametrize(("enemy", "allowed"), [("40.50", False), ("41.50", True)])
def test_22_2_4_only_a_formation_far_behind_the_line_joins_paris_from_afar(enemy, allowed):
    assert may_join_paris({"fr-52r": "30.50", "de-3": enemy}) == allowed


def test_22_2_4_so_does_one_in_an_invested_camp_or_at_the_gates():
    assert may_join_paris({**MAUBEUGE, **RING, "fr-52r": "42.25"})
    assert not may_join_paris({**MAUBEUGE, "de-3": "41.25", "fr-52r": "42.25"})
    assert may_join_paris({"fr-52r": "20.36", "de-3": "22.36"})


def test_24_3_2_a_threat_to_ostend_counts_only_while_the_base_is_there():
    p = Position({"be-army-depot": "44.15", "de-3": "38.10"}, side="german", turn=8, line=60)
    p.then("attack").state.put(p._unit("de-3"), p.state.hexes.number["60.30"])
    p.then("preliminary", "entente", 20).do("move base", "be-army-depot")
    assert p.then("preliminary", turn=21).state.bases["be-army"] == "Ostend"
    p.state.put(p._unit("de-3"), p.state.hexes.number["38.10"])
    p.then("movement", "german").then("preliminary", "entente", 22)
    assert p.state.bases["be-army"] == "France"


def test_27_5_troops_behind_the_front_do_not_fill_its_gaps():
    def gaps(units):
        return victory.gaps_in_the_line(Position(units, line=52).state, "entente")

    front = {"fr-1": "51.58", "fr-2": "51.62"}
    rear = {"fr-4c": "48.58 48.59", "fr-7c": "48.60 48.61", "fr-8c": "48.62 48.63"}
    assert gaps({**front, **rear}) == gaps(front)
    assert gaps(rear) == gaps({}) - 6
