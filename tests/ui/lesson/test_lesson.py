from datetime import date
from itertools import pairwise

import ipyleaflet
import pytest

import histwar
from histwar.geo.places import locate
from histwar.history.battles import battles
from histwar.history.days import FIRST_DAY, LAST_DAY
from histwar.history.railways import network
from histwar.render.frame import from_world
from histwar.staging.history_snapshot import OVERLAYS
from histwar.teaching.script import find_script, scripts
from histwar.ui.lesson.odds import OddsPanel
from histwar.ui.lesson.side_panel import PAGES
from histwar.ui.lesson.view import LessonView
from histwar.ui.widgets.feedback import Feedback
from tests.ui.driving import everything_in, press, text_of


def click_target(view, name):
    frame = view.map.drawn.frame
    box = next(box for box, _, target in view.map.drawn.targets if target == name)
    view.click(*from_world(frame.left + box.x, frame.top + box.y, frame.zoom))


@pytest.fixture
def view():
    return LessonView(find_script(1))


def test_the_four_stages_cover_every_day():
    stages = list(scripts().values())
    assert [stage.stage for stage in stages] == [1, 2, 3, 4]
    assert (stages[0].start, stages[-1].end) == (FIRST_DAY, LAST_DAY)
    assert all(earlier.end == later.start for earlier, later in pairwise(stages))


@pytest.mark.parametrize("stage", [1, 2, 3, 4])
def test_each_moment_sets_the_day_moves_the_map_and_asks_its_question(stage):
    view = LessonView(find_script(stage))
    for index, moment in enumerate(view.script.moments):
        if index:
            press(view.widget, "Next moment")
        assert (view.map_options.day, view.map_options.overlays) == (moment.day, moment.overlays)
        assert all(
            view.map.drawn.frame.shows(*view.map.drawn.frame.pixels(p)) for p in moment.look_at
        )
        assert "?" in moment.question or "Use the maps" in moment.question
        assert f"moment {index + 1} of" in text_of(view.side.widget)
        assert moment.overlays <= set(OVERLAYS)


@pytest.mark.parametrize("stage", [1, 2, 3, 4])
def test_every_day_draws_with_every_overlay_as_boards_and_pages_take_turns(stage):
    view = LessonView(find_script(stage))
    for toggle in view.overlays.values():
        toggle.value = True
    view.map.look_at(view.script.look_at)
    view.click(*locate("Mondement"))
    for step in range(view.days.slider.max + 1):
        view.days.slider.value = step
        view.boards.index = step % 5
        view.side.tabs.value = list(PAGES)[step % len(PAGES)]
        # The opening of lesson 1 has the two plans in place of the armies.
        assert view.map.drawn.targets or "Plan XVII" in view.description
    assert view.map_options.day == view.script.end


def test_back_returns_to_the_moment_just_passed_and_then_to_the_one_before(view):
    view.days.go_to(date(1914, 8, 10))
    press(view.widget, "‹ Back")
    assert view.map_options.day == date(1914, 8, 7)
    press(view.widget, "‹ Back")
    assert view.map_options.day == date(1914, 8, 2)


def test_changing_the_board_keeps_the_day_and_the_view(view):
    view.go_to_moment(4)
    before = view.map_options.day, view.map.widget.center, view.map.widget.zoom
    for design in histwar.DESIGNS:
        view.boards.value = design
        assert view.map_options.design == design
        assert (view.map_options.day, view.map.widget.center, view.map.widget.zoom) == before


@pytest.mark.parametrize(
    ("echelon", "counter", "expected"),
    [
        ("army", "de-1st", "Kluck"),
        ("corps", "fr-XVIII", "35th Division"),
        ("division", "gb-3", "II Corps"),
    ],
)
def test_a_counter_explains_itself(view, echelon, counter, expected):
    view.go_to_moment(8)
    view.echelon.value = echelon
    click_target(view, counter)
    assert expected in text_of(view.side.widget)


def test_the_details_of_a_corps_that_has_left_say_so(view):
    view.go_to_moment(4)
    view.echelon.value = "corps"
    click_target(view, "de-XI")
    view.days.go_to(date(1914, 8, 30))
    assert "not with an army on 30 August" in text_of(view.side.widget)


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_the_ground_tells_its_cell(view, design):
    view.boards.value = design
    view.click(*locate("Troyes"))
    assert f" {histwar.board(design).cell_at(*locate('Troyes'))}</h4>" in text_of(view.side.widget)


def test_a_second_click_mends_a_railway_and_a_new_moment_mends_them_all(view):
    view.go_to_moment(7)
    on_the_line = locate("Andenne")
    for expected in (1, 0, 1):
        view.click(on_the_line[0] + 0.05, on_the_line[1] + 0.01)
        assert len(view.map_options.cut) == expected
    view.go_to_moment(8)
    assert not view.map_options.cut


def test_the_odds_panel_starts_from_each_battle_as_it_was():
    panel = OddsPanel(battles()["Mons"], Feedback())
    for battle in battles().values():
        panel.show(battle, None)
        assert panel.engagement == battle.engagement


def test_changing_a_battle_changes_its_odds_and_reset_restores_them():
    panel = OddsPanel(battles()["Picardy"], Feedback())
    as_fought = text_of(panel.widget)
    assert "<b>5.6%</b>" in as_fought
    panel.inputs["attacker_men"].value *= 3
    assert "Roll on the 3:1 column" in text_of(panel.widget)
    press(panel.widget, "Roll")
    assert "White die" in text_of(panel.widget)
    press(panel.widget, "Reset")
    assert text_of(panel.widget) == as_fought


def test_there_are_no_tiles_until_they_are_asked_for(view):
    def tiles():
        return [
            layer for layer in view.map.widget.layers if isinstance(layer, ipyleaflet.TileLayer)
        ]

    assert tiles() == []
    view.use_online_tiles(True)
    assert len(tiles()) == 1
    view.use_online_tiles(False)
    assert tiles() == []


def test_a_failing_control_says_so_on_the_page(view, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("<no map>")

    monkeypatch.setattr(view.map, "draw", fail)
    view.days.slider.value = 1
    assert "RuntimeError: &lt;no map&gt;" in text_of(view.widget)
    assert caplog.records
    caplog.clear()


def test_on_its_own_board_a_playable_design_judges_supply_by_its_own_rules(view):
    view.go_to_moment(7)
    view.boards.value = "schlieffen"
    view.side.open("supply")
    assert "counters are out of supply" in text_of(view.widget)
    assert "German VII Reserve Corps" in text_of(view.widget)
    click_target(view, "de-1st-depot")
    assert "Fed from the railway" in text_of(view.widget)


def test_cutting_every_railway_starves_the_staged_germans(view):
    def fed():
        traces = view.map_options.staged_supply().traces
        return sum(trace.supplied for trace in traces if trace.piece.startswith("de-"))

    view.go_to_moment(7)
    view.boards.value = "schlieffen"
    before = fed()
    view._change(cut=frozenset(network()))
    assert fed() < before / 3


def test_on_its_own_board_a_playable_design_gives_its_own_odds(view):
    view.boards.value = "schlieffen"
    view.side.open_battle("Mons")
    view.side.open("odds")
    assert "Against the British" in text_of(view.widget)
    press(view.widget, "Roll")
    assert "British rifle fire" in text_of(view.widget)


@pytest.mark.parametrize("page", ["supply", "odds"])
def test_past_its_last_day_a_design_says_so(page):
    view = LessonView(find_script(2))
    view.boards.value = "schlieffen"
    view.side.open(page)
    view.days.go_to(date(1914, 9, 10))
    assert "outside the span" not in text_of(view.widget)
    view.days.go_to(date(1914, 9, 11))
    assert "11 September is outside the span" in text_of(view.side.widget)


@pytest.mark.parametrize(
    ("stage", "board", "turn"),
    [
        (1, "", "Turn 1 of 10"),
        (1, "germany-at-war", "Turn 1 of 4"),
        (3, "schlieffen", "Turn 2 of 4"),
    ],
)
def test_a_lesson_hands_its_day_to_a_game_that_covers_it_and_takes_it_back(stage, board, turn):
    view = LessonView(find_script(stage))
    view.boards.value = board
    press(view.widget, "Take command from here")
    assert ("outside the span" in text_of(view.widget)) == (stage == 3)
    press(view.widget, "Start the game")
    assert turn in text_of(view.widget)
    press(view.widget, "‹ Back to the lesson")
    assert view.map.widget in everything_in(view.widget)


def test_a_design_without_railways_says_that_a_cut_does_nothing(view):
    view.go_to_moment(7)
    view.boards.value = "germany-at-war"
    view._change(cut=frozenset(network()))
    view.side.open("supply")
    assert "this game ignores railways" in text_of(view.widget)
    click_target(view, "de-1st-leader")
    assert "It has a line to" in text_of(view.widget)
