"""The questions that can be ticked, each with its slider, or with why it cannot be asked."""

from collections.abc import Callable
from html import escape

import ipywidgets

from histwar.staging.questions import QUESTIONS, Asked
from histwar.ui.widgets.controls import on_change, styled
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.number_field import NumberField


class QuestionRow:
    def __init__(self, name: str, changed: Callable[[], None], feedback: Feedback) -> None:
        self._question, degree = QUESTIONS[name], QUESTIONS[name].degree
        self.tick = ipywidgets.Checkbox(description=self._question.title, indent=False)
        self._note, self._obstacle = ipywidgets.HTML(), ""
        self.slider = degree and NumberField(
            degree.words.capitalize(),
            degree.usual,
            degree.least,
            degree.most,
            degree.step,
            feedback,
        )
        parts = [part for part in (self.tick, self._note, self.slider) if part]
        self.widget = styled(ipywidgets.VBox(parts), "hw-ask")
        on_change(self.tick, lambda _: self._show(), feedback)
        for control in filter(None, (self.tick, self.slider)):
            on_change(control, lambda _: changed(), feedback)

    def offer(self, obstacle: str) -> None:
        self._obstacle, self.tick.disabled = obstacle, bool(obstacle)
        self.tick.value = self.tick.value and not obstacle
        self._show()

    def _show(self) -> None:
        note = self._question.about if self.tick.value else ""
        note = f"Not here. {self._obstacle}" if self._obstacle else note
        self._note.value = note and f'<p class="hw-note">{escape(note)}</p>'
        if self.slider:
            self.slider.layout.display = None if self.tick.value else "none"


class QuestionList:
    def __init__(self, changed: Callable[[], None], feedback: Feedback) -> None:
        self.rows = {name: QuestionRow(name, changed, feedback) for name in QUESTIONS}
        self._heading = ipywidgets.HTML("<h4>This game's own printed options</h4>")
        self.widget = ipywidgets.VBox()

    def offer(self, design: str, obstacle: Callable[[str], str]) -> None:
        shown: dict[bool, list[ipywidgets.Widget]] = {False: [], True: []}
        for name, each in self.rows.items():
            if (owner := QUESTIONS[name].design) in (None, design):
                each.offer(obstacle(name))
                shown[bool(owner)].append(each.widget)
            else:
                each.tick.value = False
        self.widget.children = [*shown[False], self._heading, *shown[True]]

    @property
    def asked(self) -> Asked:
        ticked = ((name, each.slider) for name, each in self.rows.items() if each.tick.value)
        return {name: slider.value if slider else None for name, slider in ticked}
