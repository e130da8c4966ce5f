"""`histwar handout` and `histwar export`."""

import argparse
import os
from pathlib import Path

from histwar.commands import files
from histwar.designs import DESIGNS, find_design
from histwar.errors import InputError, unknown
from histwar.files import checked_path

_STAGE = "1 to 4, or the file of a lesson of your own"


def add_handout_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("stage", help=_STAGE)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .pdf")
    parser.add_argument("--key", type=Path, metavar="FILE", help="the default is FILE-key.pdf")
    files.add_encoding(parser)


def handout(options: argparse.Namespace) -> int:
    from histwar.export import handout as papers
    from histwar.teaching.own_lessons import any_script

    path = options.output
    files.suffix_of(path, [".pdf"])
    key = options.key or path.with_stem(f"{path.stem}-key")
    files.suffix_of(key, [".pdf"])
    if os.path.realpath(checked_path(key)) == os.path.realpath(checked_path(path)):
        raise InputError("The answer key needs a file of its own.")
    script = any_script(options.stage, options.encoding, files.say)
    if warning := papers.warning(script):
        files.say(warning)
    for target, content in {path: papers.handout(script), key: papers.answer_key(script)}.items():
        files.write(target, content)
    return 0


def add_export_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    kinds = ".png or .svg of a date, .gif of a stage, .geojson or .gpkg"
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=kinds)
    add("--date", help="a day, such as 1914-09-05")
    add("--stage", help=f"{_STAGE}. With a date, it gives the view")
    add("--board", metavar="DESIGN", help=f"one of: {', '.join(DESIGNS)}")
    add("--overlays", nargs="*", default=["control"], help="any of: control, supply, combat")
    files.add_encoding(parser)


def export(options: argparse.Namespace) -> int:
    from histwar.export import layers, pictures
    from histwar.geo.places import locate
    from histwar.history.days import parse_day
    from histwar.staging.history_snapshot import OVERLAYS, MapOptions
    from histwar.teaching.own_lessons import WHOLE_FRONT, any_script

    suffix = files.suffix_of(options.output, (".png", ".svg", ".gif", *layers.WRITERS))
    day = None if options.date is None else parse_day(options.date)
    design = None if options.board is None else find_design(options.board).id
    script = None
    if options.stage is not None:
        script = any_script(options.stage, options.encoding, files.say)
    overlays = frozenset(options.overlays)
    if strange := overlays.difference(OVERLAYS):
        raise unknown("overlay", min(strange), OVERLAYS)
    if suffix in layers.WRITERS and (day or design):
        content = layers.WRITERS[suffix](layers.layers_of(day, design))
    elif suffix == ".gif" and script:
        content = pictures.animation(script, design, overlays)
    elif suffix in (".png", ".svg") and day:
        places = script.look_at if script else list(map(locate, WHOLE_FRONT))
        drawing = pictures.day_svg(
            pictures.fitted(places, pictures.SLIDE), MapOptions(day, design, overlays)
        )
        content = pictures.png(drawing) if suffix == ".png" else drawing.encode()
    else:
        if suffix == ".gif":
            needs = "--stage"
        elif suffix in layers.WRITERS:
            needs = "--date or --board"
        else:
            needs = "--date"
        raise InputError(f"A {suffix} file needs {needs}.")
    files.write(options.output, content)
    return 0
