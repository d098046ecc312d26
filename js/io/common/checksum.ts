import CRC32C from 'crc-32/crc32c.js';

/** The CRC-32C of some pieces, scrambled as TensorFlow's files store it. */
export function maskedChecksum(...pieces: Uint8Array[]): number {
  const crc = pieces.reduce((sum, piece) => CRC32C.buf(piece, sum), 0);
  return (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
}

export const wordsOf = (words: ArrayLike<number>): Uint8Array =>
  new Uint8Array(Uint32Array.from(words).buffer);
