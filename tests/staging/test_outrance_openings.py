"""Offensive à outrance, as it is set up from the history."""

import json
from dataclasses import asdict
from datetime import date

import pytest

import histwar
from histwar.designs.outrance.position import restrictions
from histwar.designs.outrance.setup.opening import OPENINGS, opening_of
from histwar.staging.situation import situation
from tests.designs.outrance.small_positions import real


@pytest.mark.parametrize("scenario", ["guise", "ourcq"])
def test_a_class_scenario_has_about_twenty_counters_a_side_and_all_are_supplied(scenario):
    game = histwar.new_game("outrance", scenario=scenario)
    for side in ("german", "entente"):
        traces = game.supply(side)
        assert 17 <= len(traces) <= 23
        assert all(trace.supplied for trace in traces)


def test_the_shipped_openings_are_the_history_of_today():
    shipped = json.loads(OPENINGS.read_text(encoding="utf-8"))
    assert set(shipped) == {each.opens_on for each in real().scenarios.values()}
    for day, opening in shipped.items():
        assert opening == asdict(opening_of(situation("outrance", date.fromisoformat(day))))


def test_the_campaign_opens_legally():
    state = histwar.new_game("outrance")._state
    assert restrictions.cordon_holds(state)
    for army in state.armies:
        trains = [u for u in state.components.of_type["train"] if state.cell[u] >= 0]
        assert [state.army[u] for u in trains].count(army) <= state.components.armies[
            army
        ].corps_boxes


def test_on_5_september_the_german_right_wing_has_outrun_its_railheads():
    game = histwar.new_game("outrance", start="1914-09-05")
    state, traces = game._state, {trace.piece: trace for trace in game.supply("german")}

    def share_in_trouble(army):
        own = [t for name, t in traces.items() if state.army[state.components.number[name]] == army]
        return sum(t.strained or not t.supplied for t in own) / len(own)

    assert min(map(share_in_trouble, ("de-1st", "de-2nd", "de-3rd"))) > 0.4
    assert max(map(share_in_trouble, ("de-5th", "de-6th"))) < 0.1
    view = game.view("german")
    assert ("30.30", "31.31") in view.demolitions
    assert ("30.30", "31.31") in view.idle_railways


def test_a_staged_division_stands_near_its_real_place():
    day = date(1914, 10, 20)
    state, near = (
        histwar.new_game("outrance", start=day)._state,
        situation("outrance", day).cells_near,
    )
    hexes, gaps = state.hexes, []
    for unit, each in enumerate(state.components.counters):
        if each.infantry_formation and each.id in near and state.cell[unit] >= 0:
            real_place = next(hexes.number[cell] for cell in near[each.id] if cell in hexes.number)
            gaps.append(hexes.distance(state.cell[unit], real_place))
    assert len(gaps) > 150
    assert sum(gap <= 1 for gap in gaps) > 0.9 * len(gaps)
