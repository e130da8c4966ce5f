"""Short words for playing and inspecting a small position of any design."""

import pytest

from histwar import Action, IllegalAction


def named(names, value):
    return next(name for name in names if names[name] == value)


class Driver:
    """A design's subclass gives it a `game`, and `boxes`, the places off the map by name."""

    @property
    def state(self):
        return self.game._state

    def _unit(self, name):
        return self.state.components.number[name]

    def action(self, kind, what=None):
        is_cell = what is not None and (
            what.isdigit() or what in self.state.components.graph.number
        )
        return Action(kind, cell=what) if is_cell else Action(kind, what)

    def do(self, kind, what=None, rolls=()):
        self.game.apply(self.action(kind, what), rolls)
        return self

    def offered(self, kind):
        return {a.piece or a.cell for a in self.game.legal_actions() if a.kind == kind}

    def refusal(self, kind, what=None):
        """The number of the rule that forbids an action."""
        with pytest.raises(IllegalAction) as refused:
            self.do(kind, what)
        return refused.value.rule

    def where(self, name):
        cell = self.state.cell[self._unit(name)]
        return self.state.components.graph.ids[cell] if cell >= 0 else named(self.boxes, cell)

    def steps(self, *names):
        return [self.state.steps[self._unit(name)] for name in names]

    def holder(self, cell):
        return self.game.view("both").control[cell]

    def factors(self, name):
        return next(p.factors for p in self.game.view("both").pieces if p.id == name)

    def supplied(self, side):
        return {trace.piece for trace in self.game.supply(side) if trace.supplied}

    def label(self, kind, what=None):
        return self.game.describe(self.action(kind, what))

    def costs(self, kind, what=None):
        return self.game.costs(self.action(kind, what))

    def why_not(self, kind, what=None):
        """The whole refusal, as in "10.3: No counter may..."."""
        return ": ".join(self.game.why_not(self.action(kind, what)))

    @property
    def asked(self):
        return self.game.prompt.text

    def said(self, rule):
        return " ".join(event.text for event in self.game.log("both") if event.rule == rule)
