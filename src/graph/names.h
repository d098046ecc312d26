// Name scopes and unique names. Ops and scopes draw from one table, which ignores letter case.
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef struct {
  Map taken;            // lower-case name to the number of times that it was asked for
  LIST(char *) scopes;  // full names, innermost last
  bool allows_any;      // while a file is imported, whose names are kept as they are
} Names;

// The full name, to be freed, of an op or scope that asks for `name` here. A trailing slash means exactly
// that name, and an empty name means the root.
char *names_claim(Names *names, const char *name);
// Notes a name that was given exactly, so that later requests avoid it.
bool names_reserve(Names *names, const char *full_name);

bool names_enter(Names *names, const char *name);
void names_leave(Names *names);
const char *names_scope(const Names *names);

void names_clear(Names *names);
