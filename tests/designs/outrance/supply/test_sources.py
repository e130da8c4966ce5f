import pytest

from histwar.designs.outrance.combat import ammunition
from histwar.designs.outrance.state import Journey
from histwar.designs.outrance.supply import depots
from histwar.designs.outrance.supply.tracing import Network
from tests.designs.outrance.small_positions import Position
from tests.designs.outrance.supply.test_supply import supplied

DEPOT = {"fr-5th-depot": "10.50"}
VERDUN = {"fr-verdun-47.45": "47.45"}


def lines(p, name, side="entente"):
    found = Network(p.state, side).lines(p._unit(name))
    return [[p.state.counter(unit).id for unit in line.via] for line in found]


def test_9_4_3_a_camp_gives_ammunition_to_its_own_side_while_a_fortress_stands():
    def magazine(name, fortresses):
        p = Position({name: "47.46", **fortresses})
        return Network(p.state, p.state.side_of(p._unit(name))).magazine(p._unit(name))

    whole = {f"fr-verdun-{cell}": cell for cell in ("47.45", "47.46", "46.44", "46.45")}
    assert magazine("fr-1", whole) == magazine("fr-1", VERDUN) == "Verdun"
    assert magazine("fr-1", dict.fromkeys(whole, "eliminated")) == magazine("de-3", VERDUN) == ""


def test_15_1_2_a_train_that_is_on_the_rails_or_off_the_map_feeds_nobody():
    p = supplied({"fr-I": "10.50", "fr-1": "12.50"})
    assert lines(p, "fr-1") == [["fr-I"]]
    p.state.journeys[p._unit("fr-I")] = Journey("travelling", p.hex("10.40"))
    assert lines(p, "fr-1") == []
    assert lines(supplied({"fr-I": "away", "fr-1": "12.50"}), "fr-1") == []


def test_15_1_1_a_depot_feeds_only_with_a_railway_and_that_of_paris_only_the_city():
    assert lines(supplied({"fr-5th-depot": "12.50", "fr-1": "14.50"}), "fr-1") == []
    assert lines(Position({"fr-paris-depot": "16.36", "fr-83t": "20.36"}), "fr-83t") == []


def test_15_6_1_the_line_that_stretches_least_is_used_and_needs_no_question():
    p = supplied({**DEPOT, "fr-I": "14.50", "fr-1": "18.50"})
    assert lines(p, "fr-1") == [["fr-5th-depot", "fr-I"], ["fr-5th-depot"]]
    assert p.then("supply").kinds == {"pause"} and p.status("fr-1") == [0]


def test_15_6_1_a_depot_that_is_extended_for_one_force_is_not_asked_about_again():
    p = supplied({**DEPOT, "fr-I": "19.50", "fr-5": "18.52", "fr-1": "26.50"}, phase="supply")
    assert p.do("extend").buttons == ["Extend the range", "Let them go without"]
    assert p.do("hold").status("fr-5", "fr-1") in ([0, 1], [1, 0])
    assert p.said("15.6.1").count(p.name("fr-5th-depot")) == 1


@pytest.mark.parametrize(
    ("name", "cell", "more", "isolated"),
    [
        ("fr-1", "47.55", VERDUN, False),
        ("fr-1", "47.55", {}, True),
        ("fr-1", "47.55", {"de-metz-54.49": "54.49"}, True),
        ("fr-1", "47.55", {"fr-I": "45.55"}, True),
        ("fr-1", "30.36", {}, False),
        ("fr-1", "45.22", {}, False),
    ],
)
def test_15_5_a_great_fortress_paris_or_a_port_saves_a_force_from_isolation(
    name, cell, more, isolated
):
    p = supplied({name: cell, **more})
    assert Network(p.state, "entente").is_isolated(p._unit(name)) == isolated


def test_15_5_neither_paris_nor_a_port_saves_the_germans():
    p = Position({"de-3": "20.20"}, line=70)
    assert Network(p.state, "german").is_isolated(p._unit("de-3"))


def test_22_2_3_paris_feeds_no_british():
    p = supplied({"gb-1": "16.36", "fr-1": "16.36"}, column=5)
    assert [p.trace(name).supplied for name in ("gb-1", "fr-1")] == [False, True]


@pytest.mark.parametrize(
    ("name", "turn", "joined"), [("gb-I", 22, True), ("gb-I", 21, False), ("fr-I", 22, False)]
)
def test_23_4_a_port_serves_a_british_train_from_turn_22(name, turn, joined):
    p = supplied({name: "31.11"}, turn=turn)
    assert Network(p.state, "entente").has_communications(p._unit(name)) == joined


def test_15_6_2_a_depot_stands_in_an_enemy_zone_only_under_guard():
    p = Position({**DEPOT, "de-3": "31.50", "fr-1": "30.50", "fr-I": "30.49"}, line=60)
    sites = depots.sites(p.state, p._unit("fr-5th-depot"))
    assert [p.hex(cell) in sites for cell in ("30.50", "30.49", "29.50")] == [True, False, True]


def test_15_7_1_the_depot_of_antwerp_is_extended_by_itself_and_so_is_a_train():
    units = {"be-army-depot": "44.15", "be-antwerp-depot": "52.16", **DEPOT, "fr-I": "12.50"}
    for name in units:
        p = Position({**units, "fr-secondary": "reserve"})
        depots.extend(p.state, p._unit(name))
        assert p.state.flipped == {p._unit(name)}


def test_15_7_1_a_secondary_depot_shares_the_ammunition_of_its_armys_depot():
    def has_some(left):
        p = supplied({"fr-5th-depot": "10.30", "fr-secondary": "10.50", "fr-1": "18.50"})
        depot = p._unit("fr-5th-depot")
        p.state.issued[depot] = p.state.counter(depot).ammunition - left
        return bool(ammunition.open_lines(Network(p.state, "entente"), p._unit("fr-1")))

    assert has_some(1) and not has_some(0)


def test_23_1_2_a_base_that_is_moving_or_has_fled_to_france_rations_its_army():
    def rations(side, **more):
        return Position({}, "supply", side, **more).state.rations

    fled = {"gb-bef": "Le Havre", "be-army": "France"}
    assert rations("entente", transfers={"gb-bef": 12}) == {"gb-bef": 4}
    assert rations("entente", bases=fled) == {"be-army": 4}
    assert rations("entente") == rations("german", bases=fled) == {}


def test_15_4_only_the_phasing_sides_stranded_depots_are_displaced():
    p = Position({"de-1st-depot": "20.50", "fr-paris-depot": "16.36"}, "supply", line=60)
    assert (p.kinds, p.where("de-1st-depot")) == ({"pause"}, "20.50")
    p = supplied({"fr-paris-depot": "16.36"}, phase="supply")
    assert (p.kinds, p.where("fr-paris-depot")) == ({"pause"}, "16.36")


def test_15_1_4_the_stores_of_a_fortress_or_a_port_spare_a_force_the_loss_of_a_level():
    p = supplied({**VERDUN, "fr-1": "47.45", "fr-2": "31.11", "fr-5": "47.50"}, phase="supply")
    assert p.status("fr-1", "fr-2", "fr-5") == [0, 0, 1]
