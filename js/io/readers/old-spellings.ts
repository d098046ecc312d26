// Ops that TensorFlow has renamed, replaced or fused, rewritten with the engine's. A node keeps its name and its
// outputs, and any nodes that it needs are added under that name.
import { dtypeCode } from '../../core/dtypes.js';
import { NDArray } from '../../core/ndarray.js';
import { encodeText } from '../../core/stage.js';
import { borrow } from '../../core/transfer.js';
import { readAttrValue, shapeOf, uploadProto } from '../graph/attr-values.js';
import type {
  AttrValue,
  AttrValues,
  FunctionDef,
  GraphDef,
  NodeDef,
  TensorProto,
} from '../graph/graph-def.js';
import { producerName } from '../graph/node-order.js';

const RENAMED = new Map(
  Object.entries({
    BatchMatrixBandPart: 'MatrixBandPart',
    BatchMatrixDiag: 'MatrixDiag',
    BiasAddV1: 'BiasAdd',
    CheckNumericsV2: 'CheckNumerics',
    DeepCopy: 'Identity',
    GuaranteeConst: 'Identity',
    HostConst: 'Const',
    ParallelDynamicStitch: 'DynamicStitch',
    Variable: 'VariableV2',
  }),
);

const [FLOAT32, INT32, UINT8, INT64, BOOL] = (['float32', 'int32', 'uint8', 'int64', 'bool'] as const).map(
  dtypeCode,
);
const QUINT8 = 12;
const text = (value: string): AttrValue => ({ s: encodeText(value) });
const pick = (attr: AttrValues, ...names: string[]): AttrValues =>
  Object.fromEntries(Object.entries(attr).filter(([name]) => names.includes(name)));
const constantAttrs = (tensor: TensorProto): AttrValues => ({
  dtype: { type: tensor.dtype },
  value: { tensor },
});

interface Rewriter {
  /** Adds a node, and gives its first output, which is called `output` inside a function. */
  add: (op: string, input: string[], attr: AttrValues, output?: string) => string;
  constant: (tensor: TensorProto) => string;
  /** The value of an input that is a constant, with quantised bytes as plain ones. */
  valueOf: (input: string) => NDArray | undefined;
}
type Rewrite = [op: string, input: string[], attr: AttrValues];
/** Undefined leaves the node as it is, to be reported as unsupported. */
type Rule = (
  x: [string, string, string, string, string],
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

const RULES = new Map(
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
  }),
);

/** Version 1 calls a function by using its name as an op. */
function callRule({ signature }: FunctionDef): Rule {
  const types = (args: { type?: number }[] = []): AttrValue => ({
    list: { type: args.map(({ type = 0 }) => type) },
  });
  const attr = {
    f: { func: { name: signature?.name } },
    Tin: types(signature?.inputArg),
    Tout: types(signature?.outputArg),
  };
  return (x) => ['StatefulPartitionedCall', x, attr];
}

/** Quantised weights that only a Dequantize used become plain bytes, so that they can be looked at. */
function withPlainLevels(defs: NodeDef[]): NodeDef[] {
  const isLevels = ({ op, attr }: NodeDef): boolean =>
    op === 'Const' && attr?.value?.tensor?.dtype === QUINT8;
  const used = new Set(defs.some(isLevels) ? defs.flatMap((def) => def.input ?? []).map(producerName) : []);
  return defs.map((def) =>
    isLevels(def) && !used.has(def.name)
      ? { ...def, attr: constantAttrs({ ...def.attr?.value?.tensor, dtype: UINT8 }) }
      : def,
  );
}

function rewriteNodes(defs: NodeDef[], rules: Map<string | undefined, Rule>, inFunction: boolean): NodeDef[] {
  const byName = new Map(defs.map((def) => [def.name, def]));
  const valueOf: Rewriter['valueOf'] = (input) => {
    const def = byName.get(producerName(input));
    const tensor = def?.op === 'Const' ? def.attr?.value?.tensor : undefined;
    const pointer = tensor && uploadProto(tensor.dtype === QUINT8 ? { ...tensor, dtype: UINT8 } : tensor);
    return pointer ? borrow(pointer, (value) => NDArray.from(value)) : undefined;
  };
  const rewritten = defs.flatMap((def) => {
    const rule = rules.get(def.op);
    if (!rule) return { ...def, op: RENAMED.get(def.op) ?? def.op };
    const isControl = (input: string): boolean => input.startsWith('^');
    const data = def.input?.filter((input) => !isControl(input)) ?? [];
    const added: NodeDef[] = [];
    const add: Rewriter['add'] = (op, input, attr, output = 'output') => {
      let name = `${def.name}/${op}`;
      while (byName.has(name)) name += '_';
      byName.set(name, def);
      added.push({ name, op, input, attr });
      return inFunction ? `${name}:${output}:0` : name;
    };
    // In a version 1 loop a constant has to wait for something in the loop.
    const constant: Rewriter['constant'] = (tensor) =>
      add(
        'Const',
        data.slice(0, 1).map((input) => `^${producerName(input)}`),
        constantAttrs(tensor),
      );
    const [op, input, attr] =
      rule(data as Parameters<Rule>[0], def.attr ?? {}, { add, constant, valueOf }) ?? [];
    const isWhole = op && [...(input ?? []), ...added.flatMap((node) => node.input)].every(Boolean);
    return isWhole
      ? [...added, { ...def, op, input: [...(input ?? []), ...(def.input?.filter(isControl) ?? [])], attr }]
      : def;
  });
  return withPlainLevels(rewritten);
}

/** The first producer version in which a placeholder's shape without dimensions means a scalar, and not "unknown". */
const SCALAR_PLACEHOLDERS = 22;

export function modernise(graphDef: GraphDef): GraphDef {
  const { node = [], library, versions } = graphDef;
  const producer = versions?.producer ?? 0;
  for (const { op, attr } of node) {
    if (op === 'Placeholder' && producer < SCALAR_PLACEHOLDERS && attr && !shapeOf(attr.shape?.shape)?.length)
      attr.shape = { shape: { unknownRank: true } };
  }
  const functions = library?.function ?? [];
  for (const def of functions) def.nodeDef &&= rewriteNodes(def.nodeDef, RULES, true);
  const calls = functions.map((def) => [def.signature?.name, callRule(def)] as const);
  return {
    ...graphDef,
    node: rewriteNodes(node, new Map([...RULES, ...calls]), false),
    versions: { ...versions, producer: Math.max(producer, SCALAR_PLACEHOLDERS) },
  };
}
