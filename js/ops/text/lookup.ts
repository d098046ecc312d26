// `tf.lookup`: tables that are filled once, from tensors or from a text file.
import { describe } from '../../base/describe.js';
import { isInteger, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { context } from '../../runtime/context.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import type { Operation } from '../../runtime/operation.js';
import { constructible, keywordMethods, keywords } from '../../tensor/keywords.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import type { RaggedTensor } from '../composite/ragged-tensor.js';
import { Sparse } from '../composite/sparse-tensor.js';
import { group } from '../graph-control.js';
import { isRagged, mapFlat } from '../ragged/rows.js';
import './host.js';
import { eagerly, TableHandle } from './table-handle.js';

const INITIALIZERS = 'table_initializer';

/** Says what a table holds. */
export class TableInitializer {
  /** @internal */
  constructor(
    readonly keyDtype: DType,
    readonly valueDtype: DType,
    /** @internal */
    readonly fill: (table: TableHandle) => void,
  ) {}
}

/** A copy that outlives the caller's tensor and the graph, if the value is known. */
const snapshot = (value: TensorLike): TensorLike =>
  value instanceof Operand ? (staticValue(value) ?? value) : value;

/**
 * Fills a table from a vector of keys and one of values.
 * @example
 * tf.lookup.KeyValueTensorInitializer(['a', 'b'], [7, 8]).valueDtype;
 */
export const KeyValueTensorInitializer = constructible(
  api(
    'KeyValueTensorInitializer(keys, values, keyDtype?, valueDtype?, name?)',
    (keys: TensorLike, values: TensorLike, keyDtype?: DType, valueDtype?: DType, _name?: string) => {
      const [from, to] = [convert(keys, { dtype: keyDtype }), convert(values, { dtype: valueDtype })];
      const contents = [snapshot(from), snapshot(to)] as const;
      return new TableInitializer(from.dtype, to.dtype, (table) => table.fill(...contents));
    },
  ),
  TableInitializer,
);

/**
 * Fills a table from the lines of a file. Each index is a column, or one of `TextFileIndex`. With `vocabSize`, only that
 * many lines are read.
 * @example
 * tf.io.writeFile('words.txt', 'cat\ndog\n');
 * const { WHOLE_LINE, LINE_NUMBER } = tf.lookup.TextFileIndex;
 * const words = tf.lookup.TextFileInitializer('words.txt', 'string', WHOLE_LINE, 'int64', LINE_NUMBER);
 * tf.lookup.StaticHashTable(words, -1).lookup(['dog', 'eel']);
 */
export const TextFileInitializer = constructible(
  keywords(
    'TextFileInitializer(filename, keyDtype, keyIndex, valueDtype, valueIndex, vocabSize?, delimiter?, name?, valueIndexOffset?)',
    (
      filename: TensorLike,
      keyDtype: DType,
      keyIndex: number,
      valueDtype: DType,
      valueIndex: number,
      vocabSize?: number,
      delimiter?: string,
      name?: string,
      offset?: number,
    ) => {
      const path = snapshot(filename);
      const attrs = {
        key_index: keyIndex,
        value_index: valueIndex,
        vocab_size: vocabSize,
        delimiter,
        offset,
      };
      return new TableInitializer(keyDtype, valueDtype, (table) =>
        table.apply('InitializeTableFromTextFileV2', [convert(path)], attrs, name),
      );
    },
  ),
  TableInitializer,
);

abstract class Table {
  /** The dtype of its keys. */
  readonly keyDtype: DType;
  /** The dtype of its values. */
  readonly valueDtype: DType;
  /** In a version 1 graph, the op that fills it. */
  readonly initializer: Operation | null;
  /** @internal */
  protected readonly handle: TableHandle;

  /** @internal */
  constructor(initializer: TableInitializer, name?: string) {
    if (!(initializer instanceof TableInitializer)) {
      throw new InvalidArgumentError(
        `a table needs a KeyValueTensorInitializer or a TextFileInitializer, not ${describe(initializer)}`,
      );
    }
    const { keyDtype, valueDtype } = initializer;
    const make = (): TableHandle => {
      const handle = new TableHandle(keyDtype, valueDtype, name);
      initializer.fill(handle);
      return handle;
    };
    const graph = context.graph?.buildingFunction ? null : context.graph;
    this.keyDtype = keyDtype;
    this.valueDtype = valueDtype;
    this.handle = graph ? make() : eagerly(make);
    this.initializer = graph?.lastOperation ?? null;
    graph?.addToCollection(INITIALIZERS, this.initializer);
  }

  /** @internal */
  protected abstract find(keys: Tensor, name?: string): Tensor;

  /** The value of each key. Ragged and sparse keys give values of the same kind. */
  lookup(keys: TensorLike | { keys: TensorLike }, name?: string): Tensor;
  lookup<T extends RaggedTensor | Sparse>(keys: T, name?: string): T;
  lookup(keys: unknown, name?: string): unknown {
    const find = (values: TensorLike): Tensor => this.find(convert(values, { dtype: this.keyDtype }), name);
    return withTemporaries(() => {
      if (keys instanceof Sparse) return keys.withValues(find(keys.values));
      return isRagged(keys) ? mapFlat(keys, find) : find(keys as TensorLike);
    });
  }
}

class HashTable extends Table {
  /** What a key that it lacks gets. */
  readonly defaultValue: TensorLike;

  /** @internal */
  constructor(initializer: TableInitializer, defaultValue: TensorLike, name?: string) {
    super(initializer, name);
    this.defaultValue = snapshot(defaultValue);
  }

  /** @internal */
  protected find(keys: Tensor, name?: string): Tensor {
    return this.handle.find(keys, this.defaultValue, name);
  }

  /** How many keys it has. */
  size(name?: string): Tensor {
    return this.handle.size(name);
  }

  /** All its keys, and their values. */
  export(name?: string): Tensor[] {
    return this.handle.apply(
      'LookupTableExportV2',
      [],
      { Tkeys: this.keyDtype, Tvalues: this.valueDtype },
      name,
    );
  }
}

class VocabularyTable extends Table {
  readonly #buckets: number;

  /** @internal */
  constructor(initializer: TableInitializer, buckets: number, name?: string) {
    super(initializer, name);
    if (!(buckets > 0))
      throw new InvalidArgumentError(
        `StaticVocabularyTable: numOovBuckets must be at least 1, but is ${describe(buckets)}`,
      );
    if (this.valueDtype !== 'int64') {
      throw new InvalidArgumentError(
        `StaticVocabularyTable: the values must be int64, but are ${this.valueDtype}. Give the initializer that valueDtype`,
        { pythonClass: 'TypeError' },
      );
    }
    this.#buckets = buckets;
  }

  /** @internal */
  protected find(keys: Tensor, name?: string): Tensor {
    const ids = this.handle.find(keys, -1);
    const texts = isInteger(keys.dtype) ? op('AsString', [keys]) : keys;
    const buckets = op('StringToHashBucketFast', [texts], { num_buckets: this.#buckets });
    return op('SelectV2', [op('NotEqual', [ids, -1]), ids, buckets.add(this.handle.size())], undefined, name);
  }

  /** How many ids there are, with the buckets. */
  size(name?: string): Tensor {
    return withTemporaries(() => op('AddV2', [this.handle.size(), this.#buckets], undefined, name));
  }
}

keywordMethods(Table, 'lookup(keys, name?)');

export type StaticHashTable = HashTable;
export type StaticVocabularyTable = VocabularyTable;

/**
 * A table from keys to values, which never changes.
 * @example
 * const table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(['a', 'b'], [7, 8]), -1);
 * table.lookup(['b', 'z']);
 */
export const StaticHashTable = constructible(
  keywords(
    'StaticHashTable(initializer, defaultValue, name?, experimentalIsAnonymous?)',
    (initializer: TableInitializer, defaultValue: TensorLike, name?: string, _isAnonymous?: boolean) =>
      new HashTable(initializer, defaultValue, name),
  ),
  HashTable,
);

/**
 * A table from words to int64 ids. A word that it lacks is hashed to one of `numOovBuckets` ids after the last.
 * @example
 * const words = tf.lookup.KeyValueTensorInitializer(['cat', 'dog'], [0, 1], { valueDtype: 'int64' });
 * tf.lookup.StaticVocabularyTable(words, 3).lookup(['dog', 'eel']);
 */
export const StaticVocabularyTable = constructible(
  keywords(
    'StaticVocabularyTable(initializer, numOovBuckets, lookupKeyDtype?, name?, experimentalIsAnonymous?)',
    (
      initializer: TableInitializer,
      numOovBuckets: number,
      _keyDtype?: DType,
      name?: string,
      _isAnonymous?: boolean,
    ) => new VocabularyTable(initializer, numOovBuckets, name),
  ),
  VocabularyTable,
);

/**
 * An op that fills all the tables of the default graph.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.tablesInitializer().name);
 */
export const tablesInitializer = keywords('tablesInitializer(name?)', (name: string = 'init_all_tables') =>
  group(...((context.graph?.getCollection(INITIALIZERS) ?? []) as Operation[]), { name }),
);
