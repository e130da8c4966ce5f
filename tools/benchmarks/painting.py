"""Times a click until its result has been painted, and reports it beside a floor."""

# Timed inside the page, so the test driver's own delay is in neither figure.
# It ends two frames after the first that has the change, whether that came at once or later.
CLICK_TO_PAINT = """async (button, watched) => {
    const frame = () => new Promise(requestAnimationFrame);
    const found = () => watched.map(selector => document.querySelector(selector));
    const state = element => element.dataset.shown ?? element.src ?? element.textContent;
    const before = found().map(state), start = performance.now();
    button.click();
    do {
        if (performance.now() - start > 60000) throw new Error("Nothing was painted");
        await frame();
    } while (found().some((e, i) => state(e) === before[i] || e.complete === false));
    await frame();
    await frame();
    return (performance.now() - start) / 1000;
}"""

# A reader looks at one day for at least this long before asking for the next.
LOOK_MS = 600


def report(name: str, ours: float, floor: float, target: float) -> bool:
    met = ours / floor <= target
    print(
        f"{name}: {ours:.3f} s against {floor:.3f} s, ratio {ours / floor:.2f}, "
        f"target {target}: {'met' if met else 'MISSED'}"
    )
    return met
