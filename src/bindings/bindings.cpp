// The only C++: it hands C functions to embind. It names no op. Only the functions that every
// eager op calls are exported directly (see the Makefile): embind's invokers would add a third to a tiny
// op's time.
#include <emscripten/bind.h>

#include <cstddef>
#include <type_traits>

extern "C" {
#include "base/parallel.h"
#include "bindings/boundary.h"
}

// js/engine/layout.ts holds the same offsets.
static_assert(offsetof(Tensor, dtype) == 8 && offsetof(Tensor, data) == 12 &&
              offsetof(Tensor, producer) == 16);
static_assert(offsetof(Tensor, output_index) == 20 && offsetof(Tensor, is_variable) == 24);
static_assert(offsetof(Tensor, shape) == 28 && offsetof(String, length) == 8 &&
              offsetof(String, bytes) == 12);
static_assert(offsetof(Tensor, buffer) == 96 && offsetof(Tensor, holders) == 112);
static_assert(offsetof(OpDef, signature) == 4 && offsetof(OpDef, gradient) == 16 &&
              offsetof(OpDef, flags) == 22);
static_assert(offsetof(OpCall, attrs) == 4 && offsetof(OpCall, inputs) == 12 && offsetof(OpCall, name) == 28);
static_assert(offsetof(Node, id) == 40 && offsetof(Node, controls) == 44 && offsetof(Graph, nodes) == 8);
static_assert(offsetof(Attr, integer) == 16 && sizeof(Attr) == 24 && offsetof(Tape, kept) == 20);
static_assert(offsetof(Graph, captures) == 20 && offsetof(Function, graph) == 8 &&
              offsetof(Function, result_count) == 24);
static_assert(offsetof(Function, effects) == 32);

namespace {

// Everything but a double crosses as an unsigned 32-bit number. That keeps addresses above 2 GB positive, and
// lets functions share embind's invokers.
template <class T>
using Wire = std::conditional_t<std::is_same_v<T, double> || std::is_void_v<T>, T, uint32_t>;

template <auto function>
struct Thunk;

template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Thunk<function> {
  static Wire<Result> call(Wire<Arguments>... arguments) {
    return (Wire<Result>)function((Arguments)arguments...);
  }
};

template <auto function>
void bind(const char *name) {
  emscripten::function(name, &Thunk<function>::call);
}

}  // namespace

EMSCRIPTEN_BINDINGS(tensorscope) {
  bind<allocate_bytes>("allocate");
  bind<free>("free");
  bind<retain>("retain");
  bind<error_address>("errorAddress");
  bind<error_problem>("errorProblem");
  bind<error_place>("errorPlace");
  bind<error_reason>("errorReason");
  bind<error_op_type>("errorOpType");
  bind<error_node>("errorNode");
  bind<error_was_running>("errorWasRunning");
  bind<results_address>("resultsAddress");
  bind<buffer_total_bytes>("bufferBytes");
  bind<buffer_held_bytes>("heldBytesAddress");

  bind<parallel_configure>("configureThreads");
  bind<parallel_ready_workers>("readyThreads");

  bind<make_tensor>("makeTensor");
  bind<declare_tensor>("declareTensor");
  bind<tensor_view>("viewTensor");
  bind<make_variable>("makeVariable");
  bind<make_string>("makeString");
  bind<seal_tensor>("sealTensor");
  bind<tensor_cast>("castTensor");
  bind<tensor_share>("shareElements");
  bind<tensor_allocate>("allocateElements");
  bind<tensor_identity>("tensorIdentity");
  bind<set_tensor_identity>("setTensorIdentity");
  bind<print_tensor>("printTensor");

  bind<op_find>("findOp");
  bind<op_at>("opAt");

  bind<graph_new>("makeGraph");
  bind<graph_find>("findNode");
  bind<graph_set_controls>("setControls");
  bind<refine_shape>("refineShape");
  bind<graph_close_loop>("closeLoop");
  bind<allow_any_name>("allowAnyName");
  bind<enter_scope>("enterScope");
  bind<leave_scope>("leaveScope");
  bind<current_scope>("currentScope");

  bind<tape_new>("makeTape");
  bind<tape_watch>("watch");
  bind<tape_start>("startTape");
  bind<tape_stop>("stopTape");
  bind<tape_reset>("resetTape");
  bind<differentiate>("differentiate");

  bind<function_new>("makeFunction");
  bind<capture_variable>("captureVariable");
  bind<call_function>("callFunction");

  bind<session_new>("makeSession");
  bind<run_session>("runSession");
  bind<session_profile>("profileSession");
  bind<use_plans>("usePlans");
}
