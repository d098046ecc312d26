// Where a model's bytes come from: a path, an address, memory, or files that a user has picked or dropped.
import { readLocalFile } from '#platform';
import { describe } from '../../core/describe.js';
import { InvalidArgumentError, NotFoundError } from '../../core/errors.js';
import { IF_SAVED_MODEL } from './wrong-files.js';

/** A path, a URL, the bytes of a file, or dropped files among which are a model and its shards. */
export type GraphSource =
  string | URL | ArrayBuffer | ArrayBufferView | Blob | Iterable<Blob> | ArrayLike<Blob>;

/** Told how many more bytes have come, and how many the file has if that is known. */
type Arrived = (bytes: number, size?: number) => void;

export interface ModelFile {
  name: string;
  read(arrived: Arrived): Promise<Uint8Array>;
  /** The file at a path that is relative to this one's folder. */
  beside(path: string): ModelFile;
}

const leafOf = (path: string): string => path.replace(/.*[/\\]/, '');

function whole(
  name: string,
  read: () => Promise<Uint8Array> | Uint8Array,
  beside: ModelFile['beside'],
): ModelFile {
  return {
    name,
    beside,
    async read(arrived) {
      const bytes = await read();
      arrived(bytes.length, bytes.length);
      return bytes;
    },
  };
}

async function download(url: URL, arrived: Arrived): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered with status ${String(response.status)}`);
  const size = Number(response.headers.get('content-length'));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let reader = response.body?.getReader(), chunk; (chunk = (await reader?.read())?.value);) {
    chunks.push(chunk);
    arrived(chunk.length, size);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function unreadable(name: string): (cause: Error) => never {
  return (cause) => {
    const why = cause.message.startsWith('EISDIR')
      ? `it is a folder. Name the graph's file in it. ${IF_SAVED_MODEL}`
      : cause.message;
    throw new NotFoundError(`cannot read '${name}': ${why}`, { cause });
  };
}

function atUrl(url: URL): ModelFile {
  return {
    name: url.href,
    read: (arrived) => download(url, arrived).catch(unreadable(url.href)),
    // The query may hold the permission to read the folder.
    beside: (path) =>
      /^(blob|data):/.test(url.href)
        ? missingShard(path)
        : atUrl(new URL(path.replace(/[%?#]/g, encodeURIComponent) + url.search, url)),
  };
}

function atPath(path: string | URL, inside?: string): ModelFile {
  const name = inside === undefined ? String(path) : String(path).replace(/[^/\\]*$/, () => inside);
  return whole(
    name,
    () => (readLocalFile as NonNullable<typeof readLocalFile>)(path, inside).catch(unreadable(name)),
    (shard) => atPath(path, shard),
  );
}

function among(files: Blob[], file: Blob): ModelFile {
  const nameOf = (blob: Blob): string => (blob as Partial<File>).name ?? 'the file';
  return whole(
    nameOf(file),
    async () => new Uint8Array(await file.arrayBuffer().catch(unreadable(nameOf(file)))),
    (path) => {
      const [shard, twin] = files.filter((other) => leafOf(nameOf(other)) === leafOf(path));
      if (twin) throw new InvalidArgumentError(`several of the files are named '${leafOf(path)}'`);
      return shard ? among(files, shard) : missingShard(path);
    },
  );
}

function missingShard(path: string): never {
  throw new NotFoundError(
    `the shard '${path}' is missing. Give the model's path or URL, or its .json and all its shard files together`,
  );
}

function modelAmong(files: Blob[]): Blob {
  const names = files.map((file) => (file as Partial<File>).name ?? '');
  for (const pattern of [/^model\.json$/i, /\.(pb|pbtxt|json)$/i]) {
    const found = files.filter((_, i) => files.length === 1 || pattern.test(names[i] ?? ''));
    if (found.length === 1) return found[0] as Blob;
  }
  throw new InvalidArgumentError(
    `exactly one of the files must be a model (.pb, .pbtxt or .json), but they are ${describe(names)}`,
  );
}

export function openSource(source: GraphSource): ModelFile {
  if (typeof source === 'string' || source instanceof URL) {
    const text = String(source);
    if (readLocalFile && !/^(https?|blob|data):/i.test(text))
      return atPath(text.startsWith('file:') ? new URL(text) : text);
    // A request resolves a relative address as a page or a worker would.
    return atUrl(new URL(new Request(text).url));
  }
  if (ArrayBuffer.isView(source))
    return whole(
      'the bytes',
      () => new Uint8Array(source.buffer, source.byteOffset, source.byteLength),
      missingShard,
    );
  if (source instanceof ArrayBuffer) return openSource(new Uint8Array(source));
  const files = source instanceof Blob ? [source] : Array.from<unknown>(Object(source) as unknown[]);
  if (files.length && files.every((file) => file instanceof Blob)) return among(files, modelAmong(files));
  throw new InvalidArgumentError(`pass a path, a URL, bytes or files, not ${describe(source)}`);
}
