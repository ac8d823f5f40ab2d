// Paints cells (see host/view/web/mosaic.h) on three canvases: the picture, a sketch that shows
// through its gaps, and a map of who made which tile.
import { fillGaps } from "./gaps.js";

const SIDE = 3;
const HEAD_BYTES = 6;
export const CELL_BYTES = HEAD_BYTES + 4 * SIDE * SIDE;
const GOLDEN_ANGLE = 137.508; // hues this far apart stay distinct for the most makers
const UNLIT = [56, 60, 72];

/** @param {number} maker */
export function makerColour(maker) {
  const hue = (35 + (maker - 1) * GOLDEN_ANGLE) * Math.PI / 180;
  return [0, 1, 2].map(channel => Math.round(165 + 90 * Math.cos(hue - channel * 2 * Math.PI / 3)));
}

class Layer {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} width
   * @param {number} height
   */
  constructor(canvas, width, height) {
    Object.assign(canvas, { width, height });
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.image = this.context.createImageData(width, height);
  }

  show(image = this.image) {
    this.context.putImageData(image, 0, 0);
  }
}

export class Quilt {
  /**
   * @param {Record<"picture" | "sketch" | "map", HTMLCanvasElement>} canvases
   * @param {number} width
   * @param {number} height
   */
  constructor(canvases, width, height) {
    this.width = width;
    this.height = height;
    this.columns = Math.ceil(width / SIDE);
    const rows = Math.ceil(height / SIDE);
    this.picture = new Layer(canvases.picture, width, height);
    this.map = new Layer(canvases.map, width, height);
    this.sketch = new Layer(canvases.sketch, this.columns, rows);
    this.makers = new Uint16Array(this.columns * rows);
    /** @type {number[][]} by maker */
    this.colours = [];
    /** @type {?number} */
    this.lit = null;
    this.changed = false;
  }

  /** @param {Uint8Array} bytes */
  paint(bytes) {
    const fields = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let start = 0; start < bytes.length; start += CELL_BYTES) {
      const [column, row, maker] = [0, 2, 4].map(field => fields.getUint16(start + field, true));
      const cell = row * this.columns + column;
      this.makers[cell] = maker;
      this.paintCell(cell, bytes.subarray(start + HEAD_BYTES, start + CELL_BYTES));
      this.mapCell(cell);
      this.changed = true;
    }
  }

  /** Brings the canvases up to date, and says whether they needed it. */
  show() {
    const { changed } = this;
    if (changed) {
      this.picture.show();
      this.map.show();
      this.sketch.show(fillGaps(this.sketch.image));
    }
    this.changed = false;
    return changed;
  }

  /**
   * Leaves only one maker's tiles in colour on the map, or everyone's for null.
   * @param {?number} maker
   */
  light(maker) {
    this.lit = maker;
    this.makers.forEach((_, cell) => this.mapCell(cell));
    this.map.show();
  }

  /**
   * Gives each pixel's offset in the cell and in the picture, whose edges may cut the cell.
   * @param {number} cell
   * @param {(inCell: number, inPicture: number) => void} visit
   */
  eachPixel(cell, visit) {
    for (let i = 0; i < SIDE * SIDE; i++) {
      const x = cell % this.columns * SIDE + i % SIDE;
      const y = Math.floor(cell / this.columns) * SIDE + Math.floor(i / SIDE);
      if (x < this.width && y < this.height) {
        visit(4 * i, 4 * (y * this.width + x));
      }
    }
  }

  /**
   * @param {number} cell
   * @param {Uint8Array} pixels
   */
  paintCell(cell, pixels) {
    const picture = this.picture.image.data;
    this.eachPixel(cell, (from, to) => {
      for (let channel = 0; channel < 4; channel++) {
        picture[to + channel] = pixels[from + channel];
      }
    });
    this.sketch.image.data.set(pixels.subarray(0, 4), 4 * cell);
  }

  /**
   * The map keeps some of the picture's light and shade, so that people find their place in it.
   * @param {number} cell
   */
  mapCell(cell) {
    const picture = this.picture.image.data;
    const map = this.map.image.data;
    const maker = this.makers[cell];
    const own = this.colours[maker] || (this.colours[maker] = makerColour(maker));
    const colour = this.lit === null || this.lit === maker ? own : UNLIT;
    const darkest = this.lit === maker ? 0.8 : 0.3;
    this.eachPixel(cell, (_, at) => {
      const brightness = Math.max(picture[at], picture[at + 1], picture[at + 2]) / 255;
      for (let channel = 0; channel < 3; channel++) {
        map[at + channel] = colour[channel] * (darkest + (1 - darkest) * brightness);
      }
      map[at + 3] = picture[at + 3];
    });
  }
}
