// What runs on each of the browser's cores: it traces the stretches that cores.js asks for.
import { CELL_BYTES } from "../../view/page/quilt.js";
import { packJob, packView, Program } from "./program.js";

/**
 * @typedef {object} Request
 * @property {number} begun tells pictures apart
 * @property {import("./cargo.js").Job} job
 * @property {?import("./cargo.js").Viewpoint} view
 * @property {number} first place in the order of tiles
 * @property {number} count
 * @property {number} maker
 */

/** @typedef {{begun: number, cells: Uint8Array, seconds: number, error?: string}} Answer */

/** @type {Promise<Program>} */
let loading;
let started = 0;

/**
 * @param {Program} program
 * @param {Request} request
 * @returns {Answer}
 */
function trace(program, { begun, job, view, first, count, maker }) {
  if (started !== begun) {
    started = begun;
    const status = program.lend([packJob(job), view && packView(view)], program.c.tracer_start);
    if (status !== 0) {
      throw new Error(`the tracer turns the job down, with status ${status}`);
    }
  }
  const start = performance.now();
  const address = program.c.tracer_trace(first, count, maker);
  const cells = program.bytes(address, count * CELL_BYTES);
  program.c.free(address);
  return { begun, cells, seconds: (performance.now() - start) / 1000 };
}

// The first message has what to load, and the others are requests.
self.onmessage = ({ data }) => {
  if (data.module) {
    loading = Program.load(data.module, data.scene, data.camera);
  } else {
    loading.then(program => trace(program, data))
      .catch(error => ({ error: error.message }))
      .then(answer => self.postMessage(answer));
  }
};
