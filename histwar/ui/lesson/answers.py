"""Where a student writes answers, and downloads them to hand in."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from histwar.history.days import day_name
from histwar.teaching.answers import hand_in, questions_in
from histwar.teaching.script import Moment, Script
from histwar.ui.widgets.feedback import Feedback


class AnswerSheet(anywidget.AnyWidget):
    """The browser holds what is typed, and sends it all when it is to be handed in."""

    _esm = (Path(__file__).parent / "answers.js").read_text(encoding="utf-8")
    lesson = traitlets.Unicode().tag(sync=True)
    questions = traitlets.List(traitlets.Dict()).tag(sync=True)
    current = traitlets.Int().tag(sync=True)
    # By a question's key, the words that its answer begins with until the student types.
    openings = traitlets.Dict(traitlets.Unicode()).tag(sync=True)


class AnswerPanel:
    def __init__(self, script: Script, feedback: Feedback) -> None:
        self._script, self._downloader = script, feedback.downloader
        self._questions = questions_in(script)
        listed = [
            {"key": each.key, "title": f"{number}. {each.heading}", "text": each.text}
            for number, each in enumerate(self._questions, 1)
        ]
        self.widget = AnswerSheet(lesson=script.title, questions=listed)
        self.widget.on_msg(feedback.guard(lambda _, sheet, __: self._download(sheet)))

    def show(self, moment: Moment) -> None:
        """It turns to a moment's question when the lesson reaches that moment."""
        heading = f"{day_name(moment.day)}. {moment.title}"
        found = (at for at, each in enumerate(self._questions) if each.heading == heading)
        self.widget.current = next(found, self.widget.current)

    def begin_answer(self, key: str, words: str) -> None:
        self.widget.openings = {key: words} | self.widget.openings

    def _download(self, sheet: dict[str, Any]) -> None:
        name, texts, script = sheet["name"].strip(), sheet["texts"], self._script
        done = sum(bool(texts.get(each.key, "").strip()) for each in self._questions)
        self._downloader.download(
            f"{name} {script.title}",
            ".csv",
            hand_in(script, name, texts),
            note=f"It has {done} of {len(self._questions)} answered.",
        )
