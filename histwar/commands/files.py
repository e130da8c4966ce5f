"""What the commands that read and write files share."""

import argparse
import sys
from collections.abc import Collection
from pathlib import Path

from histwar.errors import InputError
from histwar.files import checked_path, replacing


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="that of your CSV or TOML file, such as cp1250 or mac_roman (default: detect it)",
    )


def say(note: str) -> None:
    print(f"histwar: {note}", file=sys.stderr)


def suffix_of(path: Path, valid: Collection[str]) -> str:
    suffix = checked_path(path).suffix.lower()
    if suffix not in valid:
        raise InputError(
            f"The name of the file must end in {' or '.join(valid)}, not {path.name!r}."
        )
    return suffix


def write(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)
    print(f"Wrote {path}", file=sys.stderr)
