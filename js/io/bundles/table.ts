// LevelDB's sorted table, which is the format of a checkpoint's .index file. A key has one character for each byte.
import { PbfReader, PbfWriter } from 'pbf';
import snappy from 'snappyjs';
import { DataLossError, OpError, ResourceExhaustedError } from '../../base/errors.js';
import { joinBytes } from '../common/bytes.js';
import { maskedChecksum, wordsOf } from '../common/checksum.js';
import { viewOf } from '../tensors/stored.js';

export type Row = [key: string, value: Uint8Array];

const MAGIC = Uint8Array.of(0x57, 0xfb, 0x80, 0x8b, 0x24, 0x75, 0x47, 0xdb);
const FOOTER_BYTES = 48;
/** After each block: whether it is compressed, and its checksum. */
const TRAILER_BYTES = 5;
const MAX_KEY_BYTES = 2 ** 14;
/** A key may repeat the start of the one before. Writers give every sixteenth whole, so keys cannot outgrow this. */
const MAX_KEY_GROWTH = 32;
const MAX_BLOCK_BYTES = 2 ** 26;
const MAX_ROWS = 2 ** 20;

export const endsAsTable = (bytes: Uint8Array): boolean =>
  bytes.subarray(-MAGIC.length).join() === MAGIC.join();

export function varints(values: Iterable<number>): Uint8Array {
  const writer = new PbfWriter();
  for (const value of values) writer.writeVarint(value);
  return writer.finish();
}

function readBlock(file: Uint8Array, start: number, length: number): Row[] {
  const end = start + length;
  if (maskedChecksum(file.subarray(start, end + 1)) !== viewOf(file).getUint32(end + 1, true))
    throw new DataLossError('it fails its checksum, so it is damaged. Download or copy it again');
  // Early versions of TensorFlow compressed the index.
  const stored = file.subarray(start, end);
  const block = file[end] ? snappy.uncompress(stored, MAX_BLOCK_BYTES) : stored;
  const rowsEnd = block.length - 4 * (viewOf(block).getUint32(block.length - 4, true) + 1);
  const reader = new PbfReader(block);
  const rows: Row[] = [];
  let key = '';
  let room = MAX_KEY_GROWTH * block.length;
  while (reader.pos < rowsEnd) {
    const [shared, added, size] = [reader.readVarint(), reader.readVarint(), reader.readVarint()];
    room -= shared + added;
    if (room < 0 || shared + added > MAX_KEY_BYTES || reader.pos + added + size > rowsEnd)
      throw new RangeError();
    key = key.slice(0, shared) + String.fromCharCode(...block.subarray(reader.pos, (reader.pos += added)));
    rows.push([key, block.subarray(reader.pos, (reader.pos += size))]);
  }
  return rows;
}

export function readTable(file: Uint8Array): Map<string, Uint8Array> {
  if (file.length < FOOTER_BYTES || !endsAsTable(file))
    throw new DataLossError("it is truncated, or is no checkpoint's index. Download or copy it again");
  try {
    const footer = new PbfReader(file.subarray(-FOOTER_BYTES));
    const [, , indexStart = 0, indexLength = 0] = Array.from({ length: 4 }, () => footer.readVarint());
    const rows = new Map<string, Uint8Array>();
    let reached = 0;
    for (const [, handle] of readBlock(file, indexStart, indexLength)) {
      const reader = new PbfReader(handle);
      const [start, length] = [reader.readVarint(), reader.readVarint()];
      if (start < reached) throw new RangeError();
      reached = start + length + TRAILER_BYTES;
      for (const [key, value] of readBlock(file, start, length)) rows.set(key, value);
      if (rows.size > MAX_ROWS) throw new ResourceExhaustedError(`it lists over ${MAX_ROWS} tensors`);
    }
    return rows;
  } catch (cause) {
    throw cause instanceof OpError
      ? cause
      : new DataLossError('it is damaged. Download or copy it again', { cause });
  }
}

/** Each key is written whole, so every row is a point where a search may start. */
function blockOf(rows: readonly Row[]): Uint8Array {
  const written = rows.map(([key, value]) =>
    joinBytes([
      varints([0, key.length, value.length]),
      Uint8Array.from(key, (byte) => byte.charCodeAt(0)),
      value,
    ]),
  );
  let at = 0;
  const starts = written.length ? written.map(({ length }) => (at += length) - length) : [0];
  const body = joinBytes([...written, wordsOf([...starts, starts.length]), Uint8Array.of(0)]);
  return joinBytes([body, wordsOf([maskedChecksum(body)])]);
}

export function writeTable(rows: readonly Row[]): Uint8Array {
  const sorted = rows.toSorted(([a], [b]) => (a < b ? -1 : 1));
  const handle = (start: number, block: Uint8Array): Uint8Array =>
    varints([start, block.length - TRAILER_BYTES]);
  const [data, meta] = [blockOf(sorted), blockOf([])];
  const index = blockOf([[sorted.at(-1)?.[0] ?? '', handle(0, data)]]);
  const footer = new Uint8Array(FOOTER_BYTES);
  footer.set(joinBytes([handle(data.length, meta), handle(data.length + meta.length, index)]));
  footer.set(MAGIC, FOOTER_BYTES - MAGIC.length);
  return joinBytes([data, meta, index, footer]);
}
