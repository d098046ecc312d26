// Joins the formats to where files are. The functions in ../tensor-files.ts and the Saver load this.
import { readLocal, replaceFile } from '#disk';
import { describe } from '../../core/describe.js';
import { FailedPreconditionError, NotFoundError, ResourceExhaustedError } from '../../core/errors.js';
import type { NDArray } from '../../core/ndarray.js';
import type { Tensor } from '../../core/operand.js';
import type { FileBytes, FileSource } from '../tensor-files.js';
import { assignAll, match, nameEagerVariables, nameVariables } from './checkpoint.js';
import type { CsvOptions } from './csv.js';
import { decodeNpy, encodeNpy } from './npy.js';
import { decodeSafetensors, encodeSafetensors } from './safetensors.js';
import {
  checkFileSize,
  prefixErrors,
  refuse,
  toArray,
  withTensors,
  type Entry,
  type Stored,
} from './stored.js';

type Path = string | URL | undefined;

const isLocation = (value: unknown): value is string | URL =>
  (typeof value === 'string' && value !== '') || value instanceof URL;

function labelOf(owner: string, file: unknown): string {
  const name = isLocation(file) ? String(file) : (file as Partial<File> | null | undefined)?.name;
  return name ? `${owner}: '${name.length > 200 ? `${name.slice(0, 60)}...` : name}'` : owner;
}

function fileError(label: string, verb: string, cause: unknown): Error {
  const { code, message } = cause as Error & { code?: unknown };
  if (code === 'ENOENT' && verb === 'read')
    return new NotFoundError(`${label}: there is no such file`, { cause });
  const isFull = ['ENOSPC', 'EFBIG', 'EDQUOT', 'ERR_FS_FILE_TOO_LARGE'].includes(String(code));
  return new (isFull ? ResourceExhaustedError : FailedPreconditionError)(
    `${label}: cannot ${verb} it: ${message}`,
    { cause },
  );
}

async function fetchBytes(url: string | URL): Promise<Uint8Array> {
  const response = await fetch(url);
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  const code = response.status === 404 ? 'ENOENT' : undefined;
  throw Object.assign(new Error(`the server answered with status ${String(response.status)}`), { code });
}

async function bytesOf(source: unknown, label: string): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) prefixErrors(label, () => checkFileSize(source.size));
  else if (!isLocation(source)) {
    const advice = source instanceof Promise ? '. Is an await missing?' : '';
    refuse(`${label}: pass a path, a URL, bytes or a Blob, not ${describe(source)}${advice}`);
  } else if (String(source).includes('\n'))
    refuse(`${label}: a string is a path or a URL. For the content itself, pass new Blob([text])`);
  try {
    if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
    return (await readLocal(source)) ?? (await fetchBytes(source));
  } catch (cause) {
    throw fileError(label, 'read', cause);
  }
}

async function load<R>(owner: string, source: FileSource, decode: (bytes: Uint8Array) => R): Promise<R> {
  const label = labelOf(owner, source);
  const bytes = await bytesOf(source, label);
  return prefixErrors(label, () => decode(bytes));
}

/** Writes take turns, so that of two saves to one path the later one stays. */
let lastWrite: Promise<unknown> = Promise.resolve();

async function save(owner: string, path: unknown, encode: () => FileBytes): Promise<FileBytes> {
  if (path !== undefined && !isLocation(path))
    refuse(`${owner}: the value comes first and the path second, but the path is ${describe(path)}`);
  const bytes = prefixErrors(owner, encode);
  if (path === undefined) return bytes;
  const write = lastWrite.then(() => replaceFile(path, bytes));
  lastWrite = write.catch(() => undefined);
  await write.catch((cause: unknown) => {
    throw fileError(labelOf(owner, path), 'write', cause);
  });
  return bytes;
}

const toArrays = (entries: Entry[]): Record<string, NDArray> =>
  Object.fromEntries(entries.map(([name, stored]) => [name, toArray(stored)]));

export const loadNpy = (source: FileSource) => load('loadNpy', source, (bytes) => toArray(decodeNpy(bytes)));
export const saveNpy = (stored: Stored, path: Path) => save('saveNpy', path, () => encodeNpy(stored));

export const loadSafetensors = (source: FileSource) =>
  load('loadSafetensors', source, (bytes) => toArrays(decodeSafetensors(bytes)));
export const saveSafetensors = (entries: Entry[], path: Path) =>
  save('saveSafetensors', path, () => encodeSafetensors(entries));

export async function loadNpz(source: FileSource) {
  const { decodeNpz } = await import('./npz.js');
  return load('loadNpz', source, (bytes) => toArrays(decodeNpz(bytes)));
}

export async function saveNpz(entries: Entry[], path: Path, compressed: boolean) {
  const { encodeNpz } = await import('./npz.js');
  return save('saveNpz', path, () => encodeNpz(entries, compressed));
}

export async function loadCsv(source: FileSource, options: CsvOptions) {
  const { decodeCsv } = await import('./csv.js');
  return load('loadCsv', source, (bytes) => decodeCsv(bytes, options));
}

export async function saveCsv(stored: Stored, path: Path) {
  const { encodeCsv } = await import('./csv.js');
  return save('saveCsv', path, () => encodeCsv(toArray(stored)));
}

type Values = readonly (Stored | undefined)[];

const encodeVariables = (named: Map<string, unknown>, values: Values) =>
  encodeSafetensors(Array.from(named.keys(), (name, i) => [name, values[i] as Stored]));

export const saveVariables = (nest: unknown, values: Values, path: Path) =>
  save('saveVariables', path, () => encodeVariables(nameEagerVariables(nest), values));

export const saveSession = (nest: unknown, values: Values, path: Path) =>
  save('Saver.save', path, () => encodeVariables(nameVariables(nest), values));

export function restoreVariables(nest: unknown, source: FileSource, partial: boolean): Promise<string[]> {
  const named = prefixErrors('restoreVariables', () => nameEagerVariables(nest));
  return load('restoreVariables', source, (bytes) => {
    const { values, unused } = match(named, decodeSafetensors(bytes), partial);
    withTensors(values, (tensors) => {
      assignAll([...named.values()], tensors);
    });
    return unused;
  });
}

/** As in TensorFlow the file may hold more, but unless the variables were chosen that earns a warning. */
export function restoreSession(
  nest: unknown,
  source: FileSource,
  areChosen: boolean,
  assign: (values: Tensor[]) => unknown,
): Promise<string[]> {
  return load('Saver.restore', source, (bytes) => {
    const { values, unused } = match(nameVariables(nest), decodeSafetensors(bytes), true);
    withTensors(values, assign);
    if (unused.length && !areChosen)
      console.warn(
        `Saver.restore: no variable takes ${unused.join(', ')}. If that is meant, give the Saver a varList.`,
      );
    return unused;
  });
}
