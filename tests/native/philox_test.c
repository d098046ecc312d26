#include "kernels/philox.h"

#include "check.h"

// Known answers published with Random123, the generator's reference implementation.
static void test_known_answers(void) {
  static const struct {
    Philox from;
    uint32_t words[PHILOX_WORDS];
  } answers[] = {
      {{0, 0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
      {{UINT64_MAX, UINT64_MAX, UINT64_MAX}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
      {{0x299f31d0a4093822, 0x85a308d3243f6a88, 0x0370734413198a2e},
       {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
  };
  for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
    uint32_t words[PHILOX_WORDS];
    philox_words(answers[i].from, words, PHILOX_WORDS);
    CHECK(!memcmp(words, answers[i].words, sizeof words));
  }
}

// Runs of any length, across a carry into the counter's second word.
static void test_runs_match_single_blocks(void) {
  for (size_t count = 1; count < 70; count++) {
    Philox from = {7, UINT32_MAX - count % 9, 9};
    uint32_t *run = malloc(count * sizeof *run);
    philox_words(from, run, count);
    for (size_t i = 0; i < count; i++) {
      uint32_t block[PHILOX_WORDS];
      philox_words((Philox){from.key, from.block + i / PHILOX_WORDS, from.stream}, block, PHILOX_WORDS);
      CHECK_THAT(run[i] == block[i % PHILOX_WORDS], "word %zu of %zu", i, count);
    }
    free(run);
  }
}

static void test_distributions_fill_exactly(void) {
  for (size_t count = 1; count < 2100; count += count < 20 ? 1 : 513) {
    Philox from = {count, 0, 1};
    float *floats = malloc(count * sizeof *floats);
    double *doubles = malloc(count * sizeof *doubles);
    philox_uniform_f32(from, floats, count, 23);
    philox_uniform_f64(from, doubles, count);
    for (size_t i = 0; i < count; i++)
      CHECK(floats[i] >= 0 && floats[i] < 1 && doubles[i] >= 0 && doubles[i] < 1);
    memset(floats, 0xFF, count * sizeof *floats);
    memset(doubles, 0xFF, count * sizeof *doubles);
    philox_normal(from, floats, count, false, true);
    philox_normal(from, doubles, count, true, true);
    for (size_t i = 0; i < count; i++) CHECK(fabsf(floats[i]) < 2 && fabs(doubles[i]) < 2);
    free(floats);
    free(doubles);
  }
}

int main(void) {
  test_known_answers();
  test_runs_match_single_blocks();
  test_distributions_fill_exactly();
}
