// The engine's side of a lookup table.
import type { DType } from '../../base/dtypes.js';
import { context, within } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { op, opAll, opNode } from '../../runtime/dispatch.js';
import { keepWithGraph } from '../../runtime/host.js';
import type { Attrs } from '../../tensor/attrs.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';

/** Runs ops at once, even while a graph is being built. */
export const eagerly = <R>(body: () => R): R => within(null, () => withTemporaries(body));

const collected = new FinalizationRegistry<Attrs>((attrs) => {
  eagerly(() => opNode('DestroyResourceOp', [op('HashTableV2', [], attrs)]));
});

/**
 * In a version 1 graph it is a node, and each session has a table of its own. Otherwise the engine keeps one table under
 * a unique name until this object is collected, and each use opens it anew, since a handle cannot be parked.
 */
export class TableHandle {
  readonly #attrs: Attrs;
  readonly #node: Tensor | undefined;

  constructor(
    readonly keyDtype: DType,
    readonly valueDtype: DType,
    name?: string,
  ) {
    this.#attrs = { key_dtype: keyDtype, value_dtype: valueDtype };
    if (context.graph) {
      this.#node = op('HashTableV2', [], this.#attrs, name ?? 'hash_table');
      return;
    }
    // A graph that another program exported must not come upon this table.
    this.#attrs = { ...this.#attrs, shared_name: `kept/${Math.random()}` };
    collected.register(this, this.#attrs);
  }

  /** A handle for one op to use. */
  open(): Tensor {
    keepWithGraph(this);
    return this.#node ?? op('HashTableV2', [], this.#attrs);
  }

  /** Applies an op to the table and to tensors that are ready. */
  apply(type: string, inputs: Tensor[] = [], attrs?: Attrs, name?: string): Tensor[] {
    const handle = this.open();
    try {
      return opAll(type, [handle, ...inputs], attrs, name);
    } finally {
      handle.dispose();
    }
  }

  /** Replaces what it holds. */
  fill(keys: TensorLike, values: TensorLike): void {
    this.apply('LookupTableImportV2', [
      convert(keys, { dtype: this.keyDtype }),
      convert(values, { dtype: this.valueDtype }),
    ]);
  }

  find(keys: TensorLike, defaultValue: TensorLike, name?: string): Tensor {
    const inputs = [
      convert(keys, { dtype: this.keyDtype }),
      convert(defaultValue, { dtype: this.valueDtype }),
    ];
    return this.apply('LookupTableFindV2', inputs, undefined, name)[0] as Tensor;
  }

  size(name?: string): Tensor {
    return this.apply('LookupTableSizeV2', [], undefined, name)[0] as Tensor;
  }
}
