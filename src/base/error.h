// The core has one error record. The first failure sticks until the caller at the boundary clears it, so
// clean-up after a failure cannot hide its cause. Kernels never fail, so other threads never touch it.
#pragma once

#include <stdbool.h>

#include "base/format.h"

typedef enum {
  ERROR_NONE,
  ERROR_INVALID_ARGUMENT,
  ERROR_NOT_FOUND,
  ERROR_FAILED_PRECONDITION,
  ERROR_UNIMPLEMENTED,
  ERROR_RESOURCE_EXHAUSTED,
} ErrorCode;

// Failures that a front end may advise on, or treat specially. A message says only what is wrong, and uses no
// language's syntax: js/base/advice.ts has JavaScript's way out for each reason.
typedef enum {
  REASON_NONE,
  REASON_DECLARED_SHAPE,
  REASON_EAGER_VARIABLE,
  REASON_ESCAPED_TENSOR,
  REASON_GRAPH_ONLY,
  REASON_INT_FOR_FLOAT,
  REASON_INTEGER_ARITHMETIC,
  REASON_MISSING_OPS,
  REASON_NEEDS_CAST,
  REASON_NO_GRADIENT,
  REASON_NOT_A_VARIABLE,
  REASON_OUT_OF_MEMORY,
  REASON_SCALAR_CONCAT,
  REASON_TEXT_CAST,
  REASON_UNFED,
  REASON_UNINITIALISED,
  REASON_UNSORTED_INDICES,
  REASON_WRONG_TYPE,
} ErrorReason;

// Each returns false, so that a check reads `return invalid(...)`.
PRINTF_LIKE(2) bool fail(ErrorCode code, const char *format, ...);
PRINTF_LIKE(1) bool invalid(const char *format, ...);
PRINTF_LIKE(3) bool fail_for(ErrorCode code, ErrorReason reason, const char *format, ...);
PRINTF_LIKE(2) bool invalid_for(ErrorReason reason, const char *format, ...);
// Puts context, such as the op's name, in front of the error's place.
PRINTF_LIKE(1) bool error_prefix(const char *format, ...);
// Records the op that is to blame, unless one already is. `node` may be NULL.
bool error_blame(const char *op_type, const char *node, bool was_running);

extern ErrorCode error_code;
static inline bool failed(void) { return error_code != ERROR_NONE; }
static inline void error_clear(void) { error_code = ERROR_NONE; }
// The parts of the last error. Those that it lacks are empty.
const char *error_problem(void);
const char *error_place(void);
const char *error_reason(void);
const char *error_op_type(void);
const char *error_node(void);
// Whether an op failed as it ran. TensorFlow raises other classes for what is refused beforehand.
bool error_was_running(void);
// The place and the problem together.
const char *error_message(void);

// An empty string, in which to word a part of a message. It lasts until several more have been asked for.
char *message_piece(void);
// Appends as much as fits.
PRINTF_LIKE(2) void piece_printf(char *piece, const char *format, ...);
