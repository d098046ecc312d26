// Tensor contractions: matvec, tensordot and einsum.
import { api } from '../runtime/api.js';
import { convertAlike, staticValue } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import { labelled } from '../tensor/keywords.js';
import { isPlainObject } from '../base/nest.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { areCompatible, MAX_RANK, shapeText } from '../base/shape.js';
import { constantAxes, resolveAxis } from './array/axes.js';
import { matmul } from './matmul.js';

/**
 * Matrix-vector multiplication of `a` and `b`. Batch axes broadcast.
 * @example
 * tf.linalg.matvec([[1, 2], [3, 4]], [10, 1]);
 */
export const matvec = api(
  'matvec(a, b, transposeA?, adjointA?, aIsSparse?, bIsSparse?, name?)',
  (
    a: TensorLike,
    b: TensorLike,
    transposeA?: boolean,
    adjointA?: boolean,
    _aIsSparse?: boolean,
    _bIsSparse?: boolean,
    name?: string,
  ) =>
    named(name, 'MatVec', () => {
      const [matrix, vector] = convertAlike([a, b], ['a', 'b']) as [Tensor, Tensor];
      const column = matmul(matrix, op('ExpandDims', [vector, -1]), transposeA, false, adjointA);
      return op('Squeeze', [column], { squeeze_dims: [-1] });
    }),
);

/** A label for each axis. The ellipsis is one label, written here as a dot. */
type Term = string[];

interface Factor {
  term: Term;
  tensor: Tensor;
}

function contract(factors: Factor[], result: Term, name?: string): Tensor {
  const equation = `${factors.map(({ term }) => term.join('')).join()}->${result.join('')}`.replaceAll(
    '.',
    '...',
  );
  return op('Einsum', [factors.map(({ tensor }) => tensor)], { equation }, name);
}

function refuseTensordot(complaint: string): never {
  throw new InvalidArgumentError(`tensordot: ${complaint}`);
}

function pairedAxes(axes: TensorLike, aRank: number, bRank: number): number[][] {
  const given = Array.isArray(axes) ? (axes as TensorLike[]) : staticValue(axes)?.tolist();
  if (Array.isArray(given)) return given.map((part) => constantAxes('tensordot', part));
  const [count = 0] = constantAxes('tensordot', axes);
  if (count < 0 || count > Math.min(aRank, bRank)) {
    refuseTensordot(`cannot pair ${count} axes of tensors of rank ${aRank} and ${bRank}`);
  }
  return [-count, 0].map((first) => Array.from({ length: count }, (_, i) => first + i));
}

/**
 * Tensor contraction over paired axes: the last `axes` of `a` with the first of `b`, or those that `[aAxes, bAxes]`
 * list. The result has the other axes of `a`, then those of `b`.
 * @example
 * tf.tensordot([[1, 2], [3, 4]], [10, 1], 1);
 */
export const tensordot = api(
  'tensordot(a, b, axes, name?)',
  (a: TensorLike, b: TensorLike, axes: TensorLike, name?: string) =>
    named(name, 'Tensordot', (scope) => {
      const [left, right] = convertAlike([a, b], ['a', 'b']).map((tensor, side): Factor => {
        if (!tensor.shape) refuseTensordot('both ranks must be known. State them with tf.ensureShape');
        return {
          tensor,
          term: tensor.shape.map((_, i) => String.fromCharCode((side ? 'A' : 'a').charCodeAt(0) + i)),
        };
      }) as [Factor, Factor];
      const [leftAxes, rightAxes, ...rest] = pairedAxes(axes, left.term.length, right.term.length);
      if (!leftAxes || leftAxes.length !== rightAxes?.length || rest.length) {
        refuseTensordot(`'axes' must be a number or two lists of one length, not ${describe(axes)}`);
      }
      const kept = new Set([...left.term, ...right.term]);
      leftAxes.forEach((axis, pair) => {
        const i = resolveAxis('tensordot', axis, left.term.length);
        const j = resolveAxis('tensordot', rightAxes[pair] as number, right.term.length);
        if (!kept.delete(left.term[i] as string) || !kept.delete(right.term[j] as string)) {
          refuseTensordot(`${describe(axes)} lists an axis twice`);
        }
        if (!areCompatible([left.tensor.shape?.[i] ?? null], [right.tensor.shape?.[j] ?? null])) {
          refuseTensordot(
            `axis ${i} of shape ${shapeText(left.tensor.shape)} and axis ${j} of shape ${shapeText(right.tensor.shape)} must have one size`,
          );
        }
        right.term[j] = left.term[i] as string;
      });
      return contract([left, right], [...kept], scope);
    }),
);

function parse(equation: string, inputCount: number): { terms: Term[]; result: Term } {
  const refuse = (complaint: string): never => {
    throw new InvalidArgumentError(`einsum: ${describe(equation)} ${complaint}`);
  };
  const isLegible =
    typeof equation === 'string' && /^([a-z,\s]|\.{3})*(->([a-z\s]|\.{3})*)?$/i.test(equation);
  if (!isLegible) refuse("is not an equation. Write a letter for each axis, as in 'ij,jk->ik'");
  const [inputs = '', output] = equation.replace(/\s/g, '').replaceAll('...', '.').split('->');
  const terms = inputs.split(',').map((term) => term.split(''));
  if (terms.length !== inputCount)
    refuse(`has terms for ${terms.length} tensors, but was given ${inputCount}`);
  if (terms.some((term) => term.length > MAX_RANK + 1))
    refuse(`has a term that is too long: a tensor has at most ${MAX_RANK} axes`);
  const result =
    output?.split('') ??
    terms
      .flat()
      .filter((label) => inputs.indexOf(label) === inputs.lastIndexOf(label))
      .sort();
  if (new Set(result).size < result.length) refuse('repeats a label in its result');
  return { terms, result };
}

/** Contracts the pair of factors whose result grows the least. */
function contractCheapestPair(factors: Factor[], result: Term): Factor[] {
  const sizes = new Map<string, number>();
  for (const { term, tensor } of factors) {
    const dot = term.indexOf('.');
    term.forEach((label, i) => {
      const size = i === dot ? null : tensor.shape?.at(dot >= 0 && i > dot ? i - term.length : i);
      if (size) sizes.set(label, size);
    });
  }
  const GUESSED_SIZE = 32;
  const count = (term: Term): number =>
    term.reduce((product, label) => product * (sizes.get(label) ?? GUESSED_SIZE), 1);
  const choices = factors.flatMap((a, i) =>
    factors.slice(i + 1).map((b) => {
      const others = factors.filter((factor) => factor !== a && factor !== b);
      const needed = new Set(['.', ...result, ...others.flatMap(({ term }) => term)]);
      const term = [...new Set([...a.term, ...b.term])].filter((label) => needed.has(label));
      return { pair: [a, b], others, term, growth: count(term) - count(a.term) - count(b.term) };
    }),
  );
  const { pair, others, term } = choices.reduce((best, choice) =>
    choice.growth < best.growth ? choice : best,
  );
  return [...others, { term, tensor: contract(pair, term) }];
}

export interface EinsumOptions {
  name?: string | null;
  /** Accepted and ignored: the contraction order is always chosen greedily. */
  optimize?: string | null;
}

const einsumOfList = api(
  'einsum(equation, inputs, optimize?, name?)',
  (equation: string, inputs: TensorLike[], _optimize?: string, name?: string) =>
    named(name, 'einsum', () => {
      const { terms, result } = parse(equation, inputs.length);
      let factors = convertAlike(inputs).map((tensor, i) => ({ tensor, term: terms[i] as Term }));
      while (factors.length > 2) factors = contractCheapestPair(factors, result);
      return contract(factors, result);
    }),
);

/**
 * Einstein summation over any number of tensors. Each axis has a letter, and letters missing after `->` are summed
 * over. A letter repeated in one term takes a diagonal, and `...` stands for axes that broadcast. Without `->`, the
 * result has the labels that appear once, in alphabetical order.
 * @example
 * tf.einsum('ij,jk->ik', [[1, 2], [3, 4]], [[1], [10]]);
 */
export const einsum = labelled(
  (equation: string, ...inputs: TensorLike[] | [...TensorLike[], EinsumOptions]): Tensor => {
    const options = isPlainObject(inputs.at(-1)) ? (inputs.pop() as EinsumOptions) : {};
    return einsumOfList(equation, inputs as TensorLike[], options);
  },
  'einsum(equation, ...inputs)',
);
