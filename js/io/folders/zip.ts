// A zip archive as a folder. A member is unpacked when it is first read.
import CRC32 from 'crc-32';
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { InvalidArgumentError, OpError, ResourceExhaustedError } from '../../base/errors.js';
import { directoryOf } from '../tensors/npz.js';
import { viewOf } from '../tensors/stored.js';
import { Folder, namesUnder } from './folder.js';

/** Deflate cannot shrink anything further than this. */
const MAX_RATIO = 1032;
const MAX_MEMBERS = 65_535;

function unpacking<R>(action: () => R): R {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof OpError) throw cause;
    throw new InvalidArgumentError(
      `the zip archive is truncated or damaged (${(cause as Error).message}). Download or copy it again`,
      { cause },
    );
  }
}

/** A member that is not compressed, such as a .keras file's weights. fflate would copy it. */
function storedAt(bytes: Uint8Array, header: number, size: number): Uint8Array {
  const view = viewOf(bytes);
  const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
  return bytes.subarray(start, start + size);
}

export function openZip(bytes: Uint8Array): Folder {
  const members = new Map<string, UnzipFileInfo & { checksum?: number; header?: number }>();
  let count = 0;
  unpacking(() => {
    const listed: UnzipFileInfo[] = [];
    const filter = (member: UnzipFileInfo): boolean => {
      if (++count > MAX_MEMBERS)
        throw new ResourceExhaustedError(`the zip archive has over ${MAX_MEMBERS} files`);
      if (member.size > bytes.length || member.originalSize > member.size * MAX_RATIO)
        throw new Error(`'${member.name}' cannot have ${member.originalSize} bytes`);
      listed.push(member);
      return false;
    };
    unzipSync(bytes, { filter });
    const records = directoryOf(bytes);
    listed.forEach((member, i) => {
      // Some archivers on Windows write backslashes.
      const path = member.name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
      if (path && !path.endsWith('/')) members.set(path, { ...member, ...records[i] });
    });
  });
  const unpacked = new Map<string, Uint8Array>();
  function unpack(path: string): Uint8Array {
    const member = members.get(path);
    const [content] =
      member?.compression === 0 && (member.header ?? Infinity) < bytes.length
        ? [storedAt(bytes, member.header ?? 0, member.size)]
        : Object.values(unzipSync(bytes, { filter: ({ name }) => name === member?.name }));
    if (!content || content.length !== member?.originalSize || CRC32.buf(content) !== member.checksum)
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
