#include "kernels/loop_makers.h"

void finish_vector_loop(ElementLoop *loop, size_t count, float *out, const float *in) {
  float lanes[4] = {in[0], in[count / 2], in[count - 1], in[0]};
  loop(4, lanes, lanes, NULL, NULL);
  out[0] = lanes[0];
  out[count / 2] = lanes[1];
  out[count - 1] = lanes[2];
}

void map_float32(size_t count, float *out, const float *in, double (*function)(double)) {
  COMPACT_FOR (size_t i = 0; i < count; i++) out[i] = (float)function(in[i]);
}

void map_float64(size_t count, double *out, const double *in, double (*function)(double)) {
  COMPACT_FOR (size_t i = 0; i < count; i++) out[i] = function(in[i]);
}
