// Gives a session's variables their values from a checkpoint. The graph's own saving ops are read, and never run.
import { didYouMean, nearest } from '../../base/describe.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { areCompatible, typeText } from '../../base/shape.js';
import { checked, decodeText, engine, type Pointer } from '../../engine/engine.js';
import { borrow, readRaw } from '../../engine/transfer.js';
import { withAllPinned } from '../../memory/pin.js';
import type { GraphTensor } from '../../runtime/operation.js';
import type { Session } from '../../runtime/session.js';
import type { Bundle } from '../bundles/bundle.js';
import { VARIABLE_VALUE } from '../bundles/messages.js';
import { blank, copyPart, parseExtents, shapeOfPart } from '../bundles/slices.js';
import { uploadProto } from '../graph/attr-values.js';
import type { NodeDef } from '../graph/graph-def.js';
import { producerName } from '../graph/node-order.js';
import { withTensors, type Stored } from '../tensors/stored.js';
import { dataInputs, neededAndInlined, outputNumber } from './inline.js';
import type { MetaGraph } from './messages.js';

/** From src/bindings/extra/restore.c. */
interface Restorer {
  _restore_variable(session: Pointer, tensors: Pointer): number;
}

/** A tensor of a checkpoint, or a part of one. */
export interface Saved {
  key: string;
  slice?: string | undefined;
}

/** Where in a checkpoint each variable's value is, and each table's keys and values, by the names of their nodes. */
export interface RestorePlan {
  variables: Map<string, Saved>;
  tables: Map<string, [keys: Saved, values: Saved]>;
}

const MAX_COMPLAINTS = 20;

export const isVariableOp = (type: string): boolean => type === 'VariableV2' || type === 'VarHandleOp';

function textsOf(def: NodeDef | undefined): string[] {
  const tensor = def?.attr?.value?.tensor;
  const pointer = tensor && uploadProto(tensor);
  const raw = pointer && borrow(pointer, readRaw);
  return Array.isArray(raw) ? raw.map(decodeText) : [];
}

/** Follows each assignment that the restoring op makes back to the name that it reads. With no such op, names are keys. */
export function restorePlan({ graphDef = {}, saverDef }: MetaGraph): RestorePlan {
  const plan: RestorePlan = { variables: new Map(), tables: new Map() };
  const nodes = saverDef?.restoreOpName ? neededAndInlined(graphDef, [saverDef.restoreOpName]) : [];
  const byName = new Map(nodes.map((def) => [def.name, def]));
  const texts = new Map<string, string[]>();
  const textAt = (input = '', index: number): string | undefined => {
    if (!texts.has(input)) texts.set(input, textsOf(byName.get(producerName(input))));
    return texts.get(input)?.[index];
  };
  const savedAt = (input = '', steps = 0): Saved | undefined => {
    const [def, index] = [byName.get(producerName(input)), outputNumber(input)];
    if (!def || steps > 16) return undefined;
    const inputs = dataInputs(def);
    if (/^IdentityN?$/.test(def.op)) return savedAt(inputs[index], steps + 1);
    const key = /^Restore(V2|Slice)?$/.test(def.op) ? textAt(inputs[1], index) : undefined;
    return key === undefined ? undefined : { key, slice: textAt(inputs[2], index) };
  };
  for (const def of nodes) {
    const [target = '', ...values] = dataInputs(def);
    if (!/^(Assign(VariableOp)?|LookupTableImportV2)$/.test(def.op)) continue;
    const [first, second] = values.map((value) => savedAt(value));
    if (first && second) plan.tables.set(target, [first, second]);
    else if (first) plan.variables.set(producerName(target), first);
  }
  for (const { name, op } of nodes.length ? [] : (graphDef.node ?? []))
    if (isVariableOp(op)) plan.variables.set(name, { key: name });
  return plan;
}

export function readSaved(bundle: Bundle, { key, slice }: Saved): Stored {
  const whole = bundle.read(key);
  if (!slice) return whole;
  const extents = parseExtents(slice);
  const shape = shapeOfPart(whole.shape, extents);
  if (!shape) throw new InvalidArgumentError(`'${key}' is ${typeText(whole)}, which has no part '${slice}'`);
  const part = blank(whole.dtype, shape);
  copyPart(whole, part, extents, 'out');
  return part;
}

/** The keys of a checkpoint of objects, by the names that their variables had. */
function keysByVariableName(bundle: Bundle): Map<string | undefined, string | undefined> {
  const attributes = bundle.objects().flatMap((object) => object.attributes ?? []);
  return new Map(
    attributes
      .filter(({ name }) => name === VARIABLE_VALUE)
      .map((saved) => [saved.fullName, saved.checkpointKey]),
  );
}

function checkFit(bundle: Bundle, variables: readonly [GraphTensor, Saved][]): void {
  const misfits = variables.filter(([variable, { key, slice }]) => {
    if (!bundle.has(key)) return true;
    const { dtype, shape } = bundle.typeOf(key);
    const sizes = slice ? shapeOfPart(shape, parseExtents(slice)) : shape;
    return dtype !== variable.dtype || !sizes || !areCompatible(variable.shape, sizes);
  });
  if (!misfits.length) return;
  const lines = misfits
    .slice(0, MAX_COMPLAINTS)
    .map(([variable, { key }]) =>
      bundle.has(key)
        ? `'${key}' is ${typeText(variable)}, but the checkpoint has ${typeText(bundle.typeOf(key))}.`
        : `'${key}' is not in the checkpoint.${didYouMean(nearest(key, bundle.names))}`,
    );
  if (misfits.length > lines.length) lines.push(`And ${misfits.length - lines.length} more.`);
  const Kind = misfits.some(([, { key }]) => bundle.has(key)) ? InvalidArgumentError : NotFoundError;
  throw new Kind(['the checkpoint does not fit, so nothing was changed:', ...lines].join('\n  '));
}

/**
 * Gives the keys that it used. For a session that is `'in use'` every checksum is verified before the first variable
 * changes. A `'new'` one takes each value as it is read, which needs half the memory.
 */
export function restoreVariables(
  session: Session,
  bundle: Bundle,
  wanted: readonly [GraphTensor, Saved][],
  state: 'new' | 'in use',
): string[] {
  const renamed = wanted.every(([, { key }]) => bundle.has(key)) ? undefined : keysByVariableName(bundle);
  const variables = wanted.map(([variable, saved]): [GraphTensor, Saved] => [
    variable,
    // The library's own Saver writes each part of a partitioned variable under its node's name.
    bundle.has(saved.key)
      ? saved
      : {
          key:
            (saved.slice && bundle.has(variable.op.name) ? variable.op.name : renamed?.get(saved.key)) ??
            saved.key,
        },
  ]);
  checkFit(bundle, variables);
  for (const batch of state === 'new' ? variables.map((pair) => [pair]) : [variables]) {
    const stored = batch.map(([, saved]) => readSaved(bundle, saved));
    withTensors(stored, (values) => {
      batch.forEach(([variable], i) => {
        withAllPinned([variable, values[i] ?? variable], (list) =>
          checked((engine as unknown as Restorer)._restore_variable(session.pointer, list)),
        );
      });
    });
  }
  return variables.map(([, { key }]) => key);
}
