// The tiled driver against plain index arithmetic, on random shapes around its thresholds.
#include "kernels/broadcast.h"

#include "check.h"

enum { RANK = 5, MOST_ELEMENTS = 20000 };

static uint32_t random_below(uint32_t bound) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(state >> 33) % bound;
}

static size_t count_of(const Operand *operand) {
  size_t count = 1;
  for (int i = 0; i < operand->rank; i++) count *= operand->dims[i];
  return count;
}

static const char *element_for(const Operand *operand, const Operand *result, size_t flat) {
  size_t at = 0;
  size_t stride = 1;
  for (int back = 1; back <= operand->rank; back++) {
    size_t extent = result->dims[result->rank - back];
    size_t own = operand->dims[operand->rank - back];
    at += flat % extent % own * stride;
    stride *= own;
    flat /= extent;
  }
  return (const char *)operand->data + at * operand->element_size;
}

static void random_shape(Operand *result, int32_t *dims) {
  static const int32_t sizes[] = {1, 1, 2, 2, 3, 3, 5, 16, 23, 24, 100, 255, 256, 257, 512, 513, 1100};
  do {
    result->rank = (int)random_below(RANK + 1);
    for (int i = 0; i < result->rank; i++) dims[i] = sizes[random_below(sizeof sizes / sizeof *sizes)];
  } while (count_of(result) > MOST_ELEMENTS);
}

static Operand random_operand(const Operand *result, int32_t *dims, size_t size, int values) {
  Operand operand = {NULL, size, random_below(4) ? result->rank : (int)random_below(result->rank + 1), dims};
  for (int i = 0; i < operand.rank; i++)
    dims[i] = random_below(3) ? result->dims[result->rank - operand.rank + i] : 1;
  size_t bytes = count_of(&operand) * size;
  unsigned char *data = malloc(bytes);
  for (size_t i = 0; i < bytes; i++) data[i] = random_below(values);
  operand.data = data;
  return operand;
}

// Select shows exactly which element of each of three operands was read.
static void check_select(ElementLoop *loop, size_t size) {
  int32_t dims[4][RANK];
  Operand result = {NULL, size, 0, dims[3]};
  random_shape(&result, dims[3]);
  Operand operands[3];
  for (int k = 0; k < 3; k++) operands[k] = random_operand(&result, dims[k], k ? size : 1, k ? 256 : 2);
  size_t count = count_of(&result);
  char *out = malloc(count * size);
  broadcast_apply(loop, NULL, out, &result, operands, 3, 1);
  for (size_t i = 0; i < count; i++) {
    const Operand *chosen = *element_for(operands, &result, i) ? operands + 1 : operands + 2;
    CHECK_THAT(!memcmp(out + i * size, element_for(chosen, &result, i), size), "element %zu of %zu", i,
               count);
  }
  if (count_of(operands + 1) == count) {
    broadcast_apply(loop, NULL, (void *)operands[1].data, &result, operands, 3, 3);
    CHECK(!memcmp(out, operands[1].data, count * size));
  }
  for (int k = 0; k < 3; k++) free((void *)operands[k].data);
  free(out);
}

static void check_by_scalar(void) {
  int32_t dims[3][RANK];
  Operand result = {NULL, sizeof(float), 0, dims[2]};
  random_shape(&result, dims[2]);
  Operand operands[2];
  for (int k = 0; k < 2; k++) operands[k] = random_operand(&result, dims[k], sizeof(float), 100);
  float *out = malloc(count_of(&result) * sizeof *out);
  broadcast_apply(subtract_loops.float32, subtract_loops.float32_by_scalar, out, &result, operands, 2, 2);
  for (size_t i = 0; i < count_of(&result); i++) {
    CHECK(out[i] == *(const float *)element_for(operands, &result, i) -
                        *(const float *)element_for(operands + 1, &result, i));
  }
  for (int k = 0; k < 2; k++) free((void *)operands[k].data);
  free(out);
}

// A plan may cut a tensor anywhere, and write over its input.
static void check_cuts_change_nothing(const Loops *loops, int arity) {
  enum { COUNT = 700 };
  float x[COUNT], y[COUNT], whole[COUNT];
  for (int i = 0; i < COUNT; i++) {
    x[i] = (float)random_below(20000) / 997 - 5;
    y[i] = (float)random_below(20000) / 997 - 5;
  }
  x[300] = -95;
  x[301] = 1e6F;
  loops->float32(COUNT, whole, x, arity > 1 ? y : NULL, NULL);
  for (size_t done = 0, length; done < COUNT; done += length) {
    length = 1 + random_below(COUNT - done < 20 ? COUNT - done : 20);
    loops->float32(length, x + done, x + done, y + done, NULL);
  }
  CHECK(!memcmp(x, whole, sizeof x));
}

int main(void) {
  for (int round = 0; round < 500; round++) {
    check_by_scalar();
    check_select(select_loops.boolean, 1);
    check_select(select_loops.float32, 4);
    check_select(select_loops.int64, 8);
  }
  const Loops *unary[] = {&exp_loops, &tanh_loops,    &log_loops, &sin_loops,
                          &erf_loops, &sigmoid_loops, &elu_loops};
  const Loops *binary[] = {&add_loops, &subtract_loops, &multiply_loops, &divide_loops, &softplus_grad_loops};
  for (size_t i = 0; i < sizeof unary / sizeof *unary; i++) check_cuts_change_nothing(unary[i], 1);
  for (size_t i = 0; i < sizeof binary / sizeof *binary; i++) check_cuts_change_nothing(binary[i], 2);
}
