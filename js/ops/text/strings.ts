// The functions of `tf.strings` that only the full entry has.
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import type { RaggedTensor } from '../composite/ragged-tensor.js';
import { expandDims } from '../ragged/arrange.js';
import { toDense } from '../ragged/convert.js';
import {
  asRagged,
  expandEach,
  isRagged,
  mapFlat,
  partitioned,
  rankOf,
  rowCount,
  splitsOfIds,
  upTo,
  withValues,
  type Rows,
  type RowsLike,
} from '../ragged/rows.js';
import './host.js';

type Errors = 'strict' | 'replace' | 'ignore';
type Buckets = number | bigint;

const asStrings = (input: RowsLike): Rows => (isRagged(input) ? input : convert(input, { hint: 'string' }));

/**
 * Replaces each match of an RE2 pattern, or only the first. In `rewrite`, `\1` to `\9` stand for its groups.
 * @example
 * tf.strings.regexReplace('Text with <b>tags</b>', '<[^>]+>', '');
 */
export const regexReplace = api(
  'regexReplace(input, pattern, rewrite, replaceGlobal?, name?)',
  (input: TensorLike, pattern: TensorLike, rewrite: TensorLike, replaceGlobal?: boolean, name?: string) =>
    typeof pattern === 'string' && typeof rewrite === 'string' && !(pattern + rewrite).includes('\0')
      ? op('StaticRegexReplace', [input], { pattern, rewrite, replace_global: replaceGlobal }, name)
      : op('RegexReplace', [input, pattern, rewrite], { replace_global: replaceGlobal }, name),
);

/**
 * Whether an RE2 pattern matches the whole of each string.
 * @example
 * tf.strings.regexFullMatch(['cat.png', 'cat.txt'], '.*\\.png');
 */
export const regexFullMatch = api(
  'regexFullMatch(input, pattern, name?)',
  (input: TensorLike, pattern: TensorLike, name?: string) =>
    op('RegexFullMatch', [input, pattern], undefined, name),
);

/**
 * A bucket from 0 to `numBuckets` - 1 for each string, by FarmHash. It is the one that TensorFlow gives.
 * @example
 * tf.strings.toHashBucketFast(['Hello', 'TensorFlow', '2.x'], 3);
 */
export const toHashBucketFast = api(
  'toHashBucketFast(input, numBuckets, name?)',
  (input: TensorLike, numBuckets: Buckets, name?: string) =>
    op('StringToHashBucketFast', [input], { num_buckets: numBuckets }, name),
);

/**
 * As `toHashBucketFast`, by SipHash with a key of two integers.
 * @example
 * tf.strings.toHashBucketStrong(['Hello', 'TF'], 3, [1, 2]);
 */
export const toHashBucketStrong = api(
  'toHashBucketStrong(input, numBuckets, key, name?)',
  (input: TensorLike, numBuckets: Buckets, key: number[], name?: string) =>
    op('StringToHashBucketStrong', [input], { num_buckets: numBuckets, key }, name),
);

/**
 * As `toHashBucketFast`, by the hash that old models use.
 * @example
 * tf.strings.toHashBucket(['Hello', 'TensorFlow', '2.x'], 3);
 */
export const toHashBucket = api(
  'toHashBucket(input, numBuckets, name?)',
  (input: TensorLike, numBuckets: Buckets, name?: string) =>
    op('StringToHashBucket', [input], { num_buckets: numBuckets }, name),
);

/**
 * The template with each placeholder replaced by a tensor, as `tf.print` shows it. An array is a list of tensors.
 * @example
 * tf.strings.format('{} and {}', [tf.range(10), tf.constant(2.5)]);
 */
export const format = api(
  'format(template, inputs, placeholder?, summarize?, name?)',
  (template: string, inputs: TensorLike, placeholder: string = '{}', summarize?: number, name?: string) =>
    op(
      'StringFormat',
      [Array.isArray(inputs) ? inputs : [inputs]],
      { template, placeholder, summarize },
      name,
    ),
);

/**
 * Splits each string into its bytes, along a new last axis.
 * @example
 * tf.strings.bytesSplit(['hello', 'ok']);
 */
export const bytesSplit = api('bytesSplit(input, name?)', (input: RowsLike, name?: string) =>
  named(name, 'StringsByteSplit', () =>
    expandEach(asStrings(input), (vector) => {
      const [indices, values] = opAll('StringSplit', [vector, ''], { skip_empty: false }) as [Tensor, Tensor];
      return partitioned(values, splitsOfIds(indices.at(':, 0'), rowCount(vector)));
    }),
  ),
);

/** Gives each row of the last axis, as a ragged matrix, to `change`, which makes something of each. */
function mapLastAxis(x: Rows, change: (matrix: RaggedTensor) => Rows): Rows {
  if (rankOf(x) === 1) return change(asRagged(expandDims(x, 0))).at(0);
  const rows = asRagged(x);
  return rankOf(rows) > 2 ? withValues(rows, mapLastAxis(rows.values, change)) : change(rows);
}

/**
 * Joins each run of `ngramWidth` neighbours along the last axis. With several widths, the n-grams of each follow those
 * of the one before. `padValues` is one string for both ends, or a pair.
 * @example
 * tf.strings.ngrams(['a', 'b', 'c'], 2);
 */
export const ngrams = api(
  'ngrams(data, ngramWidth, separator?, padValues?, paddingWidth?, preserveShortSequences?, name?)',
  (
    data: RowsLike,
    ngramWidth: number | number[],
    separator: string = ' ',
    padValues?: string | [string, string],
    paddingWidth?: number,
    preserveShortSequences: boolean = false,
    name?: string,
  ): Rows => {
    if (paddingWidth !== undefined && (padValues === undefined || paddingWidth < 1))
      throw new InvalidArgumentError('ngrams: paddingWidth must be at least 1, and needs padValues');
    const [left = '', right = left] = [padValues ?? ''].flat();
    const attrs = {
      separator,
      ngram_widths: [ngramWidth].flat(),
      left_pad: left,
      right_pad: right,
      pad_width: padValues === undefined ? 0 : (paddingWidth ?? -1),
      preserve_short_sequences: preserveShortSequences,
    };
    const tokens = asStrings(data);
    const grams = mapLastAxis(tokens, ({ flatValues, rowSplits }) =>
      partitioned(...(opAll('StringNGrams', [flatValues, rowSplits], attrs, name) as [Tensor, Tensor])),
    );
    return isRagged(grams) && !isRagged(tokens) ? toDense(grams) : grams;
  },
);

const decoder =
  (output: 1 | 2) =>
  (
    input: RowsLike,
    inputEncoding: string,
    errors?: Errors,
    replacementChar?: number,
    replaceControls?: boolean,
    name?: string,
  ): Rows =>
    expandEach(asStrings(input), (vector) => {
      const attrs = {
        input_encoding: inputEncoding,
        errors,
        replacement_char: replacementChar,
        replace_control_characters: replaceControls,
      };
      const parts = opAll(output === 1 ? 'UnicodeDecode' : 'UnicodeDecodeWithOffsets', [vector], attrs, name);
      return partitioned(parts[output] as Tensor, parts[0] as Tensor);
    });

const codePoints = decoder(1);

/**
 * The code points of each string, along a new last axis. The encoding must be 'UTF-8'.
 * @example
 * tf.strings.unicodeDecode(['café', '😊'], 'UTF-8');
 */
export const unicodeDecode = api(
  'unicodeDecode(input, inputEncoding, errors?, replacementChar?, replaceControlCharacters?, name?)',
  codePoints,
);

/**
 * As `unicodeDecode`, and also the byte at which each character starts.
 * @example
 * tf.strings.unicodeDecodeWithOffsets('né!', 'UTF-8');
 */
export const unicodeDecodeWithOffsets = api(
  'unicodeDecodeWithOffsets(input, inputEncoding, errors?, replacementChar?, replaceControlCharacters?, name?)',
  (...args: Parameters<typeof codePoints>): [Rows, Rows] => [codePoints(...args), decoder(2)(...args)],
);

/**
 * A string for each row of code points. The encoding must be 'UTF-8'.
 * @example
 * tf.strings.unicodeEncode([99, 97, 102, 233], 'UTF-8');
 */
export const unicodeEncode = api(
  'unicodeEncode(input, outputEncoding, errors?, replacementChar?, name?)',
  (
    input: RowsLike,
    outputEncoding: string,
    errors?: Errors,
    replacementChar?: number,
    name?: string,
  ): Rows => {
    const attrs = { output_encoding: outputEncoding, errors, replacement_char: replacementChar };
    const codes = isRagged(input) ? input : convert(input, { hint: 'int32' });
    const texts = mapLastAxis(codes, (rows) =>
      op('UnicodeEncode', [rows.flatValues, rows.rowSplits], attrs, name),
    );
    return isRagged(texts) && !isRagged(codes) ? toDense(texts) : texts;
  },
);

/**
 * Splits each string into its characters, along a new last axis. The encoding must be 'UTF-8'.
 * @example
 * tf.strings.unicodeSplit(['café', 'ok'], 'UTF-8');
 */
export const unicodeSplit = api(
  'unicodeSplit(input, inputEncoding, errors?, replacementChar?, name?)',
  (input: RowsLike, inputEncoding: string, errors?: Errors, replacementChar?: number, name?: string): Rows =>
    mapFlat(codePoints(input, inputEncoding, errors, replacementChar), (codes) =>
      op('UnicodeEncode', [codes, upTo(rowCount(codes).add(1))], { output_encoding: inputEncoding }, name),
    ),
);

/**
 * Each string in web-safe base64, which has - and _ for + and /.
 * @example
 * tf.io.encodeBase64('tensors', { pad: true });
 */
export const encodeBase64 = api(
  'encodeBase64(input, pad?, name?)',
  (input: TensorLike, pad?: boolean, name?: string) => op('EncodeBase64', [input], { pad }, name),
);

/**
 * The bytes that each string of web-safe base64 stands for.
 * @example
 * tf.io.decodeBase64('dGVuc29ycw');
 */
export const decodeBase64 = api('decodeBase64(input, name?)', (input: TensorLike, name?: string) =>
  op('DecodeBase64', [input], undefined, name),
);
