"""Widgets with a CSS class, and scraps of HTML that the panels share."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, TypeVar

import ipywidgets

from histwar.engine.events import Event
from histwar.ui.widgets.feedback import Feedback

W = TypeVar("W", bound=ipywidgets.DOMWidget)

_MEANINGS = {
    "printed": "From the game's rulebook.",
    "sourced": "From a source listed in data/SOURCES.md.",
    "reconstructed": "histwar's own model-labelled estimate, not a publisher's or historian's.",
    "user": "From a file or a change of your own.",
}


def styled(widget: W, *classes: str) -> W:
    for name in classes:
        widget.add_class(name)
    return widget


def button(
    text: str, action: Callable[[], None], feedback: Feedback, tooltip: str = ""
) -> ipywidgets.Button:
    widget = ipywidgets.Button(description=text, tooltip=tooltip or text)
    widget.on_click(feedback.guard(lambda _: action()))
    return widget


def on_change(
    control: ipywidgets.ValueWidget, action: Callable[[Any], None], feedback: Feedback
) -> None:
    control.observe(feedback.guard(lambda change: action(change["new"])), "value")


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    return styled(ipywidgets.HBox(children), "hw-row")


def with_badges(text: str) -> str:
    """Text in which a provenance in braces becomes its badge."""
    return escape(text).format_map({name: badge(name) for name in _MEANINGS})


def badge(provenance: str) -> str:
    return f'<span class="hw-badge" title="{escape(_MEANINGS[provenance])}">{provenance}</span>'


def cited(events: Iterable[Event]) -> str:
    """A list of sentences, each with its rule."""
    items = "".join(
        f"<li>{escape(text)} <small>(rule&nbsp;{escape(rule)})</small></li>"
        for rule, text in events
    )
    return f'<ul class="hw-steps">{items}</ul>'


def model_answer(text: str) -> str:
    return text and f"<details><summary>One answer</summary><p>{escape(text)}</p></details>"


def chance_bar(name: str, chance: float) -> str:
    share = "under 0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"
    return (
        f'<div class="hw-bar"><i style="width:{100 * chance:.1f}%"></i>'
        f"<span>{escape(name)}</span><b>{share}</b></div>"
    )


def facts(rows: Iterable[tuple[str, str]]) -> str:
    """A two-column table. Values are HTML."""
    body = "".join(f"<tr><th>{escape(name)}</th><td>{value}</td></tr>" for name, value in rows)
    return f'<table class="hw-facts">{body}</table>'


def discard(widgets: Iterable[ipywidgets.Widget]) -> None:
    """A widget that is no longer shown lives on in the kernel and the page until it is closed."""
    for widget in widgets:
        for part in (widget.layout, widget.style, widget):
            part.close()
