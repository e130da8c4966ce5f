"""The designs. Each subpackage is one, and is found by its `DESIGN`."""

from importlib import import_module
from pkgutil import iter_modules

from histwar.engine.design import Design
from histwar.errors import unknown

_FOUND: list[Design] = [
    import_module(f"{__name__}.{module.name}").DESIGN for module in iter_modules(__path__)
]
_BY_ID = {found.id: found for found in sorted(_FOUND, key=lambda found: found.order)}

DESIGNS: tuple[str, ...] = tuple(_BY_ID)


def find_design(design: str) -> Design:
    if not isinstance(design, str) or design not in DESIGNS:
        raise unknown("design", design, DESIGNS)
    return _BY_ID[design]
