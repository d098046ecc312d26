#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

// Static, because the error to report may be that memory ran out.
enum { MESSAGE_BYTES = 2048 };
static char message[MESSAGE_BYTES];
ErrorCode error_code;

static void record(ErrorCode code, const char *format, va_list arguments) {
  if (failed()) return;
  error_code = code;
  vsnprintf(message, sizeof message, format, arguments);
}

bool fail(ErrorCode code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(code, format, arguments);
  va_end(arguments);
  return false;
}

bool invalid(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(ERROR_INVALID_ARGUMENT, format, arguments);
  va_end(arguments);
  return false;
}

bool error_prefix(const char *format, ...) {
  char prefix[MESSAGE_BYTES / 4];
  char cause[MESSAGE_BYTES - sizeof prefix];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(prefix, sizeof prefix, format, arguments);
  va_end(arguments);
  snprintf(cause, sizeof cause, "%.*s", (int)sizeof cause - 1, message);
  snprintf(message, sizeof message, "%s%s", prefix, cause);
  return false;
}

const char *error_message(void) { return message; }
