"""The files that a lesson can be taken away as."""

from collections import deque
from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple

import ipywidgets

from histwar.designs import find_design
from histwar.export import handout, layers, pictures
from histwar.history.days import day_name
from histwar.staging.history_snapshot import MapOptions
from histwar.teaching.script import Script
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.controls import button, row
from histwar.ui.widgets.feedback import Feedback


class Request(NamedTuple):
    title: str
    suffix: str
    write: Callable[[], bytes]


class PackPanel:
    def __init__(
        self, script: Script, map_options: Callable[[], MapOptions], feedback: Feedback
    ) -> None:
        self._script, self._map_options, self._feedback = script, map_options, feedback
        self._status = ipywidgets.HTML()
        self.job: Job | None = None
        # The first is being made.
        self._requests: deque[Request] = deque()

        def pdf(words: str, write: Callable[[Script], bytes]) -> ipywidgets.Button:
            title = f"{script.title} {words.lower()}"
            return button(
                words, partial(self._make, title, ".pdf", partial(write, script)), feedback
            )

        papers = [pdf("Handout", handout.handout)]
        papers += [] if script.for_students else [pdf("Answer key", handout.answer_key)]
        warning = escape(handout.warning(script))
        formats = {"GeoPackage": ".gpkg", "GeoJSON": ".geojson"}
        self.widget = ipywidgets.VBox(
            [
                ipywidgets.HTML("<h4>To print, as PDF</h4>"),
                row(*papers),
                ipywidgets.HTML(warning and f'<div class="hw-cuts">{warning}</div>'),
                ipywidgets.HTML("<h4>For slides</h4>For this view, press PNG or SVG on the map."),
                row(button("Every day, as an animation", self._animate, feedback)),
                ipywidgets.HTML("<h4>This day and board, for QGIS</h4>"),
                row(*(button(w, partial(self._layers, s), feedback) for w, s in formats.items())),
                self._status,
            ]
        )

    def _animate(self) -> None:
        map_options = self._map_options()
        film = partial(pictures.animation, self._script, map_options.design, map_options.overlays)
        self._make(self._script.title, ".gif", film)

    def _layers(self, suffix: str) -> None:
        day, design = self._map_options().day, self._map_options().design
        title = f"{day_name(day)} 1914 {find_design(design).short_title if design else ''}"
        self._make(title, suffix, lambda: layers.WRITERS[suffix](layers.layers_of(day, design)))

    def _show_requests(self) -> None:
        if not self._requests:
            self._status.value = ""
            return
        first, *waiting = (f"{each.title.strip()}{each.suffix}" for each in self._requests)
        text = f"Making {first}. This can take half a minute."
        if waiting:
            text += f" Next: {', '.join(waiting)}."
        self._status.value = f'<div class="hw-cuts" role="status">{escape(text)}</div>'

    def _make(self, title: str, suffix: str, write: Callable[[], bytes]) -> None:
        self._requests.append(Request(title, suffix, write))
        self._show_requests()
        if len(self._requests) == 1:
            self._make_next()

    def _make_next(self) -> None:
        request, made = self._requests[0], list[bytes]()

        def done() -> None:
            self._requests.popleft()
            self._show_requests()
            for content in made:
                self._feedback.downloader.download(request.title, request.suffix, content)
            if self._requests:
                self._make_next()

        self.job = Job(lambda _: made.append(request.write()), lambda: None, done, self._feedback)
        self.job.thread.start()
