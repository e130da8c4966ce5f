"""Files between the kernel and the browser, which may be on another computer."""

import re
from collections.abc import Callable
from pathlib import Path

import anywidget
import ipywidgets

from histwar import scripts
from histwar.spreadsheets.uploads import Upload

# Set for a student's page, whose folder is on the teacher's computer and out of their reach.
remote = False


def where_kept() -> str:
    return "on your teacher's computer" if remote else "beside this notebook"


class Downloader(anywidget.AnyWidget):
    """An invisible widget that makes the browser download a file."""

    _esm = scripts.joined("downloader.js")

    def download(self, title: str, suffix: str, content: bytes) -> str:
        """The browser tells the user once the file has arrived."""
        name = (re.sub(r"[\W_]+", " ", title)[:80].strip() or "histwar") + suffix
        self.send({"name": name}, [content])
        return name

    def pass_on(self, path: Path) -> None:
        """A student gets a copy of whatever they save."""
        if remote:
            self.send({"name": path.name}, [path.read_bytes()])


def upload_button(text: str, accept: str, use: Callable[[Upload], None]) -> ipywidgets.FileUpload:
    widget = ipywidgets.FileUpload(description=text, tooltip=text, accept=accept, icon="")

    def received(_: object) -> None:
        for file in widget.value:
            # Emptied, so that the same file can be sent again once it has been put right.
            widget.value = ()
            use(Upload(file.name, bytes(file.content)))

    widget.observe(received, "value")
    return widget
