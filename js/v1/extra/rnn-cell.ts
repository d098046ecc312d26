// The base of version 1's recurrent cells: their scope, their weights and their first state.
import type { DType } from '../../base/dtypes.js';
import { UnimplementedError } from '../../base/errors.js';
import { mapNest, type Nest } from '../../base/nest.js';
import { callMethod, Configurable, INVOKE } from '../../keras/base/configurable.js';
import { snakeCase } from '../../keras/base/names.js';
import { zeros } from '../../ops/array/creation.js';
import { convertFloat } from '../../runtime/convert.js';
import type { Variable } from '../../runtime/variable.js';
import { keywordMethods } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { getVariable } from '../get-variable.js';
import {
  AUTO_REUSE,
  variableScope,
  type InitializerLike,
  type Reuse,
  type VariableScope,
} from '../variable-scope.js';

export type State = Nest<Tensor>;
export type Step = [output: Tensor, state: State];

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface RNNCell {
  (inputs: TensorLike, state: State, scope?: string | VariableScope): Step;
  readonly stateSize: Nest<number>;
  readonly outputSize: number;
}

/**
 * One step of a recurrent network: `cell(inputs, state)` gives `[output, newState]`. A subclass has `stateSize`,
 * `outputSize` and `call(inputs, state)`. Variables are made at the first step, and shared by the later ones.
 */
export class RNNCell extends Configurable {
  /** @internal Keeps these apart from Keras's cells of the same names. */
  static override kerasModule = 'tf.nn.rnn_cell';

  #scope: VariableScope | undefined;
  readonly #weights = new Map<string, Variable>();

  /** The variables that it has made. */
  get variables(): Variable[] {
    return [...this.#weights.values()];
  }

  /** The same. */
  get weights(): Variable[] {
    return this.variables;
  }

  /** A state of zeros for a batch. */
  zeroState(batchSize: TensorLike, dtype: DType): State {
    return mapNest(this.stateSize, (size) => zeros([batchSize, size as number], dtype)) as State;
  }

  /** The output and the new state. */
  call(_inputs: Tensor, _state: State): Step {
    throw new UnimplementedError(`the cell ${this.className()} needs a call(inputs, state) method`, {
      pythonClass: 'NotImplementedError',
    });
  }

  /** @internal */
  weight(name: string, shape: number[], dtype: DType, initializer?: InitializerLike): Variable {
    if (!this.#weights.has(name)) this.#weights.set(name, getVariable(name, shape, dtype, initializer));
    return this.#weights.get(name) as Variable;
  }

  /** @internal */
  override [INVOKE]([inputs, state, given]: unknown[]): unknown {
    const { name, reuse } = this as { name?: unknown; reuse?: Reuse | null };
    const defaultName = typeof name === 'string' ? name : snakeCase(this.className());
    const sharing = this.#scope ? AUTO_REUSE : reuse;
    const scope = this.#scope ?? (given as string | undefined) ?? (reuse ? defaultName : null);
    return variableScope(scope, { defaultName, reuse: sharing }, (opened) => {
      const step = callMethod(this, 'call', convertFloat(inputs as TensorLike), state);
      this.#scope ??= opened;
      return step;
    });
  }
}

keywordMethods(RNNCell, 'zeroState(batchSize, dtype)');
