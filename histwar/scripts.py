"""The browser's scripts, each joined with those that it imports, as a page cannot fetch any."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "browser"
_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)


def _gather(path: Path, found: dict[Path, str]) -> None:
    if path not in found:
        text = path.read_text(encoding="utf-8")
        for other in _IMPORT.findall(text):
            _gather((path.parent / other).resolve(), found)
        found[path] = _IMPORT.sub("", text)


@cache
def joined(name: str) -> str:
    """As one module, so no two of them may have a name in common."""
    found: dict[Path, str] = {}
    _gather((FOLDER / name).resolve(), found)
    return "\n".join(found.values())


@cache
def styles(*names: str) -> str:
    return "".join((FOLDER / "styles" / name).read_text(encoding="utf-8") for name in names)
