// Draws a pixel's rays over the picture, as the camera would see them.

/** @typedef {import("./explanation.js").Triple} Triple */
/** @typedef {import("./explanation.js").Explanation} Explanation */
/** @typedef {import("./explanation.js").Ray} Ray */

const NEAREST = 0.02; // of the depth at which a line starts: it is cut where it comes nearer
const ENDLESS = 1000; // times that depth, for a line without an end
const MARK_RADIUS = 0.012; // of the picture's height

/** @type {(a: Triple, b: Triple) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(from: Triple, way: Triple, amount: number) => Triple} */
const advance = (from, way, amount) =>
  [from[0] + way[0] * amount, from[1] + way[1] * amount, from[2] + way[2] * amount];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, `${value}`));
  return element;
}

export class RayDrawing {
  /** @param {Explanation} explanation */
  constructor({ camera, size, pixel }) {
    this.camera = camera;
    this.size = size;
    this.pixel = pixel;
  }

  /** @param {Triple} point */
  depth(point) {
    return dot(advance(point, this.camera.from, -1), this.camera.forward);
  }

  /** @param {Triple} point in front of the camera */
  project(point) {
    const way = advance(point, this.camera.from, -1);
    return [this.camera.right, this.camera.down].map(
      (axis, i) => this.size[i] / 2 + dot(way, axis) / this.depth(point));
  }

  /**
   * @param {Triple} from
   * @param {Triple | undefined} to
   * @param {Triple} direction for want of that
   * @param {string} kind
   */
  line(from, to, direction, kind) {
    const end = to || advance(from, direction, ENDLESS * Math.abs(this.depth(from)));
    const [front, back] = [from, end].sort((a, b) => this.depth(b) - this.depth(a));
    const least = NEAREST * Math.min(Math.abs(this.depth(from)), this.depth(front));
    if (!(least > 0)) {
      return [];
    }
    const share = (this.depth(front) - least) / (this.depth(front) - this.depth(back));
    const cut = advance(front, advance(back, front, -1), Math.min(share, 1));
    const [[x1, y1], [x2, y2]] = [front, cut].map(point => this.project(point));
    return [shape("line", { x1, y1, x2, y2, class: kind })];
  }

  /**
   * @param {number[]} place in the picture
   * @param {number} size
   * @param {string} kind
   */
  mark([cx, cy], size, kind) {
    return shape("circle", { cx, cy, r: size * MARK_RADIUS * this.size[1], class: kind });
  }

  markPixel() {
    return this.mark(this.pixel.map(part => part + 0.5), 1.6, "pixel");
  }

  /**
   * With its shadow rays. A ray from the camera is seen end on.
   * @param {Ray} ray
   */
  draw({ kind, origin, direction, hit, lights, parent }) {
    const group = shape("g", {});
    if (parent !== null) {
      group.append(...this.line(origin, hit ? hit.point : undefined, direction, kind));
    }
    for (const light of lights) {
      if (hit && light.direction) {
        group.append(...this.line(hit.point, light.position, light.direction, light.state));
      }
    }
    if (hit && this.depth(hit.point) > 0) {
      group.append(this.mark(this.project(hit.point), 0.6, kind));
    }
    return group;
  }
}
