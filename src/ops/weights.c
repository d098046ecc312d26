#include "ops/weights.h"

enum {
  LEAST_EAGER_FLOATS = 4096,  // fewer are rearranged in no time
  MOST_EAGER_ROWS = 128,      // of A. With more, packing B is too small a part of the work to spend memory on
};

typedef struct {
  Object header;
  uint64_t version, count;
  const void *source;
  const OpDef *op;
  Shape shape;
  int form;
  Buffer *floats;
} Kept;

static void kept_destroy(void *kept) { release(((Kept *)kept)->floats); }

// Cached storage for the weights in this form. NULL with an error, or if they are not worth keeping: with
// `waits`, until they are asked for twice in a row.
static float *kept_room(const OpCall *call, int form, uint64_t count, bool waits, bool *is_ready) {
  const Tensor *source = call->inputs[1];
  *is_ready = false;
  if (failed()) return NULL;  // the caller would not fill the room, and it would pass for ready next time
  if (!source->buffer || (!call->state && count < LEAST_EAGER_FLOATS)) return NULL;
  void **state = call->state ? call->state : &source->buffer->derived;
  if (!*state) *state = object_new(sizeof(Kept), kept_destroy);
  Kept *kept = *state;
  if (!kept) return NULL;
  if (kept->version != source->buffer->version || kept->source != source->data || kept->op != call->op ||
      kept->form != form || kept->count != count || !shape_equal(&kept->shape, &source->shape)) {
    release(kept->floats);
    *kept = (Kept){kept->header, source->buffer->version, count, source->data, call->op, source->shape, form};
    if (waits) return NULL;
  }
  *is_ready = kept->floats;
  if (!kept->floats) kept->floats = buffer_new(DT_FLOAT32, count > UINT32_MAX ? UINT32_MAX : (size_t)count);
  return kept->floats ? kept->floats->data : NULL;
}

float *prepared_weights(const OpCall *call, int form, uint64_t count, bool *is_ready) {
  float *room = kept_room(call, form, count, !call->state, is_ready);
  return room || failed() ? room : scratch(count * sizeof(float));
}

bool reuse_packed_b(const OpCall *call, Gemm *g) {
  if ((!call->state && g->m > MOST_EAGER_ROWS) || !gemm_f32_gains_from_packing(g)) return true;
  bool is_ready;
  int form = g->b.column_stride == 1 ? FORM_PRODUCT : FORM_TRANSPOSED_PRODUCT;
  float *packed = kept_room(call, form, gemm_f32_packed_count(g->k, g->n), true, &is_ready);
  if (packed && !is_ready) gemm_f32_pack_b(packed, g->b, g->k, g->n);
  g->packed_b = packed;
  return !failed();
}
