// A row is one piece of work, spelled once for each engine:
//   name         what the table shows
//   inputs       the shapes of its float32 inputs
//   weights      the positions of inputs that a model would hold, which a peer may prepare ahead
//   flops        puts it in the "peak" table
//   tensorscope  (tf, ...inputs) => tensor
//   tfjs         (tf, ...inputs) => tensor
//   jax          (jax, ...inputs) => array, run under jit
//   onnx         the nodes of a model whose inputs are x0, x1, ... and whose output is y
//   onnxAxes     by those names, the transposes into ONNX's layout and out of it, which are not timed
// An engine that cannot do the work is left out. The functions here make rows that several sets share.

const size = (shape) => shape.join('×');

/** Our side of a row as a tf.function, which is to tensorscope what jit is to jax-js. */
export function traced(work) {
  let compiled;
  return (tf, ...inputs) => (compiled ??= tf.function((...all) => work(tf, ...all)))(...inputs);
}

export function matmul(name, a, b, { transposeA = false, transposeB = false } = {}) {
  const flip = (jax, x, wanted) => (wanted ? jax.numpy.matrixTranspose(x) : x);
  const attributes = { transA: Number(transposeA), transB: Number(transposeB) };
  return {
    name: `matmul ${name}`,
    inputs: [a, b],
    weights: [1],
    tensorscope: (tf, x, y) => tf.matmul(x, y, transposeA, transposeB),
    tfjs: (tf, x, y) => tf.matMul(x, y, transposeA, transposeB),
    jax: (jax, x, y) => jax.numpy.matmul(flip(jax, x, transposeA), flip(jax, y, transposeB)),
    onnx: [
      { inputs: ['x0', 'x1'], ...(transposeA || transposeB ? { op: 'Gemm', attributes } : { op: 'MatMul' }) },
    ],
  };
}

export function unary(name, onnxOp, shape) {
  return {
    name: `${name}, ${size(shape)}`,
    inputs: [shape],
    tensorscope: (tf, x) => tf[name](x),
    tfjs: (tf, x) => tf[name](x),
    jax: (jax, x) => jax.numpy[name](x),
    onnx: [{ op: onnxOp, inputs: ['x0'] }],
  };
}

export function sum(shape, axis) {
  return {
    name: `sum over axis ${axis}, ${size(shape)}`,
    inputs: [shape],
    tensorscope: (tf, x) => tf.reduceSum(x, axis),
    tfjs: (tf, x) => tf.sum(x, axis),
    jax: (jax, x) => jax.numpy.sum(x, axis),
    onnx: [{ op: 'ReduceSum', inputs: ['x0', [axis]], attributes: { keepdims: 0 } }],
  };
}

// jax-js is left out: its transpose is a view that moves nothing.
export function transpose(shape, perm) {
  return {
    name: `transpose${shape.length > 2 ? ` to ${perm.join('')}` : ''}, ${size(shape)}`,
    inputs: [shape],
    tensorscope: (tf, x) => tf.transpose(x, perm),
    tfjs: (tf, x) => tf.transpose(x, perm),
    onnx: [{ op: 'Transpose', inputs: ['x0'], attributes: { perm } }],
  };
}

export function add(a, b) {
  return {
    name: `add, ${size(a)} + ${size(b)}`,
    inputs: [a, b],
    weights: [1],
    tensorscope: (tf, x, y) => tf.add(x, y),
    tfjs: (tf, x, y) => tf.add(x, y),
    jax: (jax, x, y) => jax.numpy.add(x, y),
    onnx: [{ op: 'Add', inputs: ['x0', 'x1'] }],
  };
}
