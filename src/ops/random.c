// Random ops. Each reserves as much of its stream as TensorFlow's does, so later draws agree too.
#include "ops/random.h"

#include <math.h>
#include <string.h>

#include "base/host.h"
#include "base/map.h"
#include "kernels/cast.h"
#include "kernels/elementwise.h"
#include "op/infer.h"

// ---- Streams

typedef struct {
  Object header;
  int64_t position;
} NodeStream;

// A node has its own stream in each session. Eager calls share one for each op, dtype and pair of seeds,
// until the facade raises `_epoch` (setSeed does).
static int64_t *stream_position(const OpCall *call, const Philox *seeds) {
  static Map eager_streams;
  static int64_t eager_epoch;
  if (call->state) {
    NodeStream *stream = node_state(call, sizeof *stream, NULL);
    return stream ? &stream->position : NULL;
  }
  if (attr_int(call, "_epoch") > eager_epoch) {
    eager_epoch = attr_int(call, "_epoch");
    map_clear(&eager_streams, NULL);
  }
  const Attr *dtype = attrs_find(call->attrs, "dtype");
  uint64_t key[] = {(uintptr_t)call->op, dtype ? dtype->integer : call->outputs[0]->dtype,
                    call->inputs[0]->dtype, seeds->key, seeds->stream};
  MapValue *entry = map_insert(&eager_streams, key, sizeof key);
  return entry ? &entry->number : NULL;
}

bool reserve_stream(const OpCall *call, uint64_t blocks, Philox *from) {
  static Philox unseeded;
  *from = (Philox){.key = attr_int(call, "seed"), .stream = attr_int(call, "seed2")};
  if (!from->key && !from->stream) {
    if (!unseeded.key) host_entropy(&unseeded, sizeof unseeded);
    *from = unseeded;
    unseeded.block += blocks;
    return true;
  }
  // Seeds that the facade drew for one call are not remembered, or a training loop would pile them up.
  if (attr_bool(call, "_once")) return true;
  int64_t *position = stream_position(call, from);
  if (!position) return false;
  from->block = *position;
  *position += (int64_t)blocks;
  return true;
}

static bool reserve_for_output(const OpCall *call, Philox *from) {
  return reserve_stream(call, (uint64_t)tensor_count(call->outputs[0]) * PHILOX_RESERVATION, from);
}

// ---- Distributions

static bool infer_sample(OpCall *call) {
  return require_scalars(call, 1) && require_rank(call, 0, 1) &&
         shape_from_input(call, 0, &call->outputs[0]->shape);
}

static bool run_uniform(OpCall *call) {
  Tensor *out = call->outputs[0];
  DType dtype = attr_int(call, "dtype");
  Philox from;
  if (!reserve_for_output(call, &from)) return false;
  if (dtype == DT_FLOAT64) {
    philox_uniform_f64(from, out->data, tensor_count(out));
  } else {
    int mantissa_bits = dtype == DT_FLOAT32 ? 23 : dtype == DT_FLOAT16 ? 10 : 7;
    philox_uniform_f32(from, out->data, tensor_count(out), mantissa_bits);
  }
  return true;
}

static bool run_normal(OpCall *call) {
  Tensor *out = call->outputs[0];
  Philox from;
  if (!reserve_for_output(call, &from)) return false;
  philox_normal(from, out->data, tensor_count(out), out->dtype == DT_FLOAT64, call->op->detail.truncated);
  return true;
}

void fill_integers(Tensor *out, Philox from, int64_t low, int64_t high) {
  philox_words(from, out->data, tensor_bytes(out) / sizeof(uint32_t));
  uint64_t range = (uint64_t)high - (uint64_t)low;
  uint32_t *narrow = out->data;
  uint64_t *wide = out->data;
  for (size_t i = 0, count = tensor_count(out); i < count; i++) {
    if (out->dtype == DT_INT32) {
      narrow[i] = (uint32_t)low + narrow[i] % (uint32_t)range;
    } else {
      wide[i] = low + wide[i] % range;
    }
  }
}

static bool run_uniform_int(OpCall *call) {
  Tensor *out = call->outputs[0];
  size_t count = tensor_count(out);
  int64_t low = tensor_int(call->inputs[1], 0);
  int64_t high = tensor_int(call->inputs[2], 0);
  if (count && low >= high) {
    return invalid("minval must be below maxval, but they are %lld and %lld", (long long)low,
                   (long long)high);
  }
  Philox from;
  if (!reserve_for_output(call, &from)) return false;
  fill_integers(out, from, low, high);
  return true;
}

// ---- Shuffling

static bool run_shuffle(OpCall *call) {
  const Tensor *x = call->inputs[0];
  char *out = call->outputs[0]->data;
  size_t rows = x->shape.rank && tensor_count(x) ? x->shape.dims[0] : 1;
  size_t row_bytes = tensor_bytes(x) / rows;
  uint32_t *words = scratch(2 * sizeof *words * (uint64_t)rows);
  Philox from;
  if (!words || !reserve_stream(call, (rows - 1 + PHILOX_WORDS - 1) / PHILOX_WORDS, &from)) return false;
  philox_words(from, words, rows);
  uint32_t *unplaced = words + rows;
  for (size_t i = 0; i < rows; i++) unplaced[i] = (uint32_t)i;
  for (size_t i = 0; i < rows; i++) {
    uint32_t *picked = &unplaced[i + words[i] % (rows - i)];
    memcpy(out + i * row_bytes, (const char *)x->data + *picked * row_bytes, row_bytes);
    *picked = unplaced[i];
  }
  return true;
}

// ---- Categories

static bool infer_multinomial(OpCall *call) {
  if (!require_rank(call, 0, 2) || !require_rank(call, 1, 0)) return false;
  const Shape *logits = &call->inputs[0]->shape;
  if (!shape_dim(logits, 1)) return invalid("'logits' of shape %s has no classes", shape_text(logits));
  Shape samples;
  if (!shape_from_input(call, 1, &samples)) return false;
  call->outputs[0]->shape = (Shape){2, {shape_dim(logits, 0), shape_dim(&samples, 0)}};
  return true;
}

// Turns logits into cumulative weights. Those that are not finite have zero weight.
static void accumulate_weights(double *logits, size_t count) {
  double largest = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    if (isfinite(logits[i]) && logits[i] > largest) largest = logits[i];
  }
  for (size_t i = 0; i < count; i++) logits[i] = isfinite(logits[i]) ? logits[i] - largest : -INFINITY;
  exp_loops.float64(count, logits, logits, NULL, NULL);
  double total = 0;
  for (size_t i = 0; i < count; i++) logits[i] = total += logits[i];
}

static size_t first_above(const double *ascending, size_t count, double value) {
  size_t low = 0;
  while (low < count) {
    size_t middle = low + (count - low) / 2;
    if (ascending[middle] > value) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

static bool run_multinomial(OpCall *call) {
  const Tensor *logits = call->inputs[0];
  Tensor *out = call->outputs[0];
  size_t rows = logits->shape.dims[0];
  size_t classes = logits->shape.dims[1];
  size_t samples = out->shape.dims[1];
  if (!rows || !samples) return true;
  uint64_t per_row = ((uint64_t)samples + 3) / 4 * 4 * 2;  // whole blocks, and two words for each draw
  double *totals = scratch(((uint64_t)classes + tensor_count(out)) * sizeof *totals);
  Philox from;
  if (!totals || !reserve_stream(call, rows * per_row * PHILOX_RESERVATION, &from)) return false;
  double *draws = totals + classes;
  philox_uniform_f64(from, draws, tensor_count(out));
  for (size_t row = 0; row < rows; row++) {
    cast_elements(classes, totals, DT_FLOAT64, tensor_element(logits, row * classes), logits->dtype);
    accumulate_weights(totals, classes);
    for (size_t at = row * samples; at < (row + 1) * samples; at++) {
      tensor_set_int(out, at, (int64_t)first_above(totals, classes, draws[at] * totals[classes - 1]));
    }
  }
  return true;
}

static const char SAMPLE[] = "shape:T -> output:dtype; dtype:floating T:index" SEEDS;

OP_TABLE = {
    {"RandomUniform", SAMPLE, infer_sample, run_uniform, no_gradient, .flags = OP_STATEFUL | OP_WIDENS},
    {"RandomStandardNormal", SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_STATEFUL | OP_WIDENS},
    {"TruncatedNormal", SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_STATEFUL | OP_WIDENS,
     .detail.truncated = true},
    {"RandomUniformInt", "shape:T minval:Tout maxval:Tout -> output:Tout; Tout:index T:index" SEEDS,
     infer_sample, run_uniform_int, no_gradient, .flags = OP_STATEFUL},
    // As in TensorFlow, asking for its gradient is an error: gather by shuffled indices instead.
    {"RandomShuffle", "value:T -> output:T; T:any" SEEDS, NULL, run_shuffle, NULL, .flags = OP_STATEFUL},
    {"Multinomial",
     "logits:T num_samples:int32 -> output:output_dtype; T:floating output_dtype:index=int64" SEEDS,
     infer_multinomial, run_multinomial, no_gradient, .flags = OP_STATEFUL},
};
