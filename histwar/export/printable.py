"""Which letters a PDF can show rightly. It sets them one by one, from left to right."""

import unicodedata
from functools import cache

from fontTools.ttLib import TTFont
from fontTools.unicodedata import script, script_horizontal_direction, script_name

from histwar.export.pictures import font_folder

BOX = "□"
# The fonts have the letters of Lao, but its marks need placing.
_SHAPED = {"Laoo"}
# Unicode's codes for what belongs to no one script, such as emoji.
_NO_SCRIPT = {"Zyyy", "Zinh", "Zzzz"}
_EXAMPLES = 5


@cache
def _in_the_fonts() -> set[int]:
    with (
        TTFont(font_folder() / "DejaVuSans.ttf") as plain,
        TTFont(font_folder() / "DejaVuSans-Bold.ttf") as bold,
    ):
        return plain.getBestCmap().keys() & bold.getBestCmap().keys()


def _visible(text: str) -> list[str]:
    """Without joiners, soft hyphens and marks of direction."""
    return [letter for letter in text if unicodedata.category(letter) != "Cf"]


@cache
def _prints(letter: str) -> bool:
    return letter in "\n\t" or (
        ord(letter) in _in_the_fonts()
        and script(letter) not in _SHAPED
        and script_horizontal_direction(script(letter), "LTR") == "LTR"
    )


def printable(text: str) -> str:
    """With a box for any other letter, as a word that is printed backwards would pass for right."""
    return "".join(letter if _prints(letter) else BOX for letter in _visible(text))


def unprintable(text: str) -> list[str]:
    """Each script that cannot be printed, with a few of its letters."""
    by_script: dict[str, list[str]] = {}
    for letter in dict.fromkeys(_visible(text)):
        if not _prints(letter):
            code = script(letter)
            name = "some signs" if code in _NO_SCRIPT else script_name(code)
            by_script.setdefault("Chinese characters" if code == "Hani" else name, []).append(
                letter
            )
    return [f"{name} ({''.join(letters[:_EXAMPLES])})" for name, letters in by_script.items()]
