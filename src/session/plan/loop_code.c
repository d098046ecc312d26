#include "session/plan/loop_code.h"

#include <string.h>

struct LoopCode {
  uint32_t length;
  uint8_t module[];
};

enum {
  POOL_BYTES = 256 * 1024,  // several hundred loops. Each thread keeps what it has compiled of them
  MOST_BYTES = 4096,        // of one module: above what the longest chain takes
  CELLS = MAX_CHAIN_LENGTH * LINK_OPERANDS,
};

// A formula is in postfix order: the step's inputs, constants, and the numbers of SIMD instructions.
enum { END, X, Y, Z, ZERO, ONE, SIX };
enum { NE = 0x42, LT, GT, LE, AND = 0x4e, AND_NOT, OR, SELECT = 0x52, CEIL = 0x67, FLOOR, NEAREST = 0x6a };
enum { ABS = 0xe0, NEG, SQRT = 0xe3, ADD, SUB, MUL, DIV, PMIN = 0xea, PMAX };

static const struct {
  const Loops *loops;
  uint8_t formula[12];
} FORMULAS[] = {
    {&add_loops, {X, Y, ADD}},
    {&subtract_loops, {X, Y, SUB}},
    {&multiply_loops, {X, Y, MUL}},
    {&divide_loops, {X, Y, DIV}},
    {&squared_difference_loops, {X, Y, SUB, X, Y, SUB, MUL}},
    {&maximum_loops, {X, Y, X, Y, GT, X, X, NE, OR, SELECT}},
    {&minimum_loops, {X, Y, X, Y, LT, X, X, NE, OR, SELECT}},
    {&clip_loops, {X, Z, PMIN, Y, PMAX}},
    {&negate_loops, {X, NEG}},
    {&square_loops, {X, X, MUL}},
    {&abs_loops, {X, ABS}},
    {&reciprocal_loops, {ONE, X, DIV}},
    {&sqrt_loops, {X, SQRT}},
    {&rsqrt_loops, {ONE, X, SQRT, DIV}},
    {&floor_loops, {X, FLOOR}},
    {&ceil_loops, {X, CEIL}},
    {&round_loops, {X, NEAREST}},
    {&relu_loops, {X, X, ZERO, LE, AND_NOT}},
    {&relu6_loops, {X, X, ZERO, LE, AND_NOT, SIX, PMIN}},
    {&relu_grad_loops, {X, Y, ZERO, GT, AND}},
    {&sigmoid_grad_loops, {Y, X, MUL, ONE, X, SUB, MUL}},
    {&tanh_grad_loops, {ONE, X, X, MUL, SUB, Y, MUL}},
};

static const uint8_t *formula_of(const PlanStep *step) {
  for (size_t i = 0; i < COUNT_OF(FORMULAS); i++) {
    if (FORMULAS[i].loops == step->op->detail.loops) return FORMULAS[i].formula;
  }
  return NULL;
}

bool loop_code_covers(const PlanStep *step) { return formula_of(step); }

// The function's locals. Each cell of `operands` has an address and a vector.
enum { BYTES, OPERANDS, OFFSET, ADDRESSES, CONSTANTS = ADDRESSES + CELLS, VECTORS = CONSTANTS + 3 };
enum { LOOP = 0x03, CLOSE = 0x0b, REPEAT_IF = 0x0d, GET = 0x20, SET, TEE, I32_LOAD = 0x28, SIMD = 0xfd };
enum { I32_CONST = 0x41, F32_CONST = 0x43, I32_BELOW = 0x49, I32_ADD = 0x6a, I32 = 0x7f, V128 = 0x7b };
enum { V128_LOAD = 0x00, LOAD_SPLAT = 0x09, V128_STORE = 0x0b, F32_SPLAT = 0x13, NO_RESULT = 0x40 };

// Every number takes two bytes, so that sizes can be filled in afterwards.
#define NUMBER(n) (uint8_t)((n) | 0x80), (uint8_t)((n) >> 7)
#define SPLAT(constant, high, highest) \
  F32_CONST, 0, 0, high, highest, SIMD, F32_SPLAT, SET, NUMBER(CONSTANTS + (constant)-ZERO)

// All that comes before the code. js/platform/loop-runner.ts marks the memory as shared where it is.
// clang-format off
static const uint8_t HEAD[] = {
    0, 'a', 's', 'm', 1, 0, 0, 0,
    1, 6, 1, 0x60, 2, I32, I32, 0,                    // the type of (bytes, operands)
    2, 11, 1, 1, 'm', 1, 'm', 2, 1, 0, 0x80, 0x80, 4, // import m.m, a memory of up to 4 GB
    3, 2, 1, 0,                                       // one function
    7, 5, 1, 1, 'f', 0, 0,                            // export it as f
    10, NUMBER(0), 1, NUMBER(0),                      // the sizes of the section and of the function
    2, NUMBER(CONSTANTS - OFFSET), I32, NUMBER(3 + CELLS), V128,
    SPLAT(ONE, 0x80, 0x3f), SPLAT(SIX, 0xc0, 0x40),
};
static const uint8_t TAIL[] = {
    GET, OFFSET, I32_CONST, 16, I32_ADD, TEE, OFFSET, GET, BYTES, I32_BELOW, REPEAT_IF, 0, CLOSE, CLOSE,
};
// clang-format on
enum { SECTION_SIZE_AT = 41, FUNCTION_SIZE_AT = 44 };

static uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t length) {
  return (uint8_t *)memcpy(at, bytes, length) + length;
}

static uint8_t *put(uint8_t *at, uint8_t instruction, size_t number) {
  return put_bytes(at, (uint8_t[]){instruction, NUMBER(number)}, 3);
}

// An access that promises no alignment.
static uint8_t *put_access(uint8_t *at, uint8_t instruction) {
  return put_bytes(put(at, SIMD, instruction), "\0", 2);
}

static uint8_t *put_position(uint8_t *at, int cell) {
  return put_bytes(put(at, GET, ADDRESSES + cell), (uint8_t[]){GET, OFFSET, I32_ADD}, 3);
}

static uint8_t *put_address(uint8_t *at, int cell) {
  return put_bytes(at, (uint8_t[]){GET, OPERANDS, I32_LOAD, 2, NUMBER(cell * 4)}, 6);
}

typedef struct {
  uint8_t *before, *inside;  // where to write next: ahead of the loop, and in it
  int slots[CELLS];
} Writer;

// The first cell that stands for `slot`. If that is this one, the value is read from memory.
static int fetch(Writer *w, const Plan *plan, int slot, int cell) {
  w->slots[cell] = slot;
  for (int earlier = 0; earlier < cell; earlier++) {
    if (w->slots[earlier] == slot) return earlier;
  }
  w->before = put_address(w->before, cell);
  if (tensor_count(plan->slots.at[slot].tensor) == 1) {
    w->before = put(put_access(w->before, LOAD_SPLAT), SET, VECTORS + cell);
  } else {
    w->before = put(w->before, SET, ADDRESSES + cell);
    w->inside = put(put_access(put_position(w->inside, cell), V128_LOAD), SET, VECTORS + cell);
  }
  return cell;
}

static void write_step(Writer *w, const Plan *plan, const PlanStep *step, int cell, int end) {
  int inputs[MAX_OPERANDS] = {0};
  for (int i = 0; i < step->input_count; i++)
    inputs[i] = fetch(w, plan, step_inputs(plan, step)[i], cell + 1 + i);
  for (const uint8_t *term = formula_of(step); *term != END; term++) {
    w->inside = *term > SIX
                    ? put(w->inside, SIMD, *term)
                    : put(w->inside, GET, *term > Z ? CONSTANTS + *term - ZERO : VECTORS + inputs[*term - X]);
  }
  w->inside = put(w->inside, SET, VECTORS + cell);
  w->slots[cell] = step->first_output;
  if (plan->slots.at[step->first_output].last_use < end) return;
  w->before = put(put_address(w->before, cell), SET, ADDRESSES + cell);
  w->inside = put_access(put(put_position(w->inside, cell), GET, VECTORS + cell), V128_STORE);
}

// Equal loops are one, so that a graph which is built again and again compiles nothing new.
static const LoopCode *intern(const uint8_t *module, uint32_t length) {
  static uint32_t pool[POOL_BYTES / 4];
  uint32_t *at = pool;
  for (; *at; at += *at / 4 + 2) {
    if (*at == length && !memcmp(at + 1, module, length)) return (LoopCode *)at;
  }
  if (length / 4 + 2 >= (size_t)(pool + COUNT_OF(pool) - at)) return NULL;
  *at = length;
  memcpy(at + 1, module, length);
  return (LoopCode *)at;
}

const LoopCode *loop_code_write(const Plan *plan, int first, int end) {
  uint8_t module[MOST_BYTES], body[MOST_BYTES];
  Writer w = {put_bytes(module, HEAD, sizeof HEAD), put_bytes(body, (uint8_t[]){LOOP, NO_RESULT}, 2)};
  memset(w.slots, NONE, sizeof w.slots);
  for (int at = first, cell = 0; at < end; at++) {
    if (plan->steps.at[at].kind == STEP_GONE) continue;
    write_step(&w, plan, &plan->steps.at[at], cell, end);
    cell += LINK_OPERANDS;
  }
  size_t length = put_bytes(put_bytes(w.before, body, w.inside - body), TAIL, sizeof TAIL) - module;
  put(module + SECTION_SIZE_AT - 1, HEAD[SECTION_SIZE_AT - 1], length - SECTION_SIZE_AT - 2);
  put(module + FUNCTION_SIZE_AT - 1, HEAD[FUNCTION_SIZE_AT - 1], length - FUNCTION_SIZE_AT - 2);
  return intern(module, (uint32_t)length);
}

#ifdef __EMSCRIPTEN__
// From loop_code.js.
bool host_run_loop(const uint8_t *module, uint32_t length, size_t bytes, void *operands);
#else
#define host_run_loop(...) ((void)code, (void)count, (void)operands, false)
#endif

bool loop_code_run(const LoopCode *code, size_t count, float *(*operands)[LINK_OPERANDS]) {
  return host_run_loop(code->module, code->length, count * sizeof(float), operands);
}
