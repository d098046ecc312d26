// snprintf for the conversions that the core uses: d u o x (with ll or z), p (as x), e f g, c, s and %, with
// any flag and width. libc's, which works in long double, would be 3 KB more to download.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

enum { MAX_PRECISION = 10000 };  // of a float. An integer takes no precision.

// Both give the length of the whole text, of which they write as much as fits with a NUL after it.
// `arguments` can be used again.
PRINTF_LIKE(3) size_t format_into(char *out, size_t room, const char *format, ...);
size_t format_list(char *out, size_t room, const char *format, va_list arguments);
