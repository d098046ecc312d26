// What tf.function and AutoGraph need beyond the public API. python/tensorscope/traces.py is the other half.
import { Body } from '../control/body.js';
import type { Traces } from '../control/extra/signatures.js';
import { choose } from '../control/flow.js';
import { functionsRunEagerly } from '../control/function.js';
import { context, within } from '../runtime/context.js';
import { watching } from '../runtime/observer.js';
import { Composite } from '../tensor/composite.js';
import type { Tensor } from '../tensor/operand.js';

export const tracing = {
  isTracing: (): boolean => context.graph?.buildingFunction ?? false,
  isComposite: (value: unknown): boolean => value instanceof Composite,

  /** The dtypes and shapes as one key, or null if functions are not to be traced now. */
  typesOf: (...tensors: Tensor[]): string | null =>
    functionsRunEagerly() && !context.graph
      ? null
      : JSON.stringify(tensors.map(({ dtype, shape }) => [dtype, shape])),

  /** A `tf.cond` whose results are chosen once both branches are traced: `traceElse` gives those of both. */
  branch(condition: Tensor, traceThen: () => void, traceElse: () => [unknown[], unknown[]]): unknown {
    const thenResults: unknown[] = [];
    return choose(
      condition,
      () => {
        traceThen();
        return thenResults;
      },
      () => {
        const [first, second] = traceElse();
        thenResults.push(...first);
        return second;
      },
    );
  },

  /** Concrete functions as the one function that `savedModel.save` expects. */
  exportable: (concretes: Traces[], names: string[], isDeclared: boolean): Traces =>
    Object.assign(() => undefined, {
      traces: concretes.flatMap(({ traces }) => [...traces.values()]),
      pythonFunction: { signature: `function(${names.join(', ')})` },
      inputSignature: isDeclared,
    }),
  attach: (module: object, name: string, exportable: Traces): boolean =>
    Reflect.set(module, name, exportable),

  /** Traces `run` into a graph that is thrown away. */
  rehearse(run: () => void): void {
    const body = new Body();
    const { observer } = watching;
    watching.observer = null;
    try {
      within(body, run);
    } finally {
      watching.observer = observer;
      body.dispose();
    }
  },
};
