// The core's op descriptors, as the facade needs them. The core has parsed their signatures: see src/op/signature.h.
import { dtypeOfCode, type DType } from '../base/dtypes.js';
import { checked, engine, readArray, readText, u8, u32, type Pointer } from './engine.js';
import { ATTR, ATTR_DEF, ATTR_KIND, OP, PARAMETER, SIGNATURE } from './layout.js';
import { staged, stageText } from './stage.js';

export type AttrKind = keyof typeof ATTR_KIND;

export const attrKindAt = (attr: Pointer): AttrKind => ATTR_KIND[u32(attr + ATTR.kind)] as AttrKind;
export const attrNameAt = (attr: Pointer): string => readText(u32(attr + ATTR.name));

export interface AttrSpec {
  kind: AttrKind;
  /** As written: the kind, a class of dtypes, or choices. */
  allowed: string;
  /** The Attr that holds its default, if it has one. */
  fallback: Pointer | undefined;
  /** The inputs determine it. */
  isDerived: boolean;
}

export interface Parameter {
  name: string;
  dtype: DType | undefined;
  /** The attribute that holds its dtype or dtypes, unless that is fixed. */
  typeAttr: string;
  countAttr: string | undefined;
  isList: boolean;
  isVariable: boolean;
}

/** Inputs that share a dtype, or a single one that shares it with none. */
export interface InputGroup {
  positions: number[];
  names: string[];
  /** For plain numbers, when no input of the group has a dtype of its own. */
  hint: DType | undefined;
  /** For empty arrays. */
  fallback: DType | undefined;
  /** A list whose tensors each have their own dtype. */
  isMixed: boolean;
}

export interface OpSpec {
  type: string;
  pointer: Pointer;
  /** Bits of OP_FLAG. */
  flags: number;
  inputs: Parameter[];
  outputs: Parameter[];
  attrs: Map<string, AttrSpec>;
  groups: InputGroup[];
  /** No parameter is a list or a variable, and there is one output. */
  isSimple: boolean;
}

function readAttrDef(address: Pointer): [name: string, AttrSpec] {
  const attr = address + ATTR_DEF.fallback;
  const kind = attrKindAt(attr);
  const allowed = u32(address + ATTR_DEF.allowed);
  const spec = {
    kind,
    allowed: allowed ? readText(allowed) : kind,
    fallback: u8(address + ATTR_DEF.hasDefault) ? attr : undefined,
    isDerived: !!u8(address + ATTR_DEF.isDerived),
  };
  return [attrNameAt(attr), spec];
}

/** A parameter refers to attributes by their place in `attrNames`, and to none by a place outside it. */
function readParameter(address: Pointer, attrNames: string[]): Parameter {
  const code = u32(address + PARAMETER.dtype);
  const dtype = code ? dtypeOfCode(code) : undefined;
  return {
    name: readText(u32(address + PARAMETER.name)),
    dtype,
    typeAttr: dtype ?? attrNames[u8(address + PARAMETER.typeAttr)]!,
    countAttr: attrNames[u8(address + PARAMETER.countAttr)],
    isList: !!u8(address + PARAMETER.isList),
    isVariable: !!u8(address + PARAMETER.isVariable),
  };
}

function groupInputs(inputs: Parameter[], attrs: OpSpec['attrs']): InputGroup[] {
  const groups = new Map<unknown, InputGroup>();
  inputs.forEach((parameter, position) => {
    const attr = attrs.get(parameter.typeAttr);
    const key = attr?.kind === 'type' ? attr : parameter;
    // Sizes and axes get no hint, so that one which int32 cannot hold stays wide and is refused, not wrapped.
    const isIndex = parameter.dtype === 'int32' || attr?.allowed === 'integer' || attr?.allowed === 'index';
    const group = groups.get(key) ?? {
      positions: [],
      names: [],
      hint: isIndex ? undefined : (parameter.dtype ?? (attr?.allowed === 'floating' ? 'float32' : undefined)),
      fallback: isIndex ? 'int32' : undefined,
      isMixed: attr?.kind === 'types',
    };
    group.positions.push(position);
    group.names.push(parameter.name);
    groups.set(key, group);
  });
  return [...groups.values()];
}

const byPointer = new Map<Pointer, OpSpec>();
const byType = new Map<string, OpSpec>();

export function opSpecAt(pointer: Pointer): OpSpec {
  let spec = byPointer.get(pointer);
  if (spec) return spec;
  const signature = u32(pointer + OP.signature);
  const attrs = new Map(
    readArray(signature + SIGNATURE.attrs, u32(signature + SIGNATURE.attrCount), ATTR_DEF.size, readAttrDef),
  );
  const parameters = (first: number, count: number): Parameter[] =>
    readArray(signature + first, u32(signature + count), PARAMETER.size, (at) =>
      readParameter(at, [...attrs.keys()]),
    );
  const inputs = parameters(SIGNATURE.inputs, SIGNATURE.inputCount);
  const outputs = parameters(SIGNATURE.outputs, SIGNATURE.outputCount);
  const isSimple = outputs.length === 1 && ![...inputs, ...outputs].some((p) => p.isList || p.isVariable);
  spec = {
    type: readText(u32(pointer + OP.name)),
    pointer,
    flags: u8(pointer + OP.flags) | (u8(pointer + OP.flags + 1) << 8),
    inputs,
    outputs,
    attrs,
    groups: groupInputs(inputs, attrs),
    isSimple,
  };
  byPointer.set(pointer, spec);
  return spec;
}

export function opSpec(type: string): OpSpec {
  let spec = byType.get(type);
  if (!spec) byType.set(type, (spec = opSpecAt(staged(() => checked(engine.findOp(stageText(type)))))));
  return spec;
}

/** The name of every op that the engine has. */
export function opTypes(): string[] {
  const types: string[] = [];
  for (let pointer; (pointer = engine.opAt(types.length));) types.push(readText(u32(pointer + OP.name)));
  return types.sort();
}
