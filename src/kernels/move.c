#include "kernels/move.h"

#include "kernels/vector.h"

enum {
  VECTOR = 16,
  LONG_RUN = 1024,  // memcpy leaves WebAssembly for the host, which only pays from about this many bytes
};

// Copies from `width` to twice that many bytes, as two moves that may overlap.
ALWAYS_INLINE void copy_ends(char *to, const char *from, size_t bytes, size_t width) {
  memcpy(to, from, width);
  memcpy(to + bytes - width, from + bytes - width, width);
}

ALWAYS_INLINE void copy_run(char *to, const char *from, size_t bytes) {
  if (bytes >= LONG_RUN) {
    memcpy(to, from, bytes);
  } else if (bytes >= VECTOR) {
    COMPACT_FOR (size_t i = 0; i < bytes - VECTOR; i += VECTOR) memcpy(to + i, from + i, VECTOR);
    memcpy(to + bytes - VECTOR, from + bytes - VECTOR, VECTOR);
  } else if (bytes >= 8) {
    copy_ends(to, from, bytes, 8);
  } else if (bytes >= 4) {
    copy_ends(to, from, bytes, 4);
  } else if (bytes >= 2) {
    copy_ends(to, from, bytes, 2);
  } else if (bytes) {
    *to = *from;
  }
}

__attribute__((noinline)) void copy_bytes(void *to, const void *from, size_t bytes) {
  copy_run(to, from, bytes);
}

__attribute__((noinline)) void copy_rows(void *to, const void *from, size_t row_bytes, CopyLoop rows) {
  char *out = to;
  const char *in = from;
  if (row_bytes == 4) {
    COMPACT_FOR (size_t i = rows.count; i; i--, out += rows.to_step, in += rows.from_step) memcpy(out, in, 4);
  } else if (row_bytes == 8) {
    COMPACT_FOR (size_t i = rows.count; i; i--, out += rows.to_step, in += rows.from_step) memcpy(out, in, 8);
  } else if (row_bytes) {
    COMPACT_FOR (size_t i = rows.count; i; i--, out += rows.to_step, in += rows.from_step) {
      copy_run(out, in, row_bytes);
    }
  }
}

// What is filled already is the source of the rest. It doubles for as long as it fits the cache.
__attribute__((noinline)) static void fill_by_doubling(char *to, size_t total, const void *element,
                                                       size_t element_size) {
  enum { CACHED = 16384 };
  size_t done = 0;
  COMPACT_FOR (size_t block = element_size; done < total;) {
    size_t bytes = block < total - done ? block : total - done;
    copy_bytes(to + done, done ? to : element, bytes);
    done += bytes;
    if (done <= CACHED) block = done;
  }
}

void fill_elements(void *to, size_t count, const void *element, size_t element_size) {
  char *out = to;
  size_t total = count * element_size;
  if (element_size == 4 && total >= VECTOR && total < LONG_RUN) {
    uint32_t word;
    memcpy(&word, element, 4);
    u32x4 words = {word, word, word, word};
    COMPACT_FOR (size_t i = 0; i < total - VECTOR; i += VECTOR) memcpy(out + i, &words, VECTOR);
    memcpy(out + total - VECTOR, &words, VECTOR);
  } else {
    fill_by_doubling(out, total, element, element_size);
  }
}

void copy_plan_start(CopyPlan *plan, size_t element_size) {
  plan->run = element_size;
  plan->depth = 0;
}

void copy_plan_repeat(CopyPlan *plan, size_t count, ptrdiff_t to_step, ptrdiff_t from_step) {
  if (!count) plan->run = 0;
  if (count == 1 || !plan->run) return;
  if (plan->depth) {
    CopyLoop *inner = &plan->loops[plan->depth - 1];
    ptrdiff_t span = (ptrdiff_t)inner->count;
    if (to_step == inner->to_step * span && from_step == inner->from_step * span) {
      inner->count *= count;
      return;
    }
  } else if (to_step == (ptrdiff_t)plan->run && from_step == to_step) {
    plan->run *= count;
    return;
  }
  plan->loops[plan->depth++] = (CopyLoop){count, to_step, from_step};
}

ALWAYS_INLINE void copy_innermost(const CopyLoop *loop, size_t run, char *to, const char *from) {
  if (!loop->from_step && loop->to_step == (ptrdiff_t)run) {
    fill_elements(to, loop->count, from, run);
  } else {
    copy_rows(to, from, run, *loop);
  }
}

// Recursion is as deep as the plan, which is bounded.
static void copy_nested(const CopyLoop *loop, int depth, size_t run, char *to, const char *from) {
  if (depth <= 2 && copy_short_rows &&
      copy_short_rows(depth == 2 ? *loop : (CopyLoop){1}, loop[1 - depth], run, to, from))
    return;
  if (depth == 1) {
    copy_innermost(loop, run, to, from);
    return;
  }
  COMPACT_FOR (size_t i = loop->count; i; i--, to += loop->to_step, from += loop->from_step) {
    if (depth == 2) {
      copy_innermost(loop - 1, run, to, from);
    } else {
      copy_nested(loop - 1, depth - 1, run, to, from);
    }
  }
}

void copy_strided(const CopyPlan *plan, void *to, const void *from) {
  if (!plan->run) return;
  if (plan->depth) {
    copy_nested(&plan->loops[plan->depth - 1], plan->depth, plan->run, to, from);
  } else {
    copy_bytes(to, from, plan->run);
  }
}

void gather_rows(void *to, const void *from, size_t row_bytes, const int32_t *rows, size_t count) {
  char *out = to;
  const char *in = from;
  if (row_bytes == 4) {
    COMPACT_FOR (size_t i = 0; i < count; i++) memcpy(out + i * 4, in + (size_t)rows[i] * 4, 4);
  } else {
    COMPACT_FOR (size_t i = 0; i < count; i++)
      copy_run(out + i * row_bytes, in + rows[i] * row_bytes, row_bytes);
  }
}

void scatter_rows(void *to, const void *from, size_t row_bytes, const int32_t *rows, size_t count) {
  COMPACT_FOR (size_t i = 0; i < count; i++) {
    copy_run((char *)to + rows[i] * row_bytes, (const char *)from + i * row_bytes, row_bytes);
  }
}
