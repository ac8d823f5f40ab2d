// What host/explain/recorder.c says of a pixel. docs/explain.md explains the keys.

/** @typedef {[number, number, number]} Triple */

/**
 * @typedef {object} Source
 * @property {string} word
 * @property {string} [file]
 * @property {number} [line]
 * @property {Source[]} [within]
 */

/** @typedef {Source & {point: Triple, distance: number, inside?: boolean}} Hit */

/**
 * @typedef {object} Sight
 * @property {"seen" | "hidden" | "behind"} state
 * @property {Triple} [position]
 * @property {Triple} [direction]
 * @property {Source} [blocker]
 * @property {Source} [through]
 * @property {Triple} added
 */

/** @typedef {Source & Sight} Light */

/**
 * @typedef {object} Ray
 * @property {number} sample
 * @property {?number} parent
 * @property {string} kind
 * @property {Triple} origin
 * @property {Triple} direction
 * @property {Triple} weight
 * @property {?Hit} hit
 * @property {Light[]} lights
 * @property {Triple} air
 * @property {Triple} own
 */

/** @typedef {Record<"from" | "right" | "down" | "forward", Triple>} Camera */

/**
 * @typedef {object} Explanation
 * @property {[number, number]} pixel
 * @property {[number, number]} size
 * @property {Camera} camera
 * @property {Ray[]} rays
 * @property {number} samples
 * @property {number} corners
 * @property {number} ray_count
 * @property {number} shadow_ray_count
 * @property {?Triple} color
 */

/**
 * As "sphere (a.lua:3) in instance (a.lua:9)".
 * @param {Source} source
 * @returns {string}
 */
export function cite({ word, file, line, within = [] }) {
  const place = file ? ` (${file}${line ? `:${line}` : ""})` : "";
  return [word + place, ...within.map(cite)].join(" in ");
}
