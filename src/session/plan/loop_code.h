// The JIT: compiles neighbouring steps of a chain to one WebAssembly loop that keeps their values in the
// processor's registers. It gives the same bits as their own loops.
#pragma once

#include "kernels/elementwise.h"
#include "session/plan/plan.h"

enum { MAX_CHAIN_LENGTH = 24, LINK_OPERANDS = 1 + MAX_OPERANDS };

// Whether the step, which belongs to a chain, is one that the JIT can do.
bool loop_code_covers(const PlanStep *step);

// For steps that are all covered or gone. It lasts for ever. NULL once there is no room for more loops.
const LoopCode *loop_code_write(const Plan *plan, int first, int end);

// `operands` has a row for each step that is not gone: its output, and then its inputs. `count` is a positive
// multiple of 4. False if the host cannot run code, as in the native build; nothing is written then.
bool loop_code_run(const LoopCode *code, size_t count, float *(*operands)[LINK_OPERANDS]);
