// Chains: neighbouring float32 elementwise steps of one shape, run block by block. A value that nothing
// outside the chain needs lives only in a register, which is one block of scratch memory.
#include <string.h>

#include "base/parallel.h"
#include "kernels/move.h"
#include "session/plan/loop_code.h"

enum {
  BLOCK = 256,        // elements: few enough that reading memory overlaps with arithmetic
  LONG_BLOCK = 2048,  // for a chain that is one JIT loop, which overlaps them by itself
  MAX_PERIOD = 4096,  // the longest row that is broadcast inside a chain
};

// How many elements pass before `input` repeats across `shape`; 0 if it does not simply repeat.
static size_t period_of(const Tensor *input, const Shape *shape) {
  int64_t count = shape_count(&input->shape);
  int64_t span = 1;
  for (int i = 1; span < count; i++) {
    if (shape_dim(&input->shape, -i) != shape_dim(shape, -i)) return 0;
    span *= shape_dim(shape, -i);
  }
  return (size_t)count;
}

// `row` is the one period, besides a scalar's and the whole's, that the chain's inputs may have.
static bool can_join(const Plan *plan, const PlanStep *step, const Shape *shape, size_t *row) {
  if (step->kind != STEP_STATIC || !(step->op->flags & OP_ELEMENTWISE)) return false;
  const Tensor *output = step_output(plan, step);
  if (output->dtype != DT_FLOAT32 || !shape_equal(&output->shape, shape)) return false;
  size_t shared = *row;
  for (int i = 0; i < step->input_count; i++) {
    const Tensor *input = step_input(plan, step, i);
    size_t period = input->dtype == DT_FLOAT32 ? period_of(input, shape) : 0;
    if (period == 1 || period == tensor_count(output)) continue;
    if (!period || period > MAX_PERIOD || (shared != 1 && shared != period)) return false;
    shared = period;
  }
  *row = shared;
  return step->op->detail.loops->float32;
}

static void assign_registers(Plan *plan, int first, int end) {
  int count = 0;
  for (int at = first; at < end; at++) {
    const PlanStep *step = &plan->steps.at[at];
    Slot *output = &plan->slots.at[step->first_output];
    if (step->kind == STEP_GONE || output->last_use >= end) continue;
    for (int i = 0; i < step->input_count; i++) {
      const Slot *input = &plan->slots.at[step_inputs(plan, step)[i]];
      if (input->chain_register != NONE && input->last_use == at)
        output->chain_register = input->chain_register;
    }
    if (output->chain_register == NONE) output->chain_register = count++;
  }
}

// Compiles each run of two or more steps that the JIT covers. Returns whether one loop does the whole chain.
static bool compile_loops(Plan *plan, int first, int end) {
  PlanStep *steps = plan->steps.at;
  for (int start = first, stop; start < end; start = stop + 1) {
    int count = 0;
    for (stop = start; stop < end && (steps[stop].kind == STEP_GONE || loop_code_covers(steps + stop));
         stop++) {
      if (steps[stop].kind != STEP_GONE && !count++) start = stop;
    }
    if (count < 2) continue;
    steps[start].code = loop_code_write(plan, start, stop);
    if (!steps[start].code) continue;
    steps[start].code_span = count;
    if (start == first && stop == end) return true;
  }
  return false;
}

void plan_find_chains(Plan *plan) {
  for (int first = 0; first < plan->steps.count; first = step_end(plan, first)) {
    PlanStep *head = &plan->steps.at[first];
    if (head->kind != STEP_STATIC || tensor_count(step_output(plan, head)) < 16 * (size_t)BLOCK) continue;
    size_t row = 1;
    int end = first;
    for (int at = first; at < plan->steps.count && at < first + MAX_CHAIN_LENGTH; at++) {
      if (plan->steps.at[at].kind == STEP_GONE) continue;
      if (!can_join(plan, &plan->steps.at[at], &step_output(plan, head)->shape, &row)) break;
      end = at + 1;
    }
    if (end < first + 2) continue;
    head->chain_end = end;
    assign_registers(plan, first, end);
    size_t block = compile_loops(plan, first, end) ? LONG_BLOCK : BLOCK;
    size_t grain = row % 4 ? row * 4 : row;  // whole rows, and whole vectors
    head->chain_block = grain > block ? grain : block / grain * grain;
  }
}

typedef struct {
  ElementLoop *loop;
  const LoopCode *code;            // does `code_span` links, from this one on; or NULL
  float *operands[LINK_OPERANDS];  // the output comes first
  int code_span;
  bool advances[LINK_OPERANDS];  // else each block uses the same memory
  bool is_register[LINK_OPERANDS];
  uint8_t lone_scalars;  // a bit for each operand that is one float, where `loop` reads a whole block
} Link;

typedef struct {
  Link *links;
  int length;
  size_t block;
  size_t register_floats;  // of each worker
} Chain;

// For a link that the JIT was to do, in a block that is not whole vectors or on a host that cannot compile.
static void run_with_lone_scalars(const Link *link, size_t count, float *const *operands) {
  float copies[LINK_OPERANDS][BLOCK], *at[LINK_OPERANDS];
  for (int i = 0; i < LINK_OPERANDS; i++) {
    if (link->lone_scalars >> i & 1) fill_elements(copies[i], BLOCK, operands[i], sizeof(float));
  }
  for (size_t done = 0; done < count; done += BLOCK) {
    for (int i = 0; i < LINK_OPERANDS; i++)
      at[i] = link->lone_scalars >> i & 1 ? copies[i] : operands[i] ? operands[i] + done : NULL;
    link->loop(count - done < BLOCK ? count - done : BLOCK, at[0], at[1], at[2], at[3]);
  }
}

static void run_blocks(const void *job, size_t first, size_t end, int worker) {
  const Chain *chain = job;
  size_t own = worker * chain->register_floats;
  float *at[MAX_CHAIN_LENGTH][LINK_OPERANDS];
  for (size_t done = first; done < end; done += chain->block) {
    size_t count = end - done < chain->block ? end - done : chain->block;
    for (int n = 0; n < chain->length; n++) {
      const Link *link = chain->links + n;
      for (int i = 0; i < LINK_OPERANDS; i++) {
        at[n][i] = link->operands[i];
        if (at[n][i]) at[n][i] += link->advances[i] ? done : link->is_register[i] * own;
      }
    }
    for (int n = 0; n < chain->length; n++) {
      const Link *link = chain->links + n;
      if (link->code && count % 4 == 0 && loop_code_run(link->code, count, at + n)) {
        n += link->code_span - 1;
      } else if (link->lone_scalars) {
        run_with_lone_scalars(link, count, at[n]);
      } else {
        link->loop(count, at[n][0], at[n][1], at[n][2], at[n][3]);
      }
    }
  }
}

static float *repeated(const Tensor *input, size_t block) {
  float *copies = scratch(block * sizeof(float));
  if (!copies) return NULL;
  size_t filled = tensor_count(input);
  memcpy(copies, input->data, filled * sizeof(float));
  for (; filled < block; filled *= 2)
    memcpy(copies + filled, copies, (filled < block - filled ? filled : block - filled) * sizeof(float));
  return copies;
}

bool plan_run_chain(const Plan *plan, int first, Tensor *const *values) {
  const PlanStep *head = &plan->steps.at[first];
  size_t total = tensor_count(step_output(plan, head));
  size_t block = head->chain_block;
  size_t length = head->chain_end - first;
  int workers = parallel_workers((uint64_t)total * length / 8);
  float *registers = scratch((uint64_t)workers * length * block * sizeof(float));
  Link links[MAX_CHAIN_LENGTH];
  Link *end = links, *compiled_end = links;
  for (const PlanStep *step = head; registers && step < plan->steps.at + head->chain_end; step++) {
    if (step->kind == STEP_GONE) continue;
    const Loops *loops = step->op->detail.loops;
    *end = (Link){.loop = loops->float32, .code = step->code, .code_span = step->code_span};
    if (step->code) compiled_end = end + step->code_span;
    for (int i = 0; i <= step->input_count; i++) {
      int slot = i ? step_inputs(plan, step)[i - 1] : step->first_output;
      int chain_register = plan->slots.at[slot].chain_register;
      const Tensor *value = values[slot];
      if (chain_register != NONE) {
        end->operands[i] = registers + chain_register * block;
        end->is_register[i] = true;
        continue;
      }
      end->advances[i] = tensor_count(value) == total;
      end->operands[i] = value->data;
      if (end->advances[i]) continue;
      if (tensor_count(value) == 1 && end < compiled_end) {
        end->lone_scalars |= 1 << i;
      } else if (tensor_count(value) == 1 && i == 2 && loops->float32_by_scalar) {
        end->loop = loops->float32_by_scalar;
      } else {
        end->operands[i] = repeated(value, block);
      }
    }
    end++;
  }
  if (failed()) return false;
  parallel_for(run_blocks, &(Chain){links, (int)(end - links), block, length * block}, total, block, workers);
  return true;
}
