"""`histwar what-if`."""

import argparse
import signal
import sys
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from histwar.designs import DESIGNS
from histwar.errors import InputError
from histwar.players.orders import ArmyOrder

if TYPE_CHECKING:
    from histwar.analysis.study import Study
    from histwar.analysis.study_spec import StudySpec

FAILED = 1
INTERRUPTED = 130
BAR = 30
T = TypeVar("T")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("design", nargs="?", help=f"one of: {', '.join(DESIGNS)}")
    add("questions", nargs="*", metavar="QUESTION[=DEGREE]", help="with none, only the baseline")
    add(
        "--list",
        action="store_true",
        help="list the questions, and any that the design cannot express",
    )
    add("--runs", type=int, default=200, help="games each way (default: %(default)s)")
    add("--seed", type=int, default=1)
    for side in ("german", "entente"):
        players = "planned (the default), general, historical or random"
        add(f"--{side}", default="planned", metavar="PLAYER", help=players)
    add("--start", metavar="DATE|FILE", help="a day, such as 1914-08-25, or a saved game")
    add("--scenario")
    add("--move", action="append", default=[], metavar="COUNTER=CELL", help="or add one")
    add("--remove", action="append", default=[], metavar="COUNTER")
    add(
        "--order",
        action="append",
        default=[],
        metavar="ARMY=STANCE[,PLACE...]",
        help="such as de-1st=advance,Amiens,Mantes",
    )
    add("--workers", type=int, help="processes to use (default: one for each core)")
    add(
        "--save",
        type=Path,
        metavar="FILE",
        help="keep the study there, and go on from what is there",
    )
    add("--report", type=Path, metavar="FILE", help="write a PDF to hand in")
    add("--csv", type=Path, metavar="FILE")
    add("--geopackage", type=Path, metavar="FILE")


def _each_once(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice, in ways that contradict each other.")
    return found


def _with_degree(question: str) -> tuple[str, float | None]:
    name, _, degree = question.partition("=")
    try:
        return name, float(degree) if degree else None
    except ValueError:
        raise InputError(f"The degree of {name} is a number, not {degree!r}.") from None


def _order(given: str) -> ArmyOrder:
    army, equals, rest = given.partition("=")
    if not equals:
        raise InputError(f"--order takes ARMY=STANCE,PLACE,PLACE, not {given!r}.")
    stance, *route = (part.strip() for part in rest.split(","))
    return ArmyOrder(army.strip(), stance, route)


def _spec(options: argparse.Namespace, questions: list[str]) -> "StudySpec":
    from histwar.analysis.study_spec import study_spec

    edits: list[tuple[str, str | None]] = []
    for move in options.move:
        counter, equals, cell = move.partition("=")
        if not equals:
            raise InputError(f"--move takes COUNTER=CELL, not {move!r}.")
        edits.append((counter, cell))
    edits += [(counter, None) for counter in options.remove]
    players = options.german, options.entente
    return study_spec(
        options.design,
        _each_once(map(_with_degree, questions)),
        options.seed,
        players,
        options.start,
        options.scenario,
        _each_once(edits),
        list(map(_order, options.order)),
    )


def _list(options: argparse.Namespace) -> None:
    from histwar.staging.questions import QUESTIONS

    for name, question in QUESTIONS.items():
        if options.design and question.design not in (None, options.design):
            continue
        print(f"{name}\n    {question.title}")
        if degree := question.degree:
            span = f"{degree.least:g} to {degree.most:g} {degree.words}"
            print(f"    {span} (default: {degree.usual:g})")
        if options.design:
            why = _spec(options, [name]).obstacle(name, degree.usual if degree else None)
            if why:
                print(f"    Not in this design. {why}")


def _check_outputs(options: argparse.Namespace) -> None:
    """Before any game is played, so that none is played in vain."""
    from histwar.analysis import study_export, study_file

    given = {
        "--save": options.save,
        "--csv": options.csv,
        "--geopackage": options.geopackage,
        "--report": options.report,
    }
    paths = {flag: study_file.destination(path) for flag, path in given.items() if path}
    for one, other in combinations(paths, 2):
        # Windows and macOS take no account of case.
        if str(paths[one].resolve()).casefold() == str(paths[other].resolve()).casefold():
            raise InputError(f"{one} and {other} both name {paths[one]}. Give each its own file.")
    for path in filter(None, (options.csv, options.geopackage, options.report)):
        study_export.destination(path)


def _play(found: "Study", options: argparse.Namespace) -> int:
    """Returns the exit status."""
    from histwar.analysis.study import CutShort

    def progress() -> None:
        if sys.stderr.isatty():
            done = len(found._paired)
            wanted = found._wanted
            bar = "#" * (BAR * done // wanted)
            end = "\n" if done == wanted else ""
            print(f"\r[{bar:<{BAR}}] {done} of {wanted}", end=end, file=sys.stderr)

    # A study that is terminated saves its runs and stops its workers, as after Ctrl-C.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        found._play(options.workers, progress)
    except KeyboardInterrupt:
        how = (
            "Run the same command to go on."
            if options.save
            else "With --save it could go on later."
        )
        print(f"\nInterrupted. {how}", file=sys.stderr)
        return INTERRUPTED
    except CutShort as reason:
        print(f"\nhistwar: {reason}", file=sys.stderr)
        return FAILED
    finally:
        signal.signal(signal.SIGTERM, usual)
    return 0


def run(options: argparse.Namespace) -> int:
    # These take seconds to load, which `histwar lab` and --help should not pay.
    from histwar.analysis import study
    from histwar.public.studies import Study

    if options.list:
        _list(options)
        return 0
    if options.design is None:
        raise InputError(f"Name a design: {', '.join(DESIGNS)}. --list shows the questions.")
    if options.workers is not None and options.workers < 1:
        raise InputError(f"--workers is 1 or more, not {options.workers}.")
    _check_outputs(options)
    found = study.begin(_spec(options, options.questions), options.runs, options.save)
    if options.save:
        found._checkpoints.add(options.save.expanduser())
    status = _play(found, options)
    if found._checkpoints.failure:
        print(f"histwar: {found._checkpoints.rescue()}", file=sys.stderr)
        status = FAILED
    print(found)
    if options.csv:
        found.to_csv(options.csv)
    if options.geopackage:
        found.to_geopackage(options.geopackage)
    if options.report:
        Study.of(found).report(options.report)
    return status
