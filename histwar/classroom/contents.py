"""The pages that a class is offered, and their index."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from histwar.history.days import span_name
from histwar.markup import Macros
from histwar.spreadsheets.uploads import check_encoding
from histwar.teaching.own_lessons import own_script
from histwar.teaching.script import Script, scripts

_HTML = Macros("classroom.html")


class PageEntry(NamedTuple):
    title: str
    about: str
    function: str
    arguments: tuple[str, ...] = ()


def _lesson(script: Script, *arguments: str) -> PageEntry:
    question = script.plan.question if script.plan else ""
    number = f"{script.stage}. " if script.stage else ""
    about = f"{span_name(script.start, script.end)}. {question}"
    return PageEntry(number + script.title, about, "lesson", arguments)


def _own_lesson(path: Path, encoding: str | None) -> PageEntry:
    script = own_script(path, encoding, lambda note: print(f"histwar: {note}", file=sys.stderr))
    return _lesson(script, str(path.expanduser().resolve()), encoding or "")


def contents(own: Sequence[Path], encoding: str | None = None) -> dict[str, PageEntry]:
    """By the name in each one's address. Raises InputError if a teacher's lesson is faulty."""
    check_encoding(encoding)
    return {
        **{f"own-{n}": _own_lesson(path, encoding) for n, path in enumerate(own, 1)},
        **{
            f"lesson-{stage}": _lesson(script, str(stage), "")
            for stage, script in scripts().items()
        },
        "play": PageEntry("Take command", "Play any of the four games, from any day.", "play"),
        "what-if": PageEntry(
            "What if?", "Change one thing, and see how it tends to go.", "explore"
        ),
        "compare": PageEntry("Four games, one war", "See where the designers disagree.", "compare"),
        "combat-lab": PageEntry(
            "Combat lab", "Build a battle, and see the odds.", "compare", ("battle",)
        ),
        "supply-lab": PageEntry(
            "Supply lab", "Cut a railway, and see who suffers.", "compare", ("supply", "march")
        ),
    }


def index_page(entries: dict[str, PageEntry]) -> str:
    lessons = {name: entry for name, entry in entries.items() if entry.function == "lesson"}
    others = {name: entry for name, entry in entries.items() if name not in lessons}
    return _HTML.index(lessons, others)
