// HDF5, through h5wasm. It sees only a file system in its own memory, so no link in a file can reach the disk.
import type * as H5wasm from 'h5wasm';
import type { File, Group, Metadata } from 'h5wasm';
import { arrayTypeOf, isDType, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError, OpError, ResourceExhaustedError } from '../../base/errors.js';
import { elementCount } from '../../base/shape.js';
import type { Stored } from '../../io/common/snapshot.js';
import { checkShape, viewOf } from '../../io/tensors/stored.js';
import type { SavedWeight } from './saved-weights.js';

const [INTEGER, FLOAT, OPAQUE, ENUM] = [0, 1, 5, 8];
const TYPE_CODES: Partial<Record<DType, string>> = {
  float32: '<f',
  float64: '<d',
  int8: '<b',
  int16: '<h',
  int32: '<i',
  int64: '<q',
  uint8: '<B',
  bool: '<B',
};

/** The parts of Emscripten's file system that are used. */
interface Memory {
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
}

let h5wasm: typeof H5wasm;
let library: Awaited<typeof H5wasm.ready>;
let fileCount = 0;
const memory = (): Memory => Reflect.get(library, 'FS') as Memory;

/** The rest of this file works once this has. */
export async function startHdf5(): Promise<void> {
  // It is a file of its own even for the bundles that are one script, since it is many times their size.
  h5wasm = await import('h5wasm');
  library = await h5wasm.ready;
  library.activate_throwing_error_handler();
}

let scratch = 0;

/** Room in the library's memory, until the next call. Copies would pile up faster than they are collected. */
function scratchFor(length: number): number {
  library._free(scratch);
  scratch = library._malloc(length) >>> 0;
  if (!scratch) throw new ResourceExhaustedError(`there is no room to read ${length} bytes of a weight`);
  return scratch;
}

function guarded<R>(read: () => R): R {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof OpError) throw cause;
    const [, stated] = /truncated file.*stored_eof = (\d+)/.exec(String(cause)) ?? [];
    const fault = stated ? `is cut short: it should have ${stated} bytes` : 'is damaged or cut short';
    throw new InvalidArgumentError(`the HDF5 file ${fault}. Download or copy it again`, { cause });
  }
}

function dtypeOf({ type, size, signed, littleEndian }: Metadata): DType | undefined {
  if (type === ENUM && size === 1) return 'bool';
  if (type === OPAQUE && size === 2) return 'bfloat16';
  const name = `${type === FLOAT ? 'float' : signed ? 'int' : 'uint'}${8 * size}`;
  return (type === FLOAT || type === INTEGER) && (littleEndian || size === 1) && isDType(name)
    ? name
    : undefined;
}

/** A group of a file that is being read. */
export class Hdf5Group {
  readonly #group: Group;
  #names: Set<string> | undefined;

  constructor(group: Group) {
    this.#group = group;
  }

  get names(): Set<string> {
    return (this.#names ??= new Set(guarded(() => this.#group.keys())));
  }

  group(path: string): Hdf5Group | undefined {
    const found = this.#find(path);
    return found instanceof h5wasm.Group ? new Hdf5Group(found) : undefined;
  }

  /** An attribute's strings. Keras splits a long list over `name0`, `name1` and so on. */
  texts(name: string): string[] | undefined {
    return guarded(() => {
      const { attrs } = this.#group;
      const parts = Object.hasOwn(attrs, name) ? [name] : [];
      for (let i = 0; Object.hasOwn(attrs, `${name}${i}`); i++) parts.push(`${name}${i}`);
      const values = parts.flatMap((part) =>
        attrs[part]?.shape?.includes(0) ? [] : [attrs[part]?.value].flat(),
      );
      return parts.length ? values.filter((value) => typeof value === 'string') : undefined;
    });
  }

  weight(path: string): SavedWeight {
    const found = this.#find(path);
    if (!(found instanceof h5wasm.Dataset))
      throw new InvalidArgumentError(`the file lacks the weight '${path}'`);
    const metadata = guarded(() => found.metadata);
    const [dtype, shape] = [dtypeOf(metadata), checkShape(metadata.shape)];
    if (!dtype || metadata.virtual_sources)
      throw new InvalidArgumentError(
        `the weight '${found.path}' is not stored as plain little-endian numbers`,
      );
    const read = (first: number, rows: number): Uint8Array => {
      const sizes = shape.map((size, axis) => (axis ? size : rows));
      const length = elementCount(sizes) * metadata.size;
      if (!length) return new Uint8Array();
      const at = scratchFor(length);
      const starts = shape.map((_, axis) => BigInt(axis ? 0 : first));
      const [count, offset, strides] = shape.length
        ? [sizes.map(BigInt), starts, shape.map(() => 1n)]
        : [null, null, null];
      library.get_dataset_data(found.file_id, found.path, count, offset, strides, BigInt(at));
      return library.HEAPU8.subarray(at, at + length);
    };
    return { name: path, dtype, shape, read: (first, rows) => guarded(() => read(first, rows)) };
  }

  #find(path: string): unknown {
    const [first = '', ...rest] = path.split('/').filter(Boolean);
    if (!this.names.has(first)) return undefined;
    if (!rest.length) return guarded(() => this.#group.get(first));
    const inner = this.group(first);
    return inner && inner.#find(rest.join('/'));
  }
}

/** `GCOL` and version 1, which start a heap of strings. */
const HEAP_SIGNATURE = 0x1_4c4f4347n;

/** HDF5 loops for ever in a heap whose free space has a size of 0, or one that wraps round to 0 in 32 bits. */
function checkHeaps(bytes: Uint8Array): void {
  const view = viewOf(bytes);
  const sizeAt = (header: number): number => Number(view.getBigUint64(header + 8, true));
  for (let heap = -1; (heap = bytes.indexOf(0x47, heap + 1)) >= 0 && heap + 16 <= bytes.length;) {
    if (bytes[heap + 1] !== 0x43 || view.getBigUint64(heap, true) !== HEAP_SIGNATURE) continue;
    const end = Math.min(heap + sizeAt(heap), bytes.length);
    for (let at = heap + 16; at + 16 <= end; heap = Math.min(at, end) - 1) {
      const isFreeSpace = view.getUint16(at, true) === 0;
      if ((isFreeSpace && !sizeAt(at)) || sizeAt(at) > bytes.length)
        throw new RangeError('a heap is damaged');
      at += isFreeSpace ? sizeAt(at) : 16 + 8 * Math.ceil(sizeAt(at) / 8);
    }
  }
}

/** Lends `use` the file's root. The bytes are not copied. */
export function readHdf5<R>(bytes: Uint8Array, use: (root: Hdf5Group) => R): R {
  const path = `/${fileCount++}.h5`;
  memory().writeFile(path, bytes, { canOwn: true });
  let file: File | undefined;
  try {
    file = guarded(() => new h5wasm.File(path, 'r'));
    guarded(() => checkHeaps(bytes));
    return use(new Hdf5Group(file));
  } finally {
    memory().unlink(path);
    guarded(() => file?.close());
  }
}

export interface Hdf5Writer {
  /** Makes a group, and those above it. */
  group(path: string, attributes?: Record<string, string | string[]>): void;
  dataset(path: string, value: Stored): void;
}

export function writeHdf5(fill: (writer: Hdf5Writer) => void): Uint8Array {
  const name = `/${fileCount++}.h5`;
  const file = new h5wasm.File(name, 'w');
  const groups = new Map<string, Group>([['', file]]);
  function parentOf(path: string): [Group, string] {
    const cut = path.lastIndexOf('/');
    return [groupAt(path.slice(0, Math.max(cut, 0))), path.slice(cut + 1)];
  }
  function groupAt(path: string): Group {
    if (!groups.has(path)) {
      const [parent, last] = parentOf(path);
      groups.set(path, parent.create_group(last));
    }
    return groups.get(path) as Group;
  }
  try {
    try {
      fill({
        group(path, attributes = {}) {
          const group = groupAt(path);
          for (const [key, value] of Object.entries(attributes))
            group.create_attribute(
              key,
              value.length ? value : new Float32Array(),
              Array.isArray(value) ? [value.length] : [],
            );
        },
        dataset(path, { dtype, shape, raw }) {
          const code = TYPE_CODES[dtype];
          if (!code || Array.isArray(raw))
            throw new InvalidArgumentError(`the weight '${path}' is ${dtype}, which cannot be saved`);
          const [parent, last] = parentOf(path);
          const data = new (arrayTypeOf(dtype))(
            raw.buffer as ArrayBuffer,
            raw.byteOffset,
            elementCount(shape),
          );
          parent.create_dataset({ name: last, data, shape: [...shape], dtype: code });
        },
      });
    } finally {
      file.close();
    }
    return memory().readFile(name);
  } finally {
    memory().unlink(name);
  }
}
