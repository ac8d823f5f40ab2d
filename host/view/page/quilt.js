// Paints the cells that the tool sends (see mosaic.h) on two canvases: the picture, and a map of
// who made which tile.

const SIDE = 3;
const HEAD_BYTES = 6;
const CELL_BYTES = HEAD_BYTES + 4 * SIDE * SIDE;
const GOLDEN_ANGLE = 137.508; // hues this far apart stay distinct for the most makers

export function makerColour(maker) {
  const hue = (35 + (maker - 1) * GOLDEN_ANGLE) * Math.PI / 180;
  return [0, 1, 2].map(channel => Math.round(165 + 90 * Math.cos(hue - channel * 2 * Math.PI / 3)));
}

class Layer {
  constructor(canvas, width, height) {
    Object.assign(canvas, { width, height });
    this.context = canvas.getContext("2d");
    this.image = this.context.createImageData(width, height);
  }

  show() {
    this.context.putImageData(this.image, 0, 0);
  }
}

export class Quilt {
  constructor(pictureCanvas, mapCanvas, width, height) {
    this.width = width;
    this.height = height;
    this.picture = new Layer(pictureCanvas, width, height);
    this.map = new Layer(mapCanvas, width, height);
    this.colours = [];
  }

  paint(bytes) {
    const fields = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let cell = 0; cell < bytes.length; cell += CELL_BYTES) {
      const [column, row, maker] = [0, 2, 4].map(field => fields.getUint16(cell + field, true));
      const colour = this.colours[maker] || (this.colours[maker] = makerColour(maker));
      for (let i = 0; i < SIDE * SIDE; i++) {
        const x = column * SIDE + i % SIDE;
        const y = row * SIDE + Math.floor(i / SIDE);
        if (x < this.width && y < this.height) {
          this.paintPixel(4 * (y * this.width + x), bytes, cell + HEAD_BYTES + 4 * i, colour);
        }
      }
    }
    if (bytes.length > 0) {
      this.picture.show();
      this.map.show();
    }
  }

  // The map keeps some of the picture's light and shade, so that people find their place in it.
  paintPixel(to, bytes, from, colour) {
    const picture = this.picture.image.data;
    const map = this.map.image.data;
    const shade = 0.45 + 0.55 * (bytes[from] + bytes[from + 1] + bytes[from + 2]) / (3 * 255);
    for (let channel = 0; channel < 3; channel++) {
      picture[to + channel] = bytes[from + channel];
      map[to + channel] = colour[channel] * shade;
    }
    picture[to + 3] = map[to + 3] = bytes[from + 3];
  }
}
