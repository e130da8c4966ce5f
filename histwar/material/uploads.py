"""A user's file as bytes, and as text in whichever encoding it was saved."""

import codecs
import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from histwar.errors import InputError
from histwar.files import checked_path

# The largest real table is under 1 MB.
MOST_BYTES = 10_000_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's CSV on Windows, its "MS-DOS" CSV, and its "Macintosh" CSV.
_OLD_ENCODINGS = ("cp1252", "cp850", "mac_roman")
_LIKELY = re.compile("[a-zA-Z][àâäçéèêëîïôöùûüßœ’]|[ÉÈÎ][a-zA-Z]|[àéêîô][a-z ]")
_UNLIKELY = re.compile("[a-z][À-ÞŠŽ]|[ƒ\u201a†‡\u02c6‰ŠŽšž][a-z]")


class Upload(NamedTuple):
    name: str
    content: bytes


Source = str | os.PathLike[str] | Upload


def opened(source: Source) -> Upload:
    if not isinstance(source, Upload):
        path = checked_path(source)
        try:
            with path.open("rb") as file:
                source = Upload(Path(path).name, file.read(MOST_BYTES + 1))
        except OSError as error:
            raise InputError(f"Cannot open {path}: {error.strerror}.") from error
    if len(source.content) > MOST_BYTES:
        raise InputError(f"{source.name} is over the limit of {MOST_BYTES // 10**6} MB.")
    return source


def _decoded(raw: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return raw.decode(encoding)
    if (start := raw[:200]).count(0) > len(start) / 3:
        return raw.decode(
            "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
        )
    try:
        return raw.decode()
    except UnicodeDecodeError:
        if raw.startswith(codecs.BOM_UTF8):
            raise
    readings = [raw.decode(encoding, "replace") for encoding in _OLD_ENCODINGS]
    return max(
        readings,
        key=lambda t: len(_LIKELY.findall(t)) - len(_UNLIKELY.findall(t)) - t.count("\ufffd"),
    )


def text_of(upload: Upload) -> str:
    try:
        text = _decoded(upload.content).lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeDecodeError as error:
        raise InputError(f"{upload.name} is garbled or cut short at byte {error.start}.") from None
    if not text.strip():
        raise InputError(f"{upload.name} is empty.")
    if "\0" in text:
        raise InputError(f"{upload.name} is not a text file or an xlsx workbook.")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
