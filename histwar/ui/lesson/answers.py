"""Where a student writes answers, and downloads them to hand in."""

from pathlib import Path

import anywidget
import traitlets

from histwar.history.days import day_name
from histwar.teaching.answers import blank_rows, questions_in
from histwar.teaching.script import Moment, Script


class AnswerSheet(anywidget.AnyWidget):
    """The browser holds what is typed, and writes the file to hand in."""

    _esm = (Path(__file__).parent / "answers.js").read_text(encoding="utf-8")
    lesson = traitlets.Unicode().tag(sync=True)
    questions = traitlets.List(traitlets.Dict()).tag(sync=True)
    current = traitlets.Int().tag(sync=True)
    # Which of the side panel's tabs shows it.
    tab = traitlets.Int().tag(sync=True)


class AnswerPanel:
    def __init__(self, script: Script, tab: int) -> None:
        self._questions = questions_in(script)
        rows = blank_rows(script)
        listed = [
            {
                "key": each.key,
                "title": f"{at + 1}. {each.heading}",
                "text": each.text,
                "row": rows[at],
            }
            for at, each in enumerate(self._questions)
        ]
        self.widget = AnswerSheet(lesson=script.title, questions=listed, tab=tab)

    def show(self, moment: Moment) -> None:
        """It turns to a moment's question when the lesson reaches that moment."""
        heading = f"{day_name(moment.day)}. {moment.title}"
        found = (at for at, each in enumerate(self._questions) if each.heading == heading)
        self.widget.current = next(found, self.widget.current)

    def begin_answer(self, key: str, words: str) -> None:
        self.widget.send({"key": key, "words": words})
