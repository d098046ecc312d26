// Layers that turn, shift or zoom images at random while training.
import { zeros } from '../../../ops/array/creation.js';
import { stack, unstack } from '../../../ops/array/join.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { cos, sin } from '../../../ops/elementwise/unary.js';
import { op } from '../../../runtime/dispatch.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { choice, dataFormat, nullable, parameter, real, REQUIRED, seed } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { sizeOf } from '../../base/sizes.js';
import { Augmentation, boundsOf, factorParameter, type Factor } from './augmentation.js';
import { sidesOf } from './image-sizes.js';

const FILLING = [
  choice('fillMode', 'reflect', ['reflect', 'wrap', 'constant', 'nearest']),
  choice('interpolation', 'bilinear', ['bilinear', 'nearest']),
  seed,
  real('fillValue', 0),
  dataFormat,
] as const;

/** The config keeps it as it was given. */
const sideFactor = <Name extends string>(name: Name) =>
  parameter(name, REQUIRED, (given: Factor) => {
    boundsOf(name, given);
    return given;
  });

/** The weights of an output's column and row, and a shift, that give one of its source's coordinates. */
type Row = [fromColumn: Tensor | number, fromRow: Tensor | number, shift: Tensor | number];

abstract class Warp extends withParameters(Augmentation, FILLING) {
  /** For the source's column and for its row, measured from the centre. `sample` draws a number for each image. */
  protected abstract rows(sample: (factor: Factor) => Tensor, height: Tensor, width: Tensor): [Row, Row];

  protected override transform(images: Tensor): Tensor {
    const sides = sidesOf(images);
    const [height, width] = unstack(castTo(sides, 'float32'), 2) as [Tensor, Tensor];
    const [middleColumn, middleRow] = [width.sub(1).div(2), height.sub(1).div(2)];
    const batch = [sizeOf(images, 0)];
    const zero = zeros(batch);
    const rows = this.rows((factor) => this.uniform(batch, boundsOf('factor', factor)), height, width);
    const entries = rows.flatMap((row, i) => {
      const [a, b, shift] = row.map((entry) => zero.add(entry)) as [Tensor, Tensor, Tensor];
      return [a, b, (i ? middleRow : middleColumn).sub(a.mul(middleColumn)).sub(b.mul(middleRow)).add(shift)];
    });
    const warped = op(
      'ImageProjectiveTransformV3',
      [castTo(images, 'float32'), stack([...entries, zero, zero], 1), sides, this.fillValue],
      { interpolation: this.interpolation.toUpperCase(), fill_mode: this.fillMode.toUpperCase() },
    );
    return op('EnsureShape', [warped], { shape: images.shape });
  }
}

class Rotation extends withParameters(Warp, [factorParameter()]) {
  protected override rows(sample: (factor: Factor) => Tensor): [Row, Row] {
    const angle = sample(this.factor).mul(2 * Math.PI);
    const [cosine, sine] = [cos(angle), sin(angle)];
    return [
      [cosine, sine.neg(), 0],
      [sine, cosine, 0],
    ];
  }
}
/**
 * While training, turns each image by a random share, up to `factor`, of a whole turn.
 * @example
 * tf.keras.layers.RandomRotation(0.1)(tf.ones([1, 8, 8, 3]), { training: true }).shape; // [1, 8, 8, 3]
 */
export const RandomRotation = publish('RandomRotation', Rotation);

class Translation extends withParameters(Warp, [sideFactor('heightFactor'), sideFactor('widthFactor')]) {
  protected override rows(sample: (factor: Factor) => Tensor, height: Tensor, width: Tensor): [Row, Row] {
    const down = sample(this.heightFactor).mul(height);
    const right = sample(this.widthFactor).mul(width);
    return [
      [1, 0, right.neg()],
      [0, 1, down.neg()],
    ];
  }
}
/**
 * While training, shifts each image by random shares of its height and its width.
 * @example
 * tf.keras.layers.RandomTranslation(0.1, 0.2)(tf.ones([1, 8, 8, 3]), { training: true }).shape; // [1, 8, 8, 3]
 */
export const RandomTranslation = publish('RandomTranslation', Translation);

class Zoom extends withParameters(Warp, [sideFactor('heightFactor'), nullable(sideFactor('widthFactor'))]) {
  protected override rows(sample: (factor: Factor) => Tensor): [Row, Row] {
    const vertical = sample(this.heightFactor).add(1);
    const horizontal = this.widthFactor === null ? vertical : sample(this.widthFactor).add(1);
    return [
      [horizontal, 0, 0],
      [0, vertical, 0],
    ];
  }
}
/**
 * While training, zooms each image at random: out for a positive factor, and in for a negative one. Without a
 * `widthFactor` it keeps their proportions.
 * @example
 * tf.keras.layers.RandomZoom(0.2)(tf.ones([1, 8, 8, 3]), { training: true }).shape; // [1, 8, 8, 3]
 */
export const RandomZoom = publish('RandomZoom', Zoom);
