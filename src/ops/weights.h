// Input 1 of a matmul or a convolution, packed for its kernel and cached with its buffer (tensor/derived.h).
#pragma once

#include "kernels/gemm.h"
#include "op/op.h"

// `matrices` of k×n, each as gemm_f32_pack_b leaves it. Ops that ask for equal packings share one copy.
typedef struct {
  enum { PACK_PLAIN, PACK_TRANSPOSED, PACK_REVERSED, PACK_WINOGRAD, PACK_WINOGRAD_REVERSED } form;
  uint32_t matrices, k, n;
} Packing;

// Room for the packed weights, or NULL with an error. Unless `*is_ready`, the caller must fill it.
float *packed_weights(const OpCall *call, Packing packing, bool *is_ready);

// Sets `packed_b` if that saves time. It waits for a second run with the same B, since many are used only
// once.
bool reuse_packed_b(const OpCall *call, Gemm *g);
