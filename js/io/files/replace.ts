// Saving several files so that a failure leaves all the old ones whole.
import { FailedPreconditionError } from '../../base/errors.js';
import { appendBytes, atPath, readBytes, statOf, writeBytes } from './files.js';

/** Whole, or in pieces that are made as they are written. */
export type FileContent = Uint8Array | Iterable<Uint8Array>;

function move(from: string, to: string): void {
  atPath(to, (files) => {
    if (files.rename) return files.rename(from, to);
    files.write(to, readBytes(from));
    files.remove(from);
  });
}

export function removeFile(path: string): void {
  if (statOf(path)) atPath(path, (files) => files.remove(path));
}

function writeContent(path: string, content: FileContent): void {
  if (content instanceof Uint8Array) return writeBytes(path, content);
  writeBytes(path, new Uint8Array());
  for (const piece of content) appendBytes(path, piece);
}

/** Writes drafts in the order given, and only then moves them into place. It makes the folders that it needs. */
export function replaceFiles(contents: ReadonlyMap<string, FileContent>): void {
  const mark = Math.random().toString(36).slice(2);
  const paths = [...contents.keys()];
  const draftOf = (path: string): string => `${path}.${mark}.new`;
  const backupOf = (path: string): string => `${path}.${mark}.old`;
  const folder = paths.find((path) => statOf(path)?.isDirectory);
  if (folder) throw new FailedPreconditionError(`${folder} is a folder. Name a file`);
  const undo: (() => void)[] = [];
  try {
    for (const [path, content] of contents) writeContent(draftOf(path), content);
    for (const path of paths) {
      // One file is replaced in one step, and needs no way back.
      if (paths.length > 1 && statOf(path)) {
        move(path, backupOf(path));
        undo.push(() => move(backupOf(path), path));
      }
      move(draftOf(path), path);
      undo.push(() => removeFile(path));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    paths.map(draftOf).forEach(removeFile);
    throw error;
  }
  paths.map(backupOf).forEach(removeFile);
}
