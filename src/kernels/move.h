// Moves elements without reading them. Only their size matters, so these loops serve every dtype.
// The source and the destination of a call never overlap.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/limits.h"

// Steps are in bytes. A negative one runs backwards, and a `from_step` of 0 repeats.
typedef struct {
  size_t count;
  ptrdiff_t to_step;
  ptrdiff_t from_step;
} CopyLoop;

// Nested loops, innermost first, around a copy of `run` adjacent bytes.
typedef struct {
  size_t run;
  int depth;
  CopyLoop loops[2 * MAX_RANK + 2];
} CopyPlan;

// A plan that copies one element.
void copy_plan_start(CopyPlan *plan, size_t element_size);
// Puts a loop around what the plan does so far, merging it with the one inside where it can.
void copy_plan_repeat(CopyPlan *plan, size_t count, ptrdiff_t to_step, ptrdiff_t from_step);
void copy_strided(const CopyPlan *plan, void *to, const void *from);

// In kernels/extra, and so NULL in the core's engine. False if it has nothing quicker for these two loops.
__attribute__((weak)) bool copy_short_rows(CopyLoop outer, CopyLoop inner, size_t run, char *to,
                                           const char *from);

// For a few bytes, quicker than memcpy, which leaves WebAssembly.
void copy_bytes(void *to, const void *from, size_t bytes);
void copy_rows(void *to, const void *from, size_t row_bytes, CopyLoop rows);
void fill_elements(void *to, size_t count, const void *element, size_t element_size);

// Row i of `to` becomes row `rows[i]` of `from`.
void gather_rows(void *to, const void *from, size_t row_bytes, const int32_t *rows, size_t count);
// Row `rows[i]` of `to` becomes row i of `from`. Of two writes to one row, the last wins.
void scatter_rows(void *to, const void *from, size_t row_bytes, const int32_t *rows, size_t count);
