// `tf.io.gfile`
import { AlreadyExistsError, FailedPreconditionError, NotFoundError } from '../../base/errors.js';
import { keywords } from '../../tensor/keywords.js';
import { atPath, matchingPaths, readBytes, statOf, writeBytes } from './files.js';

/**
 * Whether a file or a folder is there.
 * @example
 * tf.io.gfile.exists('nowhere'); // false
 */
export const exists = keywords('exists(path)', (path: string) => !!statOf(path));

/**
 * Whether a folder is there.
 * @example
 * tf.io.gfile.isdir('.'); // true
 */
export const isdir = keywords('isdir(path)', (path: string) => !!statOf(path)?.isDirectory);

/**
 * The `length` of a file in bytes, and whether it `isDirectory`.
 * @example
 * tf.io.writeFile('note.txt', 'hello');
 * tf.io.gfile.stat('note.txt').length; // 5
 */
export const stat = keywords('stat(path)', (path: string) => {
  const found = statOf(path);
  if (found) return found;
  throw new NotFoundError(`${path}; No such file or directory`);
});

/**
 * The names in a folder, sorted.
 * @example
 * tf.io.writeFile('notes/a.txt', 'hello');
 * tf.io.gfile.listdir('notes');
 */
export const listdir = keywords('listdir(path)', (path: string) =>
  atPath(path, (files) => files.list(path).sort()),
);

/**
 * The paths that fit a pattern with `*`, `?` and `[a-z]`, or any of several, sorted.
 * @example
 * tf.io.writeFile('notes/a.txt', 'hello');
 * tf.io.gfile.glob('notes/*.txt');
 */
export const glob = keywords('glob(pattern)', (pattern: string | readonly string[]) =>
  [pattern].flat().flatMap(matchingPaths),
);

/**
 * Makes a folder and those above it, unless they exist.
 * @example
 * tf.io.gfile.makedirs('runs/first');
 */
export const makedirs = keywords('makedirs(path)', (path: string): void => {
  atPath(path, (files) => {
    files.makeFolder(path);
  });
});

/**
 * Removes a folder with all that it holds.
 * @example
 * tf.io.gfile.makedirs('runs/first');
 * tf.io.gfile.rmtree('runs');
 */
export const rmtree = keywords('rmtree(path)', (path: string): void => {
  atPath(path, (files) => {
    files.remove(path);
  });
});

/**
 * Removes a file.
 * @example
 * tf.io.writeFile('note.txt', 'hello');
 * tf.io.gfile.remove('note.txt');
 */
export const remove = keywords('remove(path)', (path: string): void => {
  if (isdir(path)) throw new FailedPreconditionError(`remove: ${path} is a folder. Use rmtree`);
  rmtree(path);
});

/**
 * Copies a file.
 * @example
 * tf.io.writeFile('note.txt', 'hello');
 * tf.io.gfile.copy('note.txt', 'copy.txt', { overwrite: true });
 */
export const copy = keywords(
  'copy(src, dst, overwrite?)',
  (src: string, dst: string, overwrite?: boolean) => {
    if (!overwrite && exists(dst))
      throw new AlreadyExistsError(`copy: ${dst} exists. Set overwrite to replace it`);
    writeBytes(dst, readBytes(src));
  },
);
