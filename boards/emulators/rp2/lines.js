/* The far end of a Pico's two lines. */
"use strict";

/** @typedef {import("./machine").Chip} Chip */

const UARTFR = 0x18;
const FR_RXFF = 0x40;
const SOF_RD = 0x48;
const RESET_RECOVERY = 10e6; /* nanoseconds that a device is given after a bus reset */
const BETWEEN_REQUESTS = 100e3;
const DATA_ENDPOINT = 1;

class Line {
  constructor() {
    /** @type {number[]} for the board */
    this.input = [];
    /** @type {number[]} from the board */
    this.output = [];
    /** @type {Chip | null} */
    this.chip = null;
  }

  /** @param {Buffer} bytes */
  write(bytes) {
    this.input = this.input.concat([...bytes]);
  }

  /** After each reset of the chip. @param {Chip} chip */
  plugInto(chip) {
    this.chip = chip;
  }

  /** Gives the board what it has room for. */
  feed() {}

  onUsbEnabled() {}

  report() {
    return {};
  }
}

class UartCable extends Line {
  /** @param {Chip} chip */
  plugInto(chip) {
    super.plugInto(chip);
    chip.uart[0].onByte = (byte) => this.output.push(byte);
  }

  feed() {
    const uart = this.input.length > 0 && this.chip && this.chip.uart[0];
    if (uart && uart.enabled && !(uart.readUint32(UARTFR) & FR_RXFF)) {
      uart.feedByte(this.input.splice(0, 1)[0]);
    }
  }
}

/**
 * @typedef {object} Request a control transfer
 * @property {number[]} fields bRequest with bmRequestType, wValue, wIndex and wLength
 * @property {number[]} [data] for the device
 * @property {(answer: Buffer) => void} [then]
 */

/** @param {number} baud @param {boolean} dtr @returns {Request[]} */
function setPort(baud, dtr) {
  return [
    { fields: [0x2021, 0, 0, 7], data: [baud & 0xFF, baud >> 8 & 0xFF, baud >> 16, 0, 0, 0, 8] },
    { fields: [0x2221, dtr ? 3 : 0, 0, 0] },
  ];
}

/** A PC that finds the device and opens its port. It is kind: tests/boards/test_usb.py is not. */
class UsbHost extends Line {
  constructor() {
    super();
    /** @type {Request[]} the first is under way */
    this.requests = [];
    /** @type {Record<string, string>} */
    this.strings = {};
    this.room = 0; /* in the data endpoint */
  }

  /** @param {Chip} chip */
  plugInto(chip) {
    super.plugInto(chip);
    const usb = chip.usbCtrl;
    const nextRequest = this.nextRequest = chip.clock.createAlarm(() => {
      usb.sendSetupPacket(new Uint8Array(new Uint16Array(this.requests[0].fields).buffer));
    });
    this.room = 0;
    this.requests = [
      { fields: [0x0500, 1, 0, 0] },
      this.readString("product", 2),
      this.readString("serial_number", 3),
      { fields: [0x0900, 1, 0, 0] },
      ...setPort(115200, true),
    ];
    usb.onResetReceived = () => nextRequest.schedule(RESET_RECOVERY);
    usb.onEndpointRead = (endpoint, room) => {
      if (endpoint === DATA_ENDPOINT) {
        this.room = room;
      } else {
        usb.endpointReadDone(endpoint, new Uint8Array(this.requests[0].data || []));
      }
    };
    usb.onEndpointWrite = (endpoint, bytes) => {
      if (endpoint === DATA_ENDPOINT) {
        this.output.push(...bytes);
      } else {
        this.finishRequest(Buffer.from(bytes));
      }
    };
    const read = usb.readUint32.bind(usb); /* rp2350js counts no frames */
    usb.readUint32 = (at) => at === SOF_RD ? chip.clock.nanos / 1e6 & 0x7FF : read(at);
  }

  /** @param {string} name @param {number} index @returns {Request} */
  readString(name, index) {
    return {
      fields: [0x0680, 0x300 + index, 0x409, 255],
      then: (answer) => this.strings[name] = answer.toString("utf16le", 2),
    };
  }

  /** @param {Buffer} answer */
  finishRequest(answer) {
    const [{ then }] = this.requests.splice(0, 1);
    if (then) {
      then(answer);
    }
    if (this.requests.length > 0 && this.nextRequest) {
      this.nextRequest.schedule(BETWEEN_REQUESTS);
    }
  }

  onUsbEnabled() {
    if (this.chip) {
      this.chip.usbCtrl.resetDevice();
    }
  }

  feed() {
    if (this.input.length > 0 && this.room > 0 && this.requests.length === 0 && this.chip) {
      const packet = new Uint8Array(this.input.splice(0, this.room));
      this.chip.usbCtrl.endpointReadDone(DATA_ENDPOINT, packet);
      this.room = 0;
    }
  }

  /** Opens the port at 1200 baud, and closes it. */
  touch() {
    if (this.requests.length === 0 && this.nextRequest) {
      this.nextRequest.schedule(BETWEEN_REQUESTS);
    }
    this.requests.push(...setPort(1200, false));
  }

  report() {
    return this.strings;
  }
}

module.exports = { Line, UartCable, UsbHost };
