// A seeded pass of the fuzzer's programs, each starting with another op of the registry: first as they are,
// and then with each allocation failing in turn. PROGRAMS and FAILING_PROGRAMS say how many, and SEED where
// to start.
#include "allocator.h"
#include "base/map.h"
#include "check.h"
#include "random/choices.h"
#include "random/program.h"

enum { USUAL_PROGRAMS = 4000 };

static int setting(const char *name, int fallback) { return getenv(name) ? atoi(getenv(name)) : fallback; }

// Gives the number of ops that ran as a first step.
static int run_programs(int count, int most_steps) {
  Map ran = {0};
  for (uint32_t seed = setting("SEED", 0), end = seed + count; seed < end; seed++) {
    uint8_t bytes[HEADER_BYTES + MOST_STEPS * STEP_BYTES];
    seeded_bytes(seed, bytes, sizeof bytes);
    // A prime stride visits every op, and every family early.
    uint32_t first = seed % op_count() * 7919 % op_count();
    bytes[HEADER_BYTES] = (uint8_t)first;
    bytes[HEADER_BYTES + 1] = (uint8_t)(first >> 8);
    const OpDef *op = check_program(bytes, HEADER_BYTES + (1 + bytes[0] % most_steps) * STEP_BYTES);
    if (op) map_insert(&ran, op->name, strlen(op->name));
  }
  int distinct = (int)ran.count;
  map_clear(&ran, NULL);
  return distinct;
}

int main(void) {
  int count = setting("PROGRAMS", USUAL_PROGRAMS);
  int ran = run_programs(count, 6);
  printf("%d programs; %d of %d ops ran as a first step\n", count, ran, op_count());
  // The rest exist only in graphs, or take a function or a list.
  CHECK(count < USUAL_PROGRAMS || ran > 0.8 * op_count());

  allocator.sweeps = true;
  count = setting("FAILING_PROGRAMS", 100);
  run_programs(count, 2);
  printf("%ld allocations failed in %d programs\n", allocator.failures, count);
  CHECK(allocator.failures >= 20L * count);
}
