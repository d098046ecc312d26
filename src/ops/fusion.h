// Ops that follow a matmul or a convolution inside one node. `fused_ops` names them: BiasAdd, Add and an
// activation, in that order and each optional. BiasAdd, Add and Prelu each take the next of the inputs
// `args`, which must broadcast to the result's shape. An op without that attribute has none, and may call
// these too.
#pragma once

#include "kernels/gemm.h"
#include "op/op.h"

#define FUSED_ATTRS \
  " TArgs:types num_args:int=0 fused_ops:strings= leakyrelu_alpha:float=0.2 epsilon:float=0.0001"

// For inference, once the result has its shape.
bool check_fused_ops(const OpCall *call);
// Describes as many of the first ops as a float32 kernel can apply itself, and returns how many that is.
int fused_epilogue(const OpCall *call, GemmEpilogue *epilogue);
// Applies the ops after the first `done` to the result, in place.
bool finish_fused_ops(const OpCall *call, int done);
// `type` is the op that they follow.
void fused_ops_gradient(Gradient *g, const char *type);
