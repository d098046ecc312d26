// Rows for convolution and pooling, all with SAME padding. `image` is [batch, height, width, channels].

const TO_NCHW = [0, 3, 1, 2];
const TO_NHWC = [0, 2, 3, 1];
const TO_OIHW = [3, 2, 0, 1];

const describe = (what, side, stride, image) =>
  `${what} ${side}×${side}${stride > 1 ? `/${stride}` : ''}, ${image.slice(image[0] > 1 ? 0 : 1).join('×')}`;

function onnxWindow([, height, width], side, stride) {
  const totals = [height, width].map((size) =>
    Math.max(0, (Math.ceil(size / stride) - 1) * stride + side - size),
  );
  const pads = [Math.floor, Math.ceil].flatMap((round) => totals.map((total) => round(total / 2)));
  return { kernel_shape: [side, side], strides: [stride, stride], pads };
}

export function jaxConv({ lax, numpy }, x, w, stride) {
  const y = lax.conv(numpy.transpose(x, TO_NCHW), numpy.transpose(w, TO_OIHW), [stride, stride], 'SAME');
  return numpy.transpose(y, TO_NHWC);
}

export function conv(image, side, filters, stride = 1) {
  return {
    name: `${describe('conv', side, stride, image)}→${filters}`,
    inputs: [image, [side, side, image[3], filters]],
    weights: [1],
    tensorscope: (tf, x, w) => tf.nn.conv2d(x, w, stride, 'SAME'),
    tfjs: (tf, x, w) => tf.conv2d(x, w, stride, 'same'),
    jax: (jax, x, w) => jaxConv(jax, x, w, stride),
    onnx: [{ op: 'Conv', inputs: ['x0', 'x1'], attributes: onnxWindow(image, side, stride) }],
    onnxAxes: { x0: TO_NCHW, x1: TO_OIHW, y: TO_NHWC },
  };
}

export function depthwise(image, side, stride = 1) {
  const attributes = { ...onnxWindow(image, side, stride), group: image[3] };
  return {
    name: describe('depthwise', side, stride, image),
    inputs: [image, [side, side, image[3], 1]],
    weights: [1],
    tensorscope: (tf, x, w) => tf.nn.depthwiseConv2d(x, w, [1, stride, stride, 1], 'SAME'),
    tfjs: (tf, x, w) => tf.depthwiseConv2d(x, w, stride, 'same'),
    onnx: [{ op: 'Conv', inputs: ['x0', 'x1'], attributes }],
    onnxAxes: { x0: TO_NCHW, x1: [2, 3, 0, 1], y: TO_NHWC },
  };
}

// `kind` is max or avg.
export function pool(kind, image, side, stride) {
  const op = kind === 'max' ? 'MaxPool' : 'AveragePool';
  return {
    name: describe(`${kind} pool`, side, stride, image),
    inputs: [image],
    tensorscope: (tf, x) => tf.nn[`${kind}Pool2d`](x, side, stride, 'SAME'),
    tfjs: (tf, x) => tf[`${kind}Pool`](x, side, stride, 'same'),
    onnx: [{ op, inputs: ['x0'], attributes: onnxWindow(image, side, stride) }],
    onnxAxes: { x0: TO_NCHW, y: TO_NHWC },
  };
}

const resize = (image, size) => ({
  name: `resize bilinear, ${image.slice(1).join('×')} to ${size.join('×')}`,
  inputs: [image],
  tensorscope: (tf, x) => tf.image.resize(x, size),
  tfjs: (tf, x) => tf.image.resizeBilinear(x, size, false, true),
});

// The layers of real networks, so that a kernel is not tuned to one shape.
export default [
  conv([1, 224, 224, 3], 3, 32, 2),
  conv([1, 128, 128, 3], 5, 24, 2),
  conv([64, 28, 28, 1], 3, 16),
  conv([64, 14, 14, 16], 3, 32),
  conv([1, 28, 28, 128], 3, 128),
  conv([1, 14, 14, 256], 3, 256),
  conv([1, 56, 56, 64], 3, 128, 2),
  conv([8, 14, 14, 32], 5, 64),
  conv([1, 96, 96, 16], 1, 96),
  conv([1, 14, 14, 384], 1, 64),
  depthwise([1, 112, 112, 96], 3, 2),
  depthwise([1, 14, 14, 384], 3),
  depthwise([1, 7, 7, 960], 3),
  depthwise([1, 28, 28, 144], 5),
  depthwise([1, 56, 56, 96], 5, 2),
  depthwise([1, 64, 64, 18], 3),
  pool('max', [64, 28, 28, 16], 2, 2),
  pool('max', [1, 112, 112, 64], 3, 2),
  pool('avg', [1, 56, 56, 64], 2, 2),
  pool('avg', [1, 28, 28, 128], 3, 1),
  resize([1, 24, 24, 64], [48, 48]),
  resize([1, 336, 560, 3], [224, 224]),
];
