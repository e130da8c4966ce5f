from functools import cache

import pytest

import histwar
from histwar.analysis.study_spec import study_spec
from histwar.designs import find_design
from histwar.players import campaigns
from histwar.players.computer import Computer
from histwar.players.seat import Seat
from histwar.sides import SIDES

INEXPRESSIBLE = {
    ("outrance", "liege-holds"): "Liège has fallen before this game begins",
    ("grand-illusion", "liege-holds"): "Liège has fallen before this game begins",
    ("germany-at-war", "no-corps-east"): "no rule that sends corps to Russia",
    ("germany-at-war", "faster-railways"): "no railways to repair",
    ("germany-at-war", "slower-railways"): "no railways to repair",
}
ASKABLE = [
    (design, name)
    for design in histwar.DESIGNS
    for name, question in histwar.QUESTIONS.items()
    if question.design in (None, design) and (design, name) not in INEXPRESSIBLE
]


def changed(design, question, **more):
    (spec := study_spec(design, question, 1, ("general", "general"), **more)).check()
    return campaigns.altered(spec.opening("changed"), spec.changed)


@cache
def unchanged(design):
    return changed(design, None)


def on_map(game, **like):
    pieces = (p for p in game.view("both").pieces if p.cell)
    return {p.id: p.cell for p in pieces if all(getattr(p, k) == v for k, v in like.items())}


def play_until(game, day, player="historical"):
    players = {side: Computer(player, Seat(game, side)) for side in SIDES}
    days_of = find_design(game.design).rules.calendar.days_of
    while not game.over and str(days_of(game._state.turn)[0]) < day:
        game.apply(players[game.to_move].advise().action)
    return " ".join(event.text for event in game.log("both"))


@pytest.mark.parametrize(("design", "name"), ASKABLE)
def test_each_question_gives_a_sound_position_that_saves_and_plays_on(design, name, tmp_path):
    game = changed(design, name)
    assert game._rules.faults(game._state) == []
    only_orders = name == "kluck-west-of-paris" or (design, name) == (
        "germany-at-war",
        "no-plan-xvii",
    )
    positions = ((g.to_dict(), g.tables) for g in (game, unchanged(design)))
    assert (next(positions) == next(positions)) == only_orders
    game.save(tmp_path / "game.json")
    game = histwar.load(tmp_path / "game.json")
    assert histwar.QUESTIONS[name].title in play_until(game, "1914-08-17")
    assert game._rules.faults(game._state) == []


@pytest.mark.parametrize(("design", "name"), INEXPRESSIBLE)
def test_a_design_that_cannot_express_a_question_says_why(design, name):
    with pytest.raises(histwar.InputError, match=f"cannot express.*{INEXPRESSIBLE[design, name]}"):
        histwar.what_if(design, name)


@pytest.mark.parametrize("design", ["schlieffen", "grand-illusion", "outrance"])
def test_corps_that_are_not_sent_east_stay_or_come_back(design):
    def sends_east(question):
        game = changed(design, question, start="1914-08-24")
        return "leaves for the East" in play_until(game, "1914-09-01")

    assert (sends_east(None), sends_east("no-corps-east")) == (True, False)
    late = [on_map(changed(design, q, start="1914-09-04")) for q in (None, "no-corps-east")]
    assert ["de-XI" in counters for counters in late] == [False, True]


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_the_right_wing_gets_as_many_corps_as_the_degree_says(design):
    cells = histwar.board(design).cells.geometry

    def in_the_north(corps):
        game = changed(design, corps and {"stronger-right-wing": corps}, start="1914-08-18")
        return {id_ for id_, cell in on_map(game).items() if cells[cell].centroid.y > 50}

    assert "de-XXI" in in_the_north(1) - in_the_north(None)
    assert "de-XV" in in_the_north(2) - in_the_north(1)


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_late_british_are_away_at_first_and_come_in_the_end(design):
    game = changed(
        design, {"british-late": 18}, **{"start": "1914-08-22"} if design == "outrance" else {}
    )
    assert on_map(game, nation="Britain") == {}
    play_until(game, "1914-10-01" if design == "germany-at-war" else "1914-09-04")
    assert on_map(game, nation="Britain")


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_questions_combine_and_nations_that_stand_aside_leave_the_map(design):
    game = changed(design, ["no-british", "belgium-lets-through"])
    play_until(game, "1914-08-20")
    assert on_map(game, nation="Britain") == on_map(game, nation="Belgium") == {}
    assert on_map(unchanged(design), nation="Belgium")


@pytest.mark.parametrize(
    ("design", "pair"),
    [
        ("schlieffen", ["faster-railways", "slower-railways"]),
        ("schlieffen", ["british-late", "no-british"]),
        ("schlieffen", ["liege-holds", "belgium-lets-through"]),
        ("outrance", ["antwerp-holds", "belgium-lets-through"]),
        ("germany-at-war", ["no-plan-xvii", "germany-at-war/plan-xvii"]),
        ("grand-illusion", ["no-british", "grand-illusion/rule-britannia"]),
        ("grand-illusion", ["belgium-lets-through", "grand-illusion/belgian-preparedness"]),
    ],
)
def test_questions_that_contradict_each_other_are_refused(design, pair):
    with pytest.raises(histwar.InputError, match="contradict each other") as refusal:
        histwar.what_if(design, pair, runs=1)
    assert all(histwar.QUESTIONS[name].title in str(refusal.value) for name in pair)
    with pytest.raises(histwar.InputError, match="contradict each other"):
        histwar.comparison().question(pair, runs=1)


def test_a_changed_table_is_marked_as_the_users():
    pieces = changed("schlieffen", {"liege-holds": 4}).view("both").pieces
    assert [piece.id for piece in pieces if piece.provenance == "user"] == ["fort-liège"]


@pytest.mark.parametrize(("question", "owed"), [(None, 2), ("no-plan-xvii", 0)])
def test_without_plan_xvii_the_french_owe_no_attacks(question, owed):
    play_until(game := changed("grand-illusion", question), "1914-08-20")
    assert game.view("both").tracks["Entente mandated battles"] == str(owed)


def test_the_railway_beyond_mezieres_is_repaired_sooner_or_later():
    turns = [
        changed("grand-illusion", q)._state.repair_turn
        for q in ("faster-railways", None, "slower-railways")
    ]
    assert turns == [2, 5, 10]


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_a_formation_can_be_moved_added_or_taken_away(design):
    state = (before := changed(design, None, start="1914-08-25"))._state
    troops = [
        c for c in find_design(design).editor.counters(state) if c.strength and c.side == "entente"
    ]
    placed = on_map(before)
    (moved, removed, *_), added = (
        [c.id for c in troops if c.id in placed],
        next(c.id for c in troops if c.id not in placed),
    )
    amiens = histwar.board(design).cell_at(2.3, 49.9)
    after = on_map(
        changed(
            design, None, start="1914-08-25", edits={moved: amiens, removed: None, added: amiens}
        )
    )
    assert (after[moved], after[added], removed in after) == (amiens, amiens, False)


@pytest.mark.parametrize(
    ("design", "given", "cause"),
    [
        ("schlieffen", {"question": "no-britsh"}, "Did you mean 'no-british'"),
        ("schlieffen", {"question": 7}, "Give a question's id"),
        ("schlieffen", {"question": {"british-late": 2}}, "4 to 60 days late"),
        ("schlieffen", {"question": {"no-british": 2}}, "has no degree"),
        ("schlieffen", {"question": "grand-illusion/more-guns"}, "an option of Grand Illusion"),
        ("schlieffen", {"question": "liege-holds", "start": "1914-08-25"}, "Liège has fallen"),
        ("schlieffen", {"question": {"british-late": 4}, "start": "1914-09-01"}, "would have come"),
        ("schlieffen", {"question": ["antwerp-holds", "belgium-lets-through"]}, "together"),
        ("germany-at-war", {"question": {"british-late": 4}}, "turns are too long"),
        ("schlieffen", {"start": "1914-10-01"}, "outside the span"),
        ("schlieffen", {"start": "nowhere.json"}, "Cannot open"),
        ("schlieffen", {"start": "1914-08-20", "scenario": "campaign"}, "not both"),
        ("schlieffen", {"start": histwar.new_game("grand-illusion")}, "a game of grand-illusion"),
        ("schlieffen", {"edits": {"de-99": None}}, "Unknown formation"),
        ("schlieffen", {"edits": {"de-II": "9999"}}, "has no hex '9999'"),
        ("schlieffen", {"edits": {"de-II": "2018"}}, "a hex of its own side"),
        ("schlieffen", {"edits": ["de-II"]}, "edits is a dict"),
        ("schlieffen", {"runs": 0}, "from 1 to 100,000"),
        ("schlieffen", {"runs": 2.5}, "whole number"),
        ("schlieffen", {"seed": "one"}, "whole number"),
        ("schlieffen", {"german": "moltke"}, "Unknown player"),
        ("schlieffen", {"executor": 4}, "concurrent.futures executor"),
    ],
)
def test_a_bad_study_is_refused_with_its_cause(design, given, cause):
    with pytest.raises(histwar.InputError, match=cause):
        histwar.what_if(design, **given)
