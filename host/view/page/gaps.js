// Guesses at the transparent pixels of an ImageData, from ever smaller copies of the others.

/**
 * @param {ImageData} image
 * @param {(at: number, inHalf: number) => void} visit gets offsets, in the image and in its half
 */
function eachPixel({ width, height }, visit) {
  const halfWidth = Math.ceil(width / 2);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      visit(4 * (y * width + x), 4 * ((y >> 1) * halfWidth + (x >> 1)));
    }
  }
}

/** @param {ImageData} image */
function halve(image) {
  const half = new ImageData(Math.ceil(image.width / 2), Math.ceil(image.height / 2));
  const sums = new Uint16Array(half.data.length);
  eachPixel(image, (at, inHalf) => {
    for (let channel = 0; channel < 4; channel++) {
      sums[inHalf + channel] += image.data[at + channel];
    }
  });
  // A transparent pixel is black, so the sum of the alphas counts those that add to a colour.
  sums.forEach((sum, at) => half.data[at] = 255 * sum / sums[at | 3]);
  return half;
}

/**
 * @param {ImageData} image
 * @returns {ImageData}
 */
export function fillGaps(image) {
  if (image.width === 1 && image.height === 1) {
    return image;
  }
  const half = fillGaps(halve(image));
  const filled = new ImageData(image.data.slice(), image.width, image.height);
  eachPixel(image, (at, inHalf) => {
    for (let channel = 0; channel < 4 && image.data[at + 3] === 0; channel++) {
      filled.data[at + channel] = half.data[inHalf + channel];
    }
  });
  return filled;
}
