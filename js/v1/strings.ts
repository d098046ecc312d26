// Version 1's forms of the string ops.
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError, UnimplementedError } from '../base/errors.js';
import { renamed } from '../tensor/keywords.js';
import type { TensorLike } from '../tensor/operand.js';
import { RaggedTensor } from '../ops/composite/ragged-tensor.js';
import { Sparse } from '../ops/composite/sparse-tensor.js';
import { length, splitSparse, reduceJoin, splitRagged, substr, type Unit } from '../ops/strings.js';

/** As `tf.strings.length`, with version 1's order of parameters. */
export const lengthV1 = api('length(input, name?, unit?)', (input: TensorLike, name?: string, unit?: Unit) =>
  length(input, unit, name),
);

/** As `tf.strings.substr`, with version 1's order of parameters. */
export const substrV1 = api(
  'substr(input, pos, len, name?, unit?)',
  (input: TensorLike, pos: TensorLike, len: TensorLike, name?: string, unit?: Unit) =>
    substr(input, pos, len, unit, name),
);

/** As `tf.strings.reduceJoin`, with version 1's keywords. */
export const reduceJoinV1 = api(
  'reduceJoin(inputs, axis?, keepDims?, separator?, name?, reductionIndices?, keepdims?)',
  (
    inputs: TensorLike,
    axis?: TensorLike,
    keepDims?: boolean,
    separator?: string,
    name?: string,
    reductionIndices?: TensorLike,
    keepdims?: boolean,
  ) =>
    reduceJoin(
      inputs,
      renamed('axis', axis, 'reductionIndices', reductionIndices),
      renamed('keepdims', keepdims, 'keepDims', keepDims),
      separator,
      name,
    ),
);

/** As `tf.strings.split` of a vector, but the result is a SparseTensor unless `resultType` is 'RaggedTensor'. */
export const splitV1 = api(
  'split(input?, sep?, maxsplit?, resultType?, source?, name?)',
  (
    input?: TensorLike,
    sep?: TensorLike,
    maxsplit?: number,
    resultType: string = 'SparseTensor',
    source?: TensorLike,
    name?: string,
  ) =>
    named(name, 'StringSplit', (): Sparse | RaggedTensor => {
      const given = convert(renamed('input', input, 'source', source) as TensorLike, {
        hint: 'string',
        name: 'input',
      });
      const strings = given.ndim === 0 ? op('Reshape', [given, [1]]) : given;
      if (resultType === 'RaggedTensor') return splitRagged(strings, sep, maxsplit) as RaggedTensor;
      if (resultType !== 'SparseTensor')
        throw new InvalidArgumentError(
          `split: resultType is ${describe(resultType)} but must be 'SparseTensor' or 'RaggedTensor'`,
        );
      if ((strings.ndim ?? 1) > 1)
        throw new UnimplementedError("split: beyond a vector, pass { resultType: 'RaggedTensor' }");
      return new Sparse(splitSparse(strings, sep, maxsplit));
    }),
);
