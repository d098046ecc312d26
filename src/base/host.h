// Services borrowed from JavaScript, whose Unicode tables and number parser then cost no download.
// The native test build gets the C library's nearest equivalents.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { CASE_GROWTH = 3 };  // how many times longer UTF-8 text can become in another case

// Writes the UTF-8 text in upper or lower case to `out`, and gives its length.
size_t host_change_case(const char *text, size_t length, bool upper, char *out);

// The value of a decimal or hexadecimal number with no sign or spaces; NaN if the text is not one.
double host_parse_number(const char *text, size_t length);

// Unpredictable bytes, 256 at most.
void host_entropy(void *out, size_t length);

// Asks the facade to park the eager values that are not in use. True if that freed any memory.
bool host_make_room(void);

// A steady clock.
double host_milliseconds(void);
