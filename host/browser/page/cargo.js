// Unpacks what `rayquilt page` put into the document: see host/browser/cargo.h.
import { find } from "../../view/page/text.js";

/** @typedef {[number, number]} Place of some of the cargo's bytes: their start and their end */
/** @typedef {Record<"width" | "height" | "samples" | "contrast" | "camera", number>} Job */
/** @typedef {Record<"from" | "at" | "up", number[]> & {angle: number}} Viewpoint an rq_view */

/**
 * A board that holds the scene, with the firmware for it.
 * @typedef {object} Board
 * @property {string} name
 * @property {string} chip
 * @property {string} set of features
 * @property {Place} before its flash, up to the scene
 * @property {number} scene_bytes that it holds
 * @property {Place} after and from the scene's end on
 * @property {number} address of its flash
 * @property {number} format of its image: an enum image_format
 * @property {string} extension
 * @property {boolean} has_drive
 * @property {number} uf2_family
 * @property {number} universal_hex_id
 * @property {number} baud
 * @property {number} features as its greeting has them
 * @property {number} static_bytes
 * @property {number} ram_budget
 * @property {import("../../view/page/ram.js").RamMap} ram
 */

/**
 * @typedef {object} Manifest
 * @property {string} name of the scene's file
 * @property {Place} program
 * @property {Place} scene
 * @property {Place} source_map
 * @property {Job} job
 * @property {Viewpoint & {has_ground: boolean, unit_bits: number, first: number, size: number}}
 *   camera the last three are for tracer_load()
 * @property {Board[]} boards
 */

/** @typedef {Manifest & {stem: string, bytes: (place: Place) => Uint8Array}} Cargo */

const NEWLINE = 10;

/** @returns {Promise<Cargo>} */
export async function unpack() {
  const deflated = await fetch(`data:;base64,${find("#cargo").textContent}`);
  const inflater = new /** @type {any} */ (window).DecompressionStream("deflate");
  const stream = /** @type {ReadableStream} */ (deflated.body).pipeThrough(inflater);
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const start = bytes.indexOf(NEWLINE) + 1;
  /** @type {Manifest} */
  const manifest = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  return {
    ...manifest,
    stem: manifest.name.replace(/\.[^.]*$/, ""),
    bytes: ([first, end]) => bytes.slice(start + first, start + end),
  };
}
