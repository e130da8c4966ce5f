import pytest

from histwar.designs.outrance.position import railways
from histwar.designs.outrance.sequence import close_phase
from histwar.designs.outrance.supply.tracing import Network
from tests.designs.outrance.small_positions import Position, real
from tests.designs.outrance.supply.test_supply import supplied

DEPOT = {"fr-5th-depot": "10.50"}


@pytest.mark.parametrize(
    ("units", "name", "expected"),
    [
        (DEPOT, "fr-5th-depot", (True, "15.1.1", False)),
        ({"fr-5th-depot": "12.50"}, "fr-5th-depot", (False, "15.1.1", False)),
        ({"fr-I": "10.50"}, "fr-I", (True, "15.1.2", False)),
        ({**DEPOT, "fr-I": "16.50"}, "fr-I", (True, "15.1.2", False)),
        ({**DEPOT, "fr-I": "17.50"}, "fr-I", (True, "15.6.1", True)),
        ({**DEPOT, "fr-I": "20.50"}, "fr-I", (False, "15.1.2", False)),
        ({**DEPOT, "fr-1": "16.50"}, "fr-1", (True, "15.2", False)),
        ({**DEPOT, "fr-1": "20.50 19.50"}, "fr-1", (True, "15.6.1", True)),
        ({**DEPOT, "fr-1": "20.50"}, "fr-1", (False, "15.4", False)),
        ({"fr-1": "25.50"}, "fr-1", (False, "15.4", False)),
        ({"fr-1": "26.50"}, "fr-1", (False, "15.5", False)),
        ({"fr-alpine1": "15.50"}, "fr-alpine1", (True, "15.1.3", False)),
        ({"fr-1": "31.11"}, "fr-1", (True, "15.1.4", False)),
        ({"fr-1": "31.20"}, "fr-1", (False, "15.4", False)),
        ({"fr-1": "47.52", "fr-verdun-47.45": "47.45"}, "fr-1", (False, "15.4", False)),
        ({"be-1": "52.18", "be-antwerp-52.18": "52.18"}, "be-1", (False, "15.4", False)),
        ({**DEPOT, "fr-I": "19.50", "fr-3": "30.50"}, "fr-3", (False, "15.5", False)),
        ({**DEPOT, "fr-I": "19.50", "fr-5": "30.50"}, "fr-5", (False, "15.4", False)),
    ],
)
def test_15_1_what_the_overlay_says_of_each_counter(units, name, expected):
    trace = supplied(units).trace(name)
    assert (trace.supplied, trace.rule, trace.strained) == expected


def test_15_1_a_line_is_drawn_from_its_source():
    p = supplied(
        {**DEPOT, "fr-1": "16.50", "fr-I": "10.40", "fr-3": "12.50", "fr-paris-depot": "16.36"}
    )
    road = p.trace("fr-1").road
    assert (road[0], road[-1], "6 hexes away" in p.trace("fr-1").text) == ("10.50", "16.50", True)
    rail = p.trace("fr-5th-depot").rail
    assert rail[-1] == "10.50" and p.hex(rail[0]) in p.state.hexes.map_edge["entente"]
    assert len(set(rail)) == len(rail) and p.trace("fr-I").rail == ()
    assert p.trace("fr-3").text == "A railway feeds it, but it has no ammunition."
    assert "fr-paris-depot" not in {trace.piece for trace in p.game.supply("entente")}


@pytest.mark.parametrize(("cell", "fed"), [("47.50", True), ("47.51", False)])
def test_15_1_4_a_fortress_feeds_its_garrison_at_five_hexes(cell, fed):
    p = supplied({"fr-verdun-47.45": "47.45", "fr-verdun-garrison": cell})
    assert p.trace("fr-verdun-garrison").supplied == fed


def test_15_1_5_a_port_feeds_no_germans():
    p = Position({"de-3": "31.11"}, line=70)
    assert not p.trace("de-3").supplied


@pytest.mark.parametrize(("guard", "open_"), [({}, False), ({"fr-1": "30.50"}, True)])
def test_15_0_a_line_of_communications_passes_a_zone_only_where_friends_stand(guard, open_):
    p = Position({"de-3": "31.50", **guard}, line=60)
    assert (p.hex("30.50") in Network(p.state, "entente").trunk("fr-5th")) == open_


def test_15_4_a_depot_with_no_railway_is_displaced_and_extended():
    p = supplied({"fr-5th-depot": "14.50"}, phase="supply").do("suggested")
    assert (p.where("fr-5th-depot")[:2], p.is_flipped("fr-5th-depot")) == ("10", True)
    assert "is displaced to" in p.said("15.6.2")


def test_15_4_forts_and_troops_on_trains_need_no_supply():
    p = supplied({"fr-hirson": "30.50", "fr-1": "20.50 20.51"}, phase="supply")
    assert (p.where("fr-hirson"), p.status("fr-1")) == ("30.50", [1])
    assert p.said("15.4") == f"{p.name('fr-1')} is out of supply, and is now at effectiveness −1."


def test_15_6_1_only_a_sides_own_supply_phase_turns_its_wagons_back():
    units = {**DEPOT, "de-1st-depot": "65.50"}
    p = Position(units, "supply", flipped=list(units), rations={"fr-5th": 1, "de-1st": 1})
    assert [p.is_flipped(name) for name in units] == [False, True]
    assert p.state.rations == {"de-1st": 1}


def test_15_6_1_what_extending_asks():
    p = supplied({**DEPOT, "fr-1": "19.50", "fr-I": "16.55"}, phase="supply")
    assert (p.manner[2], p.buttons) == ("stretching", ["Extend the range", "Let them go without"])


def test_15_6_3_a_depot_is_told_that_it_keeps_to_the_railway():
    assert supplied(DEPOT).why("fr-5th-depot", "12.50") == "15.6.3"


def test_15_7_1_an_armys_two_depots_are_extended_together():
    units = {**DEPOT, "fr-secondary": "10.40", "fr-4th-depot": "10.45", "fr-1": "19.50"}
    p = supplied(units, phase="supply").do("end").do("extend")
    assert [p.is_flipped(name) for name in list(units)[:3]] == [True, True, False]


def test_15_7_a_secondary_depot_closes_with_its_army():
    p = Position({"fr-secondary": "20.50"}, "attachment")
    assert p.where("fr-secondary") == "20.50"
    p.state.armies.clear()
    assert p.then("attachment").where("fr-secondary") == "reserve"


def test_15_8_2_the_owner_rations_whom_he_likes_and_the_quietest_are_suggested():
    depots = {"fr-3rd-depot": "20.55", "fr-4th-depot": "28.50", "fr-5th-depot": "20.45"}
    units = {**depots, "fr-3": "30.50", "de-3": "31.50"}
    p = Position(units, "supply", turn=16)
    assert p.buttons == [
        "Ration the quietest armies",
        *(f"Ration {p.name(f'fr-{n}-depot')}" for n in ("3rd", "5th", "4th")),
    ]
    assert "Choose 1 more" in p.do("ration", "fr-4th-depot").asked[1]
    assert p.do("ration", "fr-5th-depot").state.rations == {"fr-4th": 2, "fr-5th": 2}


@pytest.mark.parametrize(
    ("cell", "turn", "closed"),
    [
        ("31.23", 9, []),
        ("30.23", 9, ["east"]),
        ("30.23", 10, []),
        ("26.28", 9, ["east", "west"]),
        ("26.36", 9, []),
    ],
)
def test_18_3_1_when_each_part_of_the_northern_network_is_cleared(cell, turn, closed):
    p = Position({"de-3": cell}, side="german", turn=turn, on=real(), line=40)
    p.then("attack").then("preliminary", "entente", turn + 1)
    assert [
        area for area in ("east", "west") if f"{area} of the Somme" in p.said("18.3.1")
    ] == closed
    assert bool(p.state.rails["entente"] & p.state.hexes.named("17.29")) == ("west" not in closed)


@pytest.mark.parametrize(
    ("cell", "turn", "doomed"), [("39.31", 15, True), ("40.31", 15, False), ("39.31", 16, False)]
)
def test_18_4_1_a_bridge_is_blown_with_the_germans_within_eight_hexes(cell, turn, doomed):
    p = Position({"de-3": cell}, side="german", turn=turn)
    close_phase(p.state)
    assert ("Bridge at La Fère" in p.state.doomed) == doomed


def test_18_4_1_a_red_bridge_is_blown_only_if_the_germans_have_held_it():
    p = Position({"fr-1": "30.31"}).move("fr-1", "31.31")
    close_phase(p.state)
    assert not p.state.doomed and not p.state.captured


@pytest.mark.parametrize(
    ("side", "turn", "down"), [("german", 25, True), ("german", 26, False), ("entente", 26, True)]
)
def test_18_5_the_montmedy_bypass_opens_on_its_turn(side, turn, down):
    p = Position({}, "railway engineering", side, turn, demolished={"Montmédy tunnel"})
    tunnel, other = (
        next(s for s in real().structures if name in s.name) for name in ("Montmédy", "Seilles")
    )
    assert railways.is_down(p.state, tunnel, side) == down and not railways.is_down(
        p.state, other, side
    )


def test_18_6_1_when_each_bottleneck_opens():
    def open_ones(next_turn, **more):
        state = Position({}, bottlenecks={}, **more).state
        railways.reset_bottlenecks(state, next_turn)
        return {state.hexes.ids[cell] for cell in state.bottlenecks}

    assert open_ones(16) == {"54.40", "59.29"} == open_ones(19) - {"51.28"} != open_ones(19)
    assert "15.34" in open_ones(16, happened={"French bottlenecks"})
    p = Position({"de-3": "28.32"}, side="german", bottlenecks={})
    close_phase(p.state)
    assert p.state.bottlenecks[p.hex("15.34")] == 7
