// Finds what a layer gives for symbolic inputs, by tracing its `call` into a graph that is then thrown away.
import type { DType } from '../../base/dtypes.js';
import { isPlainObject, mapNest, mapValues } from '../../base/nest.js';
import { asPartialShape, type PartialShape } from '../../base/shape.js';
import { Body, initScope } from '../../control/body.js';
import { within } from '../../runtime/context.js';
import { watching } from '../../runtime/observer.js';
import { isTensorLike } from './call-arguments.js';
import { isSymbolic, KerasTensor, type Call } from './keras-tensor.js';
import { maskOf, setMask } from './masks.js';

let depth = 0;

/** Whether the ops of this moment only serve to find shapes. */
export const isFindingShapes = (): boolean => depth > 0;

/** Maps each shape in a nest of shapes. */
export function mapShapes(nest: unknown, change: (shape: PartialShape) => unknown): unknown {
  if (isPlainObject(nest)) return mapValues(nest, (item) => mapShapes(item, change));
  const isList = Array.isArray(nest) && nest.some((item) => typeof item === 'object' && item);
  return isList ? nest.map((item) => mapShapes(item, change)) : change(asPartialShape(nest));
}

/** Stand-ins for inputs of these shapes. They use up no automatic names. */
export const standIns = (shapes: unknown, dtype: DType): unknown =>
  mapShapes(shapes, (shape) => new KerasTensor(shape, dtype, 'input'));

function symbolFor(value: unknown): unknown {
  if (!isTensorLike(value)) return value;
  const symbol = new KerasTensor(value.shape, value.dtype);
  const mask = maskOf(value);
  setMask(symbol, mask && new KerasTensor(mask.shape, mask.dtype, 'mask'));
  return symbol;
}

/** Runs `run` with a placeholder for each symbolic tensor of `call`, and gives a symbolic tensor for each result. */
export function traceSymbolically(call: Call, run: (call: Call) => unknown): unknown {
  const body = initScope(() => new Body());
  function placeholderFor(leaf: unknown): unknown {
    if (!isSymbolic(leaf)) return leaf;
    const placeholder = body.addParameter(leaf.dtype, leaf.shape);
    setMask(placeholder, placeholderFor(maskOf(leaf)));
    return placeholder;
  }
  // These ops are no part of the program.
  const { observer } = watching;
  watching.observer = null;
  depth++;
  try {
    return within(body, () => mapNest(run(mapNest(call, placeholderFor) as Call), symbolFor));
  } finally {
    depth--;
    watching.observer = observer;
    body.dispose();
  }
}
