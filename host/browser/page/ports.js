// The controls for boards: choosing a port, and taking one up again when it is plugged back in.
import { find } from "../../view/page/text.js";

/** @typedef {import("./line.js").Port} Port */

const BAUDS = [115200, 9600, 19200, 38400, 57600, 230400, 460800, 500000, 921600, 1000000];

/** @type {Record<string, string>} by the name of Web Serial's exception */
const TROUBLES = {
  NotFoundError: "No port was chosen. If the board was not in the list, try another cable.",
  InvalidStateError: "That board is connected already.",
  NetworkError: "That port does not open. Close whatever else uses it, such as another tab or a " +
    "serial monitor. On Linux, join the group dialout.",
  SecurityError: "This page may not use serial ports here. Open it in a tab of its own, or ask " +
    "whoever manages this browser.",
};

export class Ports {
  /**
   * @param {import("./boards.js").Boards} boards
   * @param {() => void} connected
   */
  constructor(boards, connected) {
    this.boards = boards;
    this.connected = connected;
    this.trouble = ""; // with the latest port
    /** @type {(EventTarget & {requestPort: () => Promise<Port>}) | undefined} */
    const serial = /** @type {any} */ (navigator).serial;
    if (!serial) {
      find("#no-serial").hidden = false;
      ["#connect", "#by-boards"].forEach(button => find(button).setAttribute("disabled", ""));
      return;
    }
    const baud = /** @type {HTMLSelectElement} */ (find("#baud"));
    baud.append(...BAUDS.map(rate => new Option(`${rate} baud`, String(rate))));
    find("#connect").onclick = () => this.connect(serial.requestPort(), Number(baud.value));
    find("#disconnect").onclick = () => boards.disconnect();
    find("#again").onclick = () => boards.begin();
    serial.addEventListener("connect", event => {
      const port = /** @type {Port & EventTarget} */ (event.target);
      const seat = boards.findUnplugged(port);
      if (seat) {
        this.connect(port, seat.baud);
      }
    });
    // An unfinished quilt may be an hour's work, and is nowhere but here.
    addEventListener("beforeunload", event => {
      if (boards.picture().done > 0 && !boards.picture().isWhole()) {
        event.preventDefault();
      }
    });
  }

  /**
   * @param {Port | Promise<Port>} port
   * @param {number} baud
   */
  async connect(port, baud) {
    this.trouble = "";
    try {
      await this.boards.connect(await port, baud);
      this.connected();
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      this.trouble = TROUBLES[name] || `That port does not open: ${message}`;
    }
  }
}
