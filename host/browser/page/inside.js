// A look inside: the rays of a pixel, and what fills a board's RAM.
import { showRam } from "../../view/page/ram.js";
import { RayView } from "../../view/page/rays.js";
import { find } from "../../view/page/text.js";
import { packJob, packView } from "./program.js";

/** @typedef {import("./cargo.js").Cargo} Cargo */

/**
 * They are traced here whoever made the picture: a board's rays are the very same.
 * @param {Cargo} cargo
 * @param {import("./program.js").Program} program
 * @param {() => ?import("./cargo.js").Viewpoint} viewOnShow
 */
export function offerRays(cargo, program, viewOnShow) {
  const sourceMap = program.put(cargo.bytes(cargo.source_map));
  return new RayView(find("#rays"), find("main"), async (x, y) => {
    const view = viewOnShow();
    program.lend([packJob(cargo.job), view && packView(view)], program.c.tracer_start);
    return JSON.parse(program.takeText(program.c.tracer_explain(sourceMap, x, y)));
  });
}

/**
 * At first, of the board that has the least.
 * @param {Cargo} cargo
 */
export function offerRamMaps({ boards }) {
  const maps = boards.map(board => board.ram)
    .sort((one, other) => one.budget - other.budget || one.used - other.used);
  const choice = /** @type {HTMLSelectElement} */ (find("#ram-board"));
  choice.append(...maps.map(({ board }) => new Option(board)));
  choice.onchange = () => showRam(find("#ram-map"), maps[choice.selectedIndex]);
  find("#memory").hidden = maps.length === 0;
  showRam(find("#ram-map"), maps[0]);
}
