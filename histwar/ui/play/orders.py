"""The panel that says what to do next, and offers it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape

import ipywidgets

from histwar.designs import find_design
from histwar.engine.decisions import SELECT, TARGET, Action
from histwar.engine.events import counted
from histwar.engine.game import Game
from histwar.engine.view import Forecast, Trace, View
from histwar.errors import InputError
from histwar.render import game_symbols, legend
from histwar.session.session import Session
from histwar.staging.game_snapshot import Choices
from histwar.staging.redrawn import ground_of, redrawn_in
from histwar.ui.widgets.controls import (
    badge,
    button,
    chance_bar,
    cited,
    discard,
    facts,
    on_change,
    row,
    styled,
)
from histwar.ui.widgets.details import cell_facts
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.stack_list import stack_list

# Longer lists of cells or counters are left to the map.
MOST_BUTTONS = 7
NEWS_LINES = 24
_COST_TONES = ("free", "costly", "risky")


def _tone(game: Game, action: Action) -> str:
    if action.kind == TARGET:
        return "enemy"
    return _COST_TONES[min(len(game.costs(action)), len(_COST_TONES) - 1)]


def _by_click(game: Game) -> dict[str, Action]:
    """A click on a cell takes the first action there."""
    return {action.cell: action for action in reversed(game.legal_actions()) if action.cell}


def choices_in(session: Session) -> Choices:
    game, marches = session.game, session.marches
    planned = [*marches.of(game.to_move)] if game.prompt.marching else []
    paths = tuple(tuple(march.path) for march in (*planned, marches.draft) if march)
    if marches.draft:
        return Choices(frozenset(marches.draft.paths), {"focus": marches.draft.path[1:]}, paths)
    cells: dict[str, list[str]] = defaultdict(list)
    for cell, action in _by_click(game).items():
        cells[_tone(game, action)].append(cell)
    if suggestion := session.suggestion:
        named = {action.piece for action in suggestion.actions}
        pieces = (piece for piece in game.view(session.viewer).pieces if piece.id in named)
        places = [piece.cell for piece in pieces] + [action.cell for action in suggestion.actions]
        cells["focus"] = list(dict.fromkeys(filter(None, places)))
    return Choices(frozenset(a.piece for a in game.legal_actions() if a.piece), cells, paths)


def _cost_key(game: Game) -> str:
    costs = {game.costs(a): a for a in _by_click(game).values()}
    if not any(costs):
        return ""
    return legend.key_items(
        [
            (
                game_symbols.highlight(legend.PATCH, _tone(game, costs[cost])),
                ", ".join(cost).capitalize() or "No cost",
            )
            for cost in sorted(costs, key=len)
        ]
    )


def _odds(forecast: Forecast) -> str:
    chances: dict[str, float] = defaultdict(float)
    for outcome in forecast.outcomes:
        chances[outcome.text] += float(outcome.probability)
    bars = "".join(chance_bar(text, chance) for text, chance in chances.items())
    caveat = f'<div class="hw-cuts">{escape(forecast.caveat)}</div>' if forecast.caveat else ""
    return f"{bars}{caveat}{cited(forecast.steps)}"


def _forecasts(game: Game) -> str:
    """In full for the first plain action that has one, and folded away for the others."""
    found = [(a, odds) for a in game.legal_actions() if not a.cell and (odds := game.odds(a))]
    if not found:
        return ""
    (_, first), *others = found
    folded = "".join(
        f"<details><summary>If you choose: {escape(game.describe(action))}</summary>"
        f"{_odds(odds)}</details>"
        for action, odds in others
    )
    return f"<h4>{escape(first.title)} {badge(first.provenance)}</h4>{_odds(first)}{folded}"


def _offered(game: Game, view: View, inspected: str | None) -> list[Action]:
    """The actions that get a button: all but those that the map offers better."""
    actions = game.legal_actions()
    on_cells = _by_click(game).values()
    picks = [a for a in actions if a.kind == SELECT and a.piece and not view.board]
    here = {
        piece.id for piece in view.pieces if inspected and inspected in (piece.cell, piece.also)
    }
    left = [*on_cells] * (len(on_cells) > MOST_BUTTONS)
    left += [pick for pick in picks if len(picks) > MOST_BUTTONS and pick.piece not in here]
    rows = view.board.rows.values() if view.board else ()
    left += [Action(space.action) for spaces in rows for space in spaces]
    return [action for action in actions if action not in left]


def cell_report(game: Game, view: View, cell: str | None, traces: Sequence[Trace]) -> str:
    if cell is None:
        return ""
    design, redrawn = game.design, redrawn_in(game.tables)
    word, holder = find_design(design).cell_word.capitalize(), view.control.get(cell, "neutral")
    mark = badge(ground_of(design, redrawn)[0].provenance[cell])
    ground = facts(cell_facts(design, cell, holder, redrawn))
    return (
        f"<h4>{word} {escape(cell)} {mark}</h4>{stack_list(view, cell, traces)}"
        f"<details><summary>The ground</summary>{ground}</details>"
    )


class OrdersPanel:
    """`perform` runs a change to the session, and then redraws."""

    def __init__(self, perform: Callable[[Callable[[], None]], None], feedback: Feedback) -> None:
        self._perform, self._feedback = perform, feedback
        self._session: Session | None = None
        self._prompt, self._below = styled(ipywidgets.HTML(), "hw-prompt"), ipywidgets.HTML()
        self._first = styled(ipywidgets.HBox(), "hw-actions")
        self._odds = styled(ipywidgets.HTML(), "hw-forecast")
        self._rest = styled(ipywidgets.HBox(), "hw-actions")
        self.dice = ipywidgets.Text(placeholder="Rolling real dice? Type them here, as in: 4 2")
        self.whole_stacks = ipywidgets.ToggleButton(
            description="Move whole stacks", tooltip="Every counter that can follow, does"
        )
        self.step_by_step = ipywidgets.ToggleButton(
            description="Move step by step", tooltip="Keep a counter in hand, to choose its road"
        )
        self.by_corps = ipywidgets.ToggleButton(
            description="Order a corps", tooltip="Send a whole corps along a path, however long"
        )
        on_change(
            styled(self.by_corps, "hw-overlay"), lambda _: perform(self._set_habits), feedback
        )
        for toggle in (self.whole_stacks, self.step_by_step):
            on_change(styled(toggle, "hw-overlay"), lambda _: self._set_habits(), feedback)
        body = ipywidgets.VBox([self._first, self.dice, self._odds, self._rest, self._below])
        habits = styled(row(self.by_corps, self.whole_stacks, self.step_by_step), "hw-habits")
        self.widget = ipywidgets.VBox(
            [self._prompt, styled(body, "hw-scroll", "hw-orders"), habits]
        )

    def _set_habits(self) -> None:
        if self._session:
            self._session.whole_stacks = self.whole_stacks.value
            self._session.step_by_step = self.step_by_step.value
            self._session.by_corps = self.by_corps.value
            if not self.by_corps.value:
                self._session.marches.draft = None

    def _rolls(self) -> list[int] | None:
        typed = self.dice.value.replace(",", " ").split()
        if not all(die in tuple("123456") for die in typed):
            raise InputError(
                f"Type each die as 1 to 6, with spaces between, not {self.dice.value!r}."
            )
        return [int(die) for die in typed] or None

    def _button(self, text: str, change: Callable[[], None], primary: bool) -> ipywidgets.Button:
        made = button(text, lambda: self._press(made, change), self._feedback)
        return styled(made, *["hw-primary"] * primary)

    def _press(self, pressed: ipywidgets.Button, change: Callable[[], None]) -> None:
        # A double click must not give the same order to the next decision.
        if pressed in (*self._first.children, *self._rest.children):
            self._perform(change)

    def _act(self, session: Session, action: Action) -> None:
        rolls = self._rolls() if self.dice.layout.display != "none" else None
        session.act(action, rolls)
        self.dice.value = ""

    def _set_buttons(self, first: list[ipywidgets.Button], rest: list[ipywidgets.Button]) -> None:
        old = (*self._first.children, *self._rest.children)
        self._first.children, self._rest.children = first, rest
        discard(old)

    def show_only(self, text: str, below: str, offer: str, change: Callable[[], None]) -> None:
        """A message and one button, for when no order can be given."""
        self._prompt.value = f'<div class="hw-question">{escape(text)}</div>'
        self._odds.value, self._below.value, self.dice.layout.display = "", below, "none"
        self._set_buttons([self._button(offer, change, primary=True)], [])

    def _march_buttons(self, session: Session) -> list[ipywidgets.Button]:
        marches, offers = session.marches, list[tuple[str, Callable[[], None]]]()
        if draft := marches.draft:
            go = [("March", partial(session.march, marches.give))] * (len(draft.path) > 1)
            offers = [*go, ("Cancel", marches.halt)]
        elif waiting := marches.waiting():
            words = f"Go on with {counted(len(waiting), 'march', 'marches')}"
            offers = [(words, partial(session.march, marches.march_on))]
            offers.append(("Call them off", partial(session.march, marches.call_off)))
        if session.suggestion:
            offers.insert(0, ("Do as suggested", session.follow_suggestion))
        return [self._button(*offer, primary=offer is offers[0]) for offer in offers]

    def show(self, session: Session, view: View, traces: Sequence[Trace]) -> None:
        game, prompt, self._session = session.game, view.prompt, session
        self._set_habits()
        who = f"{prompt.player or view.to_move.capitalize()}: " if view.to_move else ""
        refusal, draft = session.refusal, session.marches.draft
        grouped = any(piece.group for piece in view.pieces)
        self.by_corps.layout.display = None if grouped else "none"
        if session.drafting:
            path = draft and f"Click the hexes that {draft.name} is to pass, and then March."
            prompt = replace(
                prompt, text=path or "Click any counter of the corps that is to march."
            )
        watched = session.keeps_secrets and prompt.shared
        self._prompt.value = (
            ('<div class="hw-note">Both teams may watch this.</div>' if watched else "")
            + f'<div class="hw-question">{who}{escape(prompt.text)} '
            f"<small>(rule&nbsp;{escape(prompt.rule)})</small></div>{_cost_key(game)}"
            + (f'<div class="hw-cuts">{escape(prompt.warning)}</div>' if prompt.warning else "")
            + (
                f'<div class="hw-refusal"><b>Why not?</b>{cited([refusal])}</div>'
                if refusal
                else ""
            )
        )
        if suggestion := session.suggestion:
            self._prompt.value += (
                f'<div class="hw-advice" role="status"><b>{escape(" › ".join(suggestion.words))}.'
                f"</b> {escape(suggestion.why)}</div>"
            )
        self._odds.value = _forecasts(game)
        rolling = prompt.shared and (self._odds.value or view.board or prompt.rolls)
        self.dice.layout.display = None if rolling else "none"
        first = self._march_buttons(session)
        rest: list[ipywidgets.Button] = []
        offered = [] if draft else _offered(game, view, session.inspected)
        # Among several plain choices none is pressed on the player, unless it is a battle's.
        open_choice = sum(not a.piece and not a.cell for a in offered) > 1 and not self._odds.value
        for action in offered:
            plain = not action.piece and not action.cell
            leading = action == game.legal_actions()[0]
            # Cancelling puts a piece down without using up its turn, so it takes this one's place.
            if not (plain and leading and prompt.holding and session.can_cancel):
                usual = not action.cell and action.piece in (None, prompt.holding)
                primary = leading and usual and not open_choice and not first
                made = self._button(
                    game.describe(action), partial(self._act, session, action), primary
                )
                (first if primary or (plain and prompt.shared) else rest).append(made)
        if session.can_cancel:
            first.append(self._button("Cancel", session.cancel, primary=False))
        self._set_buttons(first, rest)
        self._below.value = news(session) + cell_report(game, view, session.inspected, traces)


def news(session: Session) -> str:
    events = session.news()
    if not events:
        return ""
    more = len(events) - NEWS_LINES
    earlier = f'<p class="hw-note">{more} earlier lines are in the log.</p>' if more > 0 else ""
    return (
        f'<div class="hw-latest"><h4>What happened</h4>{earlier}{cited(events[-NEWS_LINES:])}</div>'
    )
