// The functions that are one op with no attributes.
import { api } from '../../runtime/api.js';
import { op, withShortcut } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';

export const unary = <Name extends string>(label: Name, type: string) =>
  api(`${label}(x, name?)` as const, (x: TensorLike, name?: string): Tensor =>
    op(type, [x], undefined, name),
  );

export const activation = <Name extends string>(label: Name, type: string) =>
  api(`${label}(features, name?)` as const, (features: TensorLike, name?: string): Tensor =>
    op(type, [features], undefined, name),
  );

/** `defaultName` is for a node that TensorFlow does not name after its op. */
export const binary = <Name extends string>(label: Name, type: string, defaultName?: string) =>
  withShortcut(
    type,
    api(
      `${label}(x, y, name?)` as const,
      (x: TensorLike, y: TensorLike, name: string | undefined = defaultName): Tensor =>
        op(type, [x, y], undefined, name),
    ),
  );
