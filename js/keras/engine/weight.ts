// The variables of layers.
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { areCompatible, type Shape } from '../../base/shape.js';
import { initScope } from '../../control/body.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { makeVariable } from '../../ops/variables.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { EagerVariable, type Variable } from '../../runtime/variable.js';
import type { Tensor } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import { scopeName } from '../base/module.js';
import type { ConstraintFunction } from '../parts/constraints.js';
import type { InitializerFunction } from '../parts/initializers.js';
import type { RegularizerFunction } from '../parts/regularizers.js';
import { tupleText } from './keras-tensor.js';

/** A layer's variable. Its `name` is short, such as `kernel`. */
export interface Weight extends Variable {
  readonly shape: Shape;
  /** Its name after those of the layers around it: `sequential/dense/kernel`. */
  path: string;
  trainable: boolean;
  /** Gives its share of the layer's `losses`. */
  regularizer: RegularizerFunction | null;
  /** Optimizers apply it after each step. */
  constraint: ConstraintFunction | null;
}

class EagerWeight extends EagerVariable {
  declare path: string;

  override toString(): string {
    return `<Variable path=${this.path}, shape=${tupleText(this.shape)}, dtype=${this.dtype}, value=${String(this.numpy())}>`;
  }
}

/** Makes a weight outside any function that is being traced. The last part of `path` is its name. */
export function makeWeight(
  path: string,
  shape: Shape,
  dtype: DType,
  initializer: InitializerFunction,
  trainable: boolean,
): Weight {
  const parts = path.split('/');
  function firstValue(): Tensor {
    const value = castTo(convert(callUser(initializer, shape, dtype), { hint: dtype }), dtype);
    if (areCompatible(value.shape, shape)) return value;
    throw new InvalidArgumentError(
      `the initializer of '${path}' gave shape ${tupleText(value.shape)}, but must give ${tupleText(shape)}`,
    );
  }
  const variable = initScope(() =>
    context.graph
      ? context.graph.nameScope(null, () =>
          makeVariable(firstValue, { name: parts.map(scopeName).join('/'), trainable }),
        )
      : withTemporaries(() => new EagerWeight(firstValue(), parts.at(-1) as string, trainable)),
  );
  return Object.assign(variable, { path, regularizer: null, constraint: null }) as Weight;
}

/** How `addWeight` makes one. A reader of files replaces it for a while, since the file has the values. */
export const weightMaker = { make: makeWeight };
