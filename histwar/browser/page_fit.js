import { nameControls } from "./widget_names.js";

/** @type {import("@anywidget/types").Render} */
function render({ el }) {
  // Leaflet measures itself again only when the whole window is resized.
  const sizes = new ResizeObserver(() => window.dispatchEvent(new Event("resize")));
  /** @type {Element | undefined} */
  let watched;
  /** @type {Element | undefined} */
  let named;
  let stopNaming = () => {};
  // The other widgets reach the page a little after this one, and a game can replace a lesson.
  const watching = setInterval(() => {
    const page = el.closest(".hw-lesson");
    if (page && page !== named) {
      stopNaming();
      stopNaming = nameControls((named = page));
    }
    const main = page?.querySelector(".leaflet-container, .hw-start, .hw-chart");
    if (main instanceof HTMLElement && main !== watched && main.offsetHeight) {
      sizes.disconnect();
      sizes.observe((watched = main));
      page?.scrollIntoView({ block: "nearest" });
    }
  }, 50);
  // JupyterLab would take Enter, the arrows and single letters for its own shortcuts.
  /** @param {KeyboardEvent} event */
  const claimKey = (event) =>
    el.closest(".hw-lesson")?.toggleAttribute("data-lm-suppress-shortcuts", !(event.ctrlKey || event.metaKey));
  window.addEventListener("keydown", claimKey, true);
  return () => {
    window.removeEventListener("keydown", claimKey, true);
    clearInterval(watching);
    sizes.disconnect();
    stopNaming();
  };
}

export default { render };
