import * as tf from 'tensorscope';
import { real } from '../support/finite-differences.mjs';

const IMAGE = [2, 4, 3, 2];
const image = () => real(IMAGE, -1, 1);
const filter = () => real([2, 2, 2, 2], -1, 1);
const strided = { strides: [1, 2, 2, 1], padding: 'SAME' };
const dilated = { strides: [1, 1, 1, 1], padding: 'VALID', dilations: [1, 2, 1, 1] };
const padded = { strides: [1, 2, 2, 1], padding: 'EXPLICIT', explicitPaddings: [0, 0, 1, 0, 0, 1, 0, 0] };
const channelsFirst = { strides: [1, 1, 1, 1], padding: 'VALID', dataFormat: 'NCHW' };
const pool = { ksize: [1, 3, 2, 1], ...strided };

/** The three passes of a convolution whose output has this many channels. */
function passes(type, channels) {
  const windows = [
    [strided, 2],
    [dilated, 2],
    [padded, 2],
  ];
  const backward = (inputs) =>
    windows.map(([window, width]) => ({
      ...inputs,
      ...window,
      outBackprop: real([2, 2, width, channels], -1, 1),
    }));
  return {
    [type]: [
      ...windows.map(([window]) => ({ input: image(), filter: filter(), ...window })),
      { input: real([1, 2, 3, 3], -1, 1), filter: filter(), ...channelsFirst },
    ],
    [`${type}BackpropInput`]: backward({ inputSizes: IMAGE, filter: filter() }),
    [`${type}BackpropFilter`]: backward({ input: image(), filterSizes: [2, 2, 2, 2] }),
  };
}

const fusions = (inputs, shape) => [
  ...['Relu', 'Relu6', 'Elu', 'LeakyRelu', 'Sigmoid', 'Tanh'].map((activation) => ({
    ...inputs,
    args: [real(shape.slice(-1))],
    fusedOps: ['BiasAdd', activation],
  })),
  { ...inputs, args: [real(shape), real(shape.slice(-1))], fusedOps: ['Add', 'Prelu'] },
];

/** These ops are given the pool's own result, which only says where the maxima are. */
const routed = (shape) => ({
  origInput: image(),
  grad: real(shape),
  ...pool,
  through: (op, given) =>
    op({ ...given, origOutput: tf.rawOps.MaxPool({ input: given.origInput, ...pool }) }),
});

const RULES = [{}, { alignCorners: true }, { halfPixelCenters: true }];
const resizing = (inputs) => RULES.map((rule) => ({ ...inputs, ...rule }));
const small = () => real([1, 2, 3, 2]);
const large = () => real([1, 5, 2, 2]);

export default {
  ...passes('Conv2D', 2),
  ...passes('DepthwiseConv2dNative', 4),
  _FusedConv2D: fusions({ input: image(), filter: filter(), ...strided }, [2, 2, 2, 2]),
  FusedDepthwiseConv2dNative: fusions({ input: image(), filter: filter(), ...strided }, [2, 2, 2, 4]),
  _FusedMatMul: fusions({ a: real([4, 3]), b: real([5, 3]), transposeB: true }, [4, 5]),

  MaxPool: [
    { input: image(), ...pool },
    { input: image(), ...pool, ...padded },
  ],
  MaxPoolGrad: [routed([2, 2, 2, 2])],
  MaxPoolGradGrad: [routed(IMAGE)],
  AvgPool: [
    { value: image(), ...pool },
    { value: image(), ksize: [1, 1, 2, 2], ...channelsFirst },
  ],
  AvgPoolGrad: [{ origInputShape: IMAGE, grad: real([2, 2, 2, 2]), ...pool }],

  ResizeBilinear: resizing({ images: small().float32, size: [5, 2] }),
  ResizeBilinearGrad: resizing({ grads: large().float32, originalImage: small() }),
  ResizeNearestNeighbor: resizing({ images: small(), size: [5, 2] }),
  ResizeNearestNeighborGrad: resizing({ grads: large(), size: [2, 3] }),
};
