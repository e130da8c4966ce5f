// Moves counters and the front smoothly from one day to the next.

const GLIDE_MS = 650;

/** @typedef {[number, number]} Spot */

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Element} path Its data is a start and then steps, for each of its lines.
 * @returns {Spot[][]}
 */
function linesOf(path) {
  return (path.getAttribute("d") ?? "").split("M").slice(1).map((line) => {
    const numbers = line.split(/[l ]/).map(Number);
    /** @type {Spot[]} */
    const spots = [[numbers[0], numbers[1]]];
    for (let at = 2; at < numbers.length; at += 2) {
      const [x, y] = spots[spots.length - 1];
      spots.push([x + numbers[at], y + numbers[at + 1]]);
    }
    return spots;
  });
}

/** @param {Element} shapes */
export const frontIn = (shapes) => [...shapes.querySelectorAll(".hw-glides path:last-child")].flatMap(linesOf);

/**
 * @param {Spot} spot
 * @param {Spot[][]} lines
 * @returns {Spot}
 */
function nearestOn([x, y], lines) {
  let [least, nearest] = [Infinity, /** @type {Spot} */ ([x, y])];
  for (const line of lines) {
    for (let at = 1; at < line.length; at++) {
      const [fromX, fromY] = line[at - 1];
      const [east, south] = [line[at][0] - fromX, line[at][1] - fromY];
      const along = ((x - fromX) * east + (y - fromY) * south) / (east ** 2 + south ** 2);
      const share = Math.min(Math.max(along, 0), 1);
      const away = (fromX + share * east - x) ** 2 + (fromY + share * south - y) ** 2;
      if (away < least) {
        [least, nearest] = [away, [fromX + share * east, fromY + share * south]];
      }
    }
  }
  return nearest;
}

/** @param {Spot[][]} lines */
const pathData = (lines) => lines.map((line) => `M${line.map((spot) => spot.map(Math.round)).join("L")}`).join("");

/**
 * Each point of the new front comes from the nearest point of the old.
 * @param {Element} shapes
 * @param {Spot[][]} before
 */
export function glideFront(shapes, before) {
  for (const group of shapes.querySelectorAll(".hw-glides:has(path)")) {
    const lines = linesOf(group.children[0]);
    const from = pathData(lines.map((line) => line.map((spot) => nearestOn(spot, before))));
    for (const path of group.children) {
      const motion = document.createElementNS("http://www.w3.org/2000/svg", "animate");
      const settings = { attributeName: "d", from, to: pathData(lines), dur: `${GLIDE_MS}ms`, begin: "indefinite" };
      Object.entries(settings).forEach(([name, value]) => motion.setAttribute(name, value));
      path.append(motion);
      motion.beginElement();
    }
  }
}

/**
 * @param {Element} element
 * @param {Spot} from
 * @param {Spot} to
 */
export function glidePiece(element, from, to) {
  const frames = [from, to].map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  element.animate(frames, { duration: GLIDE_MS });
}
