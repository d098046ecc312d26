// Version 1's forms of name scopes, gradients and control flow.
import { api } from '../runtime/api.js';
import type { Unconnected } from '../autodiff/differentiate.js';
import { CallSignature, labelled } from '../tensor/keywords.js';
import type { Nest } from '../base/nest.js';
import type { Operand, TensorLike } from '../tensor/operand.js';
import { gradients, nameScope } from '../ops/graph-control.js';

const NAME_SCOPE = new CallSignature('nameScope(name?, defaultName?, values?)');

/** As `tf.nameScope`, with a name to use when `name` is null. */
export const nameScopeV1 = labelled(
  <R>(
    ...args: [
      name: string | null,
      ...rest: (string | null | { defaultName?: string } | readonly unknown[])[],
      body: (scope: string) => R,
    ]
  ): R => {
    const body = args.pop() as (scope: string) => R;
    const [name, defaultName = null] = NAME_SCOPE.bind(args) as (string | undefined)[];
    return nameScope(name ?? defaultName, body);
  },
  NAME_SCOPE.text,
);

/** As `tf.gradients`, with version 1's order of parameters. */
export const gradientsV1 = api(
  'gradients(ys, xs, gradYs?, name?, colocateGradientsWithOps?, gateGradients?, aggregationMethod?, stopGradients?, unconnectedGradients?)',
  (
    ys: Nest<Operand>,
    xs: Nest<Operand>,
    gradYs?: Nest<TensorLike | null>,
    name?: string,
    _colocate?: boolean,
    _gate?: boolean,
    _aggregation?: unknown,
    stopGradients?: Nest<Operand>,
    unconnectedGradients?: Unconnected,
  ) => gradients(ys, xs, { gradYs, name, stopGradients, unconnectedGradients }),
);
