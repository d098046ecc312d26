// The gradient of a variable that was only gathered from is that of the gathered rows, beside their indices. So the
// tape is asked for those instead, and nothing as large as the variable is made.
import { flattenNest } from '../../base/nest.js';
import { isFullyKnown, type Shape } from '../../base/shape.js';
import { engine, takeResults, type Pointer } from '../../engine/engine.js';
import { withAllPinned, withPinned } from '../../memory/pin.js';
import { context } from '../../runtime/context.js';
import { op } from '../../runtime/dispatch.js';
import { Borrowed } from '../../runtime/host.js';
import { unobserved, watching } from '../../runtime/observer.js';
import { EagerVariable } from '../../runtime/variable.js';
import type { Operand, Tensor } from '../../tensor/operand.js';
import { differentiate, operandsOf, type GradientRequest } from '../differentiate.js';
import { sparseGradients } from '../tape.js';
import { IndexedSlices } from './indexed-slices.js';

/** From src/bindings/extra/gathers.c. */
interface GatherFinder {
  _find_gathers(tape: Pointer, tensors: Pointer, sourceCount: number, count: number): void;
}

interface Gather {
  source: Operand;
  indices: Tensor;
  output: Tensor;
}

const isTable = (source: unknown): source is Operand =>
  source instanceof EagerVariable &&
  isFullyKnown(source.shape) &&
  source.shape.length > 0 &&
  !source.shape.includes(0);

function findGathers(tape: Pointer, tables: Operand[], targets: Operand[]): Gather[] {
  return withAllPinned([...tables, ...targets], (list) => {
    (engine as unknown as GatherFinder)._find_gathers(
      tape,
      list,
      tables.length,
      tables.length + targets.length,
    );
    const found = takeResults();
    const gathers: Gather[] = [];
    for (let i = 0; i < found.length; i += 3) {
      const [table, indices, output] = found.slice(i, i + 3) as [Pointer, Pointer, Pointer];
      const source = tables.find((candidate) =>
        withPinned(candidate, (pointer) => pointer === table),
      ) as Operand;
      gathers.push({ source, indices: new Borrowed(indices), output: new Borrowed(output) });
    }
    return gathers;
  });
}

function slicesOf(shape: Shape, pieces: { indices: Tensor; rows: Tensor }[]): IndexedSlices {
  const joined = (parts: Tensor[]): Tensor =>
    parts.length > 1 ? op('ConcatV2', [parts, 0]) : (parts[0] as Tensor);
  const DstT = pieces.some(({ indices }) => indices.dtype === 'int64') ? 'int64' : 'int32';
  return new IndexedSlices(
    joined(pieces.map(({ rows }) => op('Reshape', [rows, [-1, ...shape.slice(1)]]))),
    joined(pieces.map(({ indices }) => op('Cast', [op('Reshape', [indices, [-1]])], { DstT }))),
    shape,
  );
}

function differentiateSparsely(tape: Pointer, request: GradientRequest): (Tensor | null)[] {
  const sources = flattenNest(request.sources) as Operand[];
  const tables = sources.filter(isTable);
  const isPlainGraph = context.graph && !context.graph.buildingFunction;
  if (!tables.length || isPlainGraph || (request.unconnected ?? 'none') !== 'none')
    return differentiate(tape, request);
  const targets = operandsOf(request.owner, 'the targets', request.targets);
  const gathers = findGathers(tape, tables, targets);
  if (!gathers.length) return differentiate(tape, request);
  const others = sources.filter((source) => !gathers.some((gather) => gather.source === source));
  // A debugger knows nothing of the tape's copies of tensors, so it is told only of the results.
  const results = unobserved(() => {
    const gradients = differentiate(tape, {
      ...request,
      sources: [...gathers.map(({ output }) => output), ...others],
    });
    return sources.map((source) => {
      if (others.includes(source)) return gradients[gathers.length + others.indexOf(source)] ?? null;
      const pieces = gathers.flatMap((gather, i) => {
        const rows = gradients[i];
        return gather.source === source && rows ? { indices: gather.indices, rows } : [];
      });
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
