#include "base/error.h"

#include <string.h>

enum { TEXT_BYTES = 2048, PLACE_BYTES = 512, PIECE_BYTES = 384, PIECES = 8 };

static const char *const REASON_NAMES[] = {
    [REASON_NONE] = "",
    [REASON_DECLARED_SHAPE] = "declared-shape",
    [REASON_EAGER_VARIABLE] = "eager-variable",
    [REASON_ESCAPED_TENSOR] = "escaped-tensor",
    [REASON_GRAPH_ONLY] = "graph-only",
    [REASON_INT_FOR_FLOAT] = "int-for-float",
    [REASON_INTEGER_ARITHMETIC] = "integer-arithmetic",
    [REASON_MISSING_OPS] = "missing-ops",
    [REASON_NEEDS_CAST] = "needs-cast",
    [REASON_NO_GRADIENT] = "no-gradient",
    [REASON_NOT_A_VARIABLE] = "not-a-variable",
    [REASON_OUT_OF_MEMORY] = "out-of-memory",
    [REASON_SCALAR_CONCAT] = "scalar-concat",
    [REASON_TEXT_CAST] = "text-cast",
    [REASON_UNFED] = "unfed",
    [REASON_UNINITIALISED] = "uninitialised",
    [REASON_UNSORTED_INDICES] = "unsorted-indices",
    [REASON_WRONG_TYPE] = "wrong-type",
};

// Static, because the error to report may be that memory ran out.
static struct {
  ErrorReason reason;
  const char *op_type;
  bool was_running;
  char problem[TEXT_BYTES], place[PLACE_BYTES], node[TEXT_BYTES];
} last;
ErrorCode error_code;

static void record(ErrorCode code, ErrorReason reason, const char *format, va_list arguments) {
  if (failed()) return;
  error_code = code;
  last.reason = reason;
  last.op_type = NULL;
  last.was_running = false;
  *last.place = *last.node = 0;
  format_list(last.problem, sizeof last.problem, format, arguments);
}

bool fail(ErrorCode code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(code, REASON_NONE, format, arguments);
  va_end(arguments);
  return false;
}

bool invalid(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(ERROR_INVALID_ARGUMENT, REASON_NONE, format, arguments);
  va_end(arguments);
  return false;
}

bool fail_for(ErrorCode code, ErrorReason reason, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(code, reason, format, arguments);
  va_end(arguments);
  return false;
}

bool invalid_for(ErrorReason reason, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(ERROR_INVALID_ARGUMENT, reason, format, arguments);
  va_end(arguments);
  return false;
}

bool error_prefix(const char *format, ...) {
  char inner[PLACE_BYTES];
  memcpy(inner, last.place, sizeof inner);
  va_list arguments;
  va_start(arguments, format);
  format_list(last.place, sizeof last.place, format, arguments);
  va_end(arguments);
  size_t length = strlen(last.place);
  format_into(last.place + length, sizeof last.place - length, "%s", inner);
  return false;
}

bool error_blame(const char *op_type, const char *node, bool was_running) {
  if (last.op_type) return false;
  last.op_type = op_type;
  last.was_running = was_running;
  // Part of a name could be another node's.
  if (node && strlen(node) < sizeof last.node) format_into(last.node, sizeof last.node, "%s", node);
  return false;
}

const char *error_problem(void) { return last.problem; }
const char *error_place(void) { return last.place; }
const char *error_reason(void) { return REASON_NAMES[last.reason]; }
const char *error_op_type(void) { return last.op_type ? last.op_type : ""; }
const char *error_node(void) { return last.node; }
bool error_was_running(void) { return last.was_running; }

const char *error_message(void) {
  static char message[PLACE_BYTES + TEXT_BYTES];
  format_into(message, sizeof message, "%s%s%s", last.place, *last.place ? ": " : "", last.problem);
  return message;
}

char *message_piece(void) {
  static char pieces[PIECES][PIECE_BYTES];
  static unsigned next;
  char *piece = pieces[next++ % PIECES];
  *piece = 0;
  return piece;
}

void piece_printf(char *piece, const char *format, ...) {
  size_t length = strlen(piece);
  va_list arguments;
  va_start(arguments, format);
  format_list(piece + length, PIECE_BYTES - length, format, arguments);
  va_end(arguments);
}
