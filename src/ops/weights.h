// Input 1 of a matmul or a convolution, packed for its kernel. A session keeps that with the node, and
// eager mode with the input's buffer. It is made again when the buffer's version changes. It holds no
// reference, so a variable can still be updated in place.
#pragma once

#include "kernels/gemm.h"
#include "op/op.h"

// A positive form is that many groups, each packed by gemm_f32_pack_b.
enum { FORM_WINOGRAD = -1, FORM_PRODUCT = -2, FORM_TRANSPOSED_PRODUCT = -3 };

// Room for `count` floats, or NULL with an error. Unless `*is_ready`, the caller must fill it.
float *prepared_weights(const OpCall *call, int form, uint64_t count, bool *is_ready);

// Sets `packed_b` if that saves time. It waits for a second run with the same B, since many are used only
// once.
bool reuse_packed_b(const OpCall *call, Gemm *g);
