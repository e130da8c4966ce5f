// Most labels and many pieces stay as they were from one day to the next, and are not made again.

const svgGroup = () => document.createElementNS("http://www.w3.org/2000/svg", "g");

/** @param {[string, number, number]} placed */
const drawnAt = ([drawing, x, y]) => `<g transform="translate(${x.toFixed(1)} ${y.toFixed(1)})">${drawing}</g>`;

export class SpriteGroup {
  element = svgGroup();
  /** @type {string[]} */
  #markups = [];

  /** @param {[string, number, number][]} placed Each drawing and its place in pixels, lowest first. */
  show(placed) {
    const wanted = placed.map(drawnAt);
    const old = [...this.element.children];
    const spare = new Map(this.#markups.map((markup, at) => [markup, old[at]]));
    const kept = wanted.map((markup) => {
      const found = spare.get(markup);
      spare.delete(markup);
      return found;
    });
    const staying = new Set(kept);
    old.filter((each) => !staying.has(each)).forEach((each) => each.remove());

    const parsed = svgGroup();
    parsed.innerHTML = wanted.filter((_, at) => !kept[at]).join("");
    let next = this.element.firstElementChild;
    for (const each of kept) {
      if (each && each === next) {
        next = each.nextElementSibling;
      } else {
        this.element.insertBefore(each ?? parsed.children[0], next);
      }
    }
    this.#markups = wanted;
  }
}
