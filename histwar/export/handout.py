"""A lesson's handout, and the teacher's plan and answer key, as PDFs in black and white."""

from collections.abc import Iterable, Iterator

from reportlab.platypus import (
    Flowable,
    HRFlowable,
    Image,
    KeepTogether,
    PageBreak,
    Table,
)

from histwar.export import pictures
from histwar.export.paragraphs import paragraph
from histwar.export.pdf import WIDTH, document, picture
from histwar.export.printable import printable, unprintable
from histwar.history.days import day_name, span_name
from histwar.render import commander_map
from histwar.staging.history_snapshot import MapOptions
from histwar.teaching.answers import decision_question, questions_in
from histwar.teaching.script import Moment, Script

MAP_PIXELS = (760, 450)
SMALL_MAP_PIXELS = (860, 330)
MOST_MAPS = 4
ANSWER_LINES = 3


def _section(heading: str, entries: Iterable[tuple[str, str]]) -> list[Flowable]:
    texts = [paragraph(text, lead) for lead, text in entries]
    return [paragraph(heading, style="heading"), *texts] if texts else []


def _table(rows: Iterable[tuple[str, str]]) -> Table:
    cells = [[paragraph("", first), paragraph(second)] for first, second in rows]
    rules = [("LINEABOVE", (0, 0), (-1, -1), 0.4, "grey"), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    return Table(cells, [92, WIDTH - 92], style=rules, splitInRow=1)


def _map(drawing: str) -> Image:
    return picture(pictures.png(drawing), grey=True)


def _moment_map(moment: Moment) -> Image:
    map_options = MapOptions(moment.day, moment.board or None, moment.overlays)
    title = f"{day_name(moment.day)} 1914: {printable(moment.title)[:70]}"
    return _map(
        pictures.day_svg(pictures.fitted(moment.look_at, MAP_PIXELS), map_options, title, moment)
    )


def _lines() -> list[Flowable]:
    rule = {"width": "100%", "thickness": 0.4, "color": "grey", "spaceBefore": 17}
    upper = [HRFlowable(**rule, spaceAfter=0) for _ in range(ANSWER_LINES - 1)]
    return [*upper, HRFlowable(**rule, spaceAfter=8)]


def _opening(script: Script, kind: str) -> list[Flowable]:
    question = script.plan.question if script.plan else ""
    dates = f"{kind}{span_name(script.start, script.end)} 1914."
    return [paragraph(script.title, style="title"), paragraph(dates, question)]


def _for_students(script: Script) -> Iterator[Flowable]:
    """The decisions come before the timeline, which gives them away."""
    plan = script.plan
    questions = list(enumerate(questions_in(script), 1))
    yield from _opening(script, "")
    yield paragraph("_" * 50, "Name")
    start = MapOptions(script.start, overlays=frozenset({"control"}))
    opening = script.moments[0] if script.moments[0].day == script.start else None
    yield _map(pictures.day_svg(pictures.fitted(script.look_at, MAP_PIXELS), start, moment=opening))
    yield paragraph(
        "On these maps, dark counters are German armies and light ones are the Entente's."
    )
    if plan:
        yield from _section("By the end you should be able to", (("•", aim) for aim in plan.aims))
        yield from _section("Terms", ((f"{term}.", meaning) for term, meaning in plan.terms))
        for decision in plan.decisions:
            number, asked = next(q for q in questions if q[1] == decision_question(decision))
            questions.remove((number, asked))
            frame = pictures.fitted(commander_map.places_of(decision), SMALL_MAP_PIXELS)
            caption = pictures.Caption(key=commander_map.key(decision))
            known = pictures.map_svg(frame, commander_map.known_to(decision), None, caption)
            parts = [paragraph(asked.heading, style="heading"), paragraph(decision.knows)]
            parts += [_map(known), paragraph(asked.text, f"{number}.")]
            yield KeepTogether([*parts, *_lines()])
        yield PageBreak()
    yield paragraph("Timeline", style="heading")
    yield _table((day_name(m.day), f"{m.title}. {m.text}") for m in script.moments)
    later = script.moments[1:] or script.moments
    # First those with arrows, and then others evenly spaced, counting back from the last.
    spacing = max(1, len(later) // MOST_MAPS)
    wanted = dict.fromkeys([*(each for each in later if each.arrows), *later[::-spacing]])
    for moment in sorted(list(wanted)[:MOST_MAPS], key=later.index):
        yield _moment_map(moment)
        yield paragraph("")
    for heading, text in plan.notes if plan else ():
        yield from _section(heading, [("", text)])
    for at, (number, question) in enumerate(questions):
        first = [paragraph("Questions", style="heading")] if at == 0 else []
        yield KeepTogether(
            [*first, paragraph(question.text, f"{number}. {question.heading}."), *_lines()]
        )


def _for_teachers(script: Script) -> Iterator[Flowable]:
    yield from _opening(script, "Answer key, for the teacher. ")
    if plan := script.plan:
        yield from _section("Aims", (("•", aim) for aim in plan.aims))
        yield paragraph("A plan for 50 minutes", style="heading")
        yield _table((f"{minutes} minutes", work) for minutes, work in plan.timings)
        yield from _section(
            "Common misconceptions", ((f"“{m}”", t) for m, t in plan.misconceptions)
        )
    yield paragraph("Answers", style="heading")
    for number, question in enumerate(questions_in(script), 1):
        asked = paragraph(question.text, f"{number}. {question.heading}.")
        yield KeepTogether(
            [asked, paragraph(question.model_answer or "None is given.", "One answer:")]
        )


def _pdf(script: Script, parts: Iterable[Flowable]) -> bytes:
    origin = "The text and maps are" if script.stage else "The text is the teacher's. The maps are"
    return document(script.title, f"{origin} reconstructed by histwar, and model-labelled.", parts)


def warning(script: Script) -> str:
    """Names what the handout and the key cannot print, and is empty if they print it all."""
    texts = [("the title", script.title)]
    for number, moment in enumerate(script.moments, 1):
        words = moment.title + moment.text + moment.question + moment.answer
        texts.append((f"moment {number}", words))
    places = [place for place, text in texts if unprintable(text)]
    if not places:
        return ""
    kinds = unprintable("".join(text for _, text in texts))
    return (
        f"The PDF cannot print {', '.join(kinds)}, and has a box for each such letter. "
        f"They are in {', '.join(places)}."
    )


def handout(script: Script) -> bytes:
    return _pdf(script, _for_students(script))


def answer_key(script: Script) -> bytes:
    return _pdf(script, _for_teachers(script))
