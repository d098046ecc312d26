// Traces as TensorFlow's functions. Unlike those of a frozen graph, they take variables as resources.
import { dtypeCode } from '../../base/dtypes.js';
import { UnimplementedError } from '../../base/errors.js';
import { makeFunction, type Body } from '../../control/body.js';
import { decodeText, u32 } from '../../engine/engine.js';
import { TENSOR } from '../../engine/layout.js';
import type { Handle } from '../../memory/handle.js';
import { withPinned } from '../../memory/pin.js';
import { op, opAll } from '../../runtime/dispatch.js';
import type { GraphTensor, Operation } from '../../runtime/operation.js';
import type { Variable } from '../../runtime/variable.js';
import type { Operand } from '../../tensor/operand.js';
import { eagerly, snapshot } from '../common/snapshot.js';
import { dtypeOf } from '../graph/attr-values.js';
import { constantDef, Exporter } from '../graph/export-graph.js';
import { RESOURCE, type FunctionDef, type NodeDef } from '../graph/graph-def.js';
import { constantNode } from '../meta-graph/assets.js';

const isVariable = ({ pointer }: GraphTensor): boolean => !!u32(pointer + TENSOR.isVariable);

/** The engine keeps a table outside any graph. The saved function fills its own, which TensorFlow does only once. */
function withContent(def: NodeDef): NodeDef[] {
  if (def.op !== 'HashTableV2') return [def];
  const { name, attr = {} } = def;
  const [key_dtype, value_dtype] = [attr.key_dtype, attr.value_dtype].map((value) => dtypeOf(value?.type));
  const columns = eagerly(() => {
    const table = op('HashTableV2', [], {
      key_dtype,
      value_dtype,
      shared_name: decodeText(attr.shared_name?.s ?? new Uint8Array()),
    });
    return opAll('LookupTableExportV2', [table], { Tkeys: key_dtype, Tvalues: value_dtype }).map(snapshot);
  });
  const constants = columns.map((column, i) => constantNode(`${name}/${i ? 'values' : 'keys'}`, column));
  const handle = `${name}/table:table_handle:0`;
  const input = [handle, ...constants.map((constant) => `${constant.name}:output:0`)];
  return [
    { ...def, name: `${name}/table` },
    ...constants,
    {
      name: `${name}/fill`,
      op: 'LookupTableImportV2',
      input,
      attr: { Tin: attr.key_dtype ?? {}, Tout: attr.value_dtype ?? {} },
    },
    { name, op: 'Identity', input: [handle, `^${name}/fill`], attr: { T: { type: RESOURCE } } },
  ];
}

function withTables(def: FunctionDef): FunctionDef {
  const respelled = def.nodeDef?.map((node) => ({
    ...node,
    input: node.input?.map((input) => input.replace(':table_handle:', ':output:')),
  }));
  return { ...def, nodeDef: respelled?.flatMap(withContent) };
}

export class FunctionExporter extends Exporter {
  /** Functions are told apart by their addresses, so none may be freed while more are written. */
  readonly #handles: Handle[] = [];

  get library(): FunctionDef[] {
    return this.functions.map(withTables);
  }

  protected override typeOf(tensor: GraphTensor): number {
    return isVariable(tensor) ? RESOURCE : dtypeCode(tensor.dtype);
  }

  protected override describe(node: Operation): NodeDef {
    const { type, inputs } = node;
    if (!inputs.some(isVariable)) return super.describe(node);
    if (/Variable|^Resource|^VarIs/.test(type)) return this.withAttrs(node);
    if (!/(Call|If|While)$/.test(type))
      throw new UnimplementedError(
        `cannot export the node '${node.name}': ${type} works on a variable as only version 1 can`,
      );
    const def = super.describe(node);
    const list = { type: inputs.slice(type.endsWith('If') ? 1 : 0).map((input) => this.typeOf(input)) };
    return { ...def, attr: { ...def.attr, [type.endsWith('While') ? 'T' : 'Tin']: { list } } };
  }

  /** Gives the function's name, and what it takes after `parameters`: variables, and the nodes of constants. */
  add(
    label: string,
    body: Body,
    parameters: Operand[],
    results: Operand[],
  ): { name: string; captured: (Variable | NodeDef)[] } {
    const { captures } = body;
    const variables = new Map(
      [...body.variables].map((variable) => [withPinned(variable, (pointer) => pointer), variable]),
    );
    const captured = captures.map((capture) =>
      withPinned(capture, (pointer) => variables.get(pointer) ?? constantDef('', pointer)),
    );
    const handle = makeFunction(body, label, [...parameters, ...captures], results);
    this.#handles.push(handle);
    return { name: this.writeFunction(handle).func?.name ?? '', captured };
  }
}
