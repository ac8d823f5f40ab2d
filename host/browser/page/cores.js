// Traces the picture on all of the browser's cores: roughly while the camera moves, and then whole.
import { CELL_BYTES } from "../../view/page/quilt.js";
import { figure, find } from "../../view/page/text.js";
import { now, Picture } from "./picture.js";

/** @typedef {import("./cargo.js").Viewpoint} Viewpoint */
/**
 * @typedef {{thread: Worker, maker: number, asked: number, tiles: number, seconds: number}} Core
 */

const STRETCH_SECONDS = 0.02; // so long a core may go on with a view that nobody wants
const STRETCHES_AHEAD = 2; // a core has the next at hand while the page is busy painting
const ROUGH_SECONDS = 0.05;
const ROUGH_SIDES = { least: 32, first: 128, most: 256 }; // pixels along the longer side
const LINGER_SECONDS = 0.25; // the last picture stays while the next has little to show

export class Cores {
  /**
   * @param {import("./cargo.js").Cargo} cargo
   * @param {WebAssembly.Module} module
   * @param {import("./program.js").Program} program
   * @param {{finished: () => void, failed: (error: Error) => void}} events
   */
  constructor(cargo, module, program, events) {
    this.cargo = cargo;
    this.program = program;
    this.events = events;
    const script = URL.createObjectURL(new Blob([String(find("#thread").textContent)]));
    const scene = cargo.bytes(cargo.scene);
    /** @type {Core[]} */
    this.cores = Array.from({ length: navigator.hardwareConcurrency }, (_, index) => {
      const core = { thread: new Worker(script), maker: index + 1, asked: 0, tiles: 0, seconds: 0 };
      core.thread.onmessage = ({ data }) => this.take(core, data);
      core.thread.onerror = () => events.failed(new Error("the browser starts no threads here"));
      core.thread.postMessage({ module, scene, camera: cargo.camera });
      return core;
    });
    this.roughScale = this.scaleFor(ROUGH_SIDES.first);
    /** @type {?{view: ?Viewpoint, rough: boolean}} what waits for the rough picture in hand */
    this.wish = null;
    this.handedOut = 0;
    this.latest = this.shown = new Picture(cargo.job);
    this.cores.forEach(core => this.supply(core));
  }

  /**
   * A rough picture is finished first, or a camera that keeps moving would never show.
   * @param {?Viewpoint} view
   * @param {boolean} rough
   */
  draw(view, rough) {
    if (this.latest.scale > 1 && !this.latest.isWhole()) {
      this.wish = { view, rough };
      return;
    }
    this.wish = null;
    this.handedOut = 0;
    this.latest = new Picture(this.cargo.job, view, rough ? this.roughScale : 1);
    for (const core of this.cores) {
      core.tiles = core.seconds = 0;
      this.supply(core);
    }
  }

  /** @param {number} side */
  scaleFor(side) {
    return Math.max(2, Math.ceil(Math.max(this.cargo.job.width, this.cargo.job.height) / side));
  }

  /** @param {Core} core */
  supply(core) {
    const { begun, job, view, tiles } = this.latest;
    for (; core.asked < STRETCHES_AHEAD && this.handedOut < tiles; core.asked++) {
      const timely = STRETCH_SECONDS * core.tiles / core.seconds || 0;
      const share = (tiles - this.handedOut) / this.cores.length;
      const count = Math.max(1, Math.floor(Math.min(timely, 4 * core.tiles, share)));
      const first = this.handedOut;
      core.thread.postMessage({ begun, job, view, first, count, maker: core.maker });
      this.handedOut += count;
    }
  }

  /**
   * @param {Core} core
   * @param {import("./thread.js").Answer} answer
   */
  take(core, { begun, cells, seconds, error }) {
    if (error) {
      this.events.failed(new Error(error));
      return;
    }
    core.asked--;
    if (begun === this.latest.begun) {
      core.tiles += cells.length / CELL_BYTES;
      core.seconds += seconds;
      this.latest.add(cells);
      if (this.latest.isWhole()) {
        this.finish();
      }
    }
    this.supply(core);
  }

  finish() {
    const { scale, startedAt } = this.shown = this.latest;
    if (scale > 1) {
      const timely = Math.round(scale * Math.sqrt((now() - startedAt) / ROUGH_SECONDS));
      this.roughScale = Math.min(Math.max(timely, this.scaleFor(ROUGH_SIDES.most)),
        this.scaleFor(ROUGH_SIDES.least));
    }
    this.events.finished();
    if (this.wish) {
      this.draw(this.wish.view, this.wish.rough);
    }
  }

  picture() {
    if (this.latest.scale === 1 && now() > this.latest.startedAt + LINGER_SECONDS) {
      this.shown = this.latest;
    }
    return this.shown;
  }

  /** @returns {import("../../view/page/status.js").Status} */
  status() {
    const workers = this.cores.map(({ maker, tiles, seconds }) => {
      const pace = seconds > 0 ? tiles / seconds : 0;
      return {
        maker, name: `core ${maker}`, board: "", state: "working", tiles, pace,
        activity: `${figure(Math.round(pace))} tiles/s`, retries: 0, ram_bytes: 0, ram_budget: 0,
      };
    });
    const picture = this.shown;
    return {
      ...picture.describe(this.program, workers, false),
      ...picture.scale > 1 && { outlook: "a rough look" },
      run: 1, scene: this.cargo.name, output: `${this.cargo.stem}-browser.png`,
      origin: "traced by this browser", maker_noun: "core",
    };
  }
}
