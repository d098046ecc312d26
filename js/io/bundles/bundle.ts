// Reads a tensor bundle: a checkpoint's .index file, and the .data files that it points into.
import { PbfReader } from 'pbf';
import { prefixErrors } from '../../base/blame.js';
import { describe, nearest } from '../../base/describe.js';
import { dtypeSize, isDType, type DType } from '../../base/dtypes.js';
import { DataLossError, NotFoundError, UnimplementedError } from '../../base/errors.js';
import { elementCount, shapeText, type Shape } from '../../base/shape.js';
import { decodeText } from '../../engine/engine.js';
import { maskedChecksum, wordsOf } from '../common/checksum.js';
import type { Folder } from '../folders/folder.js';
import { dtypeOf, shapeOf } from '../graph/attr-values.js';
import { readBinary } from '../readers/binary.js';
import { asBools, checkShape, type Stored } from '../tensors/stored.js';
import {
  BUNDLE_ENTRY,
  BUNDLE_HEADER,
  CHECKSUM_FIELD,
  OBJECT_GRAPH,
  OBJECT_GRAPH_KEY,
  shardName,
  type BundleEntry,
  type BundleHeader,
  type TrackableObject,
} from './messages.js';
import { blank, copyPart, shapeOfPart, sliceKey, type Extents } from './slices.js';
import { readTable } from './table.js';

const MAX_SHARDS = 4096;
const AGAIN = 'Download or copy it again';

interface Entry extends BundleEntry {
  checksum: number;
}

function readEntry(bytes: Uint8Array): Entry {
  const entry = { ...(readBinary(bytes, BUNDLE_ENTRY, 'an index') as BundleEntry), checksum: 0 };
  try {
    return new PbfReader(bytes).readFields((field, found, reader) => {
      if (field === CHECKSUM_FIELD) found.checksum = reader.readFixed32();
    }, entry);
  } catch {
    throw damaged('an entry cannot be read');
  }
}

const damaged = (problem: string): DataLossError =>
  new DataLossError(`${problem}: the checkpoint is damaged. ${AGAIN}`);

/** Each length as a varint, the lengths' checksum, and then the bytes. The whole's checksum takes lengths as words. */
function readStrings(bytes: Uint8Array, count: number): { strings: Uint8Array[]; checked: Uint8Array[] } {
  const lengths: number[] = [];
  const reader = new PbfReader(bytes);
  try {
    while (lengths.length < count && reader.pos < bytes.length) lengths.push(reader.readVarint());
  } catch {
    // The sum below does not come out.
  }
  let at = reader.pos + 4;
  if (lengths.length < count || lengths.reduce((sum, length) => sum + length, at) !== bytes.length)
    throw damaged(`${bytes.length} bytes do not hold ${count} strings`);
  const checked = [wordsOf(lengths), bytes.subarray(reader.pos)];
  return { strings: lengths.map((length) => bytes.subarray(at, (at += length))), checked };
}

export class Bundle {
  readonly #entries = new Map<string, Entry>();
  /** The keys of whole tensors, by their names. */
  readonly #keys = new Map<string, string>();
  readonly #shards: string[];
  readonly #verified = new Set<string>();

  /** Checks that every shard is there and is long enough. It may throw Pending, which later calls do not. */
  constructor(
    private readonly folder: Folder,
    readonly prefix: string,
  ) {
    const index = `${prefix}.index`;
    if (!folder.has(index)) {
      throw new NotFoundError(
        `'${index}' is missing, which says what the .data files hold. Keep a checkpoint's files together`,
      );
    }
    folder.checkDownloaded(index);
    const count = prefixErrors(`'${index}'`, () => this.#readIndex(folder.read(index)));
    this.#shards = Array.from({ length: count }, (_, shard) => shardName(prefix, shard, count));
    folder.need(this.#shards);
    this.#checkShards();
  }

  /** Gives the number of shards. */
  #readIndex(bytes: Uint8Array): number {
    const rows = readTable(bytes);
    const header = readBinary(rows.get('') ?? new Uint8Array(), BUNDLE_HEADER, 'an index') as BundleHeader;
    const { numShards = 0, isBigEndian } = header;
    if (isBigEndian) throw new UnimplementedError('it was saved on a big-endian machine');
    if (!(numShards > 0 && numShards <= MAX_SHARDS))
      throw new DataLossError(`it names ${numShards} shards, and there must be from 1 to ${MAX_SHARDS}`);
    for (const [key, value] of rows) {
      if (key) this.#entries.set(key, readEntry(value));
      if (key && !key.startsWith('\0'))
        this.#keys.set(decodeText(Uint8Array.from(key, (byte) => byte.charCodeAt(0))), key);
    }
    return numShards;
  }

  #checkShards(): void {
    const ends = this.#shards.map(() => 0);
    for (const { shardId = 0, offset = 0, size = 0 } of this.#entries.values()) {
      const end = ends[Number(shardId)];
      if (end === undefined || offset < 0 || size < 0) throw damaged('a tensor lies outside the .data files');
      ends[Number(shardId)] = Math.max(end, Number(offset) + Number(size));
    }
    this.#shards.forEach((name, shard) => {
      if (!this.folder.has(name))
        throw new NotFoundError(
          `the shard '${name}' is missing. Keep a checkpoint's .index and .data files together`,
        );
      const [size, needed = 0] = [this.folder.size(name), ends[shard]];
      if (size >= needed) return;
      this.folder.checkDownloaded(name);
      throw new DataLossError(`'${name}' is truncated: it has ${size} bytes of ${needed}. ${AGAIN}`);
    });
  }

  /** Sorted. */
  get names(): string[] {
    return [...this.#keys.keys()];
  }

  has(name: string): boolean {
    return this.#keys.has(name);
  }

  #entry(name: string): Entry {
    const entry = this.#entries.get(this.#keys.get(name) ?? '');
    if (entry) return entry;
    throw new NotFoundError(`the checkpoint has no tensor named ${describe(name)}.`, {
      suggestions: nearest(name, this.#keys.keys()),
    });
  }

  typeOf(name: string): { dtype: DType; shape: Shape } {
    const entry = this.#entry(name);
    const dtype = dtypeOf(entry.dtype);
    return {
      dtype,
      shape: prefixErrors(`'${name}'`, () => checkShape(shapeOf(entry.shape), dtype === 'string')),
    };
  }

  /** Verifies the checksums of the tensors that have not been read. */
  verify(): void {
    for (const name of this.names)
      if (!this.#verified.has(name) && isDType(this.typeOf(name).dtype)) this.read(name);
  }

  /** Verifies the checksum. */
  read(name: string): Stored {
    const [entry, { dtype, shape }] = [this.#entry(name), this.typeOf(name)];
    const stored = prefixErrors(`'${name}'`, () => {
      if (!isDType(dtype))
        throw new UnimplementedError(`its dtype, number ${entry.dtype}, has no values here`);
      return entry.slices
        ? this.#join(this.#keys.get(name) ?? '', entry, dtype, shape)
        : this.#load(entry, dtype, shape);
    });
    this.#verified.add(name);
    return stored;
  }

  #load({ shardId = 0, offset = 0, size = 0, checksum }: Entry, dtype: DType, shape: Shape): Stored {
    const [count, shard = ''] = [elementCount(shape), this.#shards[Number(shardId)]];
    if (dtype !== 'string' && size !== count * dtypeSize(dtype))
      throw damaged(`${size} bytes do not hold ${dtype} of shape ${shapeText(shape)}`);
    const bytes = this.folder.read(shard, Number(offset), Number(size));
    const { strings, checked = [bytes] } = dtype === 'string' ? readStrings(bytes, count) : {};
    if (maskedChecksum(...checked) !== checksum) throw damaged(`it fails its checksum in '${shard}'`);
    return { dtype, shape, raw: strings ?? (dtype === 'bool' ? asBools(bytes) : bytes) };
  }

  #join(key: string, { slices = [] }: Entry, dtype: DType, shape: Shape): Stored {
    const parts = new Map<Entry, [Extents, Shape]>();
    let count = 0;
    for (const { extent = [] } of slices) {
      const extents = extent.map(({ start = 0, length = -1 }) => [Number(start), Number(length)] as const);
      const sizes = shapeOfPart(shape, extents);
      const entry = sizes && this.#entries.get(sliceKey(key, extents));
      if (!entry || parts.has(entry) || Number(entry.size ?? 0) < elementCount(sizes))
        throw damaged('one of its parts is missing');
      parts.set(entry, [extents, sizes]);
      count += elementCount(sizes);
    }
    if (count !== elementCount(shape)) throw damaged(`its parts do not fill shape ${shapeText(shape)}`);
    const whole = blank(dtype, shape);
    for (const [entry, [extents, sizes]] of parts)
      copyPart(whole, this.#load(entry, dtype, sizes), extents, 'in');
    return whole;
  }

  /** The objects that `tf.train.Checkpoint` saved. A Saver saves none. */
  objects(): TrackableObject[] {
    const [graph] = this.has(OBJECT_GRAPH_KEY) ? this.read(OBJECT_GRAPH_KEY).raw : [];
    if (typeof graph !== 'object') return [];
    return (
      (readBinary(graph, OBJECT_GRAPH, 'a graph of objects') as { nodes?: TrackableObject[] }).nodes ?? []
    );
  }
}
