"""Text for a PDF. ReportLab reads markup in a paragraph, so words are escaped here."""

from functools import cache
from html import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import (
    Paragraph,
)

from histwar.export import pictures
from histwar.export.printable import printable


@cache
def _styles() -> dict[str, ParagraphStyle]:
    for name in ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif-Bold"):
        pdfmetrics.registerFont(TTFont(name, pictures.font_folder() / f"{name}.ttf"))
    pdfmetrics.registerFontFamily("DejaVuSans", "DejaVuSans", "DejaVuSans-Bold")
    body = ParagraphStyle("body", fontName="DejaVuSans", fontSize=9.5, leading=13, spaceAfter=5)
    heading = {"fontName": "DejaVuSerif-Bold", "keepWithNext": True}
    return {
        "body": body,
        "title": ParagraphStyle("title", body, fontSize=18, leading=23, **heading),
        "heading": ParagraphStyle(
            "heading", body, fontSize=13, leading=17, spaceBefore=10, **heading
        ),
    }


def paragraph(text: str, lead: str = "", style: str = "body") -> Paragraph:
    """All words reach the page through here, and none is taken for markup."""
    markup = escape(printable(text))
    if lead:
        markup = f"<b>{escape(printable(lead))}</b> {markup}"
    chosen = _styles()[style]
    font = pdfmetrics.getFont(chosen.fontName)
    # The serif of the headings has fewer letters.
    if style != "body" and any(ord(letter) not in font.face.charToGlyph for letter in markup):
        markup = f'<font name="DejaVuSans-Bold">{markup}</font>'
    return Paragraph(markup.replace("\n", "<br/>"), chosen)
