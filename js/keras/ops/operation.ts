// Functions that take symbolic tensors too. Such a call adds a step to a functional model, as a layer's does.
import { isFloat } from '../../base/dtypes.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { api } from '../../runtime/api.js';
import { CallSignature, labelled, type Api } from '../../tensor/keywords.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import { withParameters, type Config, type Configurable } from '../base/configurable.js';
import { camelCase } from '../base/names.js';
import { anything, savedIfSet } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { holdsSymbolic } from '../engine/call-arguments.js';
import { type Call } from '../engine/keras-tensor.js';
import { WeightlessLayer, type Layer } from '../engine/layer.js';

class Operation extends WeightlessLayer {
  override supportsMasking = false;

  override get isOperation(): boolean {
    return true;
  }

  override prepareCall({ args, options }: Call): Call {
    return { args, options: { ...options } };
  }

  override getConfig(): Config {
    const { trainable: _trainable, dtype: _policy, ...config } = super.getConfig();
    return config;
  }
}

/**
 * Gives a function that defines the ops of one of Keras's modules. The first `tensorCount` parameters of an op are
 * the arguments of its step, and the rest are the step's config.
 */
export const operationsOf = (module: string) =>
  function define<S extends string, A extends unknown[], R>(
    signature: S,
    run: (...args: A) => R,
    tensorCount = 1,
    className?: string,
  ): Api<S, A, R> {
    const direct = api(signature, run) as (...args: unknown[]) => R;
    const parsed = new CallSignature(signature);
    const settings = (signature.match(/\w+/g) ?? []).slice(1 + tensorCount);
    // An op's `dtype` is one of its settings, and no policy.
    const parameters = settings.map((name) => savedIfSet(anything<string, unknown>(name, null)));

    class Step extends withParameters(Operation, parameters as unknown as []) {
      static kerasModule = module;

      /** Keras also writes settings that the op lacks here, which do no harm while they are off. */
      static override fromConfig(config: Config): Configurable {
        const isNeeded = ([key, value]: [string, unknown]): boolean =>
          settings.includes(camelCase(key)) || (value ?? false) !== false;
        return super.fromConfig(Object.fromEntries(Object.entries(config).filter(isNeeded)));
      }

      override call(...args: unknown[]): R {
        return direct(
          ...args.slice(0, -1),
          ...settings.map((name) => Reflect.get(this, name) as unknown),
          {},
        );
      }

      override getConfig(): Config {
        return { ...super.getConfig(), ...(settings.includes('dtype') && { dtype: this.dtype }) };
      }
    }
    const make = publish(
      className ?? parsed.name.replace(/^./, (letter) => letter.toUpperCase()),
      Step,
    ) as unknown as (...args: unknown[]) => Layer;

    return labelled((...given: unknown[]) => {
      if (!holdsSymbolic(given)) return direct(...given);
      const args = parsed.bind(given);
      return make(...args.slice(tensorCount), {})(...(args.slice(0, tensorCount) as [TensorLike]), {}) as R;
    }, signature);
  };

/** As in NumPy, whole numbers beside floats become floats. */
export function promoted(...operands: TensorLike[]): TensorLike[] {
  const floats = operands.flatMap((x) => (x instanceof Operand && isFloat(x.dtype) ? x.dtype : []));
  const hasFraction = operands.some((x) => typeof x === 'number' && !Number.isInteger(x));
  const dtype = floats.sort().at(-1) ?? (hasFraction ? 'float32' : undefined);
  return operands.map((x) => (dtype && x instanceof Operand ? castTo(x.asTensor(), dtype) : x));
}
