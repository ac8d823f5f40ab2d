// What a view is told about a render, wherever that runs. docs/page.md explains the keys.

/**
 * A board of this run.
 * @typedef {object} Worker
 * @property {number} maker its mark on the map
 * @property {string} name
 * @property {string} board
 * @property {string} state
 * @property {string} activity in words
 * @property {number} tiles in this run, of all frames
 * @property {number} retries
 * @property {number} pace tiles a second
 * @property {number} ram_bytes
 * @property {number} ram_budget
 */

/**
 * A board that has tiles in this picture, from whichever run.
 * @typedef {Pick<Worker, "maker" | "name" | "board" | "tiles">} Maker
 */

/**
 * The last three are never sent, but found out by the page.
 * @typedef {"rendering" | "waiting" | "done" | "interrupted" | "failed"
 *   | "receiving" | "silent" | "lost"} State
 */

/**
 * @typedef {object} Status
 * @property {State} state
 * @property {string} outlook in words
 * @property {string} scene
 * @property {string} output empty if there is none
 * @property {number} run differs from one render to the next
 * @property {number} begun differs from one picture to the next
 * @property {number} width
 * @property {number} height
 * @property {number} scale the cells hold every so-manieth pixel
 * @property {number} frame
 * @property {number} first_frame
 * @property {number} last_frame
 * @property {number} tiles of this frame
 * @property {number} done
 * @property {number} job_tiles of all frames
 * @property {number} job_done
 * @property {Worker[]} workers
 * @property {Maker[]} makers
 * @property {boolean} [watching] it goes on after "done" and "failed", at the next save
 * @property {?string[]} [mistake] the lines that say why the latest save cannot be drawn
 * @property {string} [origin] who traces it, where that is not the tool
 * @property {string} [maker_noun] what they are, where not boards
 */

/** @param {Status} status */
export function hasEnded({ state, watching }) {
  return state === "lost" || (!watching && ["done", "interrupted", "failed"].includes(state));
}

/** @param {Status} status */
export function isLive({ state }) {
  return state === "rendering" || state === "waiting";
}

/** @param {Status} status */
export function isAnimation(status) {
  return status.last_frame > status.first_frame;
}
