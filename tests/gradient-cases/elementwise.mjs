import * as tf from 'tensorscope';
import { each, positive, real } from '../support/finite-differences.mjs';

const SHAPES = [
  [
    [2, 3],
    [2, 3],
  ],
  [
    [2, 1, 3],
    [2, 1],
  ],
  [[], [3]],
];
const broadcasting = (x, y) => SHAPES.map(([a, b]) => ({ x: x(a), y: y(b) }));
const wide = () => real([3, 4], -3, 8);
const condition = [
  [true, false, true],
  [false, false, true],
];

export default {
  ...each('Abs Asinh Atan Cos Cosh Erf Erfc Exp Expm1 Neg Sigmoid Sin Sinh Square Tanh', { x: real() }),
  ...each('Acos Asin Atanh Tan', { x: real([5], -0.9, 0.9) }),
  ...each('Digamma Inv Lgamma Log Log1p Reciprocal Rsqrt Sqrt', { x: positive() }),
  Acosh: [{ x: real([5], 1.2, 3) }],
  Sign: [{ x: real(), flat: true }],
  Polygamma: [{ a: [1, 2, 3], x: positive() }],
  ...each('ReciprocalGrad RsqrtGrad SigmoidGrad SqrtGrad TanhGrad', { y: positive(), dy: real() }),

  ...each('Add AddV2 Maximum Minimum Mul MulNoNan SquaredDifference Sub', ...broadcasting(real, real)),
  ...each(
    'Atan2 Div DivNoNan FloorMod Mod RealDiv TruncateMod Xdivy Xlog1py Xlogy',
    ...broadcasting(real, positive),
  ),
  Pow: broadcasting(positive, real),
  AddN: [{ inputs: [real(), real(), real()] }],
  Cast: [{ x: real().float32, DstT: tf.float64 }],
  ClipByValue: [
    { t: real([3, 4]), clipValueMin: real([], -1, -0.5), clipValueMax: real([], 0.5, 1) },
    { t: real([3, 4]), clipValueMin: real([3, 4], -1, -0.5), clipValueMax: real([3, 4], 0.5, 1) },
  ],
  Select: [
    { condition, t: real(), e: real() },
    { condition: [true, false], t: real(), e: real() },
  ],
  SelectV2: [{ condition, t: real([3]), e: real([2, 1]) }],

  ...each('Elu LeakyRelu Relu Relu6 Selu Softplus Softsign', { features: wide() }),
  ...each('LeakyReluGrad ReluGrad Relu6Grad SoftplusGrad SoftsignGrad', {
    gradients: wide(),
    features: wide(),
  }),
  ...each('EluGrad SeluGrad', { gradients: real([3, 4]), outputs: real([3, 4], -0.9, 1) }),
  Prelu: [{ x: real([2, 2, 3]), alpha: real([1, 3]) }],
  BiasAdd: [
    { value: real([2, 2, 3]), bias: real([3]) },
    { value: real([2, 3, 1, 2]), bias: real([3]), dataFormat: 'NCHW' },
  ],
  BiasAddGrad: [{ outBackprop: real([2, 2, 3]) }, { outBackprop: real([2, 3, 1, 2]), dataFormat: 'NCHW' }],
  ...each('LogSoftmax Softmax', { logits: real([2, 2, 3]) }),
  SoftmaxCrossEntropyWithLogits: [
    {
      features: real(),
      labels: real(),
      // The op takes each row of labels to sum to one. Its second output is only for its own gradient.
      through: (op, { features, labels }) => op({ features, labels: tf.nn.softmax(labels) }).loss,
    },
  ],
  SparseSoftmaxCrossEntropyWithLogits: [{ features: real(), labels: [2, 0] }],
};
