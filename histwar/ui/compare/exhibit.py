"""A chart and the table behind it, with buttons that save them."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from html import escape
from io import BytesIO
from itertools import count
from pathlib import Path

import ipywidgets
import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from histwar.analysis.study_export import write_csv
from histwar.errors import InputError
from histwar.files import replacing
from histwar.ui.controls import button, row, styled
from histwar.ui.feedback import Feedback
from histwar.ui.play import shelf

FOLDER = Path("figures")
# Words stay words in an SVG, which is quicker to draw and can be edited.
_STYLE = {
    "font.size": 11.5,
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "svg.fonttype": "none",
}


class Exhibit:
    """`name` is that of its files. One that is already there is never replaced."""

    def __init__(self, name: str, feedback: Feedback, drawn: bool = True) -> None:
        self._name, self.table, self._courier = name, pd.DataFrame(), feedback.courier
        self._draw: Callable[[], Figure] = Figure
        self.picture = styled(ipywidgets.HTML(), "hw-chart")
        self._status = styled(ipywidgets.HTML(), "hw-grow", "hw-saved")
        kinds = ("png", "svg", "csv") if drawn else ("csv",)
        self._buttons = [
            button(f"Save {k.upper()}", partial(self._save, k), feedback) for k in kinds
        ]
        self.saving = row(self._status, *self._buttons)
        self.say("")

    def say(self, text: str) -> None:
        """In place of a chart."""
        self.picture.value = text and f'<p class="hw-waiting">{escape(text)}</p>'
        for each in self._buttons:
            each.disabled = True

    def _image(self, kind: str) -> bytes:
        with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
            self._draw().savefig(image := BytesIO(), format=kind, dpi=160)
        return image.getvalue()

    def show(
        self, table: pd.DataFrame, draw: Callable[[], Figure] | None = None, about: str = ""
    ) -> None:
        """`about` describes the chart to a reader who cannot see it."""
        self.table, self._status.value = table, ""
        for each in self._buttons:
            each.disabled = False
        if draw:
            self._draw = draw
            source = f"data:image/svg+xml;base64,{b64encode(self._image('svg')).decode()}"
            self.picture.value = f'<img src="{source}" alt="{escape(about)}">'

    def _save(self, kind: str) -> None:
        try:
            shelf.make(FOLDER)
            path = next(
                p for n in count(1) if not (p := FOLDER / f"{self._name} {n}.{kind}").exists()
            )
            if kind == "csv":
                write_csv(path, self.table.reset_index(drop=not any(self.table.index.names)))
            else:
                with replacing(path) as partial_file:
                    partial_file.write_bytes(self._image(kind))
            self._courier.pass_on(path)
            self._status.value = escape(f"Saved as {path}")
        except InputError as error:
            self._status.value = escape(str(error))
