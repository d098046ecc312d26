// Files as lines, read a piece at a time.
import { describe } from '../base/describe.js';
import { InvalidArgumentError, UnimplementedError } from '../base/errors.js';
import { joinBytes } from '../io/common/bytes.js';
import { chunksOf } from '../io/files/files.js';
import { constructible, keywords } from '../tensor/keywords.js';
import type { TensorLike } from '../tensor/operand.js';
import { Dataset } from './dataset.js';
import { DenseLayout } from './layouts.js';
import type { Element, Pipeline } from './pipeline.js';
import { fromTensors } from './sources.js';
import { stringOf, textsOf, type Stored } from './stored.js';
import { datasets } from './structure.js';

const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

/** One path, several, or a dataset of them. */
export type Filenames = TensorLike | Dataset;

/** The elements that `read` finds in each file, one file after another. */
export function fromFiles(
  kind: string,
  filenames: Filenames,
  compressionType: string | undefined,
  structure: unknown,
  read: (path: string) => Iterable<Element>,
): Pipeline {
  if (compressionType)
    throw new UnimplementedError(
      `${kind}: compressed files are not read. Unpack them, and leave compressionType out`,
    );
  const paths = datasets.unwrap(filenames) ?? fromTensors(filenames);
  if (!(paths.structure instanceof DenseLayout && paths.structure.dtype === 'string'))
    throw new InvalidArgumentError(`${kind}: filenames must be strings, not ${describe(filenames)}`, {
      reason: 'wrong-type',
    });
  return {
    kind: `${kind}V2`,
    structure,
    size: NaN,
    captures: paths.captures,
    *open(pass) {
      for (const [names] of paths.open(pass)) for (const path of textsOf(names as Stored)) yield* read(path);
    },
  };
}

export function* linesOf(path: string): Generator<Element> {
  let pieces: Uint8Array[] = [];
  const line = (): Element => {
    const bytes = joinBytes(pieces);
    pieces = [];
    return [stringOf(bytes.at(-1) === CARRIAGE_RETURN ? bytes.subarray(0, -1) : bytes)];
  };
  for (const chunk of chunksOf(path)) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      pieces.push(chunk.subarray(start, end));
      yield line();
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start));
  }
  if (pieces.length) yield line();
}

/**
 * The lines of text files, without their ends. A file of any size is read a piece at a time.
 * @example
 * tf.io.writeFile('poem.txt', 'one\ntwo\n');
 * for (const line of tf.data.TextLineDataset('poem.txt')) console.log(line);
 */
export const TextLineDataset = constructible(
  keywords(
    'TextLineDataset(filenames, compressionType?, bufferSize?, numParallelReads?, name?)',
    (filenames: Filenames, compressionType?: string, ..._ignored: [number?, number?, string?]) =>
      new Dataset(
        fromFiles('TextLineDataset', filenames, compressionType, new DenseLayout([], 'string'), linesOf),
      ),
  ),
  Dataset,
);
