// Every decision of a random program comes from here, and so from a string of bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The first four bytes seed a generator. Each later byte shifts one choice, which lets a fuzzer vary it
// alone.
void choices_from(const uint8_t *bytes, size_t count);
// Goes back to the first of those bytes, while the generator goes on.
void choices_rewind(void);

int below(int limit);
static inline bool one_in(int odds) { return below(odds) == 0; }

#define PICK(Type, ...) (((Type const[]){__VA_ARGS__})[below(sizeof((Type[]){__VA_ARGS__}) / sizeof(Type))])

// One of the words of `choices`, such as SAME|VALID, written to `word`.
void pick_word(const char *choices, char *word);
// Up to `room` - 1 bytes: from the alphabet, and now and then any other.
void pick_text(const char *alphabet, char *text, int room);

// Bytes for a pass without a fuzzer. The same seed gives the same bytes.
void seeded_bytes(uint32_t seed, uint8_t *bytes, size_t count);
