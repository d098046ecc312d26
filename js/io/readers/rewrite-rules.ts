// Ops that TensorFlow has renamed, replaced or fused, each written with ops that the engine has.
import { dtypeCode } from '../../base/dtypes.js';
import type { NDArray } from '../../tensor/ndarray.js';
import { encodeText } from '../../engine/stage.js';
import { readAttrValue } from '../graph/attr-values.js';
import type { AttrValue, AttrValues, TensorProto } from '../graph/graph-def.js';

export const RENAMED = new Map(
  Object.entries({
    BatchMatrixBandPart: 'MatrixBandPart',
    BatchMatrixDiag: 'MatrixDiag',
    BiasAddV1: 'BiasAdd',
    CheckNumericsV2: 'CheckNumerics',
    DeepCopy: 'Identity',
    GuaranteeConst: 'Identity',
    HostConst: 'Const',
    // Enough to look things up in what a checkpoint filled it with.
    MutableHashTableV2: 'HashTableV2',
    ParallelDynamicStitch: 'DynamicStitch',
    Variable: 'VariableV2',
  }),
);

const [FLOAT32, INT32, INT64, BOOL] = (['float32', 'int32', 'int64', 'bool'] as const).map(dtypeCode);
export const QUINT8 = 12;
const text = (value: string): AttrValue => ({ s: encodeText(value) });
const pick = (attr: AttrValues, ...names: string[]): AttrValues =>
  Object.fromEntries(Object.entries(attr).filter(([name]) => names.includes(name)));
export const constantAttrs = (tensor: TensorProto): AttrValues => ({
  dtype: { type: tensor.dtype },
  value: { tensor },
});

export interface Rewriter {
  /** Adds a node, and gives its first output, which is called `output` inside a function. */
  add: (op: string, input: string[], attr: AttrValues, output?: string) => string;
  constant: (tensor: TensorProto) => string;
  /** The value of an input that is a constant, with quantised bytes as plain ones. */
  valueOf: (input: string | undefined) => NDArray | undefined;
}
type Rewrite = [op: string, input: string[], attr: AttrValues];
/** Undefined leaves the node as it is, to be reported as unsupported. */
export type Rule = (
  x: [string, string, string, string, string, ...string[]],
  attr: AttrValues,
  rewriter: Rewriter,
) => Rewrite | undefined;

const int = (value?: AttrValue): TensorProto => ({ dtype: INT32, intVal: [Number(value?.i ?? 0)] });
const float = (value: number): TensorProto => ({ dtype: FLOAT32, floatVal: [value] });

const leftAligned =
  (op: string): Rule =>
  (x, attr) => [op, x, { ...attr, align: text('LEFT_LEFT') }];

const inBlocks =
  (op: string): Rule =>
  ([x, edges], attr, { constant }) => [
    op,
    [x, constant({ ...int(attr.block_size), tensorShape: { dim: [{ size: 2 }] } }), edges],
    { ...pick(attr, 'T', 'Tpaddings'), ...(attr.Tidx && { Tcrops: attr.Tidx }) },
  ];

function paddedConvolution(
  x: string,
  paddings: string,
  filter: string,
  attr: AttrValues,
  { add }: Rewriter,
): Rewrite {
  return [
    'Conv2D',
    [add('MirrorPad', [x, paddings], pick(attr, 'T', 'mode')), filter],
    pick(attr, 'T', 'strides', 'padding'),
  ];
}

/** Weights that were quantised to make the file smaller. */
const dequantize: Rule = ([x, min, max], attr, { valueOf }) => {
  const [levels, low, high] = [valueOf(x), Number(valueOf(min)?.data[0]), Number(valueOf(max)?.data[0])];
  const mode = attr.mode ? readAttrValue(attr.mode, 'string') : 'MIN_COMBINED';
  const isPlain =
    attr.T?.type === QUINT8 && (attr.dtype?.type ?? FLOAT32) === FLOAT32 && (attr.axis?.i ?? -1) === -1;
  if (!levels || !isPlain || !(high >= low) || mode === 'SCALED') return undefined;
  const step = Math.fround((high - low) / 255);
  const first =
    mode === 'MIN_FIRST' && step
      ? Math.sign(low) * Math.round(Math.abs(Math.fround(low / step))) * step
      : low;
  const values = Float32Array.from(levels.data as Uint8Array, (level) => first + level * step);
  const tensorShape = { dim: levels.shape.map((size) => ({ size })) };
  return [
    'Const',
    [],
    constantAttrs({ dtype: FLOAT32, tensorShape, tensorContent: new Uint8Array(values.buffer) }),
  ];
};

const ints = (values: number[], ...shape: number[]): TensorProto => ({
  dtype: INT32,
  tensorShape: { dim: shape.map((size) => ({ size })) },
  intVal: values,
});

/** One slice for each place in the window. With SAME, the padding is fixed only if the strides are 1. */
const patches: Rule = ([images], attr, { add, constant }) => {
  const [sizes = [], strides = [], rates = []] = ['ksizes', 'strides', 'rates'].map((name) =>
    attr[name]?.list?.i?.map(Number),
  );
  const [, height = 0, width = 0] = sizes;
  const reach = sizes.map((size, axis) => (size - 1) * (rates[axis] ?? 1));
  const isSame = readAttrValue(attr.padding ?? {}, 'string') === 'SAME';
  if (!(height > 0 && width > 0 && height * width <= 1024) || (isSame && strides.some((step) => step !== 1)))
    return undefined;
  const T = pick(attr, 'T');
  const edges = reach.flatMap((size) => [size >> 1, size - (size >> 1)]);
  const source = isSame ? add('Pad', [images, constant(ints(edges, 4, 2))], T) : images;
  const slices = Array.from({ length: height * width }, (_, place) => {
    const begin = [0, Math.floor(place / width), place % width, 0].map((at, axis) => at * (rates[axis] ?? 1));
    const end = begin.map((at, axis) => at - (reach[axis] ?? 0) || 2 ** 31 - 1);
    const bounds = [begin, end, strides].map((values) => constant(ints(values, 4)));
    return add('StridedSlice', [source, ...bounds], { ...T, Index: { type: INT32 } });
  });
  return slices.length > 1
    ? ['ConcatV2', [...slices, constant(ints([3]))], { ...T, N: { i: slices.length } }]
    : ['Identity', slices, T];
};

/** One step of tf.contrib's fast LSTM. The gates are in the order input, candidate, forget, output. */
const lstmCell: Rule = (x, attr, { add, constant }) => {
  const [input, cell, hidden, weights, peepInput, peepForget = '', peepOutput = '', bias = ''] = x;
  const T = pick(attr, 'T');
  const unary = (op: string, a: string): string => add(op, [a], T, 'y');
  const binary = (op: string, a: string, b: string): string => add(op, [a, b], T, 'z');
  const peeping = (gate: string, state: string, weight: string): string =>
    unary('Sigmoid', attr.use_peephole?.b ? binary('Add', gate, binary('Mul', state, weight)) : gate);
  const axis = constant(ints([1]));
  const joined = add('ConcatV2', [input, hidden, axis], { ...T, N: { i: 2 } });
  const gates = binary('Add', add('MatMul', [joined, weights], T, 'product'), bias);
  const split = add('Split', [axis, gates], { ...T, num_split: { i: 4 } });
  const gate = (index: number): string => `${split.replace(/:0$/, '')}:${index}`;
  const i = peeping(gate(0), cell, peepInput);
  const candidate = unary('Tanh', gate(1));
  const f = peeping(binary('Add', gate(2), constant(float(attr.forget_bias?.f ?? 1))), cell, peepForget);
  const clip = attr.cell_clip?.f ?? 3;
  let state = binary('Add', binary('Mul', candidate, i), binary('Mul', cell, f));
  if (clip > 0) state = add('ClipByValue', [state, constant(float(-clip)), constant(float(clip))], T);
  const [o, squashed] = [peeping(gate(3), state, peepOutput), unary('Tanh', state)];
  const outputs = [i, state, f, o, candidate, squashed, binary('Mul', squashed, o)];
  return ['IdentityN', outputs, { T: { list: { type: outputs.map(() => attr.T?.type ?? 0) } } }];
};

export const RULES = new Map(
  Object.entries<Rule>({
    TopK: ([x], attr, { constant }) => ['TopKV2', [x, constant(int(attr.k))], pick(attr, 'T', 'sorted')],
    InTopK: ([x, targets], attr, { constant }) => [
      'InTopKV2',
      [x, targets, constant({ dtype: attr.T?.type ?? INT32, intVal: int(attr.k).intVal })],
      pick(attr, 'T'),
    ],
    NonMaxSuppression: (x, attr, { constant }) => [
      'NonMaxSuppressionV2',
      [...x, constant(float(attr.iou_threshold?.f ?? 0.5))],
      {},
    ],
    FakeQuantWithMinMaxArgs: ([x], attr, { constant }) => [
      'FakeQuantWithMinMaxVars',
      [x, constant(float(attr.min?.f ?? -6)), constant(float(attr.max?.f ?? 6))],
      pick(attr, 'num_bits', 'narrow_range'),
    ],
    BatchNormWithGlobalNormalization: ([x, mean, variance, offset, scale], attr, { add }) => [
      'FusedBatchNorm',
      [
        x,
        attr.scale_after_normalization?.b ? scale : add('OnesLike', [scale], pick(attr, 'T'), 'y'),
        offset,
        mean,
        variance,
      ],
      { ...pick(attr, 'T'), epsilon: attr.variance_epsilon ?? {}, is_training: { b: false } },
    ],
    Reverse: ([x, flags], attr, { add }) => {
      const axes = add('Where', [flags], { T: { type: BOOL } }, 'index');
      const vector = add('Squeeze', [axes], { T: { type: INT64 }, squeeze_dims: { list: { i: [1] } } });
      return ['ReverseV2', [x, vector], { ...pick(attr, 'T'), Tidx: { type: INT64 } }];
    },
    MaxPoolV2: ([x, ...windows], attr, { valueOf }) => {
      const [ksize, strides] = windows
        .map(valueOf)
        .map((value) => value && { list: { i: Array.from(value.data as Int32Array) } });
      return ksize && strides && ['MaxPool', [x], { ...attr, ksize, strides }];
    },
    FusedPadConv2D: ([x, paddings, filter], attr, rewriter) =>
      paddedConvolution(x, paddings, filter, attr, rewriter),
    FusedResizeAndPadConv2D: ([x, size, paddings, filter], attr, rewriter) => {
      const attrs = { ...pick(attr, 'T'), align_corners: attr.resize_align_corners ?? { b: false } };
      return paddedConvolution(
        rewriter.add('ResizeBilinear', [x, size], attrs, 'resized_images'),
        paddings,
        filter,
        attr,
        rewriter,
      );
    },
    // Unlike the op that it replaced, this one means a scalar by a shape without dimensions.
    PlaceholderV2: (x, attr) => ['Placeholder', x, attr],
    SpaceToBatch: inBlocks('SpaceToBatchND'),
    BatchToSpace: inBlocks('BatchToSpaceND'),
    MatrixDiagV2: leftAligned('MatrixDiagV3'),
    MatrixDiagPartV2: leftAligned('MatrixDiagPartV3'),
    MatrixSetDiagV2: leftAligned('MatrixSetDiagV3'),
    Dequantize: dequantize,
    ExtractImagePatches: patches,
    LSTMBlockCell: lstmCell,
    // What a graph prints for its author's debugging is left out.
    Print: ([x], attr) => ['Identity', [x], pick(attr, 'T')],
    PrintV2: () => ['NoOp', [], {}],
  }),
);
