// One job at a time, cut into parts. The caller takes parts from the front and helpers from the back, so from
// one op to the next each core tends to meet the data that it already has in cache. The caller waits only
// for parts that a helper has begun, never for a helper to start or wake.
#include "base/parallel.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
  SHARE_NANOSECONDS = 12000,    // the least work that repays handing it over
  START_NANOSECONDS = 5000000,  // large work that must pass before helpers are worth their start-up
  PARTS_PER_WORKER = 4,         // evens out cores that run at different speeds
  MOST_SPINS = 1 << 19,         // a few tenths of a millisecond, which bridges the ops of one run
  LEAST_SPINS = 1 << 13,
  STACK_BYTES = 256 * 1024,
  STACK_ALIGNMENT = 16,
};

// One word, so that a part is claimed by one exchange.
typedef union {
  uint32_t word;
  struct {
    uint8_t front, back;  // the parts that are left
    uint8_t workers;
  };
} Offer;

_Static_assert(MAX_WORKERS *PARTS_PER_WORKER <= UINT8_MAX, "a part's number must fit in an Offer");

// A word whose change a thread can wait for. It has a cache line to itself.
typedef struct {
  _Alignas(64) atomic_uint value;
  atomic_uint sleepers;
} Signal;

static struct {
  Signal offer;
  Signal unfinished;  // parts
  atomic_int ready;   // helpers
  atomic_bool is_broken;
  // These do not change from when a job is offered until the last part is done.
  ParallelTask *task;
  const void *job;
  size_t count, step, pages;
} pool;

static atomic_int most_workers = 1;
static bool caller_may_block;

#ifdef __EMSCRIPTEN__
static void sleep_while(Signal *signal, uint32_t value) {
  signal->sleepers++;
  __builtin_wasm_memory_atomic_wait32((int *)&signal->value, (int)value, -1);
  signal->sleepers--;
}

static void wake(Signal *signal) {
  if (signal->sleepers) __builtin_wasm_memory_atomic_notify((int *)&signal->value, MAX_WORKERS);
}

static size_t memory_pages(void) { return __builtin_wasm_memory_size(0); }

// V8 tells other threads of memory growth with a delay, and until then their bulk copies would trap.
static void notice_growth(void) {
  if (memory_pages() < pool.pages) __builtin_wasm_memory_grow(0, 0);
}
#else
#define sleep_while(signal, value) ((void)0)
#define wake(signal) ((void)0)
#define memory_pages() 0
#define notice_growth() ((void)0)
#endif

// Spins, and then sleeps. Where two threads have one core between them, spinning only holds up the change, so
// `patience` shrinks for as long as it does not pay.
static void await_change(Signal *signal, uint32_t value, int *patience) {
  for (int spins = *patience; spins; spins--) {
    if (signal->value == value) continue;
    *patience = MOST_SPINS;
    return;
  }
  if (*patience > LEAST_SPINS) *patience /= 2;
  sleep_while(signal, value);
}

// Does one part of the offer, unless another worker is quicker. False if it holds nothing for this worker.
static bool take_part(uint32_t word, int worker) {
  Offer offer = {word};
  if (offer.front == offer.back || worker >= offer.workers) return false;
  size_t part = worker ? --offer.back : offer.front++;
  if (!atomic_compare_exchange_strong(&pool.offer.value, &word, offer.word)) return true;
  notice_growth();
  size_t first = part * pool.step;
  pool.task(pool.job, first, pool.count - first < pool.step ? pool.count : first + pool.step, worker);
  if (--pool.unfinished.value == 0) wake(&pool.unfinished);
  return true;
}

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

static void set_stack(char *top) {
  __asm__ volatile(".globaltype __stack_pointer, i32\nlocal.get %0\nglobal.set __stack_pointer" : : "r"(top));
}

static void serve(void) {
  int worker = ++pool.ready;
  for (int patience = MOST_SPINS;;) {
    uint32_t word = pool.offer.value;
    if (!take_part(word, worker))
      await_change(&pool.offer, word, worker < most_workers ? &patience : &(int){0});
  }
}

static void give_up(void) {
  pool.is_broken = true;
  pool.unfinished.value++;
  wake(&pool.unfinished);
}

// js/platform/helper.ts is the other end.
// clang-format off
EM_JS(void, host_start_helper, (char *stack_top, void *set_stack, void *serve, void *give_up), {
  Module['startHelper']([stack_top, set_stack, serve, give_up]);
})
// clang-format on

static void start_helpers(int workers, uint64_t nanoseconds) {
  static uint64_t passed;
  static int started;
  passed += nanoseconds;
  for (; passed >= START_NANOSECONDS && started < workers - 1; started++) {
    char *stack = malloc(STACK_BYTES);
    if (!stack) return;
    host_start_helper(stack + STACK_BYTES - (uintptr_t)stack % STACK_ALIGNMENT, set_stack, serve, give_up);
  }
}
#else
// Native builds have no helper threads, but split work as if they did, for the sanitizers to check.
static void start_helpers(int workers, uint64_t nanoseconds) {
  (void)nanoseconds;
  pool.ready = workers - 1;
}
#endif

void parallel_configure(int most, int may_block) {
  most_workers = most < MAX_WORKERS ? most : MAX_WORKERS;
  caller_may_block = may_block;
}

int parallel_ready_workers(void) {
  int workers = pool.ready + 1;
  return workers < most_workers ? workers : most_workers;
}

int parallel_workers(uint64_t nanoseconds) {
  if (nanoseconds < 2ULL * SHARE_NANOSECONDS || pool.unfinished.value) return 1;
  uint64_t shares = nanoseconds / SHARE_NANOSECONDS;
  int wanted = shares < (uint64_t)most_workers ? (int)shares : most_workers;
  start_helpers(wanted, nanoseconds);
  int ready = parallel_ready_workers();
  return wanted < ready ? wanted : ready;
}

void parallel_for(ParallelTask *task, const void *job, size_t count, size_t grain, int workers) {
  if (workers < 2 || count <= grain) {
    task(job, 0, count, 0);
    return;
  }
  size_t grains = (count - 1) / grain + 1;
  pool.task = task;
  pool.job = job;
  pool.count = count;
  pool.step = parallel_share(grains, workers * PARTS_PER_WORKER) * grain;
  pool.pages = memory_pages();
  Offer offer = {0};
  offer.back = (uint8_t)((count - 1) / pool.step + 1);
  offer.workers = (uint8_t)workers;
  pool.unfinished.value = offer.back;
  pool.offer.value = offer.word;
  wake(&pool.offer);
  while (take_part(pool.offer.value, 0)) continue;
  static int patience = MOST_SPINS;
  for (uint32_t left; (left = pool.unfinished.value);) {
    if (pool.is_broken) __builtin_trap();  // as the caller would have, had the part been its own
    if (caller_may_block) await_change(&pool.unfinished, left, &patience);
  }
}
