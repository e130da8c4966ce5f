"""A stage's background and, for the teacher, its plan."""

from markupsafe import Markup

from histwar.markup import Macros
from histwar.teaching.plans import LessonPlan

_HTML = Macros("lesson/notes.html")


def notes_page(plan: LessonPlan) -> Markup:
    return _HTML.page(plan)
