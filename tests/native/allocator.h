// The native tests link with --wrap, so that the core's malloc comes here and can be made to fail.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  size_t largest_block;  // larger ones are refused; 0 for no limit
  bool scribbles;        // fills each new block differently, so that an element left unset shows
  bool sweeps;           // whether WITH_EACH_FAILURE makes any
  bool stays_full;       // after one failure the rest fail too
  bool allows_refusal;   // the work is wrong anyway, so another error may come first
  long failures;         // how many trials have met one
} Allocator;

extern Allocator allocator;

typedef struct {
  long at;
  bool has_failed;
} Trial;

// Runs its body with the first allocation after `start_failing` failing, then the second, and so on until the
// body gets through, or just once if `allocator.sweeps` is off.
#define WITH_EACH_FAILURE(trial) for (Trial trial = {0, true}; trial.has_failed; trial.at++)
void start_failing(const Trial *trial);
// Whether the work succeeded. If an allocation failed and stopped it, the error must say so, and is cleared.
bool stop_failing(Trial *trial);
