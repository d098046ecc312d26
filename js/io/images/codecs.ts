// PNG and JPEG bytes to pixels and back. A page loads this on request.
import {
  convertIndexedToRgb,
  decode as readPng,
  encode as writePng,
  hasPngSignature,
  type DecodedPng,
} from 'fast-png';
import { decode as readJpeg, encode as writeJpeg } from 'jpeg-js';

/** Rows of pixels: grey, grey and alpha, RGB or RGBA. */
export interface Raster {
  height: number;
  width: number;
  channels: number;
  data: Uint8Array | Uint16Array;
}

const MAX_MEGAPIXELS = 100;
const PNG_WIDTH_AT = 16;

const whiteOf = (data: Raster['data']): number => (data instanceof Uint16Array ? 0xffff : 0xff);

/** Grey of 1, 2 or 4 bits, whose rows each start on a byte. */
function unpacked({ height, width, depth, data }: DecodedPng): Uint8Array {
  const white = 2 ** depth - 1;
  const stride = Math.ceil((width * depth) / 8);
  return new Uint8Array(height * width).map((_, i) => {
    const bit = (i % width) * depth;
    const byte = data[Math.floor(i / width) * stride + (bit >> 3)] as number;
    return (((byte >> (8 - depth - (bit % 8))) & white) * 255) / white;
  });
}

/** A PNG without alpha may name one colour as transparent. */
function withClearColour(raster: Raster, clear: number[]): Raster {
  const { channels, data } = raster;
  const result = withChannels(raster, channels + 1);
  for (let pixel = 0; pixel < data.length / channels; pixel++) {
    if (clear.every((level, c) => level === data[pixel * channels + c]))
      result.data[pixel * result.channels + channels] = 0;
  }
  return result;
}

function decodePng(bytes: Uint8Array, wantsAlpha: boolean): Raster {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (header.getUint32(PNG_WIDTH_AT) * header.getUint32(PNG_WIDTH_AT + 4) > MAX_MEGAPIXELS * 1e6)
    throw new Error(`it is over the limit of ${MAX_MEGAPIXELS} megapixels`);
  const png = readPng(bytes, { checkCrc: true });
  const { height, width, channels, depth, palette, transparency } = png;
  const isInterlaced = header.getUint8(PNG_WIDTH_AT + 12) !== 0;
  if (isInterlaced && depth < 8)
    throw new Error('it is interlaced with under 8 bits a pixel. Save it without interlacing');
  if (palette && channels === 1)
    return { height, width, channels: palette[0]?.length ?? 3, data: convertIndexedToRgb(png) };
  const raster = { height, width, channels, data: depth < 8 ? unpacked(png) : (png.data as Raster['data']) };
  const scale = whiteOf(raster.data) / (2 ** depth - 1);
  return transparency && wantsAlpha
    ? withClearColour(
        raster,
        Array.from(transparency, (level) => level * scale),
      )
    : raster;
}

/** The library always gives RGB, so the frame's header is asked whether the file is grey. */
function isGreyJpeg(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 2; at + 9 < bytes.length; at += 2 + view.getUint16(at + 2)) {
    if ([0xffc0, 0xffc1, 0xffc2].includes(view.getUint16(at))) return bytes[at + 9] === 1;
  }
  return false;
}

function decodeJpeg(bytes: Uint8Array): Raster {
  const { height, width, data } = readJpeg(bytes, {
    useTArray: true,
    formatAsRGBA: false,
    maxResolutionInMP: MAX_MEGAPIXELS,
    maxMemoryUsageInMB: 2048,
  });
  const raster = { height, width, channels: 3, data };
  return isGreyJpeg(bytes) ? withChannels(raster, 1) : raster;
}

/** The bytes say which format they are. */
export function decode(bytes: Uint8Array, wantsAlpha: boolean): Raster {
  if (hasPngSignature(bytes)) return decodePng(bytes, wantsAlpha);
  if (bytes[0] === 0xff && bytes[1] === 0xd8) return decodeJpeg(bytes);
  throw new Error("it is neither PNG nor JPEG. Pass a file's contents, as tf.io.readFile gives them");
}

/** Drops alpha or adds an opaque one, and makes colour grey with libpng's weights. */
export function withChannels(raster: Raster, channels: number): Raster {
  const { height, width, channels: own, data: from } = raster;
  if (channels === own) return raster;
  const data = new (from instanceof Uint16Array ? Uint16Array : Uint8Array)(height * width * channels);
  const white = whiteOf(from);
  const step = own < 3 ? 0 : 1;
  for (let at = 0, to = 0; to < data.length; at += own) {
    const red = from[at] as number;
    const green = from[at + step] as number;
    const blue = from[at + 2 * step] as number;
    if (channels < 3) {
      data[to++] = (9797 * red + 19234 * green + 3737 * blue) / 32768;
    } else {
      data[to++] = red;
      data[to++] = green;
      data[to++] = blue;
    }
    if (channels % 2 === 0) data[to++] = own % 2 ? white : (from[at + own - 1] as number);
  }
  return { height, width, channels, data };
}

export function withDepth(raster: Raster, depth: 8 | 16): Raster {
  const { data } = raster;
  if (data.BYTES_PER_ELEMENT * 8 === depth) return raster;
  return {
    ...raster,
    data:
      depth === 8
        ? Uint8Array.from(data, (level) => level >> 8)
        : Uint16Array.from(data, (level) => level * 257),
  };
}

export const encodePng = (raster: Raster, level: number): Uint8Array =>
  writePng(
    { ...raster, depth: raster.data instanceof Uint16Array ? 16 : 8 },
    { zlib: { level: level as 0 } },
  );

export const encodeJpeg = (raster: Raster, quality: number): Uint8Array =>
  writeJpeg(withChannels(raster, 4), quality).data;
