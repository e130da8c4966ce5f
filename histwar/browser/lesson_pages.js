// Fills the pages beside a lesson's map.

import { isOnItsDay, supplyOf, weekOf } from "./lesson_scene.js";
import { bundle, buttonsIn, control, outline, part, press, put } from "./lesson_store.js";

/**
 * @typedef {import("./lesson_scene.js").Choice} Choice
 * @typedef {{ kind: string, id: string, spot?: [number, number] }} Selection
 */

/** @param {Choice} choice */
export async function showStory(choice) {
  const { story, decision, invitation } = outline.moments[choice.moment];
  put("story", story);
  control("back").disabled = choice.moment === 0 && choice.day <= outline.moments[0].day;
  control("next").disabled = choice.moment === outline.moments.length - 1;
  part("invitation").hidden = decision === null;
  part("invitation").textContent = invitation;
  put("news", (await bundle("history", weekOf(choice.day))).text(`news ${outline.days[choice.day].id}`));
}

/**
 * @param {Choice} choice
 * @param {(railway: number) => void} cutOrMend
 */
export async function showSupply(choice, cutOrMend) {
  const railways = isOnItsDay(choice) ? outline.moments[choice.moment].cuts : [];
  buttonsIn("cuts", railways, cutOrMend).forEach((button, at) => press(button, Boolean((choice.cut >> at) & 1)));
  part("no-cuts").hidden = railways.length > 0;
  const { lines, name } = await supplyOf(choice);
  put("supply", lines.text(`supply page ${name}`));
}

export async function showBattle() {
  const battle = await bundle("battle", control("battle").value);
  const step = control("attackers").value;
  put("account", battle.text("account"));
  part("men").textContent = control("attackers").ariaValueText = battle.text(`men ${step}`);
  put("odds", battle.text(`odds ${control("game").value} ${step}`));
}

/** @param {[number, number]} spot */
export function townNear([x, y]) {
  /** @param {[string, number, number]} town */
  const away = ([, east, south]) => Math.hypot(east - x, south - y);
  return outline.towns.reduce((nearest, town) => (away(town) < away(nearest) ? town : nearest))[0];
}

/**
 * @param {string} board
 * @param {[number, number]} spot
 */
async function cellPage(board, spot) {
  const cells = await bundle("cells", board);
  const tester = document.createElement("canvas").getContext("2d");
  /** @type {string[]} */
  const outlines = cells.item("outlines");
  return cells.text(String(outlines.findIndex((each) => tester?.isPointInPath(new Path2D(each), ...spot))));
}

/**
 * @param {Choice} choice
 * @param {Selection} selection
 */
async function pageOf({ day, moment, board, cut }, { kind, id, spot }) {
  const when = outline.days[day].id;
  if (kind === "battle") {
    return (await bundle("battle", id)).text("account");
  }
  if (kind === "piece" && board) {
    const stacks = await (cut ? bundle("cut stacks", board, moment) : bundle("stacks", board, weekOf(day)));
    return stacks.text(`piece ${id} ${cut || when}`);
  }
  const page = (await bundle("details", weekOf(day))).text(`${kind} ${id} ${when}`);
  return page + (board && spot ? await cellPage(board, spot) : "");
}

/**
 * @param {Choice} choice
 * @param {Selection | undefined} selection
 */
export async function showDetails(choice, selection) {
  /** @type {[string, string, string][]} */
  const things = (await bundle("history", weekOf(choice.day))).item(`things ${outline.days[choice.day].id}`);
  const menu = /** @type {HTMLSelectElement} */ (part("things"));
  menu.length = 1;
  for (const [kind, id, name] of things) {
    menu.append(new Option(name, `${kind} ${id}`, false, kind === selection?.kind && id === selection.id));
  }
  put("details", (selection && (await pageOf(choice, selection))) || outline.nothingSelected);
}
