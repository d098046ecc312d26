// Random ops whose result is a function of a seed, which is an input.
#include "op/infer.h"
#include "ops/random.h"

// As TensorFlow does, one block under a fixed key scrambles the two seeds into a key and a stream.
static Philox stream_for(const Tensor *seed) {
  const uint64_t fixed_key = 0x02461e293ec8f720;
  uint32_t mixed[PHILOX_WORDS];
  philox_words((Philox){fixed_key, tensor_int(seed, 0), tensor_int(seed, 1)}, mixed, PHILOX_WORDS);
  return (Philox){.key = mixed[0] | (uint64_t)mixed[1] << 32, .stream = mixed[2] | (uint64_t)mixed[3] << 32};
}

// The newer ops take a key and a counter in place of the seed.
static bool takes_key(const OpCall *call) { return call->input_count > 2; }

static Philox stream_of(const OpCall *call) {
  if (!takes_key(call)) return stream_for(call->inputs[1]);
  const uint64_t *counter = call->inputs[2]->data;
  return (Philox){*(const uint64_t *)call->inputs[1]->data, counter[0], counter[1]};
}

static bool require_length(const OpCall *call, int input, const char *name, int length) {
  if (!require_rank(call, input, 1)) return false;
  const Shape *shape = &call->inputs[input]->shape;
  return shape_dim(shape, 0) < 0 || shape_dim(shape, 0) == length ||
         invalid("'%s' must hold %d number(s), but has shape %s", name, length, shape_text(shape));
}

static bool infer_sample(OpCall *call) {
  bool fits = takes_key(call) ? require_length(call, 1, "key", 1) && require_length(call, 2, "counter", 2) &&
                                    require_scalars(call, 3)
                              : require_length(call, 1, "seed", 2);
  return fits && require_rank(call, 0, 1) && shape_from_input(call, 0, &call->outputs[0]->shape);
}

static bool run_uniform(OpCall *call) {
  Tensor *out = call->outputs[0];
  DType dtype = attr_int(call, "dtype");
  Philox from = stream_of(call);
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
  philox_normal(stream_of(call), out->data, tensor_count(out), out->dtype == DT_FLOAT64,
                call->op->detail.truncated);
  return true;
}

static bool run_full_int(OpCall *call) {
  Tensor *out = call->outputs[0];
  if (tensor_bytes(out) / tensor_count(out) < sizeof(uint32_t))
    return invalid("dtype is %s but must be an integer of 32 or 64 bits", dtype_name(out->dtype));
  philox_words(stream_of(call), out->data, tensor_bytes(out) / sizeof(uint32_t));
  return true;
}

static bool run_uniform_int(OpCall *call) {
  Tensor *out = call->outputs[0];
  int64_t low = tensor_int(call->inputs[4], 0);
  int64_t high = tensor_int(call->inputs[5], 0);
  if (low >= high)
    return invalid("minval must be below maxval, but they are %lld and %lld", (long long)low,
                   (long long)high);
  fill_integers(out, stream_of(call), low, high);
  return true;
}

static bool infer_key_counter(OpCall *call) {
  call->outputs[0]->shape = (Shape){1, {1}};
  call->outputs[1]->shape = (Shape){1, {2}};
  return require_length(call, 0, "seed", 2);
}

static bool run_key_counter(OpCall *call) {
  Philox stream = stream_for(call->inputs[0]);
  uint64_t *counter = call->outputs[1]->data;
  *(uint64_t *)call->outputs[0]->data = stream.key;
  counter[0] = stream.block;
  counter[1] = stream.stream;
  return true;
}

// A generator's state is a counter of 128 bits, and then a key.
static bool infer_skip(OpCall *call) {
  call->outputs[0]->shape = (Shape){1, {3}};
  return require_length(call, 0, "resource", 3) && require_scalars(call, 1);
}

static bool run_skip(OpCall *call) {
  Tensor *variable = call->inputs[0];
  if (!require_length(call, 0, "resource", 3) || !tensor_make_writable(variable)) return false;
  tensor_copy(call->outputs[0], variable);
  uint64_t *counter = variable->data;
  uint64_t blocks = *(const uint64_t *)call->inputs[2]->data * PHILOX_RESERVATION;
  counter[0] += blocks;
  counter[1] += counter[0] < blocks;
  return true;
}

#define KEYED "shape:Tshape key:uint64 counter:uint64 alg:int32"

static const char KEYED_SAMPLE[] = KEYED " -> output:dtype; dtype:floating=float32 Tshape:index";
static const char SAMPLE[] = "shape:T seed:Tseed -> output:dtype; dtype:floating=float32 T:index Tseed:index";

OP_TABLE = {
    {"StatelessRandomUniform", SAMPLE, infer_sample, run_uniform, no_gradient, .flags = OP_WIDENS},
    {"StatelessRandomNormal", SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_WIDENS},
    {"StatelessTruncatedNormal", SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_WIDENS,
     .detail.truncated = true},
    {"StatelessRandomUniformV2", KEYED_SAMPLE, infer_sample, run_uniform, no_gradient, .flags = OP_WIDENS},
    {"StatelessRandomNormalV2", KEYED_SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_WIDENS},
    {"StatelessTruncatedNormalV2", KEYED_SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_WIDENS,
     .detail.truncated = true},
    {"StatelessRandomUniformIntV2",
     KEYED " minval:dtype maxval:dtype -> output:dtype; dtype:index Tshape:index", infer_sample,
     run_uniform_int, no_gradient},
    {"StatelessRandomUniformFullIntV2", KEYED " -> output:dtype; dtype:integer=uint64 Tshape:index",
     infer_sample, run_full_int, no_gradient},
    {"StatelessRandomGetKeyCounter", "seed:Tseed -> key:uint64 counter:uint64; Tseed:index",
     infer_key_counter, run_key_counter, no_gradient},
    {"RngReadAndSkip", "resource:&int64 alg:int32 delta:uint64 -> value:int64", infer_skip, run_skip,
     no_gradient, .flags = OP_STATEFUL},
};
