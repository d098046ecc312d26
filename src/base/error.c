#include "base/error.h"

#include <string.h>

// Static, because the error to report may be that memory ran out.
enum { MESSAGE_BYTES = 2048, PIECE_BYTES = 384, PIECES = 8 };
static char message[MESSAGE_BYTES];
ErrorCode error_code;

static void record(ErrorCode code, const char *format, va_list arguments) {
  if (failed()) return;
  error_code = code;
  format_list(message, sizeof message, format, arguments);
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
  char cause[MESSAGE_BYTES];
  memcpy(cause, message, sizeof cause);
  va_list arguments;
  va_start(arguments, format);
  format_list(message, MESSAGE_BYTES / 4, format, arguments);
  va_end(arguments);
  size_t length = strlen(message);
  format_into(message + length, sizeof message - length, "%s", cause);
  return false;
}

const char *error_message(void) { return message; }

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
