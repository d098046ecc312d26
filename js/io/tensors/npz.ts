// NumPy's .npz: a zip archive of .npy files.
import CRC32 from 'crc-32';
import { unzipSync, zipSync, type UnzipFileInfo } from 'fflate';
import { prefixErrors } from '../../base/blame.js';
import { OpError } from '../../base/errors.js';
import { checkFileSize } from '../common/sources.js';
import { decodeNpy, encodeNpy } from './npy.js';
import { refuse } from './refuse.js';
import { refuseKind, viewOf, type Entry } from './stored.js';

const END_RECORD = 0x06054b50;
const DIRECTORY_RECORD = 0x02014b50;
const MAX_ARRAYS = 65_535;
/** What archivers on macOS add, and folders. */
const NOT_CONTENT = /^__MACOSX\/|\.DS_Store$|\/$/;

/** Each member's checksum and place, in the directory's order. fflate neither checks them nor hands them out. */
export function directoryOf(bytes: Uint8Array): { checksum: number; header: number }[] {
  const view = viewOf(bytes);
  let at = bytes.length - 22;
  while (view.getUint32(at, true) !== END_RECORD) at--;
  const records = [];
  for (at = view.getUint32(at + 16, true); view.getUint32(at, true) === DIRECTORY_RECORD;) {
    records.push({ checksum: view.getInt32(at + 16, true), header: view.getUint32(at + 42, true) });
    at += [28, 30, 32].reduce((length, field) => length + view.getUint16(at + field, true), 46);
  }
  return records;
}

function listMembers(bytes: Uint8Array): string[] {
  const names = new Set<string>();
  let total = 0;
  const filter = ({ name, originalSize }: UnzipFileInfo): boolean => {
    checkFileSize((total += originalSize));
    if (names.has(name)) refuse(`the archive holds '${name}' twice`);
    if (!name.endsWith('.npy') && !NOT_CONTENT.test(name))
      refuse(`the archive holds '${name}', which is not a .npy file: np.savez did not write it`);
    names.add(name);
    return false;
  };
  unzipSync(bytes, { filter });
  return [...names];
}

function unpack(bytes: Uint8Array): [name: string, content: Uint8Array][] {
  try {
    const names = listMembers(bytes);
    const [files, records] = [unzipSync(bytes), directoryOf(bytes)];
    if (records.length !== names.length) throw new Error('its directory is incomplete');
    return names.map((name, i) => {
      const content = files[name];
      if (!content || CRC32.buf(content) !== records[i]?.checksum)
        throw new Error(`'${name}' fails its checksum`);
      return [name, content];
    });
  } catch (error) {
    if (error instanceof OpError) throw error;
    refuse(`the archive is cut short or damaged (${(error as Error).message})`);
  }
}

export function decodeNpz(bytes: Uint8Array): Entry[] {
  if (String.fromCharCode(...bytes.subarray(0, 2)) !== 'PK') refuseKind(bytes, 'a .npz file');
  return unpack(bytes)
    .filter(([name]) => !NOT_CONTENT.test(name))
    .map(([name, content]) => [name.slice(0, -4), prefixErrors(`'${name}'`, () => decodeNpy(content))]);
}

export function encodeNpz(entries: readonly Entry[], compressed: boolean): Uint8Array<ArrayBuffer> {
  if (entries.length > MAX_ARRAYS) refuse(`a .npz file holds at most ${MAX_ARRAYS} arrays`);
  const files = entries.map(
    ([name, stored]) => [`${name}.npy`, prefixErrors(`'${name}'`, () => encodeNpy(stored))] as const,
  );
  checkFileSize(files.reduce((sum, [, content]) => sum + content.length, 0));
  // A fixed date makes equal arrays give equal files.
  const options = { level: compressed ? 6 : 0, mtime: new Date(1980, 0, 2) } as const;
  return zipSync(Object.fromEntries(files), options);
}
