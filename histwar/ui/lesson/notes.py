"""A stage's background and, for the teacher, its plan."""

from collections.abc import Iterable
from html import escape

from histwar.teaching.plans import LessonPlan
from histwar.ui.widgets.controls import badge, facts, model_answer


def _led(entries: Iterable[tuple[str, str]]) -> str:
    return "".join(f"<p><b>{escape(lead)}</b> {escape(text)}</p>" for lead, text in entries)


def notes_page(plan: LessonPlan) -> str:
    parts = {
        "Aims": _led(("•", aim) for aim in plan.aims),
        "Terms": _led((f"{term}.", meaning) for term, meaning in plan.terms),
        **{heading: f"<p>{escape(text)}</p>" for heading, text in plan.notes},
        "Debrief": "".join(
            f'<div class="hw-question">{escape(question)}</div>' + model_answer(answer)
            for question, answer in plan.debrief
        ),
    }
    if plan.timings:
        parts["A plan for 50 minutes"] = facts(
            (f"{n} min", escape(work)) for n, work in plan.timings
        )
        parts["Common misconceptions"] = _led((f"“{m}”", text) for m, text in plan.misconceptions)
    return f"<h3>{escape(plan.question)} {badge('reconstructed')}</h3>" + "".join(
        f'<details name="hw-notes"><summary>{escape(heading)}</summary>{body}</details>'
        for heading, body in parts.items()
    )
