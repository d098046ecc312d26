// TFRecord files: byte strings, each after its length, with checksums of both.
import { gunzipSync, gzipSync, unzlibSync, zlibSync } from 'fflate';
import { describe } from '../../base/describe.js';
import { DataLossError, FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { Dataset } from '../../data/dataset.js';
import { DenseLayout } from '../../data/layouts.js';
import { stringOf } from '../../data/stored.js';
import { fromFiles, type Filenames } from '../../data/text-lines.js';
import { joinBytes } from '../../io/common/bytes.js';
import { maskedChecksum } from '../../io/common/checksum.js';
import { snapshot } from '../../io/common/snapshot.js';
import { appendBytes, readBytes, writeBytes } from '../../io/files/files.js';
import { reshape } from '../../ops/array/shape.js';
import { framedRecord } from '../../summary/event-file.js';
import { CallSignature, keywords } from '../../tensor/keywords.js';
import type { TensorLike } from '../../tensor/operand.js';

type Transform = (bytes: Uint8Array) => Uint8Array;

const COMPRESSIONS: Record<string, { pack: Transform; unpack: Transform }> = {
  GZIP: { pack: gzipSync, unpack: gunzipSync },
  ZLIB: { pack: zlibSync, unpack: unzlibSync },
};

function compressionOf(type: string) {
  if (!type || Object.hasOwn(COMPRESSIONS, type)) return COMPRESSIONS[type];
  throw new InvalidArgumentError(`the compression type is '', 'GZIP' or 'ZLIB', not ${describe(type)}`);
}

/** The length, its checksum, and after the record that of the record. */
const [LENGTH_BYTES, HEADER_BYTES, FOOTER_BYTES] = [8, 12, 4];
export const FRAME_BYTES = HEADER_BYTES + FOOTER_BYTES;

const wordAt = (bytes: Uint8Array, at: number): number =>
  new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);

function damaged(problem: string): never {
  throw new DataLossError(`${problem}. Is it a TFRecord file, with this compression type?`, {
    pythonClass: 'DataLossError',
  });
}

/** A plain file is read a piece at a time, and a compressed one whole. */
function piecesOf(path: string, type: string): (start: number, length: number) => Uint8Array {
  const compression = compressionOf(type);
  if (!compression) return (start, length) => readBytes(path, start, length);
  const packed = readBytes(path);
  try {
    const whole = compression.unpack(packed);
    return (start, length) => whole.subarray(start, start + length);
  } catch {
    return damaged(`${path} is not compressed with ${type}`);
  }
}

export function* recordsOf(path: string, compressionType = ''): Generator<Uint8Array> {
  const read = piecesOf(path, compressionType);
  for (let at = 0, header; (header = read(at, HEADER_BYTES)).length;) {
    const checked = (bytes: Uint8Array, length: number): Uint8Array => {
      if (bytes.length < length + FOOTER_BYTES) damaged(`${path}: truncated record at ${at}`);
      const body = bytes.subarray(0, length);
      return maskedChecksum(body) === wordAt(bytes, length)
        ? body
        : damaged(`${path}: corrupted record at ${at}`);
    };
    const length = wordAt(checked(header, LENGTH_BYTES), 0);
    yield checked(read(at + HEADER_BYTES, length + FOOTER_BYTES), length);
    at += length + FRAME_BYTES;
  }
}

const WRITER = new CallSignature('TFRecordWriter(path, options?)');

/** `options` is the compression type. A compressed file is written when it is flushed or closed. */
export class TFRecordWriter {
  readonly #path: string;
  readonly #pack: Transform | undefined;
  readonly #held: Uint8Array[] = [];
  #isClosed = false;

  constructor(...args: unknown[]) {
    const [path, compressionType = ''] = WRITER.bind(args) as [string, string?];
    this.#path = path;
    this.#pack = compressionOf(compressionType)?.pack;
    writeBytes(path, new Uint8Array());
  }

  write(record: TensorLike): void {
    if (this.#isClosed) throw new FailedPreconditionError('this TFRecordWriter is closed. Make a new one');
    const { dtype, shape, raw } = snapshot(record);
    if (dtype !== 'string' || shape.length)
      throw new InvalidArgumentError(`TFRecordWriter: a record is one string, not ${describe(record)}`);
    const framed = framedRecord(raw[0] as Uint8Array);
    if (this.#pack) this.#held.push(framed);
    else appendBytes(this.#path, framed);
  }

  flush(): void {
    if (this.#pack && !this.#isClosed) writeBytes(this.#path, this.#pack(joinBytes(this.#held)));
  }

  close(): void {
    this.flush();
    this.#isClosed = true;
    this.#held.length = 0;
  }
}

export const TFRecordDataset = keywords(
  'TFRecordDataset(filenames, compressionType?, bufferSize?, numParallelReads?, name?)',
  (
    filenames: Filenames,
    compressionType?: string,
    _bufferSize?: number,
    reads: number = 1,
    _name?: string,
  ) => {
    const ofFiles = (paths: Filenames): Dataset =>
      new Dataset(
        fromFiles('TFRecordDataset', paths, '', new DenseLayout([], 'string'), function* (path) {
          for (const record of recordsOf(path, compressionType)) yield [stringOf(record)];
        }),
      );
    if (reads === 1) return ofFiles(filenames);
    // TensorFlow takes a record from each of that many files in turn.
    const paths =
      filenames instanceof Dataset ? filenames : Dataset.fromTensorSlices(reshape(filenames, [-1]));
    return paths.interleave(ofFiles, reads);
  },
);
