"""Shows what was read from an uploaded file before it is used, with a menu of encodings."""

from collections.abc import Callable
from typing import NamedTuple

import ipywidgets
from markupsafe import Markup

from histwar.errors import InputError, Tell
from histwar.markup import Macros, common
from histwar.spreadsheets.uploads import ENCODINGS, Upload
from histwar.spreadsheets.writing import Rows
from histwar.ui.widgets.controls import button, menu_options, on_change, row
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("widgets/preview.html")

MOST_ROWS_SHOWN = 200


class Reading(NamedTuple):
    title: str
    rows: Rows
    use: Callable[[], object]


def _table(reading: Reading) -> Markup:
    shown = reading.rows[:MOST_ROWS_SHOWN]
    columns = [column for column in shown[0] if any(each[column] for each in shown)]
    return _HTML.table(reading.title, len(reading.rows), columns, shown)


class Preview:
    """`read` raises InputError for a file that cannot be used. `accept` labels the button."""

    def __init__(
        self,
        read: Callable[[Upload, Tell], Reading],
        accept: str,
        feedback: Feedback,
        encoding: str | None = None,
    ) -> None:
        self._read = read
        self._usual = encoding or ""
        self._upload: Upload | None = None
        self._reading: Reading | None = None
        options = {"": "Detect it"} | {name: f"{use} ({name})" for name, use in ENCODINGS.items()}
        options.setdefault(self._usual, self._usual)
        self._menu = ipywidgets.Dropdown(
            description="Encoding",
            options=menu_options(options),
            value=self._usual,
        )
        on_change(self._menu, lambda _: self._draw(), feedback)
        self._accept = button(accept, self._use, feedback)
        self._shown = ipywidgets.HTML()
        cancel = button("Cancel", self.close, feedback)
        self.widget = ipywidgets.VBox([row(self._menu, self._accept, cancel), self._shown])
        self.close()

    def show(self, upload: Upload) -> None:
        # The encoding that suited the last file may garble this one.
        self.close()
        self._upload = upload
        is_workbook = upload.content.startswith(b"PK\3\4")
        self._menu.layout.display = "none" if is_workbook else None
        self._draw()
        self.widget.layout.display = None
        self.widget.add_class("hw-previewing")

    def close(self) -> None:
        self._upload = self._reading = None
        self._menu.value = self._usual
        self._shown.value = ""
        self.widget.layout.display = "none"
        self.widget.remove_class("hw-previewing")

    def _draw(self) -> None:
        if self._upload is None:
            return
        upload = self._upload._replace(encoding=self._menu.value or None)
        self._reading = None
        notes = list[str]()
        try:
            self._reading = self._read(upload, notes.append)
            result = _table(self._reading)
        except InputError as error:
            result = common.notice(str(error), role="alert")
        self._shown.value = (
            Markup().join(common.notice(note, role="status") for note in notes) + result
        )
        self._accept.disabled = self._reading is None

    def _use(self) -> None:
        if reading := self._reading:
            self.close()
            reading.use()
