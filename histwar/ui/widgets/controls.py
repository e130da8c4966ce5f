"""Small helpers for making, styling and closing widgets."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import ipywidgets

from histwar.ui.widgets.feedback import Feedback

K = TypeVar("K")
W = TypeVar("W", bound=ipywidgets.DOMWidget)


def styled(widget: W, *classes: str) -> W:
    for name in classes:
        widget.add_class(name)
    return widget


def set_class(widget: ipywidgets.DOMWidget, name: str, on: bool) -> None:
    if on:
        widget.add_class(name)
    else:
        widget.remove_class(name)


def menu_options(labels: Mapping[K, str]) -> list[tuple[str, K]]:
    """For a menu or tabs whose value is a key, whatever words are shown for it."""
    return [(label, key) for key, label in labels.items()]


def button(
    text: str, action: Callable[[], None], feedback: Feedback, tooltip: str = ""
) -> ipywidgets.Button:
    widget = ipywidgets.Button(description=text, tooltip=tooltip or text)
    widget.on_click(feedback.guard(lambda _: action()))
    return widget


def on_change(
    control: ipywidgets.ValueWidget, action: Callable[[Any], object], feedback: Feedback
) -> None:
    control.observe(feedback.guard(lambda change: action(change["new"])), "value")


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    return styled(ipywidgets.HBox(children), "hw-row")


def discard(widgets: Iterable[ipywidgets.Widget]) -> None:
    """A widget that is no longer shown lives on in the kernel and the page until it is closed."""
    for widget in widgets:
        for part in (widget.layout, widget.style, widget):
            part.close()
