// A board's RAM, a square for each byte, in the colour of its purpose.
import { counted, figure, make } from "./text.js";

/** @typedef {{address: number, bytes: number, purpose: string, what: string}} Region */
/**
 * @typedef {{board: string, set: string, budget: number, used: number, regions: Region[]}} RamMap
 */

/** @param {Region} region */
function describe({ bytes, what }) {
  return `${what}: ${counted(bytes, "byte")}`;
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} purpose
 */
function colour(element, purpose) {
  element.dataset.purpose = purpose;
  return element;
}

/**
 * The pool would dwarf the rest, so it is only in the key.
 * @param {Region[]} regions
 */
function drawBytes(regions) {
  const grid = make("div", "bytes");
  for (const region of regions.filter(({ purpose }) => purpose !== "pool")) {
    const squares = Array.from({ length: region.bytes }, () => make("i", ""));
    const run = grid.appendChild(colour(make("span", "", ...squares), region.purpose));
    run.title = `${region.purpose} · ${describe(region)}`;
  }
  grid.style.setProperty("--columns", grid.querySelectorAll("i").length > 512 ? "64" : "32");
  grid.setAttribute("aria-hidden", "true");
  return grid;
}

/**
 * @param {string} purpose
 * @param {Region[]} regions all that have it
 */
function drawKey(purpose, regions) {
  const bytes = regions.reduce((sum, region) => sum + region.bytes, 0);
  return make("details", "",
    make("summary", "", colour(make("span", "chip"), purpose), `${purpose} ${figure(bytes)}`),
    ...regions.map(region => make("p", "", describe(region))));
}

/**
 * @param {HTMLElement} panel
 * @param {?RamMap} map without one, the panel is hidden
 */
export function showRam(panel, map) {
  panel.hidden = !map;
  if (!map) {
    return;
  }
  const { board, set, used, budget, regions } = map;
  const keys = [...new Set(regions.map(region => region.purpose))].map(
    purpose => drawKey(purpose, regions.filter(region => region.purpose === purpose)));
  panel.replaceChildren(
    make("h2", "", make("span", "", `RAM of ${board}`)),
    make("p", "summary",
      `Its firmware “${set}” uses at most ${figure(used)} of ${counted(budget, "byte")}.`),
    drawBytes(regions), make("div", "key", ...keys));
}
