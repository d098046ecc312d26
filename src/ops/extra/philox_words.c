// A stretch of a random stream as it is, from which datasets draw TensorFlow's orders.
#include "kernels/philox.h"
#include "op/infer.h"

static bool infer_words(OpCall *call) {
  return shape_of_rank(&call->outputs[0]->shape, 0) &&
         shape_push(&call->outputs[0]->shape, attr_int(call, "count"));
}

static bool run_words(OpCall *call) {
  Philox from = {attr_int(call, "seed"), attr_int(call, "block"), attr_int(call, "seed2")};
  philox_words(from, call->outputs[0]->data, tensor_count(call->outputs[0]));
  return true;
}

OP_TABLE = {
    {"PhiloxWords", "-> output:uint32; seed:int seed2:int block:int count:int", infer_words, run_words,
     no_gradient},
};
