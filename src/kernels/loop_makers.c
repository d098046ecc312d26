#include "kernels/loop_makers.h"

void finish_vector_loop(ElementLoop *loop, size_t count, float *out, const float *a, const float *b) {
  float lanes[4] = {a[0], a[count / 2], a[count - 1], a[0]},
        others[4] = {b[0], b[count / 2], b[count - 1], b[0]};
  loop(4, lanes, lanes, others, NULL);
  out[0] = lanes[0];
  out[count / 2] = lanes[1];
  out[count - 1] = lanes[2];
}

void compose_loops(ElementLoop *outer, ElementLoop *inner, size_t size, size_t count, char *out,
                   const char *a, const char *b) {
  uint64_t halfway[LOOP_BLOCK];
  COMPACT_FOR (size_t done = 0, length; done < count; done += length) {
    length = count - done < LOOP_BLOCK ? count - done : LOOP_BLOCK;
    inner(length, halfway, b + done * size, NULL, NULL);
    outer(length, out + done * size, halfway, a + done * size, NULL);
  }
}

void map_float32(size_t count, float *out, const float *in, double (*function)(double)) {
  COMPACT_FOR (size_t i = 0; i < count; i++) out[i] = (float)function(in[i]);
}

void map_float64(size_t count, double *out, const double *in, double (*function)(double)) {
  COMPACT_FOR (size_t i = 0; i < count; i++) out[i] = function(in[i]);
}
