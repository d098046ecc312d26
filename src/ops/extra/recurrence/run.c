// Only the product with the previous output has to go step by step. The others take a stretch of steps at a
// time: enough for a matmul to run at full speed, and few enough for the gates' values to stay in the cache.
#include <string.h>

#include "ops/extra/recurrence/projection.h"
#include "ops/extra/recurrence/recurrence.h"

enum { STRETCH_ROWS = 128 };

typedef struct {
  CellStep first_step;
  CellSizes sizes;
  size_t steps, stretch;
  size_t width;  // of a product
  Projection of_input, of_state;
} Run;

static float *floats_of(const Tensor *x) { return tensor_count(x) ? x->data : NULL; }

// `results` are every step's output and what is saved.
static Run run_new(const OpCall *call, Tensor *const *results, bool is_backward) {
  Tensor *const *x = call->inputs;
  size_t steps = results[0]->shape.dims[0], batch = results[0]->shape.dims[1],
         units = results[0]->shape.dims[2];
  CellKind cell = cell_of(call);
  CellSizes sizes = cell_sizes[cell];
  size_t stretch = (STRETCH_ROWS + batch - 1) / batch;
  if (stretch > steps) stretch = steps;
  Run run = {
      {cell, attr_bool(call, "rectifies"), batch, units, tensor_count(x[MASK]) ? x[MASK]->data : NULL,
       x[FIRST_STATES]->data, x[FIRST_STATES + sizes.states - 1]->data, units, results[1]->data,
       results[0]->data},
      sizes,
      steps,
      stretch,
      sizes.gates * units,
      projection_new(x[INPUT_KERNEL], x[INPUT_BIAS], x[INPUT_DROPOUT], batch, stretch * batch, is_backward),
      projection_new(x[STATE_KERNEL], x[STATE_BIAS], x[STATE_DROPOUT], batch, batch, is_backward)};
  // The weights' gradients drop a whole stretch.
  if (is_backward) run.of_state.dropped = scratch_floats((uint64_t)stretch * batch * units + run.width);
  return run;
}

static CellStep step_at(const Run *run, size_t time) {
  CellStep step = run->first_step;
  if (!time) return step;
  size_t block = step.batch * step.units;
  if (step.mask) step.mask += time * step.batch;
  step.previous = step.output + (time - 1) * block;
  step.memory_stride = run->sizes.saved * step.units;
  step.memory = step.saved + (time - 1) * block * run->sizes.saved + step.memory_stride - step.units;
  step.output += time * block;
  step.saved += time * block * run->sizes.saved;
  return step;
}

static float *rows_at(const Tensor *sequences, size_t time) {
  return (float *)sequences->data + time * sequences->shape.dims[1] * sequences->shape.dims[2];
}

bool run_recurrence(OpCall *call) {
  Run run = run_new(call, call->outputs + call->output_count - 2, false);
  size_t batch = run.first_step.batch, units = run.first_step.units;
  float *projected = scratch_floats((uint64_t)run.stretch * batch * run.width);
  for (size_t time = 0; time < run.steps && !failed(); time++) {
    size_t offset = time % run.stretch, left = run.steps - time;
    if (!offset) {
      project(&run.of_input, (left < run.stretch ? left : run.stretch) * batch,
              rows_at(call->inputs[SEQUENCES], time), projected, run.width);
    }
    CellStep step = step_at(&run, time);
    project(&run.of_state, batch, step.previous, step.saved, run.sizes.saved * units);
    gates_forward(&step, projected + offset * batch * run.width);
  }
  CellStep end = step_at(&run, run.steps);
  memcpy(call->outputs[0]->data, end.previous, tensor_bytes(call->outputs[0]));
  for (size_t i = 0; end.cell == CELL_LSTM && i < batch; i++)
    memcpy(floats_of(call->outputs[1]) + i * units, end.memory + i * end.memory_stride,
           units * sizeof(float));
  return !failed();
}

// Where the gradient of an input goes, or NULL if it is not wanted.
static float *gradient_of(const OpCall *call, int input) {
  return attr_int(call, "wanted") >> input & 1 ? floats_of(call->outputs[input - SEQUENCES]) : NULL;
}

static void start_sums(const OpCall *call, Projection *p, int kernel) {
  p->d_kernel = gradient_of(call, kernel);
  p->spare_kernel = scratch_floats((uint64_t)p->features * p->width);
  p->d_bias = gradient_of(call, kernel + 1);
}

static void finish_sums(const OpCall *call, const Projection *p, int kernel) {
  if (p->d_kernel) memmove(gradient_of(call, kernel), p->d_kernel, tensor_bytes(call->inputs[kernel]));
}

// Goes back through the steps from `start` up to `end`. The products' gradients in `d` have room for them.
static void go_back(const OpCall *call, Run *run, size_t start, size_t end, const CellGradients *d) {
  size_t batch = run->first_step.batch, rows = (end - start) * batch;
  const Tensor *d_outputs = call->inputs[FIRST_STATES + 2 * run->sizes.states];
  for (size_t time = end; time-- > start;) {
    CellStep step = step_at(run, time);
    size_t offset = (time - start) * batch * run->width;
    if (tensor_count(d_outputs))
      add_to_carried_gradient(batch * step.units, d->output, rows_at(d_outputs, time));
    gates_backward(&step,
                   &(CellGradients){d->output, d->memory, d->projected + offset, d->recurrent + offset});
    if (time || gradient_of(call, FIRST_STATES))
      add_input_gradient(&run->of_state, batch, d->recurrent + offset, d->output);
  }
  add_weight_gradients(&run->of_state, rows, step_at(run, start).previous, d->recurrent);
  add_weight_gradients(&run->of_input, rows, rows_at(call->inputs[SEQUENCES], start), d->projected);
  if (gradient_of(call, SEQUENCES))
    add_input_gradient(&run->of_input, rows, d->projected, rows_at(call->outputs[0], start));
}

bool run_recurrence_gradient(OpCall *call) {
  for (int i = 0; i < call->output_count; i++) tensor_clear(call->outputs[i]);
  if (!tensor_count(call->inputs[FIRST_STATES])) return true;
  Run run = run_new(call, call->inputs + call->input_count - 2, true);
  size_t states = run.sizes.states;
  Tensor *const *carried = call->outputs + FIRST_STATES - SEQUENCES;
  for (size_t i = 0; i < states; i++) tensor_copy(carried[i], call->inputs[FIRST_STATES + states + i]);
  uint64_t room = (uint64_t)run.stretch * run.first_step.batch * run.width;
  CellGradients d = {carried[0]->data, carried[states - 1]->data, scratch_floats(room)};
  d.recurrent = run.first_step.cell == CELL_GRU ? scratch_floats(room) : d.projected;
  start_sums(call, &run.of_input, INPUT_KERNEL);
  start_sums(call, &run.of_state, STATE_KERNEL);
  // The first step is a stretch of its own, since the output before it lies apart from the others.
  for (size_t end = run.steps, start; end && !failed(); end = start) {
    start = end > run.stretch ? end - run.stretch : end > 1;
    go_back(call, &run, start, end, &d);
  }
  finish_sums(call, &run.of_input, INPUT_KERNEL);
  finish_sums(call, &run.of_state, STATE_KERNEL);
  if (!gradient_of(call, FIRST_STATES)) tensor_clear(carried[0]);
  return !failed();
}
