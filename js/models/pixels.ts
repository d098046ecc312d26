// A decoded picture, made the size and colours that an input takes.
import { eagerly } from '../io/common/snapshot.js';
import { resize } from '../ops/image/resize.js';
import { NDArray } from '../tensor/ndarray.js';
import type { PictureFormat, Size } from './picture-format.js';

/** As in an ImageData: rows of RGBA bytes, whose colours are not multiplied by alpha. */
export interface Pixels extends Size {
  data: Uint8Array | Uint8ClampedArray;
}

/** The weights of red, green and blue in ITU-R BT.601. */
const LUMA = [0.299, 0.587, 0.114] as const;

function onWhite(rgba: Uint8Array): void {
  for (let i = 0; i < rgba.length; i++) {
    const alpha = rgba[i | 3] as number;
    if (alpha < 255)
      rgba[i] = i % 4 === 3 ? 255 : Math.round(255 + (alpha / 255) * ((rgba[i] as number) - 255));
  }
}

/** Resizes with an antialiased bilinear filter. Unless alpha is a channel, what is transparent is seen on white. */
export function pixelsAs({ height, width, channels }: PictureFormat, source: Pixels): Pixels {
  const rgba = new Uint8Array(source.data);
  if (channels !== 'RGBA') onWhite(rgba);
  const image = new NDArray('uint8', [source.height, source.width, 4], rgba);
  const resized = eagerly(() => resize(image, [height, width], 'bilinear', false, true).numpy().data);
  // Rounded first, so that the filter's noise cannot give one colour two greys.
  const levels = new Uint8ClampedArray(resized as Float32Array);
  for (let at = 0; channels === 'grey' && at < levels.length; at += 4) {
    const grey = LUMA.reduce((sum, weight, place) => sum + weight * (levels[at + place] as number), 0);
    levels.fill(grey, at, at + 3);
  }
  return { height, width, data: levels };
}
