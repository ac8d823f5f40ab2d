/* Mends the instructions that rp2350js 2.0.1 gets wrong on the Cortex-M33: USAT keeps a bit too
 * many, and SMLAL and UMLAL round their sums to doubles. */
"use strict";

const path = require("node:path");

/** @typedef {import("rp2350js").CortexM33Core} Core */
/** @typedef {(core: Core, address: number, first: number, second: number) => number} Execute */

/** @type {{executeThumb32: Execute}} */
const thumb = require(path.join(require.resolve("rp2350js"), "../cortex-m33/execute-thumb32.js"));
const execute = thumb.executeThumb32;

const USAT = 0xF380;
const SMLAL = 0xFBC0;
const UMLAL = 0xFBE0;
const MULTIPLY_CYCLES = 2;

/** @param {Uint32Array} registers @param {number} first @param {number} second */
function multiplyAndAccumulate(registers, first, second) {
  const [low, high] = [second >> 12, second >> 8 & 15];
  const [left, right] = [registers[first & 15], registers[second & 15]]
    .map((factor) => BigInt((first & 0xFFF0) === SMLAL ? factor | 0 : factor));
  const sum = (BigInt(registers[high]) << BigInt(32)) + BigInt(registers[low]) + left * right;
  registers[low] = Number(BigInt.asUintN(32, sum));
  registers[high] = Number(BigInt.asUintN(32, sum >> BigInt(32)));
  return MULTIPLY_CYCLES;
}

thumb.executeThumb32 = (core, address, first, second) => {
  const operation = first & 0xFFF0;
  if ((operation === SMLAL || operation === UMLAL) && (second & 0xF0) === 0) {
    return multiplyAndAccumulate(core.regs.r, first, second);
  }
  const isUsat = (first & 0xFFD0) === USAT && second < 0x8000 && (second & 31) > 0;
  return execute(core, address, first, isUsat ? second - 1 : second);
};
