/* Runs a Pico's .uf2 from reset, with its serial line on standard input and output.
 *
 *     node main.js --chip rp2040|rp2350 [OPTION]... IMAGE.uf2
 *
 *     --uart         the line is the UART, and no PC is on USB
 *     --id HEX       the board's unique id, of 16 digits
 *     --touch        when the input ends, open the USB port at 1200 baud and close it
 *     --report FILE  when the input ends and the board rests, describe the run in JSON */
"use strict";

const fs = require("node:fs");
const { parseArgs } = require("node:util");

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`rayquilt: ${message}`);
  process.exit(1);
}

if (!fs.existsSync(`${__dirname}/node_modules/rp2350js`)) {
  fail("a Pico's emulator, rp2350js, is not installed: run `make emulators` in rayquilt's " +
       `source, or \`npm ci --omit=dev --prefix '${__dirname}'\``);
}

const { Machine } = require("./machine");
const { UartCable, UsbHost } = require("./lines");

const LONG_REST = 30; /* milliseconds; only the LED is waited for as long */

const { values: options, positionals: [imagePath] } = parseArgs({
  allowPositionals: true,
  options: {
    chip: { type: "string" },
    uart: { type: "boolean" },
    id: { type: "string" },
    touch: { type: "boolean" },
    report: { type: "string" },
  },
});
if (!imagePath || (options.chip !== "rp2040" && options.chip !== "rp2350")) {
  fail("usage: main.js --chip rp2040|rp2350 [OPTION]... IMAGE.uf2");
}

const line = options.uart ? new UartCable() : new UsbHost();
const machine = new Machine(options.chip, fs.readFileSync(imagePath),
  Buffer.from(options.id || "E660000000000001", "hex"), line, Boolean(options.report));
let ended = false;

/** @type {NodeJS.Timeout | undefined} */
let alarm;

/** @returns {never} */
function finish() {
  if (options.report) {
    fs.writeFileSync(options.report, JSON.stringify({ ...machine.report(), ...line.report() }));
  }
  process.exit(0);
}

/** Runs for a while, and sees to it that it runs again. Time at rest passes as it does outside. */
function run() {
  clearTimeout(alarm);
  const rest = machine.run();
  if (line.output.length > 0) {
    process.stdout.write(Buffer.from(line.output.splice(0)));
  }
  if (machine.isInLoader && !(ended && options.touch)) {
    fail("the emulated Pico's boot ROM rejects the image, and waits for another");
  }
  if (machine.isInLoader || (ended && (rest > LONG_REST || !options.report))) {
    finish();
  }
  alarm = setTimeout(() => {
    machine.pass(rest);
    run();
  }, rest);
}

process.stdin.on("data", (bytes) => {
  line.write(bytes);
  run();
});
process.stdin.on("close", () => {
  ended = true;
  if (options.touch && line instanceof UsbHost) {
    line.touch();
  }
  run();
});
process.stdin.on("error", finish);
process.stdout.on("error", finish);
run();
