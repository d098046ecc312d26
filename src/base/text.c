#include "base/text.h"

#include <string.h>

bool text_append(Text *text, const char *bytes, size_t length) {
  if (!LIST_RESERVE(*text, (long long)length + 1)) return false;
  if (length) memcpy(text->at + text->count, bytes, length);
  text->count += (int)length;
  text->at[text->count] = 0;
  return true;
}

bool text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t room = text->capacity - text->count;
  size_t length = format_list(room ? text->at + text->count : NULL, room, format, arguments);
  bool ok = LIST_RESERVE(*text, (long long)length + 1);
  if (ok && length >= room) format_list(text->at + text->count, length + 1, format, arguments);
  va_end(arguments);
  if (ok) text->count += (int)length;
  if (text->at) text->at[text->count] = 0;
  return ok;
}
