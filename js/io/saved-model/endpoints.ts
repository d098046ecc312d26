// What there is to export of an object: the traces of its functions, and its signatures.
import { describe } from '../../base/describe.js';
import { FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject, mapNest, type Nest } from '../../base/nest.js';
import { parameterNames, type Traces } from '../../control/extra/signatures.js';
import { tracedFunction } from '../../control/function.js';
import { Spec } from '../../control/tensor-spec.js';
import type { Trace } from '../../control/trace.js';
import { KerasTensor } from '../../keras/engine/keras-tensor.js';
import type { Layer } from '../../keras/engine/layer.js';
import { BaseModel } from '../../keras/models/model.js';
import { Operand } from '../../tensor/operand.js';
import { DEFAULT_SIGNATURE } from './read.js';
import { leavesOf } from './structures.js';

export interface Endpoint {
  traces: Trace[];
  names: string[];
}

type Exportable = Traces & { getConcreteFunction?(): Traces };

/** A `tf.function`, or one of its concrete functions. */
export const isExportable = (value: unknown): value is Exportable =>
  typeof value === 'function' && 'traces' in value;

/** A function with an input signature is traced now, as a method of `owner`. */
export function endpointOf(func: Exportable, owner: unknown): Endpoint {
  const { traces } = (func.inputSignature ? func.getConcreteFunction?.call(owner) : undefined) ?? func;
  return { traces: [...traces.values()], names: parameterNames(func.pythonFunction) };
}

/** By key, sorted, as TensorFlow passes them. */
export interface SignatureEnds {
  trace: Trace;
  inputs: [string, Operand][];
  outputs: [string, Operand][];
}

const sorted = (entries: [string, Operand][]): [string, Operand][] =>
  entries.sort(([a], [b]) => (a < b ? -1 : 1));

function signatureOf(key: string, func: unknown, owner: unknown): SignatureEnds {
  const { traces = [], names = [] } = isExportable(func) ? endpointOf(func, owner) : {};
  const [trace, rival] = traces;
  if (!trace || rival)
    throw new InvalidArgumentError(
      `the signature '${key}' must be a concrete function, or a tf.function with an inputSignature, but is ${describe(func)}`,
    );
  const inputs = new Map<string, Operand>();
  trace.signature.forEach((arg, position) => {
    for (const [field, leaf] of isPlainObject(arg) ? Object.entries(arg) : [[undefined, arg] as const]) {
      for (const tensor of trace.body.parameters.filter((parameter) => leavesOf(leaf).includes(parameter))) {
        // A parameter is named after its spec, if that has a name.
        const wanted =
          field ?? (/^args_\d+$/.test(tensor.op.name) ? names[position] : undefined) ?? tensor.op.name;
        inputs.set(inputs.has(wanted) ? `${wanted}_${inputs.size}` : wanted, tensor);
      }
    }
  });
  const results = isPlainObject(trace.outputs)
    ? Object.entries(trace.outputs)
    : [trace.outputs].flat().map((result, i) => [`output_${i}`, result] as const);
  if (!results.length || !results.every(([, result]) => result instanceof Operand))
    throw new InvalidArgumentError(
      `the signature '${key}' must give a tensor, or a flat array or object of tensors`,
    );
  return { trace, inputs: sorted([...inputs]), outputs: sorted(results as [string, Operand][]) };
}

/** With none given, an object's only function that has an input signature is the default one. */
export function signaturesOf(root: object, given: unknown): [key: string, ends: SignatureEnds][] {
  const candidates = new Set(
    Object.values(root).filter((value) => isExportable(value) && value.inputSignature),
  );
  const chosen: unknown = given ?? (candidates.size === 1 ? [...candidates][0] : {});
  const entries = isPlainObject(chosen) ? Object.entries(chosen) : [[DEFAULT_SIGNATURE, chosen] as const];
  return entries.map(([key, func]) => [key, signatureOf(key, func, root)]);
}

function inputSpecs(model: Layer): unknown {
  const isWired = model instanceof BaseModel && model.network;
  const inputs: unknown = isWired
    ? model.input
    : model.buildArguments?.[0] && model.standInsFor(model.buildArguments[0]);
  if (!inputs)
    throw new FailedPreconditionError(
      `${model.name} is not built. Call it on an input first, or pass an inputSignature`,
    );
  return mapNest(inputs, (leaf) => {
    const { shape, dtype, name } = leaf as KerasTensor;
    if (isWired && leaf instanceof KerasTensor) return new Spec(shape, dtype, name.replace(/[^\w.]/g, '_'));
    return new Spec(shape?.map((size, axis) => (axis ? size : null)) ?? null, dtype, null);
  });
}

/** What Keras exports of a model: its weights, and a function `serve` for inference. */
export function servable(
  model: Layer,
  inputSignature?: readonly Nest<Spec>[],
): { root: object; signatures: object } {
  const signature = inputSignature ?? [inputSpecs(model) as Nest<Spec>];
  const call = model as (...args: unknown[]) => unknown;
  const serve = tracedFunction(
    Object.assign((...inputs: unknown[]) => call(...inputs, { training: false }), {
      signature: 'serve(inputs)',
    }),
    { inputSignature: signature },
  );
  // Tracing builds a model that has not been built.
  serve.getConcreteFunction();
  const root = {
    serve,
    __call__: serve,
    variables: model.weights,
    trainable_variables: model.trainableWeights,
    non_trainable_variables: model.nonTrainableWeights,
  };
  return { root, signatures: { serve, [DEFAULT_SIGNATURE]: serve } };
}
