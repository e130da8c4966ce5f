// Gives each label the first of its places that is free, as render/drawing.py does for print.

/** @typedef {[number, number, number, number]} Box Its centre, width and height. */

const BUCKET = 64;

class FreeSpace {
  /** @type {Map<number, Box[]>} */
  #buckets = new Map();

  /** @param {Box} box */
  *#keys([x, y, width, height]) {
    for (let column = Math.floor((x - width / 2) / BUCKET); column * BUCKET <= x + width / 2; column++) {
      for (let row = Math.floor((y - height / 2) / BUCKET); row * BUCKET <= y + height / 2; row++) {
        yield column * 4096 + row;
      }
    }
  }

  /** @param {Box} box */
  isFree(box) {
    for (const key of this.#keys(box)) {
      for (const [x, y, width, height] of this.#buckets.get(key) ?? []) {
        if (2 * Math.abs(x - box[0]) < width + box[2] && 2 * Math.abs(y - box[1]) < height + box[3]) {
          return false;
        }
      }
    }
    return true;
  }

  /** @param {Box} box */
  take(box) {
    for (const key of this.#keys(box)) {
      this.#buckets.set(key, [...(this.#buckets.get(key) ?? []), box]);
    }
  }
}

/**
 * @param {import("./unpack.js").Label[]} labels
 * @param {import("./unpack.js").Sprite[]} sprites What they keep clear of.
 * @param {number} scale Pixels to a unit of the sheet.
 * @returns {[string, number, number][]} Each drawing, and where it goes in pixels.
 */
export function placeLabels(labels, sprites, scale) {
  const space = new FreeSpace();
  for (const { x, y, patches } of sprites) {
    for (const [dx, dy, width, height] of patches) {
      space.take([x * scale + dx, y * scale + dy, width, height]);
    }
  }
  /** @type {[string, number, number][]} */
  const placed = [];
  const groups = new Set();
  for (const label of [...labels].sort((one, other) => one.rank - other.rank)) {
    const [x, y] = [label.x * scale, label.y * scale];
    /** @type {Box} */
    const dot = [x, y, label.dotSize, label.dotSize];
    const uncovered = label.dot && space.isFree(dot);
    if (groups.has(label.group) || (label.dot && !uncovered && !label.always)) {
      continue;
    }
    const offset = label.offsets.find(([dx, dy]) => space.isFree([x + dx, y + dy, label.width, label.height]));
    if (offset) {
      space.take([x + offset[0], y + offset[1], label.width, label.height]);
      if (label.group) {
        groups.add(label.group);
      }
      if (uncovered) {
        space.take(dot);
        placed.push([label.dot, x, y]);
      }
      placed.push([label.drawing, x + offset[0], y + offset[1]]);
    }
  }
  return placed;
}
