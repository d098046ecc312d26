#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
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
  int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  if (!LIST_RESERVE(*text, length + 1LL)) return false;
  va_start(arguments, format);
  text->count += vsnprintf(text->at + text->count, (size_t)length + 1, format, arguments);
  va_end(arguments);
  return true;
}
