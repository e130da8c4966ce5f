// Puts the map's layer on the ipyleaflet map that this widget sits in.

import { MapLayer } from "./map_layer.js";
import { Bundle } from "./unpack.js";

/**
 * @typedef {{ map_id: string, sheet: import("./map_layer.js").Sheet, base: DataView, board: DataView,
 *   day: DataView, glide: boolean, touch: boolean, description: string }} Traits
 */

const LOOK_MS = 30;

/**
 * ipyleaflet's view of a map keeps the Leaflet map as `obj`.
 * @param {import("@anywidget/types").AnyModel<Traits>} model
 * @param {HTMLElement} el
 * @returns {Promise<import("leaflet").Map | undefined>}
 */
async function mapAround(model, el) {
  const owner = await /** @type {any} */ (model.widget_manager).get_model(model.get("map_id"));
  const views = await Promise.all(Object.values(owner.views ?? {}));
  return views.find((view) => view.obj && view.el.contains(el))?.obj;
}

/** @type {import("@anywidget/types").Render<Traits>} */
function render({ model, el }) {
  /** @type {MapLayer | undefined} */
  let layer;
  /** @type {WeakMap<DataView, Promise<Bundle>>} */
  const unpacked = new WeakMap();
  let latest = 0;
  let closed = false;

  /** @param {"base" | "board" | "day"} name */
  async function drawings(name) {
    const bytes = model.get(name);
    if (!bytes.byteLength) {
      return [];
    }
    unpacked.set(bytes, unpacked.get(bytes) ?? Bundle.unpack(bytes));
    const drawing = (await unpacked.get(bytes))?.drawing("drawing");
    return drawing ? [drawing] : [];
  }

  async function draw() {
    const own = ++latest;
    const [base, board, day] = await Promise.all([drawings("base"), drawings("board"), drawings("day")]);
    if (own === latest) {
      layer?.show({ base, board, day }, model.get("glide"));
    }
  }

  function describe() {
    const container = el.closest(".leaflet-container");
    container?.setAttribute("role", "group");
    container?.setAttribute("aria-label", model.get("description"));
  }

  async function attach() {
    const map = await mapAround(model, el);
    if (closed) {
      return;
    }
    if (!map) {
      setTimeout(attach, LOOK_MS);
      return;
    }
    layer = new MapLayer(map, model.get("sheet"));
    describe();
    await draw();
  }

  if (matchMedia("(any-pointer: coarse)").matches) {
    model.set("touch", true);
    model.save_changes();
  }
  const events = ["change:base", "change:board", "change:day"];
  events.forEach((name) => model.on(name, draw));
  model.on("change:description", describe);
  attach();
  return () => {
    closed = true;
    events.forEach((name) => model.off(name, draw));
    model.off("change:description", describe);
    layer?.remove();
  };
}

export default { render };
