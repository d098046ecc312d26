// What src/bindings/bindings.cpp exports. Every number but a double is unsigned, and 0 stands for NULL.
type Pointer = number;

export interface Engine {
  /** Growing the memory replaces these views, so never keep one across a call. */
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPU32: Uint32Array;
  HEAPF64: Float64Array;

  allocate(bytes: number): Pointer;
  free(block: Pointer): void;
  retain: (object: Pointer) => Pointer;
  release(object: Pointer): void;
  errorAddress(): Pointer;
  errorProblem(): Pointer;
  errorPlace(): Pointer;
  errorReason(): Pointer;
  errorOpType(): Pointer;
  errorNode(): Pointer;
  errorWasRunning(): number;
  resultsAddress(): Pointer;
  bufferBytes(): number;
  heldBytesAddress(): Pointer;
  /** The bytes of the tensor's elements, as a signed number. */
  hold(tensor: Pointer): number;
  drop(tensor: Pointer): void;
  /** Set by the facade, and called by the core. */
  makeRoom: () => boolean;

  makeTensor(dtype: number, sizes: Pointer, rank: number): Pointer;
  declareTensor(dtype: number, sizes: Pointer, rank: number): Pointer;
  viewTensor(source: Pointer): Pointer;
  makeVariable: (value: Pointer) => Pointer;
  makeString(tensor: Pointer, index: number, length: number): Pointer;
  sealTensor(tensor: Pointer): void;
  castTensor(tensor: Pointer, dtype: number): Pointer;
  shareElements(tensor: Pointer, source: Pointer): void;
  allocateElements(tensor: Pointer): number;
  tensorIdentity(tensor: Pointer): number;
  setTensorIdentity(tensor: Pointer, id: number): void;
  printTensor(tensor: Pointer, style: number, summarize: number): Pointer;

  findOp(name: Pointer): Pointer;
  opAt(index: number): Pointer;
  applyOp(
    op: Pointer,
    graph: Pointer,
    name: Pointer,
    attrs: Pointer,
    attrCount: number,
    inputs: Pointer,
    inputCount: number,
  ): void;

  makeGraph(isFunction: number): Pointer;
  findNode(graph: Pointer, name: Pointer): Pointer;
  setControls(graph: Pointer, nodes: Pointer, count: number): number;
  refineShape(tensor: Pointer, sizes: Pointer, rank: number): void;
  closeLoop(merge: Pointer, input: number, nextValue: Pointer): number;
  allowAnyName(graph: Pointer, allows: number): void;
  enterScope(graph: Pointer, name: Pointer): number;
  leaveScope(graph: Pointer): void;
  currentScope(graph: Pointer): Pointer;

  makeTape(): Pointer;
  watch(tape: Pointer, tensor: Pointer): number;
  startTape(tape: Pointer, graph: Pointer): void;
  stopTape(tape: Pointer): void;
  resetTape: (tape: Pointer) => void;
  differentiate(
    tape: Pointer,
    graph: Pointer,
    tensors: Pointer,
    targets: number,
    sources: number,
    stops: number,
  ): void;

  makeFunction(
    body: Pointer,
    name: Pointer,
    tensors: Pointer,
    results: number,
    parameters: number,
    runsEffects: number,
  ): Pointer;
  captureVariable(body: Pointer, variable: Pointer, sizes: Pointer, rank: number): void;
  callFunction(callee: Pointer, session: Pointer, graph: Pointer, inputs: Pointer): void;
  /** Set by the facade, and called by the core. */
  callHost: (id: number, tensors: Pointer, count: number, results: Pointer) => boolean;

  configureThreads(most: number, mayBlock: number): void;
  readyThreads(): number;
  /** Set by the facade, and called by the core. */
  startHelper: (entry: [stackTop: number, setStack: number, serve: number, giveUp: number]) => void;

  profileSession(session: Pointer, costs: Pointer): void;
  usePlans(enabled: number): void;
  makeSession(graph: Pointer): Pointer;
  runSession(session: Pointer, items: Pointer, fetches: number, feeds: number, targets: number): void;
}

export default function createEngine(options: {
  runLoop: import('../platform/loop-runner.js').LoopRunner;
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}): Promise<
  Engine & {
    _apply_op: Engine['applyOp'];
    _release: Engine['release'];
    _tensor_hold: Engine['hold'];
    _tensor_drop: Engine['drop'];
  }
>;
