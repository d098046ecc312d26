// What the sweep leaves out or lets pass, and why.

/** Ops without a case. Each reason has a pattern for whole op types. */
export const UNTIMED = {
  'it reads or changes only a shape, or passes its input on':
    /Broadcast(Gradient)?Args|EnsureShape|ExpandDims|IdentityN|PreventGradient|Rank|ShapeN?|Size|Squeeze/,
  'it makes or asks about a constant, a feed or a variable':
    /Const|Placeholder(WithDefault)?|VarHandleOp|VariableV2|VarIsInitializedOp|IsVariableInitialized|DestroyResourceOp/,
  "it is version 1's name for an op on variables that has a case":
    /Apply\w+|Assign(Add|Sub)?|ScatterNd(Add|Sub|Max|Min|Update)/,
  'it directs other ops, whose time is their own':
    /(Ref)?(Enter|Exit|Merge|NextIteration|Switch)|RefIdentity|LoopCond|ControlTrigger|NoOp|(Stateless)?(If|While)|(Stateful)?PartitionedCall|(Custom|Flow)Gradient/,
  'TensorFlow has no such op, so fit is raced in its place': /Recurrence(Grad)?/,
  'it calls JavaScript, or reports': /Assert|Callback|HostCall|StringFormat|Unsupported/,
  "it works on a generator's few words of state": /PhiloxWords|RngReadAndSkip|StatelessRandomGetKeyCounter/,
  'it needs a list or a table that other ops have made':
    /EmptyTensorList|Tensor(Array|List)\w+|\w*Table\w*V2/,
};

/** Outliers that stay. Each reason has a pattern for the start of a case's name. */
export const ACCEPTED = {
  'it is bound by arithmetic, for which native code has vectors four times as wide, and fused multiply-adds':
    /(_Fused|Batch)?MatMul(V[23])?( gradient)? float\d+($| \((B transposed|50×50))|Einsum( gradient)? float\d+ \(b/,
};

export const whyUntimed = (type) =>
  Object.keys(UNTIMED).find((reason) => new RegExp(`^(${UNTIMED[reason].source})$`).test(type));

export const whyAccepted = (name) =>
  Object.keys(ACCEPTED).find((reason) => new RegExp(`^(${ACCEPTED[reason].source})`).test(name));
