// The descriptor of an op type, and one use of it. docs/architecture.md explains how to add an op.
#pragma once

#include <assert.h>

#include "base/error.h"
#include "base/list.h"
#include "op/attrs.h"
#include "op/detail.h"

typedef struct Gradient Gradient;

typedef enum {
  OP_STATEFUL = 1 << 0,   // has effects or differs from run to run: never folded, merged or skipped
  OP_VIEW = 1 << 1,       // the output is input 0's elements under the inferred shape; there is no `run`
  OP_ALLOCATES = 1 << 2,  // `run` gives the outputs their shapes and buffers, which may depend on values
  // `run` sees only wide dtypes (see DTypeTraits): narrower inputs are converted for it, and outputs back.
  OP_WIDENS = 1 << 3,
  OP_ELEMENTWISE = 1 << 4,  // each output element comes from the inputs' broadcast elements at its position
  // Copies elements of the inputs typed like its output without reading them, so partly known integer vectors
  // can pass through.
  OP_MOVES_DATA = 1 << 5,
  OP_SHAPE_ONLY = 1 << 6,    // reads its inputs' shapes and never their elements
  OP_FEEDABLE = 1 << 7,      // meant to be replaced by a feed, so its value is never taken as known
  OP_VARIABLE = 1 << 8,      // its output is a variable that each session keeps for itself
  OP_IDENTITY = 1 << 9,      // a view that changes nothing
  OP_TAKES_UNSET = 1 << 10,  // accepts a variable that has no value yet
  OP_FUSED = 1 << 11,        // goes on to apply the ops that its attribute fused_ops lists
  OP_ROUTES = 1 << 14,       // version 1's control flow, which a session runs itself; see `detail.route`
  OP_STAND_IN = 1 << 15,     // for an imported node that cannot run
} OpFlags;

// The float elements that a gradient reads. A tape keeps only shapes of the others, and always keeps
// integers.
enum { KEEP_FIRST = 1, KEEP_SECOND = 2, KEEP_REST = 4, KEEP_INPUTS = 7, KEEP_OUTPUTS = 8, KEEP_ALL = 15 };

typedef struct {
  const char *name;
  // TensorFlow's inputs, outputs and attributes: "a:T b:T -> product:T; T:number transpose_a:bool=false".
  //   argument   name:T (a type attribute), name:int32 (fixed), name:N*T (N tensors), name:*Tin (a list of
  //              types), name:&T (a variable, which the op may change; an output so marked is input 0 itself)
  //   attribute  name:kind or name:kind=default. Kinds: int bool float string shape tensor func, the lists
  //              ints floats strings types shapes (default `=` or `=1,1`), a choice such as SAME|VALID, and
  //              the dtype classes any number floating integer index (int32, int64) value (number or bool).
  // Counts and types that the inputs determine are never passed. Dtypes and choices are checked before
  // `infer`.
  const char *signature;
  // Checks shapes and attributes, and sets the outputs' shapes, which start unknown. In a graph a rank or
  // size may be UNKNOWN and `data` NULL; before `run` all is known. NULL suits an op that gives input 0's
  // shape.
  bool (*infer)(OpCall *call);
  // Fills the outputs. It is skipped when they are all empty, unless the op is stateful or allocates. It may
  // be called again for new values of the same shapes without `infer`, so it checks element values itself.
  bool (*run)(OpCall *call);
  void (*gradient)(Gradient *g);  // no_gradient if none flows; NULL makes asking for one an error
  uint8_t keeps;
  uint16_t flags;
  OpDetail detail;
  struct Signature *parsed;  // filled in by op_find
} OpDef;

struct OpCall {
  const OpDef *op;
  Attrs attrs;
  Tensor **inputs;
  Tensor **outputs;
  int32_t input_count;
  int32_t output_count;
  const char *name;  // of the graph node, or NULL
  void **state;      // a counted object that a stateful node keeps in its session; NULL in eager mode
};

// `OP_TABLE = {...};` gives a file's descriptors. The linker joins all the tables into one array, which has
// no gaps as long as a descriptor's size is a multiple of an array's alignment.
#define OP_TABLE __attribute__((used, section("op_table"))) static OpDef ops[]
static_assert(sizeof(OpDef) % 16 == 0, "tables are aligned to 16 bytes");

// NULL past the last.
const OpDef *op_at(int index);

// NULL, with an Unimplemented error, if there is no such op.
const OpDef *op_find(const char *name);

// For descriptors.
void no_gradient(Gradient *g);
bool do_nothing(OpCall *call);
bool run_each_unchanged(OpCall *call);  // each output shares the elements of the input at its position

// The call's `state`, made zeroed on first use. NULL in eager mode, or with an error.
void *node_state(const OpCall *call, size_t bytes, void (*destroy)(void *));

// The call's attribute, or the signature's default. The name must be one that the signature declares.
const Attr *attr_of(const OpCall *call, const char *name);
int64_t attr_int(const OpCall *call, const char *name);
bool attr_bool(const OpCall *call, const char *name);
double attr_float(const OpCall *call, const char *name);
const char *attr_string(const OpCall *call, const char *name);
bool attr_is(const OpCall *call, const char *name, const char *choice);
bool attr_shape(const OpCall *call, const char *name, Shape *shape);

// Memory, aligned for vectors, that lasts until `run` returns. NULL with an error when there is none.
void *scratch(uint64_t bytes);

// The elements as `dtype`: the tensor's own if it has that dtype, else a copy in scratch memory. NULL on
// failure.
void *elements_as(const Tensor *tensor, DType dtype);
