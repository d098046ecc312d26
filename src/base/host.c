#include "base/host.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// Pointers above 2 GB arrive negative, hence the shifts.
// clang-format off
EM_JS(size_t, host_change_case, (const char *text, size_t length, bool upper, char *out), {
  const bytes = HEAPU8.slice(text >>> 0, (text >>> 0) + length);
  const decoded = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const changed = new TextEncoder().encode(upper ? decoded.toUpperCase() : decoded.toLowerCase());
  HEAPU8.set(changed, out >>> 0);
  return changed.length;
})

EM_JS(double, host_parse_number, (const char *text, size_t length), {
  const decoded = new TextDecoder().decode(HEAPU8.slice(text >>> 0, (text >>> 0) + length));
  return /^(0x[0-9a-f]+|[0-9.]+(e[-+]?[0-9]+)?)$/i.test(decoded) ? Number(decoded) : NaN;
})

EM_JS(void, host_entropy, (void *out, size_t length), {
  HEAPU8.set(crypto.getRandomValues(new Uint8Array(length)), out >>> 0);
})

EM_JS(double, host_milliseconds, (void), { return performance.now(); })

// js/memory/residency.ts is the other end. It never throws.
EM_JS(bool, host_make_room, (void), { return Module['makeRoom']?.(); })
// clang-format on

#else
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>

void host_entropy(void *out, size_t length) {
  if (getentropy(out, length)) abort();
}

bool host_make_room(void) { return false; }

double host_milliseconds(void) { return 1000.0 * (double)clock() / CLOCKS_PER_SEC; }

size_t host_change_case(const char *text, size_t length, bool upper, char *out) {
  for (size_t i = 0; i < length; i++) out[i] = (char)(upper ? toupper : tolower)((unsigned char)text[i]);
  return length;
}

double host_parse_number(const char *text, size_t length) {
  char *end;
  double value = strtod(text, &end);
  return length && end == text + length ? value : NAN;
}
#endif
