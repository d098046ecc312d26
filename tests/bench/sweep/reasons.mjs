// What the sweep leaves out or lets pass, and why.

/** Ops without a case. Each reason has a pattern for whole op types. */
export const UNTIMED = {
  'it reads or changes only a shape, or passes its input on':
    /Broadcast(Gradient)?Args|EnsureShape|ExpandDims|IdentityN|PreventGradient|Rank|ShapeN?|Size|Squeeze/,
  'it makes or asks about a constant, a feed or a variable':
    /Const|Placeholder(WithDefault)?|VarHandleOp|VariableV2|VarIsInitializedOp|IsVariableInitialized|DestroyResourceOp/,
  "it is version 1's name for an op on variables that has a case":
    /Apply\w+|StridedSliceAssign|Assign(Add|Sub)?|ScatterNd(Add|Sub|Max|Min|Update)/,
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
  'it is vector code already, of half the width or less, and without fused multiply-adds':
    /(Acos|Asin|Erf|Rsqrt) float32|Atan float|(Cos|Elu|Exp|Selu|Sigmoid|Sin|Softplus gradient) float64|Is(Finite|Inf|Nan) float|Cast float32 \(to int32|(Avg|Max)Pool float32 \(overlapping|Less \w+ \(a scalar|(Max|Min) \w+ \(a (long|vector)/,
  'it folds with vectors of half the width or less, through one loop for two rows that serves every layout':
    /(Sum int32|Mean float64|Prod \w+) \(a vector/,
  'it transposes short rows before it folds them, which is a second pass':
    /(Mean int32|(Min|Prod) float64) \(a short middle|Prod float64 \(a last axis of 10\)/,
  'it is a scalar loop, which keeps the download small': /Softsign float64|Range int32/,
  'it divides in a pass of its own, and then adds to memory for each tap':
    /AvgPool gradient float64 \(overlapping/,
  'only a second derivative needs it, so it runs in the plain float64 loops':
    /MaxPool(3D)?Grad(Grad| gradient) /,
  'it is a formula of the 2-D ops, with copies between them':
    /Conv3D\w*( gradient)? float32|AvgPool3D float32/,
  'it clears its result, and then copies a pixel at a time': /SpaceToBatchND float64/,
  'it pays a call for each element that it draws, copies or compares, so that one loop serves every dtype':
    /RandomPoissonV2 float32|SparseFillEmptyRows (float|int)|EditDistance/,
  'it solves in float64 for every dtype, a row at a time': /MatrixTriangularSolve float32 \(50×50/,
  'it is a radix sort, whose passes over a million keys no longer fit the cache':
    /TopKV2 \w+ \(sorting a vector/,
  "it is bound by memory, so that its growth swings about the limit, but it takes about native's time or less":
    /(SigmoidGrad|MatrixDiagPart(V3)?|MatrixSetDiag(V3)?) gradient float64|(Unpack|Split) gradient float64 \(.*axis 0|Resize(Area|Bicubic) float64 \(down|UnsortedSegmentProd gradient float32 \(rows/,
  'WebAssembly has no instruction for it: float16, or a shift by a different amount in each lane':
    /Cast .*float16|(Left|Right)Shift/,
  'it goes through int32, so that 30 loops serve all 169 pairs of dtypes': /Cast \w+ \(to (uint8|bool)/,
  'one float64 method serves every dtype, where native has a shorter one for float32':
    /(BesselI[01]e( gradient)?|Atanh|Erfinv|Ndtri|Eig) float32/,
  'it calls libm for each element, which keeps the last bit right': /(Cosh|(Asinh|Sinh) gradient) float64/,
  'it is computed in complex128, and a real signal is transformed whole, where native transforms half':
    /I?R?FFT/,
  'it is a formula of other ops, each a pass over memory, which keeps the download small':
    /FakeQuant|L2Loss|Cross|MatrixExponential|(Cump|P)rod gradient|\w+( gradient)? complex|Complex float32|FusedBatchNorm(V[23])? gradient float32 \(training/,
  'it goes by singular values, which also serve a matrix of low rank': /MatrixSolveLs/,
  "it copies, where native shares its input's memory": /Bitcast/,
  'TensorFlow passes no gradient through it, and so does no work': /ResizeBilinearGrad gradient/,
  'it jumps about a million elements, which the cache does not hold': /RandomShuffle \w+ \(a vector/,
  'it visits places at random, and a million of them no longer fit the cache that a tenth of them do':
    /(Unique\w*|ListDiff|InvertPermutation|DynamicStitch|(Resource)?(Gather|Scatter)\w*|TensorScatter\w+|SparseSegment\w+|TopKV2 gradient) /,
  'native TensorFlow gives views of its input, where a tensor here has a whole buffer':
    /(Unpack|Pack gradient) \w+ \(axis 0\)/,
  'it is a formula of other ops, which only imported graphs use': /LinSpace/,
  'it sorts or compares whole indices, so that entries may come in any order and the dense shape be of any size':
    /Sparse(Add|Reorder|ReduceSumSparse)/,
  'it pays a call for each row of about ten elements, to keep the engine small': /RaggedRange/,
  'each string is an allocation of its own, where native TensorFlow keeps short ones inside the tensor':
    /String(Length|Lower|Upper|ToHashBucket)|Substr/,
  "each string is copied to JavaScript's regular expressions and back": /(Static)?Regex/,
};

export const whyUntimed = (type) =>
  Object.keys(UNTIMED).find((reason) => new RegExp(`^(${UNTIMED[reason].source})$`).test(type));

export const whyAccepted = (name) =>
  Object.keys(ACCEPTED).find((reason) => new RegExp(`^(${ACCEPTED[reason].source})`).test(name));
