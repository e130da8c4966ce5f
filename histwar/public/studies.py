"""What-if studies, as users get them."""

from concurrent.futures import Executor

from histwar.analysis import study, study_export
from histwar.analysis.study import File
from histwar.analysis.study_spec import Edits, Start, study_spec
from histwar.files import replacing
from histwar.players.command import Orders
from histwar.players.computer import PLANNED
from histwar.public.games import Game
from histwar.staging.questions import Asking


class Study(study.Study):
    """Made by `histwar.what_if` or `histwar.load`."""

    def replay(self, run: int, baseline: bool = False) -> Game:
        """The whole game of one run, played again from its seed."""
        return Game.of(super().replay(run, baseline))

    def report(self, path: File) -> None:
        """Writes a PDF with the question, the method, maps, charts, limits and seeds."""
        # Loaded here, as a study that is only played has no need to draw.
        from histwar.export.study_pdf import study_pdf

        destination = study_export.destination(path)
        content = study_pdf(self)
        with replacing(destination) as partial:
            partial.write_bytes(content)


def what_if(
    design: str,
    question: Asking = None,
    runs: int = 200,
    seed: int = 1,
    german: str = PLANNED,
    entente: str = PLANNED,
    executor: Executor | None = None,
    *,
    start: Start = None,
    scenario: str | None = None,
    edits: Edits | None = None,
    path: File | None = None,
    orders: Orders = None,
) -> Study:
    """Has the computer play a design many times, with and without a change.

    `question` is an id in QUESTIONS, a list of them, or a dict from ids to degrees. `start` is a
    date, a game or a saved game's file. `edits` gives counters new cells, or None to take them
    away. `orders` overrule the commanders of some armies. With `path`, the study is saved there as
    it goes, and goes on from what is there.
    """
    spec = study_spec(design, question, seed, (german, entente), start, scenario, edits, orders)
    found = Study.of(study.begin(spec, runs, path))
    found.resume(executor, path)
    return found
