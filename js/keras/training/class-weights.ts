// Class weights, which become sample weights inside the step.
import { isFloat } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isMap } from '../../base/realms.js';
import { gather } from '../../ops/array/gather.js';
import { sizeAlong, squeeze } from '../../ops/array/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { round } from '../../ops/elementwise/unary.js';
import { argmax } from '../../ops/ranking.js';
import { convert } from '../../runtime/convert.js';
import { Tensor } from '../../tensor/operand.js';
import { refuseArgument } from '../base/parameters.js';
import { rankOf } from '../base/sizes.js';
import type { FitSettings } from './options.js';

/** The weight of each class by its number, and last a 1 for the classes beyond. */
export function classWeightTable(classWeight: FitSettings['classWeight']): Tensor {
  const entries: [unknown, unknown][] = isMap(classWeight) ? [...classWeight] : Object.entries(classWeight);
  const isValid = ([key, weight]: [unknown, unknown]): boolean =>
    /^\d{1,7}$/.test(String(key)) && Number.isFinite(weight);
  if (!entries.length || !entries.every(isValid))
    refuseArgument(
      'classWeight',
      'an object of weights by class number, such as { 0: 1, 1: 5 }',
      classWeight,
    );
  const table = new Float32Array(entries.reduce((most, [key]) => Math.max(most, Number(key)), 0) + 2).fill(1);
  for (const [key, weight] of entries) table[Number(key)] = weight as number;
  return convert(table);
}

export function withClassWeights([x, y, sampleWeight]: unknown[], table: Tensor): unknown[] {
  if (sampleWeight) throw new InvalidArgumentError('give either classWeight or sampleWeight, not both');
  if (!(y instanceof Tensor))
    throw new InvalidArgumentError(
      'classWeight needs one array of targets. For several outputs use sampleWeight',
    );
  const isColumn = y.shape?.at(-1) === 1;
  const classes = rankOf(y) < 2 ? y : isColumn ? squeeze(y, -1) : argmax(y, -1);
  const whole = castTo(isFloat(classes.dtype) ? round(classes) : classes, 'int32');
  return [x, y, gather(table, clipByValue(whole, 0, (sizeAlong(table, 0) as number) - 1))];
}
