#include "choices.h"

#include <string.h>

enum { SEED_BYTES = 4 };

static const uint8_t *shifts;
static size_t shift_count;
static size_t cursor;
static uint64_t state;

static uint32_t advance(uint64_t *generator) {
  uint64_t x = *generator = *generator * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)((x ^ x >> 29) * 0xBF58476D1CE4E5B9U >> 33);
}

void choices_from(const uint8_t *bytes, size_t count) {
  state = 0;
  for (size_t i = 0; i < count && i < SEED_BYTES; i++) state = state << 8 | bytes[i];
  shifts = bytes;
  shift_count = count;
  choices_rewind();
}

void choices_rewind(void) { cursor = SEED_BYTES; }

int below(int limit) {
  uint32_t shift = cursor < shift_count ? shifts[cursor++] : 0;
  return limit > 0 ? (int)((advance(&state) + shift) % (uint32_t)limit) : 0;
}

void pick_word(const char *choices, char *word) {
  int count = 1;
  for (const char *c = choices; *c; c++) count += *c == '|';
  for (int skipped = below(count); skipped; skipped--) choices = strchr(choices, '|') + 1;
  size_t length = strcspn(choices, "|");
  memcpy(word, choices, length);
  word[length] = 0;
}

void pick_text(const char *alphabet, char *text, int room) {
  int length = below(room);
  for (int i = 0; i < length; i++)
    text[i] = (char)(one_in(24) ? 1 + below(255) : alphabet[below((int)strlen(alphabet))]);
  text[length] = 0;
}

void seeded_bytes(uint32_t seed, uint8_t *bytes, size_t count) {
  uint64_t generator = seed;
  for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)advance(&generator);
}
