// An instance of the WebAssembly program, whose C is in host/browser/wasm.

/** @typedef {import("./cargo.js").Job} Job */
/** @typedef {import("./cargo.js").Viewpoint} Viewpoint */

/** @param {Job} job */
export function packJob({ width, height, samples, contrast, camera }) {
  return Uint16Array.of(width, height, samples, contrast, camera);
}

/** @param {Viewpoint} view */
export function packView({ from, at, up, angle }) {
  return Int32Array.of(...from, ...at, ...up, angle);
}

export class Program {
  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} scene
   * @param {import("./cargo.js").Manifest["camera"]} camera
   */
  static async load(module, scene, { first, size, unit_bits }) {
    const program = new Program();
    const instance = await WebAssembly.instantiate(module, program.imports(module));
    program.c = /** @type {any} */ (instance.exports);
    program.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    program.c._initialize();
    program.scene = program.put(scene);
    if (program.c.tracer_load(program.scene, first, size, unit_bits) !== 0) {
      throw new Error("its scene and its tracer are of two releases: run `make page` again");
    }
    return program;
  }

  constructor() {
    /** @type {Record<string, (...numbers: number[]) => number>} what the C exports */
    this.c = {};
    /** @type {Record<string, (...numbers: number[]) => void>} what it imports, by name */
    this.handlers = {};
    this.memory = new WebAssembly.Memory({ initial: 0 });
    this.scene = 0;
  }

  /**
   * The C library calls its system, which has no handlers, only to say that memory has run out.
   * @param {WebAssembly.Module} module
   */
  imports(module) {
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      /** @param {number[]} numbers */
      const call = (...numbers) => {
        if (!this.handlers[name]) {
          throw new Error("there is not enough memory");
        }
        this.handlers[name](...numbers);
      };
      imports[group] = { ...imports[group], [name]: call };
    }
    return imports;
  }

  /**
   * Gives the address of a copy, which is to be freed.
   * @param {ArrayBufferView} data
   */
  put(data) {
    const address = this.c.malloc(data.byteLength);
    new Uint8Array(this.memory.buffer, address)
      .set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    return address;
  }

  /**
   * Lends copies for the length of one call. Null stays NULL.
   * @template T
   * @param {(?ArrayBufferView)[]} data
   * @param {(...addresses: number[]) => T} call
   */
  lend(data, call) {
    const addresses = data.map(item => item ? this.put(item) : 0);
    const result = call(...addresses);
    addresses.forEach(address => this.c.free(address));
    return result;
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return new Uint8Array(this.memory.buffer, address, size).slice();
  }

  /** @param {number} address */
  text(address) {
    const size = new Uint8Array(this.memory.buffer, address).indexOf(0);
    return new TextDecoder().decode(this.bytes(address, size));
  }

  /** @param {number} address of a text that is then freed */
  takeText(address) {
    const text = this.text(address);
    this.c.free(address);
    return text;
  }
}
