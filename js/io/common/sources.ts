// Where any file's bytes come from: a path, an address, memory or a Blob. It loads with the formats.
import { isLocal, readLocal } from '#disk';
import { blamed } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import {
  FailedPreconditionError,
  InvalidArgumentError,
  NotFoundError,
  OpError,
  ResourceExhaustedError,
} from '../../base/errors.js';
import { isBlob, isBuffer, isPromise, isUrl } from '../../base/realms.js';
import { joinBytes, totalLength } from './bytes.js';

const MAX_FILE_BYTES = 2 ** 31 - 1;

/** Told how many more bytes have come, and how many the file has if that is known. */
export type Arrived = (bytes: number, size?: number) => void;

export const isLocation = (value: unknown): value is string | URL =>
  (typeof value === 'string' && value !== '') || isUrl(value);

/** What to call a source in a message, if it has a name. */
export function nameOf(source: unknown): string | undefined {
  const name = isLocation(source) ? String(source) : (source as Partial<File> | null | undefined)?.name;
  return name && name.length > 300 ? `${name.slice(0, 60)}...` : name;
}

export function checkFileSize(bytes: number): number {
  if (bytes <= MAX_FILE_BYTES) return bytes;
  throw new ResourceExhaustedError(`${bytes} bytes are over the limit of 2 GiB. Use several files`);
}

/** For pieces that may come to more than a file can hold. */
export function joinFile(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  checkFileSize(totalLength(pieces));
  return joinBytes(pieces);
}

export function refuseSource(source: unknown, wanted: string): never {
  const advice = isPromise(source) ? '. Is an await missing?' : '';
  throw new InvalidArgumentError(`pass ${wanted}, not ${describe(source)}${advice}`);
}

/** The library's error for one of the file system or the network. */
export function fileError(verb: 'read' | 'write', cause: unknown): OpError {
  if (cause instanceof OpError) return cause;
  const { code, message } = cause as Error & { code?: unknown };
  if (verb === 'read' && (code === 'ENOENT' || code === 'ENOTDIR'))
    return new NotFoundError('there is no such file', { cause });
  if (verb === 'read' && code === 'EISDIR')
    return new NotFoundError('it is a folder. Name a file in it', { cause });
  const isFull = ['ENOSPC', 'EFBIG', 'EDQUOT', 'ERR_FS_FILE_TOO_LARGE'].includes(String(code));
  return new (isFull ? ResourceExhaustedError : FailedPreconditionError)(`cannot ${verb} it: ${message}`, {
    cause,
  });
}

async function download(url: string, arrived?: Arrived): Promise<Uint8Array> {
  const response = await fetch(url);
  const answer = `the server answered with status ${response.status}`;
  if (response.status === 404) throw new NotFoundError(`there is no such file: ${answer}`);
  if (!response.ok) throw new Error(answer);
  const size = checkFileSize(Number(response.headers.get('content-length')));
  if (!arrived) return new Uint8Array(await response.arrayBuffer());
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let reader = response.body?.getReader(), chunk; (chunk = (await reader?.read())?.value);) {
    chunks.push(chunk);
    arrived(chunk.length, size);
  }
  return joinFile(chunks);
}

async function readBlob(blob: Blob): Promise<Uint8Array> {
  checkFileSize(blob.size);
  if ((blob as Partial<Blob>).arrayBuffer) return new Uint8Array(await blob.arrayBuffer());
  // The Blobs of jsdom can be read only in the old way.
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsArrayBuffer(blob);
  });
  if (reader.error) throw reader.error;
  return new Uint8Array(reader.result as ArrayBuffer);
}

const unreadable = (cause: unknown): never => {
  throw fileError('read', cause);
};

async function readWhole(source: unknown): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (isBuffer(source)) return new Uint8Array(source);
  if (isBlob(source)) return readBlob(source).catch(unreadable);
  if (isLocation(source)) return readLocal(String(source)).catch(unreadable);
  refuseSource(source, 'a path, a URL, bytes or a Blob');
}

/** Its errors do not name the source, since the caller's other errors have to as well. */
export async function readSource(source: unknown, arrived?: Arrived): Promise<Uint8Array> {
  if (typeof source === 'string' && source.includes('\n'))
    throw new InvalidArgumentError(
      'a string is a path or a URL. For the content itself, pass new Blob([text])',
    );
  if (isLocation(source) && !isLocal(source)) return download(String(source), arrived).catch(unreadable);
  const bytes = await readWhole(source);
  arrived?.(bytes.length, bytes.length);
  return bytes;
}

/** Rethrows an error, saying where it arose if it is the library's. */
export const blame =
  (place: string) =>
  (error: unknown): never => {
    throw blamed(place, error);
  };
