// A summary is written at once, and so cannot wait for a codec to load. These PNGs are not compressed.
import CRC32 from 'crc-32';
import { joinBytes } from '../io/common/bytes.js';

const SIGNATURE = Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10);
/** By the number of channels. */
const COLOUR_TYPES = [0, 0, 4, 2, 6];
const MAX_BLOCK = 0xffff;
const ADLER_MODULUS = 65_521;

const bigEndian = (word: number): Uint8Array => Uint8Array.of(word >>> 24, word >>> 16, word >>> 8, word);

function chunk(type: string, ...pieces: Uint8Array[]): Uint8Array {
  const body = joinBytes([new TextEncoder().encode(type), ...pieces]);
  return joinBytes([bigEndian(body.length - type.length), body, bigEndian(CRC32.buf(body))]);
}

function zlibStored(bytes: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [Uint8Array.of(0x78, 1)];
  for (let at = 0; at < bytes.length; at += MAX_BLOCK) {
    const block = bytes.subarray(at, at + MAX_BLOCK);
    const { length } = block;
    const isLast = Number(at + length === bytes.length);
    pieces.push(Uint8Array.of(isLast, length, length >> 8, ~length, ~length >> 8), block);
  }
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return joinBytes([...pieces, bigEndian((high << 16) | low)]);
}

export function plainPng(pixels: Uint8Array, height: number, width: number, channels: number): Uint8Array {
  const stride = width * channels;
  // Each row starts with its filter, and 0 is none.
  const rows = new Uint8Array(height * (stride + 1));
  for (let y = 0; y < height; y++)
    rows.set(pixels.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  const format = Uint8Array.of(8, COLOUR_TYPES[channels] ?? 0, 0, 0, 0);
  const header = chunk('IHDR', bigEndian(width), bigEndian(height), format);
  return joinBytes([SIGNATURE, header, chunk('IDAT', zlibStored(rows)), chunk('IEND')]);
}
