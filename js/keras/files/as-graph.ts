// A Keras model as a graph with one scope for each layer, so that it is fed, fetched and drawn like any other model.
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, isPlainObject, mapNest } from '../../base/nest.js';
import { u32, type Pointer } from '../../engine/engine.js';
import { TENSOR } from '../../engine/layout.js';
import type { LoadOptions, ModelParts, ModelTensor } from '../../io/model/loaded-model.js';
import { withPinned } from '../../memory/pin.js';
import { identity, placeholder } from '../../ops/array/source.js';
import { within } from '../../runtime/context.js';
import { op } from '../../runtime/dispatch.js';
import { Graph } from '../../runtime/graph.js';
import { unobserved } from '../../runtime/observer.js';
import { GraphTensor } from '../../runtime/operation.js';
import { Session } from '../../runtime/session.js';
import type { Variable } from '../../runtime/variable.js';
import type { Tensor } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { callMethod, INVOKE } from '../base/configurable.js';
import { scopeName } from '../base/module.js';
import { sortedLeaves, type KerasTensor } from '../engine/keras-tensor.js';
import type { Layer } from '../engine/layer.js';
import { withMaskOf } from '../engine/masks.js';
import { insideLayer } from '../engine/open-layers.js';
import { mapShapes } from '../engine/symbolic-call.js';
import type { Model } from '../models/model.js';
import { savedAs } from '../models/network-config.js';
import { readModel, type KerasFile } from './read.js';

type Override = readonly [object: object, methods: Record<PropertyKey, unknown>];

/** Runs `body` while some objects have methods of their own in front of their classes'. */
function overriding<R>(overrides: readonly Override[], body: () => R): R {
  for (const [object, methods] of overrides) Object.assign(object, methods);
  try {
    return body();
  } finally {
    for (const [object, methods] of overrides)
      for (const key of Reflect.ownKeys(methods)) Reflect.deleteProperty(object, key);
  }
}

const bufferOf = (variable: Variable): Pointer =>
  withPinned(variable, (pointer) => u32(pointer + TENSOR.buffer));

/**
 * A plain graph cannot use an eager variable, so it gets a constant where the variable is read, and no update. The two
 * share a buffer, which is noted in `shared`, until the variable next changes.
 */
function asConstant(variable: Variable, shared: Map<Variable, Pointer>): Override {
  const value = variable.asTensor();
  const name = scopeName(variable.name.replace(/:0$/, ''));
  function asTensor(): Tensor {
    shared.set(variable, bufferOf(variable));
    return withPinned(value, (pointer) => op('Const', [], { value: { pointer }, dtype: value.dtype }, name));
  }
  return [variable, { asTensor, update: asTensor }];
}

/** Notes each layer's outputs under its name, and under its path through the models around it. */
function naming(layers: Layer[], graph: Graph, names: Map<string, string>): Override[] {
  const open: string[] = [];
  const depths = new Map<string, number>();
  function note(name: string, tensor: GraphTensor): void {
    if ((depths.get(name) ?? Infinity) <= open.length) return;
    depths.set(name, open.length);
    names.set(name, tensor.name);
  }
  return layers.map((layer) => {
    const plain = layer[INVOKE].bind(layer);
    function invoke(args: unknown[]): unknown {
      open.push(layer.name);
      // A layer that passes its input on still gets a node, so that it is drawn and can be fed.
      const inputs = flattenNest(args);
      const result = insideLayer(layer, () =>
        mapNest(plain(args), (leaf) =>
          leaf instanceof GraphTensor && inputs.includes(leaf) ? withMaskOf(leaf, identity(leaf)) : leaf,
        ),
      );
      sortedLeaves(result).forEach((tensor, i) => {
        if (!(tensor instanceof GraphTensor) || tensor.graph !== graph) return;
        for (const name of [layer.name, savedAs.get(layer)?.name ?? layer.name, open.join('/')])
          for (const alias of i ? [`${name}:${i}`] : [name, `${name}:0`]) note(alias, tensor);
      });
      open.pop();
      return result;
    }
    return [layer, { [INVOKE]: invoke }];
  });
}

/** Symbolic inputs, from the shapes that a subclassed model was built for if it has no others. */
function symbolicInputs(model: Model): unknown {
  const [shapes] = model.buildArguments ?? [];
  const inputs =
    model.network?.inputNest ??
    (shapes && model.standInsFor(mapShapes(shapes, (shape) => shape && [null, ...shape.slice(1)])));
  if (inputs) return inputs;
  throw new InvalidArgumentError(
    'the file does not say what inputs the model takes. Open it with tf.keras.models.loadModel, and call it',
  );
}

interface Traced {
  graph: Graph;
  names: Map<string, string>;
  shared: Map<Variable, Pointer>;
  inputs: GraphTensor[];
  outputs: unknown;
}

function trace(model: Model, inputNest: unknown): Traced {
  const shared = new Map<Variable, Pointer>();
  const graph = new Graph();
  const names = new Map<string, string>();
  const layers = [...model.flattenLayers()].slice(1) as Layer[];
  const states = layers.flatMap((layer) => flattenNest(Reflect.get(layer, 'states') ?? []) as Variable[]);
  return within(null, () =>
    withTemporaries(() => {
      const overrides = [
        ...[...new Set([...model.variables, ...states])].map((variable) => asConstant(variable, shared)),
        ...naming(layers, graph, names),
      ];
      return overriding(overrides, () =>
        within(graph, () => {
          const inputs = mapNest(inputNest, (leaf) => {
            const { dtype, shape, name } = leaf as KerasTensor;
            return placeholder(dtype, shape, scopeName(name));
          });
          const outputs = callMethod(model, 'call', inputs, { training: false });
          return { graph, names, shared, inputs: sortedLeaves(inputs) as GraphTensor[], outputs };
        }),
      );
    }),
  );
}

/** The keys of an object of tensors, or else the given names, made distinct as a layer's outputs are. */
function endsOf(nest: unknown, names: string[] | null, traced: () => unknown): ModelTensor[] {
  const tensors = sortedLeaves(nest) as KerasTensor[];
  const keys =
    isPlainObject(nest) && Object.keys(nest).length === tensors.length ? Object.keys(nest).sort() : names;
  return tensors.map(({ dtype, shape, node }, i) => {
    const place = keys === names ? (node?.outputs.indexOf(tensors[i] as KerasTensor) ?? 0) : 0;
    const name = `${keys?.[i] ?? 'output'}${place > 0 ? `:${place}` : ''}`;
    const isRepeated = place <= 0 && i > 0 && (!keys || keys.indexOf(name) < i);
    return {
      name: isRepeated ? `${name}_${i}` : name,
      dtype,
      shape,
      get tensorName() {
        return (sortedLeaves(traced())[i] as GraphTensor).name;
      },
    };
  });
}

export function openKeras(file: KerasFile, options: LoadOptions): ModelParts {
  const keras = readModel(file, options);
  const inputNest = symbolicInputs(keras);
  let done: Traced | undefined;
  const traced = (): Traced => (done ??= unobserved(() => trace(keras, inputNest)));
  const isOutdated = (): boolean =>
    [...(done?.shared ?? [])].some(([variable, buffer]) => bufferOf(variable) !== buffer);
  return {
    format: file.format,
    keras,
    inputs: endsOf(
      inputNest,
      (sortedLeaves(inputNest) as KerasTensor[]).map(({ name }) => name),
      () => traced().inputs,
    ),
    outputs: endsOf(keras.network?.outputNest ?? traced().outputs, keras.outputNames, () => traced().outputs),
    makeSession() {
      if (isOutdated()) done = undefined;
      return new Session({ graph: traced().graph });
    },
    isOutdated,
    aliases: () => traced().names,
  };
}
