// Reads what render/packing.py has packed.

/**
 * @typedef {[number, number, number, number, string, string]} Patch A box, a kind and an id.
 * @typedef {{ drawing: string, x: number, y: number, patches: Patch[], key: string }} Sprite
 * @typedef {{ drawing: string, x: number, y: number, width: number, height: number,
 *   offsets: [number, number][], rank: number, dot: string, dotSize: number, always: boolean,
 *   group: string }} Label
 * @typedef {{ shapes: string, marks: Sprite[], labels: Label[], pieces: Sprite[], inset: string }} Drawing
 */

export class Bundle {
  #texts;
  #items;
  /** @type {Map<string, Drawing>} */
  #drawings = new Map();
  /** @type {Map<number, any>} */
  #parsed = new Map();

  /** @param {{ texts: string[], items: Record<string, any> }} content */
  constructor({ texts, items }) {
    this.#texts = texts;
    this.#items = items;
  }

  /** @param {ArrayBufferView} bytes */
  static async unpack(bytes) {
    const packed = new Blob([/** @type {BlobPart} */ (bytes)]).stream();
    return new Bundle(await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).json());
  }

  /** @param {string} name */
  item(name) {
    return Object.hasOwn(this.#items, name) ? this.#items[name] : undefined;
  }

  /**
   * Empty if there is none.
   * @param {string} name
   */
  text(name) {
    return this.#texts[this.item(name) ?? 0];
  }

  /** @param {number} number */
  #list(number) {
    if (!this.#parsed.has(number)) {
      this.#parsed.set(number, JSON.parse(this.#texts[number]));
    }
    return this.#parsed.get(number);
  }

  /**
   * @param {any[]} row
   * @returns {Sprite}
   */
  #sprite([drawing, x, y, patches, key]) {
    return { drawing: this.#texts[drawing], x, y, patches: this.#list(patches), key };
  }

  /**
   * @param {any[]} row
   * @returns {Label}
   */
  #label([drawing, x, y, width, height, offsets, rank, dot, dotSize, always, group]) {
    const texts = { drawing: this.#texts[drawing], dot: this.#texts[dot] };
    return { ...texts, x, y, width, height, offsets: this.#list(offsets), rank, dotSize, always, group };
  }

  /**
   * The same object each time, so that the map can tell what has not changed.
   * @param {string} name
   * @returns {Drawing | undefined}
   */
  drawing(name) {
    const packed = this.item(name);
    if (packed && !this.#drawings.has(name)) {
      this.#drawings.set(name, {
        shapes: packed.shapes.map((/** @type {number} */ part) => this.#texts[part]).join(""),
        marks: packed.marks.map(this.#sprite, this),
        labels: packed.labels.map(this.#label, this),
        pieces: packed.pieces.map(this.#sprite, this),
        inset: this.#texts[packed.inset],
      });
    }
    return this.#drawings.get(name);
  }
}
