#include "kernels/extra/gates.h"

#include <float.h>
#include <math.h>

#include "kernels/elementwise.h"
#include "kernels/vector.h"

const CellSizes cell_sizes[] = {[CELL_SIMPLE] = {1, 1, 1}, [CELL_GRU] = {1, 3, 4}, [CELL_LSTM] = {2, 4, 5}};

// The products of a smaller gradient would be denormals, on which x86 is many times slower.
#define LEAST_GRADIENT (FLT_MIN * 1e8F)

enum { FLOATS_IN_CACHE_LINE = 16 };

static void apply(const Loops *loops, size_t count, float *out, const float *a, const float *b) {
  loops->float32(count, out, a, b, NULL);
}

static void activate(const CellStep *s, float *out, const float *in) {
  apply(s->rectifies ? &relu_loops : &tanh_loops, s->units, out, in, NULL);
}

static float *saved_row(const CellStep *s, size_t sample) {
  return s->saved + sample * cell_sizes[s->cell].saved * s->units;
}

static void simple_forward(const CellStep *s, size_t sample, const float *projected) {
  float *sum = saved_row(s, sample);
  apply(&add_loops, s->units, sum, sum, projected);
  activate(s, s->output + sample * s->units, sum);
}

static void gru_forward(const CellStep *s, size_t sample, const float *projected) {
  size_t n = s->units;
  float *update = saved_row(s, sample), *reset = update + n, *recalled = reset + n, *candidate = recalled + n;
  float *output = s->output + sample * n;
  apply(&add_loops, 2 * n, update, update, projected);
  apply(&sigmoid_loops, 2 * n, update, update, NULL);
  apply(&multiply_loops, n, candidate, reset, recalled);
  apply(&add_loops, n, candidate, candidate, projected + 2 * n);
  activate(s, candidate, candidate);
  const float *previous = s->previous + sample * n;
  VECTORISED_FOR (size_t i = 0; i < n; i++)
    output[i] = candidate[i] + update[i] * (previous[i] - candidate[i]);
}

static void lstm_forward(const CellStep *s, size_t sample, const float *projected) {
  size_t n = s->units;
  float *input = saved_row(s, sample), *forget = input + n, *candidate = forget + n, *exit = candidate + n;
  float *memory = exit + n, *output = s->output + sample * n;
  const float *earlier = s->memory + sample * s->memory_stride;
  apply(&add_loops, 4 * n, input, input, projected);
  apply(&sigmoid_loops, 2 * n, input, input, NULL);
  activate(s, candidate, candidate);
  apply(&sigmoid_loops, n, exit, exit, NULL);
  VECTORISED_FOR (size_t i = 0; i < n; i++) memory[i] = forget[i] * earlier[i] + input[i] * candidate[i];
  activate(s, output, memory);
  apply(&multiply_loops, n, output, exit, output);
}

static void keep_states(const CellStep *s, size_t sample) {
  size_t n = s->units, bytes = n * sizeof(float);
  memcpy(s->output + sample * n, s->previous + sample * n, bytes);
  float *saved = memset(saved_row(s, sample), 0, cell_sizes[s->cell].saved * bytes);
  if (s->cell == CELL_LSTM) memcpy(saved + 4 * n, s->memory + sample * s->memory_stride, bytes);
}

void gates_forward(const CellStep *step, const float *projected) {
  static void (*const cells[])(const CellStep *, size_t, const float *) = {
      [CELL_SIMPLE] = simple_forward, [CELL_GRU] = gru_forward, [CELL_LSTM] = lstm_forward};
  COMPACT_FOR (size_t sample = 0; sample < step->batch; sample++) {
    if (step->mask && !step->mask[sample]) {
      keep_states(step, sample);
    } else {
      cells[step->cell](step, sample, projected + sample * cell_sizes[step->cell].gates * step->units);
    }
  }
}

// The gradients of an activation's input, from its output `y`.
ALWAYS_INLINE float before_activation(bool rectifies, float y, float dy) {
  float curved = (1 - y * y) * dy, straight = y > 0 ? dy : 0;
  return rectifies ? straight : curved;
}
ALWAYS_INLINE float before_sigmoid(float y, float dy) { return dy * y * (1 - y); }

// These take the gradients of one sample.

static void simple_backward(const CellStep *s, size_t sample, CellGradients d) {
  size_t n = s->units;
  const float *output = s->output + sample * n;
  if (s->rectifies) {
    apply(&relu_grad_loops, n, d.projected, d.output, output);
  } else {
    apply(&tanh_grad_loops, n, d.projected, output, d.output);
  }
  memset(d.output, 0, n * sizeof(float));
}

static void gru_backward(const CellStep *s, size_t sample, CellGradients d) {
  size_t n = s->units;
  bool rectifies = s->rectifies;
  const float *saved = saved_row(s, sample), *previous = s->previous + sample * n;
  VECTORISED_FOR (size_t i = 0; i < n; i++) {
    float update = saved[i], reset = saved[n + i], recalled = saved[2 * n + i], candidate = saved[3 * n + i];
    float dy = d.output[i], d_candidate = before_activation(rectifies, candidate, dy - dy * update);
    d.projected[i] = d.recurrent[i] = before_sigmoid(update, dy * (previous[i] - candidate));
    d.projected[n + i] = d.recurrent[n + i] = before_sigmoid(reset, d_candidate * recalled);
    d.projected[2 * n + i] = d_candidate;
    d.recurrent[2 * n + i] = d_candidate * reset;
    d.output[i] = dy * update;
  }
}

static void lstm_backward(const CellStep *s, size_t sample, CellGradients d) {
  size_t n = s->units;
  bool rectifies = s->rectifies;
  const float *saved = saved_row(s, sample), *earlier = s->memory + sample * s->memory_stride;
  // The activated memory waits where the last gate's gradient will be.
  activate(s, d.projected + 3 * n, saved + 4 * n);
  VECTORISED_FOR (size_t i = 0; i < n; i++) {
    float input = saved[i], forget = saved[n + i], candidate = saved[2 * n + i], exit = saved[3 * n + i];
    float shown = d.projected[3 * n + i], dy = d.output[i];
    float d_memory = d.memory[i] + before_activation(rectifies, shown, dy * exit);
    d.projected[i] = before_sigmoid(input, d_memory * candidate);
    d.projected[n + i] = before_sigmoid(forget, d_memory * earlier[i]);
    d.projected[2 * n + i] = before_activation(rectifies, candidate, d_memory * input);
    d.projected[3 * n + i] = before_sigmoid(exit, dy * shown);
    d_memory *= forget;
    d.memory[i] = fabsf(d_memory) < LEAST_GRADIENT ? 0 : d_memory;
    d.output[i] = 0;
  }
}

void gates_backward(const CellStep *step, const CellGradients *d) {
  static void (*const cells[])(const CellStep *, size_t, CellGradients) = {
      [CELL_SIMPLE] = simple_backward, [CELL_GRU] = gru_backward, [CELL_LSTM] = lstm_backward};
  size_t n = step->units, width = cell_sizes[step->cell].gates * n;
  // What was saved has left the cache, and comes back faster in order than gate beside gate.
  const float *end = saved_row(step, step->batch);
  COMPACT_FOR (const float *line = step->saved; line < end; line += FLOATS_IN_CACHE_LINE) prefetch(line);
  COMPACT_FOR (size_t sample = 0; sample < step->batch; sample++) {
    CellGradients own = {d->output + sample * n, d->memory + sample * n, d->projected + sample * width,
                         d->recurrent + sample * width};
    if (step->mask && !step->mask[sample]) {
      memset(own.projected, 0, width * sizeof(float));
      memset(own.recurrent, 0, width * sizeof(float));
    } else {
      cells[step->cell](step, sample, own);
    }
  }
}

void add_to_carried_gradient(size_t count, float *sum, const float *term) {
  VECTORISED_FOR (size_t i = 0; i < count; i++) {
    float total = sum[i] + term[i];
    sum[i] = fabsf(total) < LEAST_GRADIENT ? 0 : total;
  }
}
