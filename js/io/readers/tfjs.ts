// A TF.js graph model: a GraphDef in JSON whose constants are kept in shard files beside it.
import { describe } from '../../base/describe.js';
import { dtypeCode, isDType, type DType } from '../../base/dtypes.js';
import { checked, engine } from '../../engine/engine.js';
import { InvalidArgumentError, ResourceExhaustedError } from '../../base/errors.js';
import { asShape, elementCount, shapeText } from '../../base/shape.js';
import { borrow, readRaw, uploadRaw } from '../../engine/transfer.js';
import { joinFile } from '../common/sources.js';
import { dtypeOf, shapeProto } from '../graph/attr-values.js';
import type { GraphDef, TensorProto } from '../graph/graph-def.js';
import { readJson } from './json.js';
import { checkShardPath } from './shard-paths.js';

interface Weight {
  name: string;
  shape: number[];
  dtype: string;
  quantization?: { dtype: string; scale?: number; min?: number };
}

export interface ModelJson {
  format?: string;
  signature?: unknown;
  /** Where early converters put the signature. */
  userDefinedMetadata?: { signature?: unknown };
  modelTopology?: Record<string, unknown>;
  weightsManifest?: { paths: string[]; weights: Weight[] }[];
}

const STORED_SIZES = new Map(
  Object.entries({ float32: 4, int32: 4, bool: 1, complex64: 8, float16: 2, uint16: 2, uint8: 1 }),
);
const MAX_WEIGHT_BYTES = 2 ** 31;

/** Whether an entry of the manifest has fields of the right types, and only numbers are quantised. */
function isWeight(weight: unknown): boolean {
  const { name, shape, dtype, quantization } = Object(weight) as Record<string, unknown>;
  const { dtype: levels } = Object(quantization) as Record<string, unknown>;
  return (
    typeof name === 'string' &&
    typeof dtype === 'string' &&
    Array.isArray(shape) &&
    shape.every(Number.isInteger) &&
    (!quantization ||
      (['float32', 'int32'].includes(dtype) && ['uint8', 'uint16', 'float16'].includes(levels as string)))
  );
}

/** The bytes that a weight takes in its shards. For strings, the least that it can take. */
export function storedBytes({ name, shape, dtype, quantization }: Weight): number {
  const stored = quantization ? quantization.dtype : dtype;
  const size = stored === 'string' ? 4 : STORED_SIZES.get(stored);
  if (!size)
    throw new InvalidArgumentError(`the weight '${name}' is stored as ${describe(stored)}, which is unknown`);
  const bytes = elementCount(asShape(shape)) * size;
  if (bytes < MAX_WEIGHT_BYTES) return bytes;
  throw new ResourceExhaustedError(`the weight '${name}' has shape ${shapeText(shape)}, which is too large`);
}

function converted(bytes: Uint8Array, from: DType, to: DType, count: number): Uint8Array {
  if (from === to) return bytes;
  return borrow(uploadRaw(from, [count], bytes), (tensor) =>
    borrow(checked(engine.castTensor(tensor, dtypeCode(to))), readRaw),
  ) as Uint8Array;
}

/** The elements as the graph wants them: the converter stores 64-bit types in 32 bits, and may quantise. */
export function numbersOf(weight: Weight, bytes: Uint8Array, wanted: DType): Uint8Array {
  const count = elementCount(weight.shape);
  const { dtype: stored = weight.dtype, scale, min } = weight.quantization ?? {};
  if (!stored.startsWith('uint')) return converted(bytes, stored as DType, wanted, count);
  if (typeof scale !== 'number' || typeof min !== 'number')
    throw new InvalidArgumentError(`the quantised weight '${weight.name}' has no scale or min`);
  const levels = stored === 'uint8' ? bytes : new Uint16Array(Uint8Array.from(bytes).buffer);
  const isWhole = weight.dtype === 'int32';
  const values = new (isWhole ? Int32Array : Float32Array)(count);
  for (let i = 0; i < count; i++) {
    const value = (levels[i] as number) * scale + min;
    values[i] = isWhole ? Math.round(value) : value;
  }
  return converted(new Uint8Array(values.buffer), isWhole ? 'int32' : 'float32', wanted, count);
}

const joined = (shards: Uint8Array[]): Uint8Array =>
  shards.length === 1 ? (shards[0] as Uint8Array) : joinFile(shards);

/** Gives the constants their values from one group of shards. */
function fillConstants(
  constants: Map<string, TensorProto[]>,
  weights: Weight[],
  bytes: Uint8Array,
  files: string,
): void {
  let at = 0;
  const take = (length: number): Uint8Array => {
    if ((at += length) <= bytes.length) return bytes.subarray(at - length, at);
    const needed = Math.max(
      at,
      weights.reduce((sum, weight) => sum + storedBytes(weight), 0),
    );
    throw new InvalidArgumentError(
      `the weights in ${files} are truncated: there are ${bytes.length} bytes of ${needed}. Download or copy them again`,
    );
  };
  const takeString = (): Uint8Array => take(take(4).reduceRight((length, byte) => length * 256 + byte));
  for (const weight of weights) {
    const stringVal: Uint8Array[] = [];
    if (weight.dtype === 'string')
      while (stringVal.length < elementCount(weight.shape)) stringVal.push(takeString());
    const stored = weight.dtype === 'string' ? undefined : take(storedBytes(weight));
    for (const tensor of constants.get(weight.name) ?? []) {
      const dtype = dtypeOf(tensor.dtype);
      if (!stored !== (dtype === 'string') || (weight.dtype === 'complex64' && dtype !== 'complex64'))
        throw new InvalidArgumentError(
          `the weight '${weight.name}' is ${weight.dtype}, but its node is ${dtype}`,
        );
      tensor.tensorShape = shapeProto(weight.shape);
      if (!stored) tensor.stringVal = stringVal;
      else if (dtype === 'float32' && weight.quantization?.dtype === 'float16') tensor.halfContent = stored;
      else tensor.tensorContent = isDType(dtype) ? numbersOf(weight, stored, dtype) : stored;
    }
    constants.delete(weight.name);
  }
  if (at < bytes.length) {
    throw new InvalidArgumentError(
      `the weights in ${files} have ${bytes.length} bytes, but the model lists ${at}. Are they another model's?`,
    );
  }
}

/** Leaves only the fields that TensorFlow knows in the graph's constants. */
export function widenHalves(graphDef: GraphDef): GraphDef {
  for (const { attr } of graphDef.node ?? []) {
    const tensor = attr?.value?.tensor;
    if (!tensor?.halfContent) continue;
    tensor.tensorContent = converted(tensor.halfContent, 'float16', 'float32', tensor.halfContent.length / 2);
    delete tensor.halfContent;
  }
  return graphDef;
}

function isGroup(group: unknown): boolean {
  const { paths, weights } = Object(group) as Record<string, unknown>;
  return Array.isArray(paths) && Array.isArray(weights);
}

/** The manifest, once its form is checked. */
export function groupsOf(model: ModelJson): NonNullable<ModelJson['weightsManifest']> {
  const groups = model.weightsManifest ?? [];
  if (!Array.isArray(groups) || !groups.every(isGroup))
    throw new InvalidArgumentError("its weightsManifest is not a list of groups with 'paths' and 'weights'");
  for (const weight of groups.flatMap((group): unknown[] => group.weights)) {
    if (isWeight(weight)) continue;
    throw new InvalidArgumentError(
      `the weight ${describe((Object(weight) as Partial<Weight>).name)} in its weightsManifest has a damaged name, shape, dtype or quantization`,
    );
  }
  return groups;
}

/** A model that still lacks its weights. */
export interface TfjsModel {
  paths: string[];
  /** What the shards should come to. */
  bytes: number;
  signature: unknown;
  /** The graph, with empty constants. */
  nodes: () => GraphDef;
  withShards(nodes: GraphDef, shards: Uint8Array[]): GraphDef;
}

export function readTfjs(model: ModelJson): TfjsModel {
  const groups = groupsOf(model);
  return {
    paths: groups.flatMap((group) => group.paths.map(checkShardPath)),
    bytes: groups.flatMap((group) => group.weights).reduce((sum, weight) => sum + storedBytes(weight), 0),
    signature: model.signature ?? model.userDefinedMetadata?.signature,
    nodes: () => readJson(model.modelTopology),
    withShards: (nodes, shards) => withWeights(nodes, groups, shards),
  };
}

function withWeights(
  graphDef: GraphDef,
  groups: NonNullable<ModelJson['weightsManifest']>,
  shards: Uint8Array[],
): GraphDef {
  const constants = new Map<string, TensorProto[]>();
  const bodies = (graphDef.library?.function ?? []).flatMap((body) => body.nodeDef ?? []);
  for (const { name, op, attr } of [...(graphDef.node ?? []), ...bodies]) {
    if (op !== 'Const' || !attr) continue;
    const tensor = ((attr.value ??= {}).tensor ??= {});
    tensor.dtype ??= attr.dtype?.type;
    constants.set(name, [...(constants.get(name) ?? []), tensor]);
  }
  for (const { paths, weights } of groups)
    fillConstants(constants, weights, joined(shards.splice(0, paths.length)), describe(paths));
  // The converter empties every constant, so one that no shard fills would silently be zeros.
  for (const [name, [tensor = {}]] of constants) {
    const isEmpty = tensor.tensorShape?.dim?.some(({ size = 0 }) => !size);
    if (!isEmpty && !Object.keys(tensor).some((field) => /Val$|Content$/.test(field)))
      throw new InvalidArgumentError(`the weightsManifest has no value for the constant '${name}'`);
  }
  // A function's nodes may be written out again as they are.
  widenHalves({ node: bodies });
  return graphDef;
}
