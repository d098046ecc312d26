// What the ops that read an input say about it. A file often declares less: no channels, no size, or no shape at all.
import { arrayTypeOf, isDType } from '../base/dtypes.js';
import { OpError } from '../base/errors.js';
import { elementCount, type PartialShape } from '../base/shape.js';
import { staticValue } from '../runtime/convert.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import { Session } from '../runtime/session.js';
import { NDArray } from '../tensor/ndarray.js';

const KEEPS_SHAPE = /^(Identity|Cast|Add|AddV2|BiasAdd|Sub|Mul|RealDiv|Maximum|Minimum|FakeQuant\w+)$/;
const KEEPS_CHANNELS = new RegExp(`${KEEPS_SHAPE.source}|^(Pad|PadV2|MirrorPad|Resize\\w+)$`);
const CONVOLUTION = /^_?(Fused)?(Conv2D|DepthwiseConv2dNative)$/;
const MATMUL = /^_?(Fused)?MatMul$/;
const UPSAMPLING = /^(Resize\w+|Conv2DBackpropInput|DepthToSpace)$/;
/** The sides of the pictures that classifiers are commonly trained on. */
const USUAL_SIDES = [28, 32, 48, 64, 96, 112, 128, 150, 160, 180, 192, 224, 227, 256, 299];

/** The ops that read a tensor, directly or through ops of the types `through`, the nearest first. */
function readersOf(tensor: GraphTensor, through: RegExp): Operation[] {
  const reached = new Set([tensor]);
  // Operations are listed after their inputs.
  return tensor.graph.getOperations().filter((op) => {
    const isReader = op.inputs.some((input) => reached.has(input));
    if (isReader && through.test(op.type)) for (const output of op.outputs) reached.add(output);
    return isReader;
  });
}

const readerOf = (tensor: GraphTensor, type: RegExp, through = KEEPS_SHAPE): Operation | undefined =>
  readersOf(tensor, through).find((op) => type.test(op.type));

/** The length of the rows that a dense layer takes from the tensor. */
export function denseInputSize(tensor: GraphTensor): number | undefined {
  const layer = readerOf(tensor, MATMUL);
  return layer?.inputs[1]?.shape?.[layer.attributes.transpose_b ? 1 : 0] ?? undefined;
}

/** The shape that the model first gives the input, as when it makes a row of 784 into 28 by 28 pixels. */
export const reshapedTo = (input: GraphTensor): PartialShape =>
  readerOf(input, /^Reshape$/)?.outputs[0]?.shape ?? null;

/** How the first convolution reads the input. */
export function convolutionOf(input: GraphTensor): { channels: number | null; isFirst: boolean } | undefined {
  const layer = readerOf(input, CONVOLUTION, KEEPS_CHANNELS);
  if (!layer) return undefined;
  return { channels: layer.inputs[1]?.shape?.[2] ?? null, isFirst: layer.attributes.data_format === 'NCHW' };
}

/** Whether the model itself scales pixels down from 0 to 255, or takes away a mean of that size. */
export function scalesBytes(input: GraphTensor): boolean {
  return readersOf(input, KEEPS_SHAPE).some(({ type, inputs }) => {
    const constant = inputs.find(({ op }) => op.type === 'Const');
    const size = Math.abs(Number(constant && staticValue(constant)?.data[0]));
    const scale = type === 'Mul' ? 1 / size : size;
    return /^(Mul|RealDiv|Sub|Add|AddV2|BiasAdd)$/.test(type) && scale >= 100 && scale <= 256;
  });
}

/** Such a model adds or joins features of several scales, which match only if each halving is exact. */
export function shrinksAndGrows(input: GraphTensor): boolean {
  const ops = readersOf(input, /./);
  const hasStride = ({ attributes: { strides } }: Operation): boolean =>
    Array.isArray(strides) && strides.some((stride) => stride > 1);
  const first = ops.findIndex(hasStride);
  return first >= 0 && ops.slice(first).some(({ type }) => UPSAMPLING.test(type));
}

/** How many elements `tensor` has when the input has that shape, or 0 if the model refuses the shape. */
function countFor(session: Session, tensor: GraphTensor, input: GraphTensor, shape: number[]): number {
  const dtype = isDType(input.dtype) ? input.dtype : 'float32';
  const zeros = new NDArray(dtype, shape, new (arrayTypeOf(dtype))(elementCount(shape)));
  try {
    return session.run(tensor, new Map([[input, zeros]])).size;
  } catch (error) {
    if (error instanceof OpError) return 0;
    throw error;
  }
}

/** Where a dense layer reads flattened features, only some sizes of picture fit. This tries the usual squares. */
export function sideForDenseLayer(
  input: GraphTensor,
  shapeFor: (side: number) => number[],
): number | undefined {
  const flatten = readersOf(input, /./).find(
    ({ type, inputs: [features], outputs: [rows] }) =>
      type === 'Reshape' && features?.shape?.length === 4 && !features.shape[2] && rows?.shape?.length === 2,
  );
  const wanted = flatten && denseInputSize(flatten.outputs[0] as GraphTensor);
  if (!wanted) return undefined;
  const session = new Session({ graph: input.graph });
  try {
    for (const side of USUAL_SIDES) {
      const count = countFor(session, flatten.inputs[0] as GraphTensor, input, shapeFor(side));
      if (count >= wanted) return count === wanted ? side : undefined;
    }
    return undefined;
  } finally {
    session.close();
  }
}
