// The node that stands for one eager call of a public function.
import * as tf from '../../../js/index.js';
import {
  isComposite,
  isEagerValue,
  isElementwise,
  unwatched,
  type EagerValue,
} from '../../../js/inspect/index.js';
import type { EagerNode, EagerRecord, Output } from './eager-record.js';
import { GIVEN } from './node-names.js';
import { lineOf } from './trace.js';

export interface EagerCall {
  /** Such as `add(x, y, name?)`. */
  signature: string;
  args: readonly unknown[];
  /** The types of its first two ops. */
  ops: string[];
  results: EagerValue[];
}

/** An array this long that starts with a plain value is a literal, and is not searched for tensors. */
const LITERAL_LENGTH = 100;

function valuesIn(args: readonly unknown[]): EagerValue[] {
  const isSearched = (arg: unknown): arg is unknown[] =>
    Array.isArray(arg) && (arg.length < LITERAL_LENGTH || typeof arg[0] === 'object');
  return args.flatMap((arg) => (isSearched(arg) ? arg : [arg])).filter(isEagerValue);
}

export const resultsIn = (result: unknown): EagerValue[] =>
  (result instanceof Object && !isEagerValue(result) ? Object.values(result) : [result]).filter(isEagerValue);

/** The `name` among a call's arguments, if it was given one. */
function givenName(signature: string, args: readonly unknown[]): string | undefined {
  const [, ...parameters] = signature.split(/\W+/);
  const name = args[parameters.indexOf('name')];
  return typeof name === 'string' && name ? name : undefined;
}

/** The constant that an op made of the plain number among its operands, as in `x.mul(2)`. */
function plainOperand(record: EagerRecord, value: number, dtype: tf.DType, line: number | undefined): Output {
  const constant = unwatched(() => tf.constant(value, { dtype }));
  const output = record.source(constant, line, 'Const');
  constant.dispose();
  return output;
}

/** A call that is one op is drawn as that op; any other, as one node that bears the function's name. */
export function drawCall(record: EagerRecord, call: EagerCall, frames: string[]): EagerNode | undefined {
  const { signature, args, ops, results } = call;
  if (!results.length) return undefined;
  const line = lineOf(frames);
  const operands = valuesIn(args);
  const inputs = operands.map((value) => record.source(value, line));
  const [only] = ops.length === 1 ? ops : [];
  const plain = args.slice(0, 2).find((arg) => typeof arg === 'number');
  if (only && operands[0] && plain !== undefined && isElementwise(only))
    inputs.splice(Object.is(args[0], plain) ? 0 : 1, 0, plainOperand(record, plain, operands[0].dtype, line));
  const isLiteral = !ops.length && !inputs.length && !isComposite(results[0]);
  const name = signature.slice(0, signature.indexOf('('));
  const given = givenName(signature, args);
  const node = record.add(given ?? name, isLiteral ? 'Const' : (only ?? name), inputs, results, frames);
  if (given) node.nameDepth = GIVEN;
  return node;
}
