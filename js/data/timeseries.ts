import { InvalidArgumentError } from '../base/errors.js';
import type { Seed } from '../runtime/seeds.js';
import { keywords } from '../tensor/keywords.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { Dataset } from './dataset.js';
import { DenseLayout } from './layouts.js';
import { countArgument, type Pipeline } from './pipeline.js';
import { rowReader, stack, store } from './stored.js';

/** Keras shuffles among this many batches' worth of sequences. */
const BATCHES_SHUFFLED = 8;

/**
 * Batches of sliding windows over the first axis of `data`. If there are `targets`, each window is paired with the
 * one at its start.
 * @example
 * for (const windows of tf.keras.utils.timeseriesDatasetFromArray([1, 2, 3, 4], null, 3)) console.log(windows);
 */
export const timeseriesDatasetFromArray = keywords(
  'timeseriesDatasetFromArray(data, targets, sequenceLength, sequenceStride?, samplingRate?, batchSize?, shuffle?, seed?, startIndex?, endIndex?)',
  (
    data: TensorLike,
    targets: TensorLike | undefined,
    sequenceLength: number,
    sequenceStride: number = 1,
    samplingRate: number = 1,
    batchSize: number = 128,
    shuffle?: boolean,
    seed?: Seed,
    startIndex: number = 0,
    endIndex?: number,
  ) => {
    const owner = 'timeseriesDatasetFromArray';
    for (const [name, count] of Object.entries({ sequenceLength, sequenceStride, samplingRate }))
      countArgument(`${owner}: ${name}`, count, 1);
    const series = store(data);
    const labels = targets === undefined ? [] : [store(targets)];
    const [length = 0, ...rest] = series.shape;
    const end = endIndex ?? length;
    if (!(startIndex >= 0 && startIndex < end && end <= length))
      throw new InvalidArgumentError(
        `${owner}: rows ${startIndex} to ${end} are not within the data's ${length}`,
      );
    const limit = Math.min(
      end - (sequenceLength - 1) * samplingRate,
      ...labels.map(({ shape }) => shape[0] ?? 0),
    );
    const size = Math.max(Math.ceil((limit - startIndex) / sequenceStride), 0);
    const windows = new DenseLayout([null, ...rest], series.dtype);
    const layouts = labels.map(({ shape, dtype }) => new DenseLayout(shape.slice(1), dtype));
    const rowAt = rowReader(series);
    function* open(): ReturnType<Pipeline['open']> {
      for (let start = startIndex; start < limit; start += sequenceStride) {
        const rows = Array.from({ length: sequenceLength }, (_, i) => rowAt(start + i * samplingRate));
        yield [stack(rows), ...labels.map((label) => rowReader(label)(start))];
      }
    }
    const structure = labels.length ? [windows, ...layouts] : windows;
    const all = new Dataset<Tensor & [Tensor, Tensor]>({
      kind: '_ZipDataset',
      structure,
      size,
      captures: [],
      open,
    });
    return (shuffle ? all.shuffle(batchSize * BATCHES_SHUFFLED, seed) : all).batch(batchSize);
  },
);
