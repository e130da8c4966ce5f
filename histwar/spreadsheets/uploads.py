"""A user's file as bytes, and as text."""

import os
import re
from typing import NamedTuple

from histwar.errors import InputError, Tell
from histwar.files import checked_path

# The largest real table is under 1 MB.
MOST_BYTES = 10_000_000
# Those that a menu offers. Any other that Python knows can be named too.
ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode text",
    "cp1252": "Windows, Western European",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp1255": "Windows, Hebrew",
    "cp1256": "Windows, Arabic",
    "cp1257": "Windows, Baltic",
    "cp1258": "Windows, Vietnamese",
    "cp874": "Windows, Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp850": "MS-DOS",
    "mac_roman": "Macintosh",
}
# Each further candidate, even mac_roman, makes more Western European files come out wrong.
# Only with ascii among them does the library settle on UTF-8 without trying the rest.
_UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_CANDIDATES = (*_UNICODE, "cp1252", "cp1251", "cp850")
_WORDS_SHOWN = 8
_ADVICE = "name its encoding, or save it as xlsx or as CSV UTF-8"


class Upload(NamedTuple):
    name: str
    content: bytes
    # As the user named it. With None, it is detected.
    encoding: str | None = None


Source = str | os.PathLike[str] | Upload


def check_encoding(encoding: object) -> None:
    if encoding is None:
        return
    try:
        "a".encode(encoding)  # type: ignore[arg-type]
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"Unknown encoding {encoding!r:.40}. The usual ones are: {', '.join(ENCODINGS)}."
        ) from None


def opened(source: Source, encoding: str | None = None) -> Upload:
    check_encoding(encoding)
    if not isinstance(source, Upload):
        path = checked_path(source)
        try:
            with path.open("rb") as file:
                source = Upload(path.name, file.read(MOST_BYTES + 1))
        except OSError as error:
            raise InputError(f"Cannot open {path}: {error.strerror}.") from error
    if len(source.content) > MOST_BYTES:
        raise InputError(f"{source.name} is over the limit of {MOST_BYTES // 10**6} MB.")
    return source._replace(encoding=encoding or source.encoding)


def _as_named(upload: Upload, encoding: str) -> str:
    try:
        return upload.content.decode(encoding)
    except UnicodeError:
        raise InputError(f"{upload.name} is not in {encoding}. Name another encoding.") from None


def _as_detected(upload: Upload, tell: Tell) -> str:
    from charset_normalizer import from_bytes

    # Otherwise words such as "coding: koi8" in a teacher's text would count as a declaration.
    match = from_bytes(
        upload.content, cp_isolation=list(_CANDIDATES), preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(f"{upload.name} cannot be read as text. If it is a table, {_ADVICE}.")
    text = str(match)
    if match.encoding not in _UNICODE:
        # Several may give the same text, and the commonest is the least surprising to name.
        used = min(match.could_be_from_charset, key=_CANDIDATES.index)
        words = dict.fromkeys(w[:30] for w in re.split(r'[\x00- ,.;"]', text) if not w.isascii())
        tell(
            f"{upload.name} was read as {used} ({ENCODINGS[used]}), which "
            f"gives: {', '.join(list(words)[:_WORDS_SHOWN])}. If that looks wrong, {_ADVICE}."
        )
    return text


def text_of(upload: Upload, tell: Tell) -> str:
    text = _as_named(upload, upload.encoding) if upload.encoding else _as_detected(upload, tell)
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if not text.strip():
        raise InputError(f"{upload.name} is empty.")
    if "\0" in text:
        raise InputError(f"{upload.name} is not a text file or an xlsx workbook.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
