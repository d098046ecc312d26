// The first NaN that the program makes, caught as it arises, and how it is told to the user.
import type { NDArray } from '../../../js/index.js';
import { isElementwise, Snapshot, type CaughtNaN, type EagerValue } from '../../../js/inspect/index.js';
import { shortestFloat32 } from '../../../js/inspect/portable.js';
import { read } from '../../model/value.js';
import { EAGER, type NaNReport } from '../protocol.js';
import { nameOf, type Output } from './eager-record.js';
import { GraphSubject } from './graph-subject.js';
import { currentLine } from './trace.js';

interface Found {
  /** Missing if no op made it. */
  nan: CaughtNaN | undefined;
  line: number | undefined;
  /** Which run, call or iteration, from the inside out. */
  when: string[];
  /** Where it is drawn, if it is eager. */
  output?: Output | undefined;
}

const elementsOf = ({ data }: NDArray): readonly unknown[] => data as unknown[];

function coordinates(offset: number, shape: readonly number[]): number[] {
  const index = shape.map(() => 0);
  for (let axis = shape.length; axis--; offset = Math.floor(offset / (shape[axis] as number)))
    index[axis] = offset % (shape[axis] as number);
  return index;
}

/** The element that broadcasting puts at `index`. */
function elementAt(array: NDArray, index: number[]): string {
  const { shape, data } = array;
  const own = index.slice(index.length - shape.length);
  const element =
    elementsOf(array)[shape.reduce((at, size, axis) => at * size + ((own[axis] ?? 0) % size), 0)];
  return String(data instanceof Float32Array ? shortestFloat32(element as number) : element);
}

function causeOf(nan: CaughtNaN | undefined): string {
  if (!nan || (!nan.inputs.length && nan.opType === 'Const')) return 'It was given as data.';
  if (nan.isFed) return 'It was fed.';
  const { opType, inputs, result } = nan;
  const carrier = inputs.find(({ value }) => elementsOf(value).includes(NaN));
  if (carrier) return `Its input '${carrier.name}' held it already.`;
  const index = coordinates(elementsOf(result.value).findIndex(Number.isNaN), result.value.shape);
  const place = index.length ? ` at index [${index.join(', ')}]` : '';
  if (!isElementwise(opType)) return index.length ? `It is${place}.` : '';
  return `${opType}(${inputs.map(({ value }) => elementAt(value, index)).join(', ')}) gave it${place}.`;
}

function reportOf({ nan, line, when, output }: Found): NaNReport {
  const subject = nan?.graph instanceof GraphSubject ? nan.graph : undefined;
  const node = nan?.node ?? output?.node.name;
  const what = `${nan?.opType ?? output?.node.type ?? 'Const'}${line ? ` on line ${line}` : ''}`;
  const where = [node ? `'${node}' (${what})` : what, ...when].join(', in ');
  const name = output ? nameOf(output) : (nan?.result.name ?? '');
  const drawing = output ? EAGER : subject?.id;
  // An eager call may be made of several ops, and its node then shows what the last of them gave.
  const result = output?.value.numpy() ?? nan?.result.value;
  return {
    text: `The first NaN is in ${where}. ${causeOf(nan)}`.trim(),
    line,
    place: drawing === undefined ? undefined : { drawing, name },
    result: { name, value: read(result) },
    inputs: (nan?.inputs ?? []).map(({ name, value }) => ({ name, value: read(value) })),
  };
}

const lineOfNode = ({ graph, node }: CaughtNaN): number | undefined =>
  graph instanceof GraphSubject && node ? graph.lineOf(node) : undefined;

/** For a NaN that the inspector's own search found. */
export const reportSearched = (nan: CaughtNaN): NaNReport =>
  reportOf({ nan, line: lineOfNode(nan), when: [] });

export class FirstNaN {
  #found: Found | undefined;
  /** An eager op's NaN counts only if it comes out of its step, since a library function may make one and mask it. */
  #suspect: CaughtNaN | undefined;
  /** The suspect's step may be over, so a newer one replaces it. */
  #isSuspectOld = false;

  get isFound(): boolean {
    return this.#found !== undefined;
  }

  /** `running` is the latest graph or function that the program started. */
  caught(nan: CaughtNaN, running: GraphSubject | undefined): void {
    if (nan.node !== undefined) {
      const caller = currentLine();
      const line = lineOfNode(nan) ?? caller;
      const when = nan.graph instanceof GraphSubject ? nan.graph.moment(running) : [];
      if (when.length && caller && caller !== line) when.push(`${when.pop() ?? ''} (from line ${caller})`);
      this.#found = { nan, line, when };
    } else if (!this.#suspect || this.#isSuspectOld) {
      this.#suspect = nan;
      this.#isSuspectOld = false;
    }
  }

  stepStarts(): void {
    this.#suspect = undefined;
  }

  /** Whether the eager step that has just ended made the first NaN, or brought it in as data. */
  cameFromStep(results: () => readonly EagerValue[], isData: boolean): boolean {
    if (this.#found || !(this.#suspect ?? isData)) return false;
    const values = results();
    const isNew = this.#suspect !== undefined && !this.#isSuspectOld;
    this.#isSuspectOld = true;
    if (values.length ? !values.some((value) => Snapshot.holdsNaN(value)) : !isNew) return false;
    this.#found = { nan: isData ? undefined : this.#suspect, line: currentLine(), when: [] };
    return true;
  }

  /** Follows `cameFromStep`, once the step is drawn. `execution` counts how often its call has been made. */
  drawnAs(output: Output | undefined, execution: number): void {
    const when = execution > 1 ? [`execution ${execution} of that line`] : [];
    if (this.#found) Object.assign(this.#found, { output, when });
  }

  /** Made on demand, since the program may name an eager value after it is computed. */
  report(): NaNReport | undefined {
    return this.#found && reportOf(this.#found);
  }
}
