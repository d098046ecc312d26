// Joins the formats to where files are. The functions in ../tensor-files.ts and the Saver load this.
import { loadLazily } from '../../base/lazy.js';
import { replaceFile } from '#disk';
import { blamed, prefixErrors } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import type { NDArray } from '../../tensor/ndarray.js';
import type { Tensor } from '../../tensor/operand.js';
import { fileError, isLocation, nameOf, readSource } from '../common/sources.js';
import type { FileBytes, FileSource } from '../common/file-types.js';
import { assignAll, match, nameEagerVariables, nameVariables } from './checkpoint.js';
import type { CsvOptions } from './csv-options.js';
import { decodeNpy, encodeNpy } from './npy.js';
import { refuse } from './refuse.js';
import { decodeSafetensors, encodeSafetensors } from './safetensors.js';
import { toArray, withTensors, type Entry, type Stored } from './stored.js';

type Path = string | URL | undefined;

/** Throws `error` again, with the function and the file as its places. */
function blameFile(owner: string, file: unknown, error: unknown): never {
  const name = nameOf(file);
  throw blamed(owner, name ? blamed(`'${name}'`, error) : error);
}

const load = <R>(owner: string, source: FileSource, decode: (bytes: Uint8Array) => R): Promise<R> =>
  readSource(source)
    .then(decode)
    .catch((error: unknown) => blameFile(owner, source, error));

/** Writes take turns, so that of two saves to one path the later one stays. */
let lastWrite: Promise<unknown> = Promise.resolve();

async function save(owner: string, path: unknown, encode: () => FileBytes): Promise<FileBytes> {
  if (path !== undefined && !isLocation(path))
    refuse(`${owner}: the value comes first and the path second, but the path is ${describe(path)}`);
  const bytes = prefixErrors(owner, encode);
  if (path === undefined) return bytes;
  const write = lastWrite.then(() => replaceFile(String(path), bytes));
  lastWrite = write.catch(() => undefined);
  await write.catch((cause: unknown) => blameFile(owner, path, fileError('write', cause)));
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
  const { decodeNpz } = await loadLazily(() => import('./npz.js'));
  return load('loadNpz', source, (bytes) => toArrays(decodeNpz(bytes)));
}

export async function saveNpz(entries: Entry[], path: Path, compressed: boolean) {
  const { encodeNpz } = await loadLazily(() => import('./npz.js'));
  return save('saveNpz', path, () => encodeNpz(entries, compressed));
}

export async function loadCsv(source: FileSource, options: CsvOptions) {
  const { decodeCsv } = await loadLazily(() => import('./csv.js'));
  return load('loadCsv', source, (bytes) => decodeCsv(bytes, options));
}

export async function loadCsvColumns(source: FileSource, options: CsvOptions) {
  const { decodeCsvColumns } = await loadLazily(() => import('./csv.js'));
  return load('loadCsvColumns', source, (bytes) => decodeCsvColumns(bytes, options));
}

export async function saveCsv(stored: Stored, path: Path) {
  const { encodeCsv } = await loadLazily(() => import('./csv-write.js'));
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
