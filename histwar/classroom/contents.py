"""The pages that a class is offered, and their index."""

import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from histwar.history.days import span_name
from histwar.spreadsheets.uploads import check_encoding
from histwar.teaching.own_lessons import own_script
from histwar.teaching.script import Script, scripts

_STYLE = """
body { max-width: 62em; margin: 1.5em auto; padding: 0 1em; color: #26221c; background: #f1ecdd;
  font: 17px/1.35 Arial, Helvetica, "Liberation Sans", sans-serif; }
h1, h2, b { font-family: Georgia, "Liberation Serif", serif; }
h1, h2 { margin: 0.7em 0 0.4em; }
nav { display: grid; grid-template-columns: repeat(auto-fill, minmax(19em, 1fr)); gap: 0.6em; }
a { padding: 0.7em 0.9em; color: inherit; text-decoration: none; background: #fffdf6;
  border: 1px solid #c9c0aa; border-left: 5px solid #27425f; overflow-wrap: anywhere; }
a:hover, a:focus { background: #fff0b0; }
b { display: block; font-size: 1.15em; color: #27425f; }
"""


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
    def links(lessons: bool) -> str:
        return "".join(
            f'<a href="/voila/render/{name}.ipynb"><b>{escape(e.title)}</b>{escape(e.about)}</a>'
            for name, e in entries.items()
            if (e.function == "lesson") == lessons
        )

    return (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
        "<title>The Western Front, 1914</title>"
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><style>{_STYLE}</style><h1>The Western Front, 1914</h1>'
        f"<h2>Lessons</h2><nav>{links(True)}</nav>"
        f"<h2>Play and experiment</h2><nav>{links(False)}</nav>"
        "<p>A page takes a few seconds to open. If one stops answering, reload it.</p></html>"
    )
