// A growable string. A zeroed Text is empty; free(text.at) frees it.
#pragma once

#include "base/error.h"
#include "base/list.h"

// `at` ends in a NUL, which `count` leaves out, once anything has been appended.
typedef LIST(char) Text;

bool text_append(Text *text, const char *bytes, size_t length);
PRINTF_LIKE(2) bool text_printf(Text *text, const char *format, ...);
