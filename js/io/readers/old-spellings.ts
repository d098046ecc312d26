// Brings a file's graph up to date. A rewritten node keeps its name and its outputs, and any nodes that it needs
// are added under that name.
import { dtypeCode } from '../../base/dtypes.js';
import { NDArray } from '../../tensor/ndarray.js';
import { borrow } from '../../engine/transfer.js';
import { shapeOf, uploadProto } from '../graph/attr-values.js';
import type { AttrValue, FunctionDef, GraphDef, NodeDef } from '../graph/graph-def.js';
import { producerName } from '../graph/node-order.js';
import { constantAttrs, QUINT8, RENAMED, RULES, type Rewriter, type Rule } from './rewrite-rules.js';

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
      ? { ...def, attr: constantAttrs({ ...def.attr?.value?.tensor, dtype: dtypeCode('uint8') }) }
      : def,
  );
}

function rewriteNodes(defs: NodeDef[], rules: Map<string | undefined, Rule>, inFunction: boolean): NodeDef[] {
  const byName = new Map(defs.map((def) => [def.name, def]));
  const valueOf: Rewriter['valueOf'] = (input = '') => {
    const def = byName.get(producerName(input));
    const tensor = def?.op === 'Const' ? def.attr?.value?.tensor : undefined;
    const pointer =
      tensor && uploadProto(tensor.dtype === QUINT8 ? { ...tensor, dtype: dtypeCode('uint8') } : tensor);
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
      for (let n = added.length; byName.has(name); n++) name = `${def.name}/${op}_${n}`;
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
  const producer = Number(versions?.producer ?? 0);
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
