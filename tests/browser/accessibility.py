from axe_playwright_python.sync_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll(
    ".hw-lesson :is(button, select, textarea, summary, input:not([type=checkbox]), .leaflet-bar a)"
)].filter(each => {
    const box = each.getBoundingClientRect();
    return box.width > 0 && Math.min(box.width, box.height) < 43.5;
}).map(each => each.outerHTML.slice(0, 120))"""


def serious_faults(page):
    # The drawing is hidden from screen readers, and axe takes seconds to walk it.
    context = {"include": [".hw-lesson"], "exclude": [".hw-pane"]}
    found = Axe().run(page, context=context).response["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"][:200])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def small_targets(page):
    return page.evaluate(SMALL_TARGETS)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > visualViewport.width + 1")
