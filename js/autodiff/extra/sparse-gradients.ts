// The gradient of a variable that was only gathered from is that of the gathered rows, beside their indices. So the
// tape or graph is asked for those instead, and nothing as large as the variable is made.
import { flattenNest } from '../../base/nest.js';
import { isFullyKnown, type Shape } from '../../base/shape.js';
import { engine, takeResults, type Pointer } from '../../engine/engine.js';
import { withAllPinned, withPinned } from '../../memory/pin.js';
import { context } from '../../runtime/context.js';
import { op } from '../../runtime/dispatch.js';
import { Borrowed } from '../../runtime/host.js';
import { unobserved, watching } from '../../runtime/observer.js';
import { Variable } from '../../runtime/variable.js';
import type { Operand, Tensor } from '../../tensor/operand.js';
import { differentiate, operandsOf, sparseGradients, type GradientRequest } from '../differentiate.js';
import { recording } from '../tape.js';
import { GraphSlices } from './graph-slices.js';
import { IndexedSlices } from './indexed-slices.js';

/** From src/bindings/extra/gathers.c. */
interface GatherFinder {
  _find_gathers(tape: Pointer, graph: Pointer, tensors: Pointer, sourceCount: number, count: number): void;
}

interface Gather {
  table: Operand;
  indices: Tensor;
  output: Tensor;
}

const isTable = (source: unknown): source is Operand =>
  source instanceof Variable &&
  isFullyKnown(source.shape) &&
  source.shape.length > 0 &&
  !source.shape.includes(0);

function findGathers(tape: Pointer, tables: Operand[], targets: Operand[]): Gather[] {
  return withAllPinned([...tables, ...targets], (list) => {
    const graph = context.graph?.writablePointer ?? 0;
    (engine as unknown as GatherFinder)._find_gathers(
      tape,
      graph,
      list,
      tables.length,
      tables.length + targets.length,
    );
    const found = takeResults();
    const tableAt = new Map(
      found.length ? tables.map((table) => withPinned(table, (pointer) => [pointer, table])) : [],
    );
    const gathers: Gather[] = [];
    for (let i = 0; i < found.length; i += 3) {
      const [table, indices, output] = found.slice(i, i + 3) as [Pointer, Pointer, Pointer];
      gathers.push({
        table: tableAt.get(table) as Operand,
        indices: new Borrowed(indices),
        output: new Borrowed(output),
      });
    }
    return gathers;
  });
}

interface Piece {
  indices: Tensor;
  rows: Tensor;
}

function slicesOf(shape: Shape, pieces: Piece[]): IndexedSlices {
  const joined = (parts: Tensor[]): Tensor =>
    parts.length > 1 ? op('ConcatV2', [parts, 0]) : (parts[0] as Tensor);
  const DstT = pieces.some(({ indices }) => indices.dtype === 'int64') ? 'int64' : 'int32';
  const isPlainGraph = context.graph && !context.graph.buildingFunction;
  return new (isPlainGraph ? GraphSlices : IndexedSlices)(
    joined(pieces.map(({ rows }) => op('Reshape', [rows, [-1, ...shape.slice(1)]]))),
    joined(pieces.map(({ indices }) => op('Cast', [op('Reshape', [indices, [-1]])], { DstT }))),
    shape,
  );
}

function differentiateSparsely(tape: Pointer, request: GradientRequest): (Tensor | null)[] {
  const sources = flattenNest(request.sources) as Operand[];
  const tables = sources.filter(isTable);
  // IndexedSlices become dense only when used, which may be too late for a tape that records this gradient.
  const isRecorded = !tape && recording.size;
  if (!tables.length || isRecorded || flattenNest(request.stops ?? []).length)
    return differentiate(tape, request);
  const targets = operandsOf(request.owner, 'the targets', request.targets);
  const gathers = findGathers(tape, tables, targets);
  if (!gathers.length) return differentiate(tape, request);
  const piecesOf = new Map(gathers.map(({ table }) => [table, [] as Piece[]]));
  const others = sources.filter((source) => !piecesOf.has(source));
  // A debugger knows nothing of the tape's copies of tensors, so it is told only of the results.
  const results = unobserved(() => {
    const gradients = differentiate(tape, {
      ...request,
      sources: [...gathers.map(({ output }) => output), ...others],
    });
    gathers.forEach(({ table, indices }, i) => {
      const rows = gradients[i];
      if (rows) piecesOf.get(table)?.push({ indices, rows });
    });
    let next = gathers.length;
    return sources.map((source) => {
      const pieces = piecesOf.get(source);
      if (!pieces) return gradients[next++] ?? null;
      return pieces.length ? slicesOf(source.shape as Shape, pieces) : null;
    });
  });
  results.forEach((gradient, i) => {
    if (gradient)
      watching.observer?.applied('Gradient', [...targets, sources[i] as Operand], [gradient.asTensor()]);
  });
  return results;
}

sparseGradients.differentiate = differentiateSparsely;
