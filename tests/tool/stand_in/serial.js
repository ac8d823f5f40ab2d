// navigator.serial as the Web Serial specification describes it. A test drives it by window.bench.
(() => {
  const fail = name => new DOMException("the stand-in says so", name);
  const pause = () => new Promise(resume => setTimeout(resume, 5));
  const serial = new EventTarget();
  let seed = 1;
  const random = most => 1 + (seed = seed * 48271 % 0x7FFFFFFF) % most;

  class Port {
    // `allowance` is how many bytes it passes on before it holds the rest back.
    constructor({ url, busy = false, allowance = Infinity }) {
      Object.assign(this, { url, busy, allowance, isOpen: false, isGone: false, received: 0 });
      this.reading = this.writing = null;
    }

    getInfo() {
      return { usbVendorId: 0x0D28, usbProductId: 0x0204 };
    }

    async open(options) {
      if (this.isOpen) {
        throw fail("InvalidStateError");
      }
      if (this.busy || this.isGone) {
        throw fail("NetworkError");
      }
      Object.assign(this, { options, isOpen: true, cable: new AbortController() });
      const response = await fetch(this.url, { signal: this.cable.signal });
      this.passOn(response.body.getReader()).catch(() => {});
    }

    // In pieces of any length, which have nothing to do with the answers in them.
    async passOn(reader) {
      for (let bytes; (bytes = (await reader.read()).value);) {
        for (let at = 0, size; at < bytes.length; at += size) {
          while (this.received >= this.allowance && this.isOpen) {
            await pause();
          }
          const piece = bytes.slice(at, at + (size = random(50)));
          this.received += piece.length;
          if (this.reading) {
            this.controller.enqueue(piece);
          }
        }
      }
    }

    get readable() {
      if (!this.reading && this.isOpen && !this.isGone) {
        this.reading = new ReadableStream({
          type: "bytes",
          start: controller => void (this.controller = controller),
          cancel: () => void (this.reading = null),
        });
      }
      return this.reading;
    }

    get writable() {
      if (!this.writing && this.isOpen && !this.isGone) {
        this.writing = new WritableStream({
          write: async body => {
            if (this.isGone) {
              this.writing = null;
              throw fail("NetworkError");
            }
            await fetch(this.url, { method: "POST", body });
          },
        });
      }
      return this.writing;
    }

    // Both throw while their stream is locked.
    async close() {
      await Promise.all([this.reading && this.reading.cancel(),
        this.writing && this.writing.abort()]);
      this.cable.abort();
      this.isOpen = false;
      this.reading = this.writing = null;
    }

    spoil(name) {
      this.controller.error(fail(name));
      this.reading = null;
    }

    announce(type) {
      serial.dispatchEvent(Object.defineProperty(new Event(type), "target", { value: this }));
    }

    unplug() {
      this.isGone = true;
      this.spoil("NetworkError");
      this.announce("disconnect");
    }
  }

  const bench = window.bench = {
    ports: [],
    chosen: null, // in the browser's dialogue
    plug(settings) {
      const port = new Port(settings);
      bench.ports.push(port);
      return port;
    },
  };

  serial.requestPort = async () => {
    if (!navigator.userActivation.isActive) {
      throw fail("SecurityError");
    }
    if (!bench.chosen) {
      throw fail("NotFoundError");
    }
    return bench.chosen;
  };
  Object.defineProperty(Navigator.prototype, "serial", { value: serial, configurable: true });
})();
