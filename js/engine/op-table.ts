// The core's op descriptors, as the facade needs them. src/op/op.h explains the signature text.
import { isDType, type DType } from '../base/dtypes.js';
import { checked, engine, readText, u32, type Pointer } from './engine.js';
import { OP } from './layout.js';
import { staged, stageText } from './stage.js';

// In the order of AttrKind in src/op/attrs.h.
export const ATTR_KINDS = [
  'int',
  'bool',
  'type',
  'float',
  'ints',
  'types',
  'shape',
  'shapes',
  'floats',
  'string',
  'strings',
  'tensor',
  'func',
] as const;
export type AttrKind = (typeof ATTR_KINDS)[number];

const DTYPE_CLASSES = ['any', 'value', 'number', 'floating', 'integer', 'index'];

export interface AttrSpec {
  kind: AttrKind;
  /** As written: the kind, a class of dtypes, or choices. */
  allowed: string;
  fallback: string | undefined;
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
  inputs: Parameter[];
  outputs: Parameter[];
  attrs: Map<string, AttrSpec>;
  groups: InputGroup[];
  /** No parameter is a list or a variable, and there is one output. */
  isSimple: boolean;
}

const words = (text = ''): string[] => text.split(' ').filter(Boolean);

function parseParameter(word: string): Parameter {
  const [, name = '', variable, count, type = ''] = /(\w+):(&)?(?:(\w*)\*)?(\w+)/.exec(word) ?? [];
  const dtype = isDType(type) || type === 'resource' || type === 'variant' ? (type as DType) : undefined;
  return {
    name,
    dtype,
    typeAttr: type,
    countAttr: count === '' ? undefined : count,
    isList: count !== undefined,
    isVariable: !!variable,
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
  const [before, after, attrText] = readText(u32(pointer + OP.signature)).split(/->|;/);
  const [inputs, outputs] = [words(before).map(parseParameter), words(after).map(parseParameter)];
  const attrs = new Map<string, AttrSpec>();
  for (const word of words(attrText)) {
    const [name = '', allowed = '', fallback] = word.split(/[:=]/);
    const kind =
      ATTR_KINDS.find((known) => known === allowed) ?? (DTYPE_CLASSES.includes(allowed) ? 'type' : 'string');
    attrs.set(name, {
      kind,
      allowed,
      fallback,
      isDerived: inputs.some((p) => p.typeAttr === name || p.countAttr === name),
    });
  }
  const isSimple = outputs.length === 1 && ![...inputs, ...outputs].some((p) => p.isList || p.isVariable);
  spec = {
    type: readText(u32(pointer + OP.name)),
    pointer,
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
