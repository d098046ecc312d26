// The layers that Keras 2 makes when TensorFlow's functions or operators are applied to its symbolic tensors.
import { UnimplementedError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import type { DType } from '../../base/dtypes.js';
import { dtypeOf } from '../../io/graph/attr-values.js';
import type { Subscript } from '../../ops/array/at.js';
import { concat, split, stack } from '../../ops/array/join.js';
import { expandDims, squeeze } from '../../ops/array/shape.js';
import { castValue } from '../../ops/elementwise/cast.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { matmul } from '../../ops/matmul.js';
import { reduceMax, reduceMean, reduceMin, reduceProd, reduceSum } from '../../ops/reduction.js';
import { transpose } from '../../ops/transpose.js';
import { convert } from '../../runtime/convert.js';
import { op, opAll } from '../../runtime/dispatch.js';
import type { Attrs } from '../../tensor/attrs.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { withParameters, type Config } from '../base/configurable.js';
import { anything, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import type { Call } from '../engine/keras-tensor.js';
import { Layer } from '../engine/layer.js';
import * as activations from '../parts/activations.js';

/** It gets the first argument, and the others by keyword. */
type Run = (x: TensorLike, keywords: Record<string, never>) => unknown;

/** `'Name name1 name2'`: an op, and the functions that only apply it to `x`, or to `x` and `y`. */
const PLAIN_OPS = [
  'AddV2 add',
  'Sub subtract',
  'Mul multiply',
  'RealDiv truediv divide realdiv',
  'Pow pow',
  'Maximum maximum',
  'Minimum minimum',
  'SquaredDifference squared_difference',
  'FloorDiv floordiv floor_div',
  'Equal equal eq',
  'NotEqual not_equal ne',
  'Greater greater',
  'GreaterEqual greater_equal',
  'Less less',
  'LessEqual less_equal',
  'Neg negative',
  'Abs abs',
  'Exp exp',
  'Log log',
  'Sqrt sqrt',
  'Rsqrt rsqrt',
  'Square square',
  'Sin sin',
  'Cos cos',
  'Tanh tanh',
  'Sigmoid sigmoid',
  'Relu relu',
  'Relu6 relu6',
  'Elu elu',
  'Softplus softplus',
  'Floor floor',
  'Round round',
  'Identity identity convert_to_tensor',
  'StopGradient stop_gradient',
  'Shape shape',
  'ZerosLike zeros_like',
  'OnesLike ones_like',
];

const given = <T>(value: T | null | undefined): T | undefined => value ?? undefined;

const reducing =
  (reduce: typeof reduceSum): Run =>
  (x, { axis, keepdims }) =>
    reduce(x, given(axis), given(keepdims));

const FUNCTIONS = new Map<string, Run>([
  ...PLAIN_OPS.flatMap((line) => {
    const [type = '', ...names] = line.split(' ');
    const run: Run = (x, { y, other }) =>
      op(
        type,
        [x, y ?? other].filter((input) => input !== undefined),
      );
    return names.map((name): [string, Run] => [name, run]);
  }),
  ...Object.entries<Run>({
    reduce_sum: reducing(reduceSum),
    reduce_mean: reducing(reduceMean),
    reduce_max: reducing(reduceMax),
    reduce_min: reducing(reduceMin),
    reduce_prod: reducing(reduceProd),
    bias_add: (x, { bias, dataFormat }) =>
      op('BiasAdd', [x, bias as never], { data_format: dataFormat ?? 'NHWC' }),
    cast: (x, { dtype }) => castValue(x, dtype as unknown as DType),
    clip_by_value: (x, { clipValueMin, clipValueMax }) =>
      clipByValue(x, clipValueMin as never, clipValueMax as never),
    concat: (x, { axis }) => concat(x as TensorLike[], axis as never),
    expand_dims: (x, { axis }) => expandDims(x, axis as never),
    gelu: (x, { approximate }) => activations.gelu(x, given(approximate)),
    matmul: (x, { b, transposeA, transposeB }) => matmul(x, b as never, given(transposeA), given(transposeB)),
    reshape: (x, { shape }) => op('Reshape', [x, shape as never]),
    silu: (x) => activations.silu(x),
    softmax: (x, { axis }) => activations.softmax(x, given(axis)),
    split: (x, { numOrSizeSplits, axis }) => split(x, numOrSizeSplits as never, given(axis)),
    squeeze: (x, { axis }) => squeeze(x, given(axis)),
    stack: (x, { axis }) => stack(x as TensorLike[], given(axis)),
    tile: (x, { multiples }) => op('Tile', [x, multiples as never]),
    transpose: (x, { perm }) => transpose(x, given(perm)),
    getitem: (x, { sliceSpec }) => convert(x).at(...[sliceSpec].flat().map(subscriptOf)),
  }),
]);

function subscriptOf(key: unknown): Subscript {
  if (!isPlainObject(key)) return key as Subscript;
  return key.class_name === '__ellipsis__' ? '...' : [key.start, key.stop, key.step].join(':');
}

/** Its arguments reach the function as they are, so that a plain number takes the dtype of the tensor beside it. */
class Applying extends Layer {
  override prepareCall({ args, options }: Call): Call {
    return { args, options: { ...options } };
  }
}

class FunctionLayer extends withParameters(Applying, [text('function')]) {
  override call(x: TensorLike, keywords: Config): unknown {
    // `image.transpose` and `strings.split` are other functions.
    const run = FUNCTIONS.get(
      this.function.replace(/^(compat\.v\d\.)?((math|nn|linalg|__operators__)\.)?/, ''),
    );
    if (run) return run(x, keywords as Record<string, never>);
    return refuseCall(`tf.${this.function}`);
  }
}
publish('TFOpLambda', FunctionLayer, 'SlicingOpLambda');

/** An attribute of a NodeDef in JSON. */
function attributeOf(value: Config): unknown {
  const { i, f, b, s, type, list } = value;
  if (isPlainObject(list)) return ((list.i ?? list.f ?? []) as unknown[]).map(Number);
  if (typeof s === 'string') return atob(s);
  return type ? dtypeOf(type as never) : (b ?? Number(i ?? f));
}

/** The ops that a file may name. Some others can reach the host. */
const NODE_TYPES = new Set([
  ...PLAIN_OPS.map((line) => line.split(' ')[0]),
  ...`Add AddN BiasAdd Cast ConcatV2 Pack Unpack Reshape Squeeze ExpandDims Transpose Tile Pad MirrorPad Slice StridedSlice
    Split GatherV2 Sum Mean Max Min Prod ArgMax MatMul BatchMatMulV2 Softmax LeakyRelu Erf ResizeBilinear
    ResizeNearestNeighbor DepthToSpace SpaceToDepth`.split(/\s+/),
]);

function refuseCall(what: string): never {
  throw new UnimplementedError(`it calls ${what}, which is not read from Keras files.`, {
    advice: (spell) =>
      `Give a function that does the same in ${spell('customObjects')}, under the layer's name.`,
  });
}

class NodeLayer extends withParameters(Applying, [
  anything<'nodeDef', { op?: string; attr?: Record<string, Config> }>('nodeDef', {}),
  anything<'constants', Record<string, TensorLike>>('constants', {}),
]) {
  override call(tensors: Tensor | Tensor[]): unknown {
    const { op: type = '', attr = {} } = this.nodeDef;
    if (!NODE_TYPES.has(type)) refuseCall(`the op ${type}`);
    const inputs: TensorLike[] = [tensors].flat();
    for (const [index, value] of Object.entries(this.constants)) inputs.splice(Number(index), 0, value);
    // The dtypes and the length of a list follow from the inputs.
    const stated = Object.entries(attr).filter(([key]) => !/^(_|T(?!runcate)|SrcT$|N$|Index$)/.test(key));
    const attrs = Object.fromEntries(stated.map(([key, value]) => [key, attributeOf(value)])) as Attrs;
    const count = Number(attr.N?.i ?? 0);
    const outputs = opAll(type, count ? [inputs.slice(0, count), ...inputs.slice(count)] : inputs, attrs);
    return outputs.length === 1 ? outputs[0] : outputs;
  }
}
publish('TensorFlowOpLayer', NodeLayer);
