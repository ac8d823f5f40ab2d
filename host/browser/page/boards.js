// Collects the picture from boards. All of the dialogue is the tool's own scheduler, in
// wasm/collector.c; this gives it ports and a clock, and says what is wrong.
import { CELL_BYTES } from "../../view/page/quilt.js";
import { Line } from "./line.js";
import { packJob } from "./program.js";
import { now, Picture } from "./picture.js";

/** @typedef {import("./line.js").Port} Port */

/**
 * A board keeps its seat, and so its colour, when it is unplugged and comes back.
 * @typedef {object} Seat
 * @property {number} maker
 * @property {number} worker its address in the program
 * @property {Port} port
 * @property {number} baud
 * @property {?Line} line null while it is closed
 * @property {boolean} unplugged
 * @property {number} openedAt
 * @property {string} board as it has greeted
 * @property {number} features likewise
 * @property {string} refusal the latest cause
 */

const TICK_MILLISECONDS = 20;
const AUDIT_SECONDS = 0.005; // at a time
const LONGEST_STEP_SECONDS = 0.25; // a longer one means that the page was not running
const FIRST_ANSWER_SECONDS = 5;

/** @param {Port} port */
function kindOf(port) {
  const { usbVendorId, usbProductId } = port.getInfo();
  return `${usbVendorId}:${usbProductId}`;
}

export class Boards {
  /**
   * @param {import("./cargo.js").Cargo} cargo
   * @param {import("./program.js").Program} program
   */
  constructor(cargo, program) {
    this.cargo = cargo;
    this.program = program;
    /** @type {Seat[]} by maker, from 1 */
    this.seats = [];
    this.awakeSeconds = 0;
    this.awakeAt = now();
    this.ticker = 0;
    /** @type {typeof program.handlers} */
    const handlers = {
      page_send: (maker, bytes, count) => {
        /** @type {Line} */ (this.seats[maker - 1].line).write(program.bytes(bytes, count));
      },
      page_greeted: (maker, name, features) => {
        const board = program.text(name).replace(/[^ -~]/g, "?");
        Object.assign(this.seats[maker - 1], { board, features: features >>> 0 });
      },
      page_refused: (maker, cause) => this.seats[maker - 1].refusal = program.text(cause),
      page_paint: cell => this.latest.add(program.bytes(cell, CELL_BYTES),
        program.c.collector_done()),
    };
    Object.assign(program.handlers, handlers);
    program.c.collector_open(Math.random() * 2 ** 32);
    this.latest = this.begin();
  }

  /** Time in which no board could be heard is not held against any. */
  clock() {
    this.awakeSeconds += Math.min(now() - this.awakeAt, LONGEST_STEP_SECONDS);
    this.awakeAt = now();
    return this.awakeSeconds;
  }

  /**
   * Starts on an empty picture.
   * @returns {Picture}
   */
  begin() {
    const { program, cargo } = this;
    this.latest = new Picture(cargo.job);
    program.lend([packJob(cargo.job)],
      job => program.c.collector_begin(program.scene, job, this.clock()));
    return this.latest;
  }

  /** It follows each read too, since a browser slows the timers of a hidden page. */
  work() {
    const until = now() + AUDIT_SECONDS;
    while (this.program.c.collector_audit() && now() < until) {
      continue;
    }
    this.program.c.collector_tick(this.clock());
  }

  /**
   * A port that is plugged in again may be another object, so it takes any seat of its kind.
   * @param {Port} port
   */
  findUnplugged(port) {
    const seats = this.seats.filter(seat => seat.unplugged && kindOf(seat.port) === kindOf(port));
    return seats.find(seat => seat.port === port) || seats[0];
  }

  /**
   * Fails as SerialPort.open() does.
   * @param {Port} port
   * @param {number} baud
   */
  async connect(port, baud) {
    const line = new Line(port);
    await line.open(baud);
    const seat = this.seats.find(other => other.port === port && !other.line) ||
      this.findUnplugged(port) || this.addSeat(port);
    Object.assign(seat, { port, baud, line, unplugged: false, openedAt: this.clock() });
    if (this.latest.done === 0) {
      this.latest.startedAt = now();
    }
    this.ticker = this.ticker || setInterval(() => this.work(), TICK_MILLISECONDS);
    this.serve(seat, line);
  }

  /** @param {Port} port */
  addSeat(port) {
    const maker = this.seats.length + 1;
    /** @type {Seat} */
    const seat = {
      maker, worker: this.program.c.collector_add(maker), port, baud: 0, line: null,
      unplugged: false, openedAt: 0, board: "", features: 0, refusal: "",
    };
    this.seats.push(seat);
    return seat;
  }

  /**
   * @param {Seat} seat
   * @param {Line} line
   */
  async serve(seat, line) {
    const { c } = this.program;
    c.worker_connect(seat.worker, this.clock());
    await line.read(bytes => {
      this.program.lend([bytes],
        at => c.worker_receive(seat.worker, at, bytes.length, this.clock()));
      this.work();
    });
    c.worker_disconnect(seat.worker);
    await line.close();
    Object.assign(seat, { line: null, unplugged: line.isWanted });
  }

  disconnect() {
    for (const seat of this.seats) {
      seat.unplugged = false;
      if (seat.line) {
        seat.line.hangUp();
      }
    }
  }

  picture() {
    return this.latest;
  }

  /** @param {Seat} seat */
  describe({ worker, maker, board, features }) {
    const { program } = this;
    const facts = JSON.parse(program.takeText(program.c.collector_describe(worker, this.clock())));
    const known = this.cargo.boards.find(own => own.name === board && own.features === features);
    return {
      ...facts, maker, board, name: `${board || "port"} #${maker}`,
      pace: facts.at_work ? facts.pace : 0,
      ram_bytes: known ? known.static_bytes + facts.stack_bytes : 0,
      ram_budget: known ? known.ram_budget : 0,
    };
  }

  /** @returns {import("../../view/page/status.js").Status} */
  status() {
    const workers = this.seats.map(seat => this.describe(seat));
    return {
      ...this.latest.describe(this.program, workers, !workers.some(worker => worker.at_work)),
      run: 2, scene: this.cargo.name, output: `${this.cargo.stem}-boards.png`,
      origin: "traced by boards",
    };
  }

  /**
   * Why a board is not at work, and what to do about it; or nothing.
   * @param {Seat} seat
   */
  diagnose(seat) {
    const { name, state, noise } = this.describe(seat);
    if (state === "refused") {
      const cure = this.cargo.boards.some(board => board.name === seat.board) ?
        "Give it this page's image" : "This page has no image for it";
      return `${name} ${seat.refusal}. ${cure}.`;
    }
    if (state === "dropped") {
      return `${name} sent wrong pixels. It is dropped, and its tiles are done again.`;
    }
    if (noise > 0) {
      return `${name} loses ${Math.round(100 * noise)}% of its answers. Check its cable.`;
    }
    if (state === "connecting" && this.clock() > seat.openedAt + FIRST_ANSWER_SECONDS) {
      return `${name} does not answer at ${seat.baud} baud. Is it a board with this page's image?`;
    }
    return "";
  }

  problems() {
    return this.seats.map(seat => this.diagnose(seat)).filter(Boolean);
  }
}
