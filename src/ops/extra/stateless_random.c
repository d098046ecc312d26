// Random ops whose result is a function of a seed, which is an input.
#include "kernels/philox.h"
#include "op/infer.h"

// As TensorFlow does, one block under a fixed key scrambles the two seeds into a key and a stream.
static Philox stream_for(const Tensor *seed) {
  const uint64_t fixed_key = 0x02461e293ec8f720;
  uint32_t mixed[PHILOX_WORDS];
  philox_words((Philox){fixed_key, tensor_int(seed, 0), tensor_int(seed, 1)}, mixed, PHILOX_WORDS);
  return (Philox){.key = mixed[0] | (uint64_t)mixed[1] << 32, .stream = mixed[2] | (uint64_t)mixed[3] << 32};
}

static bool infer_sample(OpCall *call) {
  if (!require_rank(call, 0, 1) || !require_rank(call, 1, 1)) return false;
  const Shape *seed = &call->inputs[1]->shape;
  if (shape_dim(seed, 0) >= 0 && shape_dim(seed, 0) != 2) {
    return invalid("'seed' must hold two numbers, but has shape %s", shape_text(seed));
  }
  return shape_from_input(call, 0, &call->outputs[0]->shape);
}

static bool run_uniform(OpCall *call) {
  Tensor *out = call->outputs[0];
  DType dtype = attr_int(call, "dtype");
  Philox from = stream_for(call->inputs[1]);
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
  philox_normal(stream_for(call->inputs[1]), out->data, tensor_count(out), out->dtype == DT_FLOAT64,
                call->op->detail.truncated);
  return true;
}

static const char SAMPLE[] = "shape:T seed:Tseed -> output:dtype; dtype:floating=float32 T:index Tseed:index";

OP_TABLE = {
    {"StatelessRandomUniform", SAMPLE, infer_sample, run_uniform, no_gradient, .flags = OP_WIDENS},
    {"StatelessRandomNormal", SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_WIDENS},
    {"StatelessTruncatedNormal", SAMPLE, infer_sample, run_normal, no_gradient, .flags = OP_WIDENS,
     .detail.truncated = true},
};
