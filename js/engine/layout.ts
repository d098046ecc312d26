// Byte offsets into the core's structs, which is quicker than a call for each field. src/bindings/bindings.cpp
// asserts them. Each list is a pointer followed by a count.
export const TENSOR = {
  dtype: 8,
  data: 12,
  producer: 16,
  outputIndex: 20,
  isVariable: 24,
  rank: 28,
  dims: 32,
  buffer: 96,
  holders: 112,
} as const;
export const STRING = { length: 8, bytes: 12 } as const;
export const OP = { name: 0, signature: 4, gradient: 16, flags: 22 } as const;
export const NODE = {
  op: 0,
  attrs: 4,
  inputs: 12,
  outputs: 16,
  inputCount: 20,
  outputCount: 24,
  name: 28,
  id: 40,
  controls: 44,
} as const;
export const GRAPH = { nodes: 8, captures: 20 } as const;
export const TAPE = { kept: 20 } as const;
export const ATTR = { name: 0, kind: 4, count: 8, value: 16, size: 24 } as const;
export const FUNCTION = {
  graph: 8,
  name: 12,
  tensors: 16,
  parameterCount: 20,
  resultCount: 24,
  effectCount: 36,
} as const;
