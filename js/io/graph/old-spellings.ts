// Ops that TensorFlow has since renamed or replaced, rewritten as today's. Each keeps its name and its outputs.
import type { AttrValues, NodeDef } from './graph-def.js';

const RENAMED = new Map([
  ['PlaceholderV2', 'Placeholder'],
  ['Variable', 'VariableV2'],
  ['HostConst', 'Const'],
  ['BiasAddV1', 'BiasAdd'],
  ['BatchMatrixDiag', 'MatrixDiag'],
  ['BatchMatrixBandPart', 'MatrixBandPart'],
]);

/** The first producer version in which a placeholder's shape without dimensions means a scalar. */
const SCALAR_PLACEHOLDERS = 22;

export function modernise(def: NodeDef, producer: number): NodeDef[] {
  const { name, op, input = [], attr = {} } = def;
  const helper = (suffix: string, type: string, inputs: string[], attrs: AttrValues): NodeDef => ({
    name: `${name}/${suffix}`,
    op: type,
    input: inputs,
    attr: attrs,
  });
  const controls = input.filter((text) => text.startsWith('^'));
  const [x = '', mean = '', variance = '', offset = '', scale = ''] = input;
  const { T = {} } = attr;
  if (op === 'TopK') {
    const { k, ...rest } = attr;
    const value = { tensor: { dtype: 3, intVal: [Number(k?.i)] } };
    return [
      helper('k', 'Const', [`^${x.replace(/:.*/, '')}`], { dtype: { type: 3 }, value }),
      { ...def, op: 'TopKV2', input: [x, `${name}/k`, ...controls], attr: rest },
    ];
  }
  if (op === 'BatchNormWithGlobalNormalization') {
    const ones = attr.scale_after_normalization?.b ? [] : [helper('ones', 'OnesLike', [scale], { T })];
    const attrs = { T, epsilon: attr.variance_epsilon ?? {}, is_training: { b: false } };
    const inputs = [x, ones[0]?.name ?? scale, offset, mean, variance, ...controls];
    return [...ones, { ...def, op: 'FusedBatchNorm', input: inputs, attr: attrs }];
  }
  if (op === 'Placeholder' && producer < SCALAR_PLACEHOLDERS && !attr.shape?.shape?.dim?.length)
    return [{ ...def, attr: { ...attr, shape: { shape: { unknownRank: true } } } }];
  const renamed = RENAMED.get(op);
  return [renamed ? { ...def, op: renamed } : def];
}
