import { bools, fixed, fraction, positive, real, uniform } from '../inputs.mjs';
import { FLOATS, narrow, only, rows, wide } from './row.mjs';

const one = (make) => (n) => [make([n])];
const two =
  (first, second = first) =>
  (n) => [first([n]), second([n])];
const exponents = (shape) => uniform(shape, 0, 5);

const BROADCASTS = {
  'a scalar': (n) => [[n], []],
  'a scalar first': (n) => [[], [n]],
  'a row': (n) => [wide(n), [1000]],
  'a column': (n) => [wide(n), [n / 1000, 1]],
  'a row of 3': (n) => [[Math.floor(n / 3), 3], [3]],
  'a column beside 4': (n) => [narrow(n), [n / 4, 1]],
  'an outer product': (n) => [[n / 1000, 1], [1000]],
  'a short middle axis': (n) => [
    [n / 10, 5, 2],
    [n / 10, 1, 2],
  ],
};

const CASTS = ['float32', 'float64', 'int32', 'int64', 'uint8', 'bool', 'float16'];

export default [
  rows('Abs Neg Round Sign Square Ceil Floor Rint IsFinite IsInf IsNan OnesLike ZerosLike', '', one(real)),
  rows('Asinh Atan Cos Cosh Erf Erfc Exp Expm1 Sigmoid Sin Sinh Tan Tanh BesselI0e BesselI1e', '', one(real)),
  rows('Elu LeakyRelu Relu Relu6 Selu Softplus Softsign', '', one(real)),
  rows('Acos Asin Atanh Erfinv Ndtri', '', one(fraction)),
  rows('Acosh Digamma Inv Lgamma Log Log1p Reciprocal Rsqrt Sqrt', '', one(positive)),
  rows('Invert', '', one(real)),
  rows('LogicalNot', '', one(bools), only('bool')),
  rows('CheckNumerics', '', one(real), { attrs: { message: '' } }),
  rows('Bucketize', '', one(real), { attrs: { boundaries: [-3, -2, -1, 0, 1, 2, 3] } }),
  CASTS.map((DstT) =>
    rows('Cast', `to ${DstT}`, one(positive), {
      attrs: { DstT },
      dtypes: CASTS.filter((dtype) => dtype !== DstT),
    }),
  ),
  rows('Bitcast', '', one(real), { attrs: { type: 'uint8' } }),

  rows('Add AddV2 Sub Mul MulNoNan Maximum Minimum SquaredDifference Atan2', '', two(real)),
  rows('Equal NotEqual Greater GreaterEqual Less LessEqual BitwiseAnd BitwiseOr BitwiseXor', '', two(real)),
  rows('Div DivNoNan RealDiv FloorDiv TruncateDiv FloorMod Mod TruncateMod', '', two(real, positive)),
  rows('Xdivy Xlog1py Xlogy LeftShift RightShift', '', two(real, positive)),
  rows('Div FloorDiv FloorMod', 'a scalar', (n) => [uniform([n], -1000, 1000), fixed(7)]),
  rows('LogicalAnd LogicalOr', '', two(bools), only('bool')),
  rows('Pow', '', two(positive, exponents)),
  [2, 3].map((power) => rows('Pow', `to ${power}`, (n) => [real([n]), fixed(power)])),
  [0.5, -1, 2.2].map((power) => rows('Pow', `to ${power}`, (n) => [positive([n]), fixed(power)], FLOATS)),
  rows('Pow', 'of 2', (n) => [fixed(2), exponents([n])]),
  rows('Igamma Igammac', '', two(positive), { target: null }),
  rows('Polygamma', '', (n) => [fixed(1), positive([n])]),
  rows('Betainc', '', (n) => [fixed(2), fixed(3.5), fraction([n])]),
  Object.entries(BROADCASTS).map(([layout, shapes]) =>
    rows('AddV2 Mul RealDiv Maximum Less', layout, (n) => shapes(n).map(positive)),
  ),

  rows('ReciprocalGrad RsqrtGrad SigmoidGrad SqrtGrad TanhGrad', '', two(fraction, real)),
  rows('EluGrad SeluGrad LeakyReluGrad ReluGrad Relu6Grad SoftplusGrad SoftsignGrad', '', two(real)),
  rows('AddN', '', (n) => [[real([n]), real([n]), real([n])]]),
  rows('ClipByValue', '', (n) => [real([n]), fixed(-1), fixed(2)]),
  rows('Select SelectV2', '', (n) => [bools([n]), real([n]), real([n])]),
  rows('Select', 'rows of 4', (n) => [bools([n / 4]), real(narrow(n)), real(narrow(n))]),
  rows('SelectV2', 'a scalar', (n) => [bools([n]), real([n]), fixed(0)]),
  rows('SelectV2', 'a column', (n) => [bools([n / 1000, 1]), real(wide(n)), real(wide(n))]),
  [4, 100].map((depth) => [
    rows('BiasAdd Prelu', `${depth} channels`, (n) => [real([n / depth, depth]), real([depth])]),
    rows('BiasAddGrad', `${depth} channels`, (n) => [real([n / depth, depth])]),
  ]),
  Object.entries({ FakeQuantWithMinMaxVars: [], FakeQuantWithMinMaxVarsPerChannel: [1000] }).map(
    ([type, shape]) =>
      rows(type, '', (n) => [real(wide(n)), uniform(shape, -3, -2), positive(shape)], only('float32')),
  ),
];
