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

// Each returns false, so that a check reads `return invalid(...)`.
PRINTF_LIKE(2) bool fail(ErrorCode code, const char *format, ...);
PRINTF_LIKE(1) bool invalid(const char *format, ...);
// Puts context, such as the op's name, in front of the message.
PRINTF_LIKE(1) bool error_prefix(const char *format, ...);

extern ErrorCode error_code;
static inline bool failed(void) { return error_code != ERROR_NONE; }
static inline void error_clear(void) { error_code = ERROR_NONE; }
const char *error_message(void);

// An empty string, in which to word a part of a message. It lasts until several more have been asked for.
char *message_piece(void);
// Appends as much as fits.
PRINTF_LIKE(2) void piece_printf(char *piece, const char *format, ...);
