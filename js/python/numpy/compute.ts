// Applies one of the engine's ops to arrays in Python's memory. It goes straight to the engine with tensors of its own,
// so no graph, trace or tape has a part in it.
import { dtypeSize, type DType } from '../../base/dtypes.js';
import { engine, setWord, takeResults, u32, type Pointer } from '../../engine/engine.js';
import { hooks, type EngineWatcher } from '../../engine/hooks.js';
import { TENSOR } from '../../engine/layout.js';
import { opSpec } from '../../engine/op-table.js';
import { stageBytes, staged } from '../../engine/stage.js';
import { allocateTensor, bytesAt, dtypeAt } from '../../engine/transfer.js';
import { stageAttrs, type Attrs } from '../../tensor/attrs.js';
import { blockCopier, packedStrides, type Strides } from './strided.js';

type Input = [dtype: DType, shape: number[], address: number, strides: Strides, castTo: DType];
/** Packed, and of the shape that the op gives. */
type Output = [dtype: DType, address: number, bytes: number];

/** The op `Identity` only casts. */
export type Computation = [op: string, attrs: Attrs, inputs: Input[], outputs: Output[]];

const UNWATCHED: EngineWatcher = { runStarts() {}, statefulOpStarts() {}, opEnded() {} };

/** Adds the outputs to `made`. */
function apply(type: string, attrs: Attrs, inputs: Pointer[], made: Pointer[]): Pointer[] {
  const spec = opSpec(type);
  staged(() => {
    const list = stageBytes(4 * inputs.length);
    inputs.forEach((input, i) => setWord(list + 4 * i, input));
    engine.applyOp(spec.pointer, 0, 0, ...stageAttrs(spec, attrs), list, inputs.length);
  });
  const outputs = takeResults();
  made.push(...outputs);
  return outputs;
}

const cast = (tensor: Pointer, dtype: DType, made: Pointer[]): Pointer =>
  dtypeAt(tensor) === dtype ? tensor : apply('Cast', { DstT: dtype }, [tensor], made)[0]!;

function upload(heap: Uint8Array, [dtype, shape, address, strides, castTo]: Input, made: Pointer[]): Pointer {
  const tensor = allocateTensor(dtype, shape);
  made.push(tensor);
  const size = dtypeSize(dtype);
  const copy = blockCopier(shape, size, [engine.HEAPU8, packedStrides(shape, size)], [heap, strides]);
  copy(u32(tensor + TENSOR.data), address);
  return cast(tensor, castTo, made);
}

export function compute(heap: Uint8Array, [type, attrs, inputs, outputs]: Computation): void {
  const made: Pointer[] = [];
  const { watcher } = hooks;
  hooks.watcher = UNWATCHED;
  try {
    const tensors = inputs.map((input) => upload(heap, input, made));
    const results = type === 'Identity' ? tensors : apply(type, attrs, tensors, made);
    outputs.forEach(([dtype, address, bytes], i) => {
      const result = cast(results[i]!, dtype, made);
      if (bytesAt(result) !== bytes) throw new Error(`${type} gave ${bytesAt(result)} bytes, not ${bytes}`);
      const start = u32(result + TENSOR.data);
      heap.set(engine.HEAPU8.subarray(start, start + bytes), address);
    });
  } finally {
    hooks.watcher = watcher;
    for (const tensor of made) engine.release(tensor);
  }
}
