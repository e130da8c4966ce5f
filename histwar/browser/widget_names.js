// ipywidgets gives a screen reader few names or states, so they are taken from what a widget shows.

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function give(element, name, value) {
  if (value && element.getAttribute(name) !== value) {
    element.setAttribute(name, value);
  }
}

/** @param {Element} control */
function nameOf(control) {
  const widget = control.closest(".jupyter-widgets");
  const label = widget?.querySelector(".widget-label") ?? widget?.parentElement?.querySelector(".widget-label");
  const own = label?.textContent || widget?.querySelector("[title]:not([title=''])")?.getAttribute("title");
  return own || widget?.getAttribute("title") || control.getAttribute("placeholder") || "";
}

/** @param {Element} page */
function nameAll(page) {
  for (const button of page.querySelectorAll(".widget-toggle-button")) {
    give(button, "aria-pressed", String(button.classList.contains("mod-active")));
  }
  for (const control of page.querySelectorAll(".widget-dropdown select, .noUi-handle, .widget-text input")) {
    give(control, "aria-label", nameOf(control));
  }
  for (const handle of page.querySelectorAll(".hw-days .noUi-handle")) {
    give(handle, "aria-valuetext", handle.closest(".hw-row")?.querySelector(".hw-date")?.textContent ?? "");
  }
  page.querySelectorAll(".hw-announced").forEach((each) => give(each, "aria-live", "polite"));
  page.querySelectorAll(".hw-scroll, .hw-legend, .hw-reel-news").forEach((each) => give(each, "tabindex", "0"));
  page.querySelectorAll(".jupyter-button > i").forEach((icon) => give(icon, "aria-hidden", "true"));
}

/**
 * @param {Element} page
 * @returns What stops it.
 */
export function nameControls(page) {
  const watcher = new MutationObserver(() => nameAll(page));
  watcher.observe(page, { subtree: true, childList: true, attributeFilter: ["class", "title"] });
  nameAll(page);
  return () => watcher.disconnect();
}
