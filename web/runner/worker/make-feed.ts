// Values for a placeholder from a file, a picture or chance. This runs in the program's worker.
import type { GraphTensor, NDArray } from '../../../js/index.js';
import {
  loadFeed,
  pictureFeed,
  pictureFormat,
  randomFeed,
  unwatched,
  usualRange,
} from '../../../js/inspect/index.js';
import type { Pixels, Shape } from '../../../js/inspect/portable.js';
import { kindOfFile, type Fed, type FeedSource } from '../../model/feed-source.js';

/** The largest canvas that every browser allows. */
const MAX_CANVAS_PIXELS = 2 ** 24;

/** The file's own numbers, as TensorFlow decodes them: a colour profile is for screens, and is not applied. */
async function decode(file: File): Promise<Pixels> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' }).catch(() => {
    throw new Error(
      `'${file.name}' is damaged, or of a kind that this browser cannot read. Save it as PNG or JPEG.`,
    );
  });
  const scale = Math.min(1, Math.sqrt(MAX_CANVAS_PIXELS / (bitmap.width * bitmap.height)));
  const [width, height] = [Math.floor(bitmap.width * scale), Math.floor(bitmap.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

/** `shapeNow` is that of the placeholder's present value. */
export async function makeFeed(
  tensor: GraphTensor,
  { file, picture: chosen, table, key }: FeedSource,
  shapeNow: Shape | undefined,
): Promise<Omit<Fed, 'shape'> & { array: NDArray }> {
  if (!file) {
    const range = chosen.range ?? usualRange(tensor);
    return { array: unwatched(() => randomFeed(tensor, range)), format: { range } };
  }
  if (kindOfFile(file) !== 'picture')
    return { array: await loadFeed(tensor, file, { table, key, shapeNow }) };
  const picture = await decode(file);
  const format = unwatched(() => pictureFormat(tensor, picture, chosen));
  return { ...pictureFeed(tensor, picture, format), format };
}
