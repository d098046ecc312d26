#include "ops/weights.h"

typedef struct {
  Object header;
  uint64_t version;
  const void *source;
  Shape shape;
  int form;  // 0 while `floats` is out of date
  uint64_t count;
  Buffer *floats;
} Kept;

static void kept_destroy(void *kept) { release(((Kept *)kept)->floats); }

// The node's record, brought up to date. NULL in eager mode, or with an error.
static Kept *kept_for(const OpCall *call, bool *is_same) {
  const Tensor *source = call->inputs[1];
  *is_same = false;
  if (!call->state || !source->buffer) return NULL;
  if (!*call->state) *call->state = object_new(sizeof(Kept), kept_destroy);
  Kept *kept = *call->state;
  if (!kept) return NULL;
  *is_same = kept->version == source->buffer->version && kept->source == source->data &&
             shape_equal(&kept->shape, &source->shape);
  if (!*is_same) kept->form = 0;
  kept->version = source->buffer->version;
  kept->source = source->data;
  kept->shape = source->shape;
  return kept;
}

float *prepared_weights(const OpCall *call, int form, uint64_t count, bool *is_ready) {
  Kept *kept = kept_for(call, is_ready);
  if (!kept) return failed() ? NULL : scratch(count * sizeof(float));
  *is_ready = kept->form == form;
  if (!kept->floats || kept->count != count) {
    release(kept->floats);
    kept->floats = buffer_new(DT_FLOAT32, count > UINT32_MAX ? UINT32_MAX : (size_t)count);
    kept->count = count;
  }
  kept->form = kept->floats ? form : 0;
  return kept->floats ? kept->floats->data : NULL;
}

bool reuse_packed_b(const OpCall *call, Gemm *g) {
  bool is_same, is_ready;
  if (!call->state || !gemm_f32_gains_from_packing(g) || !kept_for(call, &is_same) || !is_same)
    return !failed();
  float *packed = prepared_weights(call, FORM_PRODUCT, gemm_f32_packed_count(g->k, g->n), &is_ready);
  if (packed && !is_ready) gemm_f32_pack_b(packed, g->b, g->k, g->n);
  g->packed_b = packed;
  return packed;
}
