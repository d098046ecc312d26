// Reading a dataset: eagerly, or from a graph as version 1 does.
import { FailedPreconditionError, OutOfRangeError } from '../base/errors.js';
import { mapNest } from '../base/nest.js';
import { hostCall, tensorOf } from '../io/common/host-call.js';
import { context, within } from '../runtime/context.js';
import { op } from '../runtime/dispatch.js';
import { isQuiet, whenRun } from '../runtime/host.js';
import type { Operation } from '../runtime/operation.js';
import { Composite } from '../tensor/composite.js';
import { keywordMethods } from '../tensor/keywords.js';
import { Operand, type Tensor } from '../tensor/operand.js';
import { withTemporaries } from '../tensor/ownership.js';
import type { Dataset } from './dataset.js';
import { graphInputs } from './element-function.js';
import { arranged } from './order.js';
import { endPass, newPass, type Element, type Elements, type Pass, type Pipeline } from './pipeline.js';
import { pipelineOf, structureOfTypes } from './sources.js';
import { refuseElement, store, type Stored } from './stored.js';
import { assemble, commonStructure, partSpecsOf, specsOf } from './structure.js';

/** A position in a pass. */
export class Cursor {
  readonly #elements: Elements;
  /** A pass cannot go on after a failure, which must not look like its end. */
  #failure: { error: unknown } | undefined;

  constructor(
    pipeline: Pipeline,
    readonly pass: Pass = newPass(),
  ) {
    this.#elements = within(null, () => pipeline.open(pass));
  }

  /** Undefined at the end. */
  next(): Element | undefined {
    if (this.#failure) throw this.#failure.error;
    try {
      const next = within(null, () => this.#elements.next());
      if (!next.done) return next.value;
    } catch (error) {
      this.#failure = { error };
      this.close();
      throw error;
    }
    this.close();
    return undefined;
  }

  close(): void {
    this.#elements.return?.();
    endPass(this.pass);
  }
}

/** New eager tensors, which belong to the caller. */
export const tensorsOf = (structure: unknown, element: Element): unknown =>
  within(null, () =>
    withTemporaries(() =>
      assemble(
        structure,
        element.map((part) => ('open' in part ? part : tensorOf(part))),
      ),
    ),
  );

function fetched(leaf: unknown): unknown {
  if (leaf instanceof Composite) return leaf.fetched(leaf.components().map((part) => part.numpy()));
  return (leaf as Operand).numpy();
}

export function arraysOf(structure: unknown, element: Element): unknown {
  return withTemporaries(() => mapNest(tensorsOf(structure, element), fetched));
}

/** An element, or the lack of one. */
export interface Optional<T> {
  /** A scalar bool tensor. */
  hasValue(): Tensor;
  getValue(): T;
}

function endOfSequence(): never {
  throw new OutOfRangeError('End of sequence');
}

/**
 * A position in a dataset. `iterator()` and `asNumpyIterator()` give one, and so do version 1's
 * `makeOneShotIterator` and `makeInitializableIterator`. In a graph, all sessions share its position.
 * @example
 * const iterator = tf.data.Dataset.range(3).iterator();
 * iterator.getNext();
 */
export class DatasetIterator<T = unknown> implements IterableIterator<T> {
  readonly #structure: unknown;
  readonly #present: typeof tensorsOf;
  readonly #home = context.graph;
  #cursor: Cursor | undefined;
  /** A dataset to start on at the first `getNext`. */
  #pending: Pipeline | undefined;
  #latest: Element | undefined;
  #initializer: Operation | null = null;

  /** @internal */
  constructor(structure: unknown, present = tensorsOf) {
    this.#structure = structure;
    this.#present = present;
  }

  /** @internal */
  static over<T>(pipeline: Pipeline, start: 'now' | 'when read' | 'when told', present = tensorsOf) {
    const iterator = new DatasetIterator<T>(pipeline.structure, present);
    if (start === 'now') iterator.#cursor = new Cursor(pipeline);
    else if (start === 'when read') iterator.#pending = pipeline;
    else iterator.#initializer = iterator.#restart(pipeline);
    return iterator;
  }

  /** An iterator for any dataset with these dtypes and shapes, which `makeInitializer` then chooses. */
  static fromStructure(outputTypes: unknown, outputShapes?: unknown): DatasetIterator {
    return new DatasetIterator(structureOfTypes('fromStructure', outputTypes, outputShapes));
  }

  /** A `TensorSpec` for each tensor of an element. */
  get elementSpec(): unknown {
    return specsOf(this.#structure);
  }

  /** The op that starts it, or starts it again. Feed the dataset's placeholders when you run this. */
  get initializer(): Operation {
    if (this.#initializer) return this.#initializer;
    throw new FailedPreconditionError(
      'this iterator has no initializer. Use makeInitializableIterator in a graph',
    );
  }

  #restart(pipeline: Pipeline, name?: string): Operation | null {
    const [inputs, start] = graphInputs(pipeline.captures);
    const restart = (values: Operand[]): void => {
      this.#cursor?.close();
      this.#cursor = new Cursor(pipeline, start(values));
    };
    return whenRun(inputs, restart, name ?? 'MakeIterator');
  }

  /** The op that starts it on a dataset. */
  makeInitializer(dataset: Dataset<unknown>, name?: string): Operation {
    const pipeline = pipelineOf('makeInitializer', dataset);
    commonStructure('makeInitializer', this.#structure, pipeline.structure);
    return this.#restart(arranged(pipeline, this.#structure), name) as Operation;
  }

  #advance(): Element | undefined {
    // Looking at a graph's values must not use up the program's elements.
    if (isQuiet && this.#latest) return this.#latest;
    if (this.#cursor && !isQuiet) return (this.#latest = this.#cursor.next());
    throw new FailedPreconditionError(
      isQuiet
        ? 'the iterator has no element to show: the program has not read one, or has read them all'
        : 'GetNext() failed because the iterator has not been initialized. Run its initializer first',
    );
  }

  /** The graph's tensors that reading needs, and how to read once they have values. */
  #reader(): [inputs: Tensor[], read: (values: Operand[]) => Element | undefined] {
    const pending = this.#pending;
    const [inputs, start] = graphInputs(pending?.captures ?? []);
    const read = (values: Operand[]): Element | undefined => {
      if (pending && !isQuiet) this.#cursor ??= new Cursor(pending, start(values));
      return this.#advance();
    };
    return [inputs, read];
  }

  #presented(inputs: Tensor[], read: (values: Operand[]) => Element, name: string): T {
    if (!context.graph) return this.#present(this.#structure, read([])) as T;
    const specs = partSpecsOf('getNext', this.#structure);
    const tensors = hostCall(inputs, specs, (values) => read(values) as Stored[], name);
    return assemble(this.#structure, tensors) as T;
  }

  /** The next element, or in a graph the tensors for it. After the last it throws an `OutOfRangeError`. */
  getNext(name?: string): T {
    const [inputs, read] = this.#reader();
    return this.#presented(inputs, (values) => read(values) ?? endOfSequence(), name ?? 'IteratorGetNext');
  }

  /** The next element, if there is one. With this, `tf.whileLoop` can read a dataset of any length to its end. */
  getNextAsOptional(): Optional<T> {
    const [inputs, read] = this.#reader();
    let element: Element | undefined;
    const advance = (values: Operand[]): Stored[] => {
      element = read(values);
      return [store(!!element)];
    };
    const found = hostCall(inputs, [{ dtype: 'bool', shape: [] }], advance, 'IteratorGetNextAsOptional');
    const value = (): Element => element ?? refuseElement('The given optional does not have a value.');
    return {
      hasValue: () => op('Identity', found),
      getValue: () => this.#presented(found, value, 'OptionalGetValue'),
    };
  }

  /** JavaScript's iterator protocol. In a `tf.function` it is `getNext`, so each call reads another element. */
  next(): IteratorResult<T, undefined> {
    if (context.graph && context.graph !== this.#home) return { done: false, value: this.getNext() };
    if (this.#pending) this.#cursor ??= new Cursor(this.#pending);
    const element = this.#advance();
    return element
      ? { done: false, value: this.#present(this.#structure, element) as T }
      : { done: true, value: undefined };
  }

  [Symbol.iterator](): this {
    if (!context.graph || context.graph === this.#home) return this;
    throw new FailedPreconditionError(
      "for…of cannot read an iterator while a function is traced. Call its getNext, or the dataset's reduce",
    );
  }
}

keywordMethods(DatasetIterator, 'getNext(name?)', 'getNextAsOptional()', 'makeInitializer(dataset, name?)');
keywordMethods({ prototype: DatasetIterator }, 'fromStructure(outputTypes*, outputShapes*?)');
