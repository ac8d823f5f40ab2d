// Follows the tool's route /update, and tells a view what comes.
import { CELL_BYTES } from "./quilt.js";
import { hasEnded } from "./status.js";

/** @typedef {import("./status.js").Status & {clock: number}} Status */
/** @typedef {Pick<import("./view.js").View, "show" | "paint">} View */

const RETRY_MILLISECONDS = 200; // well within the least time that the tool serves
const SILENCE_MILLISECONDS = 2000;
const SHOW_MILLISECONDS = 500; // between drawings, during a long answer
const NEWLINE = 10;

/**
 * @param {Uint8Array} first
 * @param {Uint8Array} second
 */
function join(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

export class Feed {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** @type {?Status} */
    this.shown = null;
    this.shownAt = 0;
    this.clock = 0; // of the last answer that came whole
  }

  // It goes on asking after the end, so that a projector shows the next render on this port too.
  // Until then the tool holds each answer back a little, so no timer is needed.
  async follow() {
    for (;;) {
      await this.update().catch(() => this.interject("lost"));
      if (!this.shown || hasEnded(this.shown)) {
        await new Promise(resume => setTimeout(resume, RETRY_MILLISECONDS));
      }
    }
  }

  /** @param {Status} status */
  show(status) {
    this.shown = status;
    this.view.show(status);
    this.shownAt = performance.now();
  }

  /** @param {"silent" | "lost"} state */
  interject(state) {
    if (this.shown && !hasEnded(this.shown)) {
      this.show({ ...this.shown, state });
    }
  }

  /**
   * A suspended tool keeps its connections open, and says nothing.
   * @template T
   * @param {Promise<T>} answer
   */
  listen(answer) {
    const silence = setTimeout(() => this.interject("silent"), SILENCE_MILLISECONDS);
    return answer.finally(() => clearTimeout(silence));
  }

  /**
   * While its cells are still coming, a render has not ended for this page.
   * @param {Status} status
   */
  showMeanwhile(status) {
    const isNew = !this.shown || this.shown.begun !== status.begun;
    const isDue = this.shown && !hasEnded(this.shown) &&
      performance.now() > this.shownAt + SHOW_MILLISECONDS;
    if (isNew || isDue) {
      this.show(hasEnded(status) ? { ...status, state: "receiving" } : status);
    }
  }

  async update() {
    const response = await this.listen(fetch(`update?since=${this.clock}`));
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    /** @type {?Status} */
    let status = null;
    let bytes = new Uint8Array();
    for (let part; (part = (await this.listen(reader.read())).value);) {
      bytes = join(bytes, part);
      const end = status ? -1 : bytes.indexOf(NEWLINE);
      if (end >= 0) {
        status = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
        bytes = bytes.subarray(end + 1);
      }
      if (status) {
        const whole = bytes.length - bytes.length % CELL_BYTES;
        this.showMeanwhile(status);
        this.view.paint(bytes.subarray(0, whole));
        bytes = bytes.subarray(whole);
      }
    }
    if (!status) {
      throw new Error("the answer has no status");
    }
    this.clock = status.clock;
    this.show(status);
  }
}
