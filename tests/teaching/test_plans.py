import pytest

from histwar.geo.places import locate
from histwar.history.armies import armies_on
from histwar.render import commander_map
from histwar.teaching import consequences
from histwar.teaching.answers import questions_in
from histwar.teaching.script import find_script
from histwar.ui.lesson import decision_point
from histwar.ui.lesson.notes import notes_page
from histwar.ui.lesson.view import LessonView

STAGES = range(1, 5)


@pytest.mark.parametrize("stage", STAGES)
def test_a_plan_fills_a_period_and_has_every_part(stage):
    script = find_script(stage)
    plan = script.plan
    titles = [moment.title for moment in script.moments]
    assert sum(minutes for minutes, _ in plan.timings) == 50
    for part in (
        plan.aims,
        plan.terms,
        plan.misconceptions,
        plan.debrief,
        plan.notes,
        plan.decisions,
    ):
        assert len(part) >= 2
    for decision in plan.decisions:
        assert decision.before in titles[1:]
        assert script.start <= decision.day <= script.end
        assert len(consequences.designs_for(decision)) >= 2
        assert all(map(locate, decision.stakes))
        for course in decision.courses:
            assert {a.side for a in armies_on(decision.day) if a.id in course.armies} == {
                decision.side
            }


@pytest.mark.parametrize("stage", STAGES)
def test_a_commander_sees_no_real_enemy_and_no_front(stage):
    for decision in find_script(stage).plan.decisions:
        enemies = {army.id for army in armies_on(decision.day) if army.side != decision.side}
        known = commander_map.known_to(decision)
        real = commander_map.revealed(decision)
        assert enemies.isdisjoint(counter.id for counter in known.counters)
        assert not (known.front or known.held or known.pockets)
        assert enemies <= {counter.id for counter in real.counters}


@pytest.mark.parametrize("stage", STAGES)
def test_a_students_lesson_holds_no_answer(stage):
    script = find_script(stage)
    pupil = script.without_answers()
    answers = [m.answer for m in script.moments] + [a for _, a in script.plan.debrief]
    assert not any(repr(answer) in repr(pupil) for answer in answers)
    assert "One answer" not in notes_page(pupil.plan)
    assert "One answer" in notes_page(script.plan)
    assert [q.key for q in questions_in(pupil)] == [q.key for q in questions_in(script)]


def test_a_course_is_played_as_ordered_so_attacking_wins_back_ground_that_retreating_leaves():
    joffre = find_script(1).plan.decisions[1]
    town = joffre.stakes.index("Château-Thierry")
    attack, retreat = (
        [consequences.play_course("grand-illusion", joffre, course, run) for run in range(8)]
        for course in (0, 1)
    )
    lost = [sum(run.german_held[town] for run in runs) for runs in (attack, retreat)]
    assert lost[0] < lost[1]
    assert min(run.places["fr-5th"][1] for run in attack) > 48.7
    assert max(run.places["fr-5th"][1] for run in retreat) < 48.7


def test_a_decision_is_chosen_then_played_then_revealed(monkeypatch):
    monkeypatch.setattr(decision_point, "RUNS", 2)
    monkeypatch.setattr(consequences, "designs_for", lambda _: ["grand-illusion"])
    view = LessonView(find_script(2))
    sent = []
    monkeypatch.setattr(view.side.answers.widget, "send", sent.append)
    view.go_to_moment(1)
    view.side._story._decide.click()
    page = view.decision
    decision = view.script.plan.decisions[0]
    page.choices[1].click()
    page.job.thread.join()
    assert " of 2</td>" in page._text.value
    assert "What was done" not in page._text.value
    page.reveal.click()
    assert decision.history[:30] in page._text.value
    assert [message["words"] for message in sent] == [f"B: {decision.courses[1].title}."]
