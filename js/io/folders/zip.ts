// A zip archive as a folder. A member is unpacked when it is first read.
import CRC32 from 'crc-32';
import { Inflate, unzipSync, type UnzipFileInfo } from 'fflate';
import { InvalidArgumentError, OpError, ResourceExhaustedError } from '../../base/errors.js';
import { Pending } from '../common/pending.js';
import { checkFileSize } from '../common/sources.js';
import { directoryOf } from '../tensors/npz.js';
import { viewOf } from '../tensors/stored.js';
import { Folder, namesUnder } from './folder.js';

/** Deflate cannot shrink anything further than this. */
const MAX_RATIO = 1032;
const MAX_MEMBERS = 65_535;
const [STORED, DEFLATED] = [0, 8];
const HEADER_BYTES = 30;
const PIECE_BYTES = 2 ** 16;

type Read = (start: number, length: number) => Uint8Array;
type Member = UnzipFileInfo & { checksum?: number; header?: number };

function unpacking<R>(action: () => R): R {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof OpError || cause instanceof Pending) throw cause;
    throw new InvalidArgumentError(
      `the zip archive is truncated or damaged (${(cause as Error).message}). Download or copy it again`,
      { cause },
    );
  }
}

function membersOf(bytes: Uint8Array): Map<string, Member> {
  const listed: UnzipFileInfo[] = [];
  const filter = (member: UnzipFileInfo): boolean => {
    if (listed.push(member) > MAX_MEMBERS)
      throw new ResourceExhaustedError(`the zip archive has over ${MAX_MEMBERS} files`);
    if (member.size > bytes.length || member.originalSize > member.size * MAX_RATIO)
      throw new Error(`'${member.name}' cannot have ${member.originalSize} bytes`);
    return false;
  };
  unzipSync(bytes, { filter });
  const records = directoryOf(bytes);
  const members = new Map<string, Member>();
  listed.forEach((member, i) => {
    // Some archivers on Windows write backslashes.
    const path = member.name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
    if (path && !path.endsWith('/')) members.set(path, { ...member, ...records[i] });
  });
  return members;
}

const partsOf =
  (bytes: Uint8Array): Read =>
  (start, length) =>
    bytes.subarray(start, start + length);

/**
 * Stored members, such as a .keras file's weights, are used where they lie. A compressed archive is let go and read
 * again in pieces, since it would be one more copy of the weights.
 */
function survey(readFile: Read): { members: Map<string, Member>; read: Read } {
  const bytes = readFile(0, Infinity);
  const members = membersOf(bytes);
  const stored = [...members.values()].reduce((sum, each) => sum + (each.compression ? 0 : each.size), 0);
  return { members, read: 2 * stored > bytes.length ? partsOf(bytes) : readFile };
}

function inflate(read: Read, start: number, { size, originalSize }: Member): Uint8Array {
  const content = new Uint8Array(checkFileSize(originalSize));
  let filled = 0;
  const inflater = new Inflate((piece) => {
    content.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < size; at += PIECE_BYTES)
    inflater.push(read(start + at, Math.min(PIECE_BYTES, size - at)), at + PIECE_BYTES >= size);
  return content.subarray(0, filled);
}

function contentOf(read: Read, member: Member): Uint8Array | undefined {
  const { name, size, compression, header = Infinity } = member;
  const head = viewOf(read(header, HEADER_BYTES));
  // Zip64 may give the header's place elsewhere, where fflate finds it.
  if (!head.byteLength || (compression !== STORED && compression !== DEFLATED)) {
    checkFileSize(member.originalSize);
    return Object.values(unzipSync(read(0, Infinity), { filter: (other) => other.name === name }))[0];
  }
  const start = header + HEADER_BYTES + head.getUint16(26, true) + head.getUint16(28, true);
  return compression === STORED ? read(start, size) : inflate(read, start, member);
}

export function openZip(readFile: Read): Folder {
  const { members, read } = unpacking(() => survey(readFile));
  const unpacked = new Map<string, Uint8Array>();
  function unpack(path: string): Uint8Array {
    const member = members.get(path) as Member;
    const content = contentOf(read, member);
    if (content?.length !== member.originalSize || CRC32.buf(content) !== member.checksum)
      throw new Error(`'${path}' fails its checksum`);
    unpacked.set(path, content);
    return content;
  }
  return new Folder({
    size: (path) => members.get(path)?.originalSize,
    read: (path, start, length) =>
      (unpacked.get(path) ?? unpacking(() => unpack(path))).subarray(start, start + length),
    list: (path) => namesUnder(path, members.keys()),
  });
}
