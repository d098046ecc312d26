// Whole files as string tensors.
import { InvalidArgumentError } from '../../base/errors.js';
import { typeText } from '../../base/shape.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { whenRun } from '../../runtime/host.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { hostCall, tensorOf } from '../common/host-call.js';
import { snapshot } from '../common/snapshot.js';
import { readBytes, writeBytes } from './files.js';

function bytesOf(what: string, value: Operand): Uint8Array {
  if (value.dtype === 'string' && !value.shape?.length) return snapshot(value).raw[0] as Uint8Array;
  throw new InvalidArgumentError(`${what} must be one string, but is ${typeText(value)}`);
}

const pathOf = (value?: Operand): string => new TextDecoder().decode(bytesOf('filename', value as Operand));

/**
 * A file's bytes, as one string. In a page it reads what was written there.
 * @example
 * tf.io.writeFile('note.txt', 'hello');
 * tf.io.readFile('note.txt');
 */
export const readFile = api('readFile(filename, name?)', (filename: TensorLike, name?: string) => {
  const [contents] = hostCall(
    [convert(filename)],
    [{ dtype: 'string', shape: [] }],
    ([path]) => [{ dtype: 'string', shape: [], raw: [readBytes(pathOf(path))] }],
    name ?? 'ReadFile',
  );
  return contents as Tensor;
});

/**
 * Writes one string or a Uint8Array to a file, and makes the folders that it needs. In a graph it gives the op that
 * does so. In a page the file stays in memory.
 * @example
 * tf.io.writeFile('notes/a.txt', 'hello');
 */
export const writeFile = api(
  'writeFile(filename, contents, name?)',
  (filename: TensorLike, contents: TensorLike, name?: string) => {
    const text =
      contents instanceof Uint8Array ? tensorOf({ dtype: 'string', shape: [], raw: [contents] }) : contents;
    return whenRun(
      [convert(filename), convert(text)],
      ([path, value]) => {
        writeBytes(pathOf(path), bytesOf('contents', value as Operand));
      },
      name ?? 'WriteFile',
    );
  },
);
