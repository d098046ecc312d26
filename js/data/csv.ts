// Datasets of CSV files, and `tf.io.decodeCsv`.
import { blamed, prefixErrors, reclassified } from '../base/blame.js';
import { describe } from '../base/describe.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError, NotFoundError, UnimplementedError } from '../base/errors.js';
import { mapValues } from '../base/nest.js';
import { hostCall } from '../io/common/host-call.js';
import { snapshot } from '../io/common/snapshot.js';
import { matchingPaths } from '../io/files/files.js';
import { findDecimal } from '../io/tensors/csv-cells.js';
import { checkDashes, filledPositions, positionOf } from '../io/tensors/csv-header.js';
import { isMissing, isNumber, type DecimalMark } from '../io/tensors/csv-numbers.js';
import { cellAt, cutCells, type Row } from '../io/tensors/csv-rows.js';
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import type { Seed } from '../runtime/seeds.js';
import { constructible, keywords } from '../tensor/keywords.js';
import type { Operand, Tensor, TensorLike } from '../tensor/operand.js';
import { fieldOf, readField, rowRuns, type CsvFormat, type Field } from './csv-stream.js';
import { Dataset } from './dataset.js';
import { DenseLayout } from './layouts.js';
import type { Element } from './pipeline.js';
import { refuseElement, stack, store, textsOf } from './stored.js';
import { fromFiles, type Filenames } from './text-lines.js';

interface Reading extends CsvFormat {
  fields: Field[];
  /** How many cells a row has, unless only some are chosen from rows of any length. */
  width: number | undefined;
  naValue: string;
  /** The header that every file must have. */
  names?: string[] | undefined;
  ignoreErrors?: boolean | undefined;
}

const namesOf = (header: Row | undefined): string[] | undefined => header?.cells.map((cell) => cell.trim());

function readRow(row: Row, { fields, width, naValue }: Omit<Reading, keyof CsvFormat>, decimal: DecimalMark) {
  const least = width ?? Math.max(...fields.map(({ position }) => position + 1));
  const { cells } = row;
  if (cells.length < least || (width !== undefined && cells.slice(width).join('').trim()))
    refuseElement(`line ${row.line}: Expect ${least} fields but have ${cells.length} in record`);
  return fields.map((field) => readField(row, field, decimal, naValue));
}

function* recordsOf(path: string, reading: Reading): Generator<Element> {
  let decimal: DecimalMark | undefined;
  for (const { header, rows, delimiter } of rowRuns(path, reading)) {
    if (header && reading.names && String(namesOf(header)) !== String(reading.names))
      throw new InvalidArgumentError(`${path}: its columns are not those of the first file`);
    if (rows.length) decimal ??= prefixErrors(path, () => findDecimal(rows, reading.fields, delimiter));
    for (const row of rows) {
      let element;
      try {
        element = readRow(row, reading, decimal ?? '.');
      } catch (error) {
        if (!reading.ignoreErrors)
          throw blamed(path, reclassified(error, 'ValueError', 'InvalidArgumentError'));
      }
      if (element) yield element;
    }
  }
}

function fieldsOf(
  owner: string,
  defaults: readonly unknown[],
  positions: readonly number[] | undefined,
): Field[] {
  if (!Array.isArray(defaults) || !defaults.length || (positions && positions.length !== defaults.length)) {
    throw new InvalidArgumentError(
      `${owner}: the defaults must be an array with a value or a dtype for each column that is read, not ${describe(defaults)}`,
    );
  }
  return prefixErrors(owner, () => defaults.map((value, i) => fieldOf(value, positions?.[i] ?? i)));
}

function requireQuoting(owner: string, useQuoteDelim: boolean | undefined): void {
  if (useQuoteDelim === false)
    throw new UnimplementedError(
      `${owner}: quotes always delimit in a file. Use TextLineDataset and tf.io.decodeCsv`,
    );
}

const scalarOf = ({ dtype }: Field): DenseLayout => new DenseLayout([], dtype);

/**
 * A tuple of scalars for each row of CSV files. `recordDefaults` has, for each column, the value of an empty cell, or
 * a dtype if there must be none. The delimiter is found from the file unless `fieldDelim` names it.
 * @example
 * tf.io.writeFile('pets.csv', 'name,kilos\nRex,12.5\nTom,\n');
 * const pets = tf.data.experimental.CsvDataset('pets.csv', [tf.string, NaN], { header: true });
 * for (const [name, kilos] of pets) console.log(name, kilos);
 */
export const CsvDataset = constructible(
  keywords(
    'CsvDataset(filenames, recordDefaults, compressionType?, bufferSize?, header?, fieldDelim?, useQuoteDelim?, naValue?, selectCols?)',
    (
      filenames: Filenames,
      recordDefaults: readonly unknown[],
      compressionType?: string,
      _bufferSize?: number,
      header: boolean = false,
      fieldDelim?: string,
      useQuoteDelim?: boolean,
      naValue: string = '',
      selectCols?: readonly number[],
    ) => {
      requireQuoting('CsvDataset', useQuoteDelim);
      const fields = fieldsOf('CsvDataset', recordDefaults, selectCols);
      const reading = { header, fieldDelim, fields, naValue, width: selectCols ? undefined : fields.length };
      const read = (path: string) => recordsOf(path, reading);
      return new Dataset<Tensor[]>(
        fromFiles('CsvDataset', filenames, compressionType, fields.map(scalarOf), read),
      );
    },
  ),
  Dataset,
);

/** The narrowest of TensorFlow's choices that holds the cells. */
function inferField(rows: Row[], position: number, naValue: string): Field {
  const cells = rows
    .map((row) => cellAt(row, position))
    .filter((cell) => cell !== naValue && !isMissing(cell));
  let dtype: DType = 'string';
  if (cells.length && cells.every((cell) => isNumber(cell) && !/^(true|false)$/i.test(cell))) {
    const fit = (bits: number) =>
      cells.every((cell) => /^[+-]?\d+$/.test(cell) && BigInt.asIntN(bits, BigInt(cell)) === BigInt(cell));
    dtype = fit(32) ? 'int32' : fit(64) ? 'int64' : 'float32';
  }
  return { position, dtype, empty: dtype === 'string' ? '' : 0 };
}

/** A row of units would silently make strings of the columns of numbers below it. */
function refuseUnits([first, ...rest]: Row[], fields: Field[], naValue: string): void {
  if (!first || first.cells.some((cell) => isNumber(cell.trim()))) return;
  const spoiled = fields.find(
    ({ position, dtype }) => dtype === 'string' && inferField(rest, position, naValue).dtype !== 'string',
  );
  if (!spoiled) return;
  throw new InvalidArgumentError(
    `line ${first.line} has ${describe(cellAt(first, spoiled.position))} above a column of numbers, so it may be a row of units. Remove it, or give columnDefaults`,
  );
}

function firstRows(
  paths: string[],
  format: CsvFormat,
  count: number,
): { header: Row | undefined; data: Row[] } {
  let header: Row | undefined;
  let data: Row[] = [];
  for (const path of paths) {
    for (const run of rowRuns(path, format)) {
      header ??= run.header;
      data = data.concat(run.rows);
      if (data.length > count) return { header, data: data.slice(0, count) };
    }
  }
  return { header, data };
}

type Features = Record<string, Tensor>;

/**
 * Batches of a CSV file's columns by name, or `[features, labels]` if `labelName` is given. Dtypes are inferred from
 * the first rows, and an empty cell is 0 or '' unless `columnDefaults` says otherwise. As in TensorFlow it shuffles,
 * and repeats for ever unless `numEpochs` is given.
 * @example
 * tf.io.writeFile('pets.csv', 'kilos,dog\n12.5,1\n,0\n');
 * const pets = tf.data.experimental.makeCsvDataset('pets.csv', 2, { labelName: 'dog', numEpochs: 1, shuffle: false });
 * for (const [features, labels] of pets) console.log(features.kilos, labels);
 */
export const makeCsvDataset = keywords(
  'makeCsvDataset(filePattern, batchSize, columnNames?, columnDefaults?, labelName?, selectColumns?, fieldDelim?, useQuoteDelim?, naValue?, header?, numEpochs?, shuffle?, shuffleBufferSize?, shuffleSeed?, prefetchBufferSize?, numParallelReads?, sloppy?, numRowsForInference?, compressionType?, ignoreErrors?, encoding?)',
  (
    filePattern: string | readonly string[],
    batchSize: number,
    columnNames?: readonly string[],
    columnDefaults?: readonly unknown[],
    labelName?: string,
    selectColumns?: readonly (string | number)[],
    fieldDelim?: string,
    useQuoteDelim?: boolean,
    naValue: string = '',
    header: boolean = true,
    numEpochs?: number,
    shuffle: boolean = true,
    shuffleBufferSize: number = 10_000,
    shuffleSeed?: Seed,
    _prefetchBufferSize?: number,
    _numParallelReads?: number,
    _sloppy?: boolean,
    numRowsForInference: number = 100,
    compressionType?: string,
    ignoreErrors?: boolean,
    encoding?: string,
  ) => {
    const owner = 'makeCsvDataset';
    requireQuoting(owner, useQuoteDelim);
    const paths = textsOf(store(filePattern, 'string')).flatMap(matchingPaths);
    if (!paths.length)
      throw new NotFoundError(`${owner}: No files match ${describe(filePattern)}`, {
        pythonClass: 'ValueError',
      });
    const format = { header, fieldDelim, encoding };
    const sample = firstRows(paths, format, numRowsForInference);
    const titles = columnNames ? { line: 0, cells: [...columnNames] } : sample.header;
    const names = namesOf(titles);
    if (!names) throw new InvalidArgumentError(`${owner}: ${paths[0]} has no header. Give columnNames`);

    const find = (column: string | number): number => prefixErrors(owner, () => positionOf(column, titles));
    const chosen =
      selectColumns?.map(find).sort((a, b) => a - b) ??
      filledPositions({ header: titles, data: [{ line: 0, cells: names }] });
    const fields = columnDefaults
      ? fieldsOf(owner, columnDefaults, chosen)
      : chosen.map((position) => inferField(sample.data, position, naValue));
    if (!columnDefaults) {
      prefixErrors(paths[0] as string, () => {
        checkDashes(sample);
        refuseUnits(sample.data, fields, naValue);
      });
    }
    const nameOf = ({ position }: Field): string => names[position] ?? '';
    if (new Set(fields.map(nameOf)).size < fields.length)
      throw new InvalidArgumentError(
        `${owner}: two columns have the same name. Give columnNames or selectColumns`,
      );
    const label =
      labelName === undefined ? undefined : fields.find(({ position }) => position === find(labelName));
    if (labelName !== undefined && !label)
      throw new InvalidArgumentError(
        `${owner}: selectColumns must include the label, ${describe(labelName)}`,
      );

    // An object lists keys that are numbers first, and an element's parts follow its order.
    const byName = Object.fromEntries(
      fields.filter((field) => field !== label).map((field) => [nameOf(field), field]),
    );
    const features = mapValues(byName, scalarOf);
    const reading: Reading = {
      ...format,
      fields: [...Object.values(byName), ...(label ? [label] : [])],
      width: names.length,
      names: namesOf(sample.header),
      naValue,
      ignoreErrors,
    };
    const files = Dataset.fromTensorSlices(paths);
    const ordered = shuffle ? files.shuffle(paths.length, shuffleSeed) : files;
    const structure = label ? [features, scalarOf(label)] : features;
    let rows = new Dataset<[Features, Tensor] & Features>(
      fromFiles(owner, ordered, compressionType, structure, (path) => recordsOf(path, reading)),
    );
    if (shuffle) rows = rows.shuffle(shuffleBufferSize, shuffleSeed);
    if (numEpochs !== 1) rows = rows.repeat(numEpochs);
    return rows.batch(batchSize, numEpochs === undefined).prefetch(1);
  },
);

/**
 * Cuts CSV lines into a tensor for each column. `recordDefaults` is as for `CsvDataset`.
 * @example
 * tf.io.decodeCsv(['1,a', ',b'], [0, '']);
 */
export const decodeCsv = api(
  'decodeCsv(records, recordDefaults, fieldDelim?, useQuoteDelim?, naValue?, selectCols?, name?)',
  (
    records: TensorLike,
    recordDefaults: readonly unknown[],
    fieldDelim: string = ',',
    useQuoteDelim: boolean = true,
    naValue: string = '',
    selectCols?: readonly number[],
    name?: string,
  ): Tensor[] => {
    const lines = convert(records, { dtype: 'string' });
    const fields = fieldsOf('decodeCsv', recordDefaults, selectCols);
    const reading = { fields, naValue, width: selectCols ? undefined : fields.length };
    function decode([value]: Operand[]) {
      const stored = snapshot(value as Operand);
      const rows = textsOf(stored).map((text, i) => {
        const cells = useQuoteDelim ? cutCells({ line: i + 1, text }, fieldDelim) : text.split(fieldDelim);
        return readRow({ line: i + 1, cells }, reading, '.');
      });
      return fields.map(({ dtype }, i) => ({
        ...(rows.length ? stack(rows.flatMap((row) => row[i] ?? [])) : store([], dtype)),
        shape: stored.shape,
      }));
    }
    const outputs = fields.map(({ dtype }) => ({ dtype, shape: lines.shape }));
    return hostCall(
      [lines],
      outputs,
      (values) => prefixErrors('decodeCsv', () => decode(values)),
      name ?? 'DecodeCSV',
    );
  },
);
