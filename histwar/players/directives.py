"""What a question or a user tells a commander: orders that overrule his, and postings."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import date
from typing import Any, NamedTuple

from histwar.players.orders import ArmyOrder
from histwar.staging.alterations import extra_corps
from histwar.staging.questions import Change

ORDERS = "orders"
ARMY_ORDER = "army order"


class Posting(NamedTuple):
    """From a day, some formations belong to an army."""

    formations: frozenset[str]
    army: str
    since: date


Directive = ArmyOrder | Posting


def as_change(order: ArmyOrder) -> Change:
    """As plain data, for a file."""
    change: Change = {"kind": ARMY_ORDER}
    for name in (field.name for field in fields(order)):
        value: Any = getattr(order, name)
        change[name] = value.isoformat() if isinstance(value, date) else value
    change["route"] = [place if isinstance(place, str) else list(place) for place in order.route]
    change["joined_by"] = list(order.joined_by)
    return change


def order_in(change: Change) -> ArmyOrder:
    values = {name: value for name, value in change.items() if name != "kind"}
    for name in ("until", "by"):
        values[name] = values.get(name) and date.fromisoformat(values[name])
    return ArmyOrder(**values)


def directives_in(changes: Iterable[Change]) -> list[Directive]:
    found: list[Directive] = []
    for change in changes:
        if change["kind"] == ARMY_ORDER:
            found.append(order_in(change))
        elif change["kind"] == ORDERS:
            route = change.get("route", ())
            until = date.fromisoformat(change["until"])
            found += [
                ArmyOrder(
                    army,
                    change["stance"],
                    route,
                    why=change["why"],
                    until=until,
                    main_effort=change["stance"] == "advance",
                )
                for army in change["armies"]
            ]
        elif change["kind"] == "raise corps":
            found.append(Posting(frozenset(extra_corps(change)), change["army"], date.min))
        elif "army" in change:
            moved = (
                change["corps"][: change["count"]] if "corps" in change else [change["formations"]]
            )
            names = frozenset(name for corps in moved for name in corps)
            # Corps that are kept in the west stay with their own armies for as long as they did.
            since = date.fromisoformat(change.get("from", "1914-08-01"))
            found.append(Posting(names, change["army"], since))
    return found
