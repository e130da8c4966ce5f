"""Where the owner of a printed game puts its real tables in place of ours."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from histwar.errors import Tell
from histwar.markup import Macros
from histwar.spreadsheets.layouts import described, layout
from histwar.spreadsheets.own_tables import clean_copy, read_table
from histwar.spreadsheets.uploads import Upload
from histwar.spreadsheets.writing import xlsx_bytes
from histwar.staging.trial import try_tables
from histwar.ui.widgets.controls import button, on_change, row
from histwar.ui.widgets.downloader import upload_button
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.preview import Preview, Reading

_HTML = Macros("play/panels.html")


class OwnTables:
    """`say` sets the form's notice."""

    def __init__(self, say: Callable[[str], None], feedback: Feedback) -> None:
        self._say = say
        self._feedback = feedback
        self._design = ""
        self._files: dict[str, dict[str, Upload]] = {}
        self.table = ipywidgets.Dropdown(description="Own tables")
        self._in_use = ipywidgets.HTML()
        self._forget = button("Use histwar's again", self._clear, feedback)
        self.preview = Preview(self._read, "Use this table", feedback)
        on_change(self.table, lambda _: self.preview.close(), feedback)
        upload = upload_button(
            "Upload mine", ".xlsx,.csv,.tsv,.txt", feedback.guard(self.preview.show)
        )
        download = button("Download", self._template, feedback, "This table as xlsx, to correct")
        self.widget = ipywidgets.VBox(
            [
                row(self.table, download, upload),
                self.preview.widget,
                row(self._in_use, self._forget),
            ]
        )
        self.widget.add_class("hw-own")

    @property
    def files(self) -> dict[str, Upload]:
        return self._files.setdefault(self._design, {})

    def show(self, design: str) -> None:
        if design != self._design:
            self._design = design
            tables = described(design).items()
            self.table.options = [(f"{name}: {each['about']}", name) for name, each in tables]
            self.table.index = 0
            self.preview.close()
        names = ", ".join(f"{name} from {file.name}" for name, file in self.files.items())
        self._in_use.value = _HTML.own_tables(names)
        self._forget.layout.display = None if names else "none"

    def _template(self) -> None:
        name = self.table.value
        content = xlsx_bytes(name, layout(self._design, name).shipped)
        self._feedback.downloader.download(f"{self._design} {name}", ".xlsx", content)

    def _read(self, upload: Upload, tell: Tell) -> Reading:
        name = self.table.value
        rows = read_table(self._design, name, upload, tell=tell)
        file = clean_copy(upload.name, rows)
        try_tables(self._design, self.files | {name: file})
        return Reading(name, rows, partial(self._use, name, file))

    def _use(self, name: str, file: Upload) -> None:
        self.files[name] = file
        self._say("")
        self.show(self._design)

    def _clear(self) -> None:
        self.files.clear()
        self.show(self._design)
