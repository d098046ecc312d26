// Shares a loop between the calling thread and helper threads. Helpers have a stack and nothing else, so a
// task may not allocate, fail or call the host for more than maths and JIT-compiled loops. Where there are no
// helpers, the caller does it all.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MAX_WORKERS = 32 };

// Does the items from `first` up to `end`. No two tasks run at once with the same `worker`, so it can choose
// a workspace. Results must not depend on how the items are divided.
typedef void ParallelTask(const void *job, size_t first, size_t end, int worker);

// How many workers, the caller included, should share work that takes one of them about this long. Once
// enough large work has passed this starts helpers, but it counts only those that are ready. In a task, 1.
int parallel_workers(uint64_t nanoseconds);

// Runs items [0, count) in parts that start at multiples of `grain`, and returns when all are done.
void parallel_for(ParallelTask *task, const void *job, size_t count, size_t grain, int workers);

// The grain that gives each worker one part, for tasks that pay a set-up for each.
static inline size_t parallel_share(size_t count, int workers) { return (count + workers - 1) / workers; }

// `may_block` says whether the calling thread may sleep, which a page's main thread may not.
void parallel_configure(int most_workers, int may_block);

// How many workers large work would get now.
int parallel_ready_workers(void);
