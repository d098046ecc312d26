// A decoded picture, made the size and colours that an input takes.
import type { PictureFormat, Size } from './picture-format.js';

/** As in an ImageData: rows of RGBA bytes, whose colours are not multiplied by alpha. */
export interface Pixels extends Size {
  data: Uint8Array | Uint8ClampedArray;
}

/** The weights of red, green and blue in ITU-R BT.601. */
const LUMA = [0.299, 0.587, 0.114] as const;

/** For each new row or column, the old ones that it blends. The filter widens when shrinking, so none is skipped. */
function blendsOf(from: number, to: number): { first: number; weights: number[] }[] {
  const reach = Math.max(1, from / to);
  return Array.from({ length: to }, (_, i) => {
    const centre = ((i + 0.5) * from) / to - 0.5;
    const first = Math.max(0, Math.floor(centre - reach) + 1);
    const length = Math.min(from, Math.ceil(centre + reach)) - first;
    const weights = Array.from({ length }, (_, j) => 1 - Math.abs(first + j - centre) / reach);
    const total = weights.reduce((sum, weight) => sum + weight);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

/** Resizes with an antialiased bilinear filter. Unless alpha is a channel, what is transparent is seen on white. */
export function pixelsAs({ height, width, channels }: PictureFormat, source: Pixels): Pixels {
  const data = new Uint8ClampedArray(4 * height * width);
  const columns = blendsOf(source.width, width);
  const sums = new Float32Array(4 * source.width);
  let at = 0;
  for (const row of blendsOf(source.height, height)) {
    sums.fill(0);
    row.weights.forEach((weight, y) => {
      const bytes = source.data.subarray((row.first + y) * sums.length);
      for (let i = 0; i < sums.length; i++) {
        const opacity = channels === 'RGBA' ? 1 : (bytes[i | 3] as number) / 255;
        (sums[i] as number) += weight * (255 + opacity * ((bytes[i] as number) - 255));
      }
    });
    for (const { first, weights } of columns) {
      const blend = (place: number): number =>
        weights.reduce((sum, weight, x) => sum + weight * (sums[4 * (first + x) + place] as number), 0);
      const grey = channels === 'grey' ? LUMA[0] * blend(0) + LUMA[1] * blend(1) + LUMA[2] * blend(2) : null;
      for (let place = 0; place < 3; place++) data[at++] = grey ?? blend(place);
      data[at++] = blend(3);
    }
  }
  return { height, width, data };
}
