"""The questions that can be ticked, each with its slider, or with why it cannot be asked."""

from collections.abc import Callable

import ipywidgets

from histwar.markup import Macros, common
from histwar.staging.questions import QUESTIONS, Asked
from histwar.ui.widgets.controls import on_change, styled
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.number_field import NumberField

_HTML = Macros("what_if.html")


class QuestionRow:
    def __init__(self, name: str, changed: Callable[[], None], feedback: Feedback) -> None:
        self._question = QUESTIONS[name]
        degree = QUESTIONS[name].degree
        self.tick = ipywidgets.Checkbox(description=self._question.title, indent=False)
        self._note = ipywidgets.HTML()
        self._obstacle = ""
        self.slider: NumberField | None = None
        if degree:
            self.slider = NumberField(
                degree.words.capitalize(),
                value=degree.usual,
                least=degree.least,
                most=degree.most,
                step=degree.step,
                feedback=feedback,
            )
        parts = [part for part in (self.tick, self._note, self.slider) if part]
        self.widget = styled(ipywidgets.VBox(parts), "hw-ask")
        on_change(self.tick, lambda _: self._show(), feedback)
        for control in filter(None, (self.tick, self.slider)):
            on_change(control, lambda _: changed(), feedback)

    def offer(self, obstacle: str) -> None:
        self._obstacle = obstacle
        self.tick.disabled = bool(obstacle)
        if obstacle:
            self.tick.value = False
        self._show()

    def _show(self) -> None:
        note = self._question.about if self.tick.value else ""
        note = f"Not here. {self._obstacle}" if self._obstacle else note
        self._note.value = common.note(note)
        if self.slider:
            self.slider.layout.display = None if self.tick.value else "none"


class QuestionList:
    def __init__(self, changed: Callable[[], None], feedback: Feedback) -> None:
        self.rows = {name: QuestionRow(name, changed, feedback) for name in QUESTIONS}
        self._heading = ipywidgets.HTML(_HTML.printed_options())
        self.widget = ipywidgets.VBox()

    def offer(self, design: str, obstacle: Callable[[str], str]) -> None:
        shared = []
        printed = []
        for name, each in self.rows.items():
            owner = QUESTIONS[name].design
            if owner not in (None, design):
                each.tick.value = False
                continue
            each.offer(obstacle(name))
            if owner:
                printed.append(each.widget)
            else:
                shared.append(each.widget)
        self.widget.children = [*shared, self._heading, *printed]

    @property
    def offered(self) -> list[QuestionRow]:
        return [each for each in self.rows.values() if each.widget in self.widget.children]

    @property
    def asked(self) -> Asked:
        ticked = ((name, each.slider) for name, each in self.rows.items() if each.tick.value)
        return {name: slider.value if slider else None for name, slider in ticked}
