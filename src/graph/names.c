#include "graph/names.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

static bool check_name(const char *name, bool at_root) {
  for (const char *c = name; *c; c++) {
    if (is_letter(*c) || (*c >= '0' && *c <= '9') || *c == '.') continue;
    if (strchr("_-/>", *c) && (c > name || !at_root)) continue;
    return invalid(
        "'%.200s' is not a valid name: use letters, digits and . _ - /, and start with a letter or a digit",
        name);
  }
  return true;
}

static MapValue *times_asked(Names *names, const char *name) {
  char *key = copy_string(name);
  if (!key) return NULL;
  for (char *c = key; *c; c++) *c = (char)(is_letter(*c) ? *c | 0x20 : *c);
  MapValue *times = map_insert(&names->taken, key, strlen(key));
  free(key);
  return times;
}

// Suffixes start from the count of earlier requests, so the n-th op of one name does not try n of them.
static bool make_unique(Names *names, Text *name) {
  MapValue *times = times_asked(names, name->at);
  if (!times) return false;
  int64_t suffix = times->number++;
  for (int base_length = name->count; suffix; suffix++) {
    name->count = base_length;
    times = text_printf(name, "_%lld", (long long)suffix) ? times_asked(names, name->at) : NULL;
    if (!times) return false;
    if (times->number) continue;
    times->number = 1;
    break;
  }
  return true;
}

char *names_claim(Names *names, const char *name) {
  const char *scope = names_scope(names);
  size_t length = strlen(name);
  Text full = {0};
  bool ok = names->allows_any || check_name(name, !*scope);
  if (!length || name[length - 1] == '/') {
    ok = ok && text_append(&full, name, length ? length - 1 : 0);
  } else {
    ok = ok && text_printf(&full, "%s%s%s", scope, *scope ? "/" : "", name) && make_unique(names, &full);
  }
  if (ok) return full.at;
  free(full.at);
  return NULL;
}

bool names_reserve(Names *names, const char *full_name) {
  MapValue *times = times_asked(names, full_name);
  if (times && !times->number) times->number = 1;
  return times;
}

bool names_enter(Names *names, const char *name) {
  char *scope = LIST_RESERVE(names->scopes, 1) ? names_claim(names, name) : NULL;
  if (scope) LIST_APPEND(names->scopes, scope);
  return scope;
}

void names_leave(Names *names) { free(names->scopes.at[--names->scopes.count]); }

const char *names_scope(const Names *names) {
  return names->scopes.count ? names->scopes.at[names->scopes.count - 1] : "";
}

void names_clear(Names *names) {
  while (names->scopes.count) names_leave(names);
  free(names->scopes.at);
  map_clear(&names->taken, NULL);
}
