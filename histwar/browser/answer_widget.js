// The tab's own storage outlives a reload, and is not there for the computer's next user.

import { AnswerSheet } from "./answer_sheet.js";

/** @typedef {{ paper: import("./answer_sheet.js").Paper, current: number, tab: number }} Traits */

/**
 * Shows the sheet while its tab is lit, without waiting for the kernel to turn the page.
 * @param {HTMLElement} el
 * @param {() => number} tab
 */
function followTab(el, tab) {
  const timer = setInterval(() => {
    const side = el.closest(".hw-side");
    const button = side?.querySelectorAll(".hw-tabs button")[tab()];
    side?.toggleAttribute("data-answering", button?.classList.contains("mod-active") ?? false);
  }, 50);
  return () => clearInterval(timer);
}

/** @type {import("@anywidget/types").AnyWidget<Traits>} */
const widget = () => {
  /** @type {AnswerSheet} */
  let sheet;

  return {
    initialize({ model }) {
      sheet = new AnswerSheet(model.get("paper"), "sessionStorage");
      sheet.turnTo(model.get("current"));
      model.on("change:current", () => sheet.turnTo(model.get("current")));
      model.on("msg:custom", ({ key, words }) => sheet.begin(key, words));
    },

    render({ model, el }) {
      const stops = [sheet.showIn(el), followTab(el, () => model.get("tab"))];
      return () => stops.forEach((stop) => stop());
    },
  };
};

export default widget;
