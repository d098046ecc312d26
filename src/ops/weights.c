#include "ops/weights.h"

#include "kernels/gemm_tile.h"
#include "tensor/derived.h"

enum {
  LEAST_EAGER_FLOATS = 4096,  // fewer are packed in no time
  MOST_EAGER_ROWS = 128,      // of A. With more, packing B is too small a part of the work to spend memory on
};

static uint64_t float_count(Packing packing) {
  return (uint64_t)packing.matrices * packing.k * gemm_round_up(packing.n, GEMM_COLUMN_GRAIN);
}

// Cached storage for the packed weights. NULL with an error, or if they are not worth keeping: with `waits`,
// until they are asked for a second time.
static float *cached_room(const OpCall *call, Packing packing, bool waits, bool *is_ready) {
  Buffer *source = call->inputs[1]->buffer;
  *is_ready = false;
  if (failed()) return NULL;  // the caller would not fill the room, and it would pass for ready next time
  if (!source || source->data != call->inputs[1]->data) return NULL;
  if (!call->state && float_count(packing) < LEAST_EAGER_FLOATS) return NULL;
  Derived *entry = derived_entry(source, DERIVED_PACKED, &packing, sizeof packing);
  if (!entry || (waits && !entry->was_seen)) return NULL;
  *is_ready = entry->floats;
  return entry->floats ? entry->floats->data : derived_allocate(entry, float_count(packing));
}

float *packed_weights(const OpCall *call, Packing packing, bool *is_ready) {
  float *room = cached_room(call, packing, !call->state, is_ready);
  return room || failed() ? room : scratch(float_count(packing) * sizeof(float));
}

bool reuse_packed_b(const OpCall *call, Gemm *g) {
  if ((!call->state && g->m > MOST_EAGER_ROWS) || !gemm_f32_gains_from_packing(g)) return true;
  bool is_ready;
  Packing packing = {g->b.column_stride == 1 ? PACK_PLAIN : PACK_TRANSPOSED, 1, g->k, g->n};
  float *packed = cached_room(call, packing, true, &is_ready);
  if (packed && !is_ready) gemm_f32_pack_b(packed, g->b, g->k, g->n);
  g->packed_b = packed;
  return !failed();
}
