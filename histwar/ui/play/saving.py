"""The page that saves a game, and the autosave behind it."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets

from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.markup import Macros, common
from histwar.session import shelf
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.downloader import where_kept
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("play/panels.html")


class SavePanel:
    def __init__(self, game: Game, choose_another: Callable[[], None], feedback: Feedback) -> None:
        self._game = game
        self._autosave = shelf.new_autosave()
        self._autosaved = self._moment()
        self._feedback = feedback
        # A file that the player has made, or has been warned is about to be replaced.
        self._agreed: Path | None = None
        self.name = ipywidgets.Text(placeholder="A name for this game")
        self._status = ipywidgets.HTML()
        about = ipywidgets.HTML(_HTML.about_saving(self._autosave.stem, shelf.FOLDER, where_kept()))
        save = styled(button("Save", self._save, feedback), "hw-primary")
        another = button("Start or open another game", choose_another, feedback)
        self.widget = ipywidgets.VBox([about, row(self.name, save), self._status, row(another)])

    def _moment(self) -> object:
        """Differs whenever a save would."""
        return self._game.action_count, self._game.last_action, self._game.session

    def autosave(self) -> None:
        if self._moment() == self._autosaved:
            return
        # What was saved under a name is no longer this position.
        self._status.value = ""
        try:
            shelf.put(self._game, self._autosave)
        except InputError as error:
            self._autosaved = None
            self._feedback.tell(f"The game is not being saved. {error}")
        else:
            self._autosaved = self._moment()

    def _save(self) -> None:
        try:
            path = shelf.path_for(self.name.value)
            if path.exists() and path != self._agreed:
                text = (
                    f"There is already a game called {path.stem}. Press Save again to replace it."
                )
            else:
                shelf.put(self._game, path)
                self._feedback.downloader.pass_on(path)
                text = f"Saved as {path.stem}."
            self._agreed = path
        except InputError as error:
            text = str(error)
        self._status.value = common.notice(text, role="status")
