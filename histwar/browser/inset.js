// A small picture in a corner of a map, which can be folded away.

// On a narrower map it would hide too much, so it starts folded.
const ROOMY_PIXELS = 560;

export class Inset {
  element = document.createElement("details");
  #picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");

  /** @param {import("./map_layer.js").Sheet} sheet */
  constructor({ inset, insetName }) {
    const name = document.createElement("summary");
    name.textContent = insetName;
    this.#picture.ariaHidden = "true";
    this.#picture.setAttribute("viewBox", `0 0 ${inset.join(" ")}`);
    this.element.className = "hw-inset";
    this.element.hidden = true;
    this.element.append(name, this.#picture);
    // The map would take it for a click on the ground below.
    this.element.onclick = (event) => event.stopPropagation();
  }

  /** @param {string} drawing Empty if there is none. */
  show(drawing) {
    if (drawing && this.element.hidden) {
      this.element.open = (this.element.parentElement?.clientWidth || innerWidth) >= ROOMY_PIXELS;
      this.#picture.innerHTML = drawing;
    }
    this.element.hidden = !drawing;
  }
}
