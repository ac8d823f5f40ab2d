// A port of Web Serial, as a line of bytes that may close at any time.

/**
 * The part of Web Serial's SerialPort that is used here.
 * @typedef {object} Port
 * @property {(options: object) => Promise<void>} open
 * @property {() => Promise<void>} close
 * @property {() => {usbVendorId?: number, usbProductId?: number}} getInfo
 * @property {?ReadableStream<Uint8Array>} readable
 * @property {?WritableStream<Uint8Array>} writable
 */

const BUFFER_BYTES = 1 << 16; // the default of 255 overflows while the page paints

function ignore() {}

export class Line {
  /** @param {Port} port */
  constructor(port) {
    this.port = port;
    /** @type {?ReadableStreamDefaultReader<Uint8Array>} */
    this.reader = null;
    this.isWanted = true;
  }

  /**
   * The second stop bit gives a bit-banged receiver time to put each byte away.
   * @param {number} baudRate
   */
  open(baudRate) {
    return this.port.open({ baudRate, stopBits: 2, bufferSize: BUFFER_BYTES });
  }

  /**
   * Bytes that fail to go are lost like any others, and a dead line shows when it is read.
   * @param {Uint8Array} bytes
   */
  write(bytes) {
    if (this.port.writable) {
      const writer = this.port.writable.getWriter();
      writer.write(bytes).catch(ignore);
      writer.releaseLock();
    }
  }

  /**
   * Ends when the port has gone, or after hangUp(). A framing error or an overrun spoils only the
   * stream, and the port then has another.
   * @param {(bytes: Uint8Array) => void} receive
   */
  async read(receive) {
    while (this.isWanted && this.port.readable) {
      const reader = this.reader = this.port.readable.getReader();
      for (let part; (part = await reader.read().catch(ignore));) {
        if (part.done) {
          this.isWanted = false;
          break;
        }
        receive(part.value);
      }
      reader.releaseLock();
    }
  }

  hangUp() {
    this.isWanted = false;
    if (this.reader) {
      this.reader.cancel().catch(ignore);
    }
  }

  /** Comes after read() has ended. */
  close() {
    return this.port.close().catch(ignore);
  }
}
