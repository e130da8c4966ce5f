// Draws Python's drawings on a Leaflet map. It knows nothing of what they show.

import { frontIn, glideFront, glidePiece, wantsMotion } from "./glide.js";
import { Inset } from "./inset.js";
import { placeLabels } from "./label_room.js";
import { SpriteGroup } from "./sprite_group.js";

/**
 * @typedef {import("./unpack.js").Drawing} Drawing
 * @typedef {import("./unpack.js").Sprite} Sprite
 * @typedef {{ zoom: number, left: number, top: number, width: number, height: number, patterns: string,
 *   inset: [number, number], insetName: string }} Sheet
 * @typedef {{ base: Drawing[], board: Drawing[], day: Drawing[] }} Scene
 */

// Labels and pieces are made for this many pixels around the view.
const MARGIN = 260;
const FINGER = 44;
const PANES = /** @type {const} */ (["base", "board", "day"]);

/** @param {string} name */
function picture(name) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  made.classList.add(name);
  return made;
}

class Pane {
  /** @type {Drawing[]} */
  drawings = [];
  shapes = picture("hw-shapes");
  marks = new SpriteGroup();
  labels = new SpriteGroup();
  pieces = new SpriteGroup();
  #markup = "";
  // Patterns are scaled to suit one map, so each has its own.
  #prefix = `hw${Math.random().toString(36).slice(2)}-`;
  #patterns;

  /**
   * @param {HTMLElement} element
   * @param {Sheet} sheet
   */
  constructor(element, sheet) {
    this.element = element;
    this.#patterns = sheet.patterns.replaceAll('id="hw-', `id="${this.#prefix}`);
    this.shapes.setAttribute("viewBox", `0 0 ${sheet.width} ${sheet.height}`);
    element.classList.add("hw-pane");
    element.ariaHidden = "true";
    const sprites = picture("hw-sprites");
    this.labels.element.classList.add("hw-labels");
    sprites.append(this.marks.element, this.labels.element, this.pieces.element);
    element.replaceChildren(this.shapes, sprites);
  }

  /**
   * @param {Drawing[]} drawings
   * @returns Whether they are new.
   */
  show(drawings) {
    const same = drawings.length === this.drawings.length && drawings.every((e, at) => e === this.drawings[at]);
    this.drawings = drawings;
    const markup = same ? this.#markup : drawings.map((each) => each.shapes).join("");
    if (markup !== this.#markup) {
      this.#markup = markup;
      this.shapes.innerHTML = this.#patterns + markup.replaceAll("url(#hw-", `url(#${this.#prefix}`);
    }
    return !same;
  }

  /** @param {number} scale */
  scalePatterns(scale) {
    for (const pattern of this.shapes.querySelectorAll("pattern")) {
      pattern.dataset.own ??= pattern.getAttribute("patternTransform") ?? "";
      pattern.setAttribute("patternTransform", `${pattern.dataset.own} scale(${1 / scale})`);
    }
  }
}

export class MapLayer {
  #map;
  #sheet;
  #panes;
  #inset;
  #scale = 0;
  // The part of the sheet that has its labels and pieces, in pixels.
  #made = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {Map<string, [number, number]>} */
  #spots = new Map();
  #shown = 0;

  /**
   * @param {import("leaflet").Map} map
   * @param {Sheet} sheet
   */
  constructor(map, sheet) {
    this.#map = map;
    this.#sheet = sheet;
    this.#panes = PANES.map((name, level) => {
      const element = map.getPane(`hw-${name}`) ?? map.createPane(`hw-${name}`);
      element.style.zIndex = String(220 + 10 * level);
      return new Pane(element, sheet);
    });
    this.#inset = new Inset(sheet);
    map.getContainer().append(this.#inset.element);
    // An animated zoom would stretch the drawing, and drawing it afresh is as quick.
    map.options.zoomAnimationThreshold = 0;
    map.on("zoom viewreset resize move", this.#follow);
  }

  remove() {
    this.#map.off("zoom viewreset resize move", this.#follow);
    this.#panes.forEach((pane) => pane.element.replaceChildren());
    this.#inset.element.remove();
  }

  /** The view, in pixels from the sheet's corner. */
  #view() {
    const { min, max } = /** @type {Required<import("leaflet").Bounds>} */ (this.#map.getPixelBounds());
    const [x, y] = [this.#sheet.left * this.#scale, this.#sheet.top * this.#scale];
    return { left: min.x - x, top: min.y - y, right: max.x - x, bottom: max.y - y };
  }

  #follow = () => {
    const scale = 2 ** (this.#map.getZoom() - this.#sheet.zoom);
    const zoomed = scale !== this.#scale;
    this.#scale = scale;
    const origin = this.#map.getPixelOrigin();
    const [x, y] = [this.#sheet.left * scale - origin.x, this.#sheet.top * scale - origin.y];
    for (const pane of this.#panes) {
      pane.element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
      if (zoomed) {
        pane.element.style.width = `${this.#sheet.width * scale}px`;
        pane.element.style.height = `${this.#sheet.height * scale}px`;
        pane.scalePatterns(scale);
      }
    }
    const [view, made] = [this.#view(), this.#made];
    const slack = Math.min(view.left - made.left, view.top - made.top, made.right - view.right, made.bottom - view.bottom);
    if (zoomed || slack < MARGIN / 4) {
      this.#made = { left: view.left - MARGIN, top: view.top - MARGIN, right: view.right + MARGIN, bottom: view.bottom + MARGIN };
      this.#drawSprites(this.#panes, false);
    }
  };

  /**
   * @template {{ x: number, y: number }} Thing
   * @param {Thing[]} things
   */
  #near(things) {
    const { left, top, right, bottom } = this.#made;
    const scale = this.#scale;
    return things.filter(({ x, y }) => x * scale > left && x * scale < right && y * scale > top && y * scale < bottom);
  }

  /**
   * @param {Pane[]} changed
   * @param {boolean} glide
   */
  #drawSprites(changed, glide) {
    const scale = this.#scale;
    const all = this.#panes.flatMap((pane) => pane.drawings);
    const pieces = this.#near(all.flatMap((each) => each.pieces));
    const marks = this.#near(all.flatMap((each) => each.marks));
    const labels = placeLabels(this.#near(all.flatMap((each) => each.labels)), [...marks, ...pieces], scale);
    /** @type {(sprite: Sprite) => [string, number, number]} */
    const placed = ({ drawing, x, y }) => [drawing, x * scale, y * scale];
    for (const pane of changed) {
      pane.marks.show(this.#near(pane.drawings.flatMap((each) => each.marks)).map(placed));
    }
    const top = this.#panes[this.#panes.length - 1];
    top.labels.show(labels);
    top.pieces.show(pieces.map(placed));
    const elements = top.pieces.element.children;
    const before = this.#spots;
    this.#spots = new Map(pieces.filter(({ key }) => key).map(({ key, x, y }) => [key, [x * scale, y * scale]]));
    pieces.forEach(({ key }, at) => {
      const [from, to] = [before.get(key), this.#spots.get(key)];
      if (glide && from && to) {
        glidePiece(elements[at], from, to);
      }
    });
  }

  /**
   * @param {Scene} scene
   * @param {boolean} glide Whether what has moved is seen to move.
   */
  show(scene, glide = false) {
    this.#follow();
    glide &&= wantsMotion();
    const day = this.#panes[this.#panes.length - 1];
    const front = glide ? frontIn(day.shapes) : [];
    const changed = this.#panes.filter((pane, at) => pane.show(scene[PANES[at]]));
    changed.forEach((pane) => pane.scalePatterns(this.#scale));
    this.#drawSprites(changed, glide);
    if (front.length && changed.includes(day)) {
      glideFront(day.shapes, front);
    }
    this.#inset.show(scene.day.map((each) => each.inset).join(""));
    day.element.dataset.shown = String(++this.#shown);
  }

  /**
   * @param {import("leaflet").LatLng} place
   * @returns {[number, number]} In the units of the sheet.
   */
  onTheSheet(place) {
    const { x, y } = this.#map.project(place, this.#sheet.zoom);
    return [x - this.#sheet.left, y - this.#sheet.top];
  }

  /**
   * @param {import("leaflet").LatLng} place
   * @returns The kind and id of the nearest thing that is under a click.
   */
  targetAt(place) {
    const [x, y] = this.onTheSheet(place);
    const least = matchMedia("(any-pointer: coarse)").matches ? FINGER : 0;
    let found = { away: Infinity, kind: "", id: "" };
    for (const sprite of this.#panes.flatMap((pane) => pane.drawings).flatMap((e) => [...e.marks, ...e.pieces])) {
      for (const [dx, dy, width, height, kind, id] of sprite.patches) {
        const east = Math.abs((x - sprite.x) * this.#scale - dx);
        const south = Math.abs((y - sprite.y) * this.#scale - dy);
        const inside = 2 * east <= Math.max(width, least) && 2 * south <= Math.max(height, least);
        if (kind && inside && east + south < found.away) {
          found = { away: east + south, kind, id };
        }
      }
    }
    return found;
  }
}
