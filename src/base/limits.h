// The stated limits. docs/limits.md gives them to users.
#pragma once

#include <stdint.h>

enum {
  MAX_RANK = 16,
  MAX_ELEMENTS = INT32_MAX,  // in one tensor, and along one axis
  MAX_OP_TENSORS = 65536,    // outputs of one op
  MAX_NODES = 4000000,       // in one graph
  MAX_CALL_DEPTH = 64,       // functions, branches and loops inside one another
};
