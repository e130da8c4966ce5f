"""What every PDF shares: its page, its footer, and pictures as wide as its text."""

import io
from collections.abc import Iterable
from typing import Any

import PIL.Image
from reportlab.lib.pagesizes import A4
from reportlab.platypus import Flowable, Image, SimpleDocTemplate

MARGIN = 48
WIDTH = A4[0] - 2 * MARGIN - 12


def picture(png: bytes, width: float = WIDTH, grey: bool = False) -> Image:
    image = PIL.Image.open(io.BytesIO(png)).convert("L" if grey else "RGB")
    file = io.BytesIO()
    image.save(file, "PNG")
    return Image(file, width, width * image.height / image.width)


def document(title: str, foot: str, parts: Iterable[Flowable]) -> bytes:
    def footer(canvas: Any, page: Any) -> None:
        canvas.setFont("DejaVuSans", 7)
        canvas.drawString(MARGIN + 6, 26, foot)
        canvas.drawRightString(A4[0] - MARGIN - 6, 26, str(page.page))

    margins = {f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")}
    file = io.BytesIO()
    template = SimpleDocTemplate(
        file, pagesize=A4, title=title, author="histwar", invariant=True, **margins
    )
    template.build(list(parts), footer, footer)
    return file.getvalue()
