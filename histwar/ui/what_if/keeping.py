"""Saving a study under a name, and exporting it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets

from histwar.analysis.study import Study
from histwar.errors import InputError
from histwar.markup import Macros
from histwar.public import studies
from histwar.session import shelf
from histwar.ui.widgets.controls import button, row
from histwar.ui.widgets.downloader import where_kept
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("what_if.html")


class KeepPanel:
    def __init__(self, study: Study, feedback: Feedback) -> None:
        self._study = study
        self._downloader = feedback.downloader
        # Files that the user has made, or has been warned are about to be replaced.
        self._agreed: set[Path] = set()
        # What became of the last press, and if it wrote a file, how many runs there were then.
        self._message = ""
        self._exported_runs: int | None = None
        self.name = ipywidgets.Text(placeholder="A name for this study")
        self._status = ipywidgets.HTML()
        report = studies.Study.of(study).report
        buttons = [
            button("Save", partial(self._write, ".json", self._save), feedback),
            button("Report", partial(self._write, ".pdf", report), feedback, "A PDF to hand in"),
            button("CSV", partial(self._write, ".csv", study.to_csv), feedback),
            button("GeoPackage", partial(self._write, ".gpkg", study.to_geopackage), feedback),
        ]
        self.widget = ipywidgets.VBox([row(self.name, *buttons), self._status])

    def _save(self, path: Path) -> None:
        self._study.save(path)
        self._study._checkpoints.add(path)

    def _write(self, suffix: str, write: Callable[[Path], None]) -> None:
        self._exported_runs = None
        try:
            path = shelf.path_for(self.name.value, shelf.STUDIES).with_suffix(suffix)
            own = path in self._agreed or path.absolute() in self._study._checkpoints.paths
            if path.exists() and not own:
                text = f"There is already a file called {path.name}. Press again to replace it."
            else:
                shelf.make(shelf.STUDIES)
                runs = len(self._study._paired)
                write(path)
                self._downloader.pass_on(path)
                text = f"Saved as {path}, {where_kept()}."
                self._exported_runs = runs
            self._agreed.add(path)
        except InputError as error:
            text = str(error)
        self._message = text
        self.refresh()

    def refresh(self) -> None:
        checkpoints = self._study._checkpoints
        if self._exported_runs not in (None, len(self._study._paired)):
            self._message = ""
        self._status.value = _HTML.keeping(self._message, checkpoints.failure, checkpoints.paths)
