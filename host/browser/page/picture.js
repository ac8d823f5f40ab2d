// One picture in the making, by the browser's cores or by boards, and never by both.
import { CELL_BYTES } from "../../view/page/quilt.js";

/** @typedef {import("../../view/page/status.js").Status} Status */
/** @typedef {import("./cargo.js").Job} Job */
/** @typedef {import("./cargo.js").Viewpoint} Viewpoint */

const TILE_SIDE = 3;

let pictures = 0;

export function now() {
  return performance.now() / 1000;
}

export class Picture {
  /**
   * @param {Job} job
   * @param {?Viewpoint} view null for the scene's own
   * @param {number} scale above 1, it is a rough one of every so-manieth pixel
   */
  constructor(job, view = null, scale = 1) {
    this.begun = ++pictures;
    this.wholeJob = job;
    this.view = view;
    this.scale = scale;
    const [width, height] = [job.width, job.height].map(side => Math.ceil(side / scale));
    this.job = scale > 1 ? { ...job, width, height, samples: 1, contrast: 0 } : job;
    this.tiles = Math.ceil(width / TILE_SIDE) * Math.ceil(height / TILE_SIDE);
    this.done = 0;
    this.startedAt = this.changedAt = now();
    /** @type {Uint8Array[]} all that have come, since a view may turn to it at any time */
    this.cells = [];
  }

  /**
   * @param {Uint8Array} cells
   * @param {number} done how many tiles it has with them
   */
  add(cells, done = this.done + cells.length / CELL_BYTES) {
    this.cells.push(cells);
    this.done = done;
    this.changedAt = now();
  }

  isWhole() {
    return this.done === this.tiles;
  }

  /**
   * What a view is told, but for the scene's name and whose picture it is.
   * @param {import("./program.js").Program} program
   * @param {import("../../view/page/status.js").Worker[]} workers
   * @param {boolean} waiting
   */
  describe(program, workers, waiting) {
    const { begun, scale, tiles, done, wholeJob: { width, height } } = this;
    const pace = workers.reduce((sum, worker) => sum + worker.pace, 0);
    const outlook = program.c.outlook_phrase(done, tiles, this.changedAt - this.startedAt, pace,
      Number(waiting));
    /** @type {Status["state"]} */
    const unfinished = waiting ? "waiting" : "rendering";
    return {
      state: this.isWhole() ? /** @type {const} */ ("done") : unfinished,
      outlook: program.takeText(outlook),
      begun, width, height, scale, tiles, done, job_tiles: tiles, job_done: done,
      frame: 1, first_frame: 1, last_frame: 1,
      workers, makers: workers,
    };
  }
}
