// The only C++: it hands the functions of exports.h to embind. It names no op.
#include <emscripten/bind.h>

#include <type_traits>

extern "C" {
#include "base/parallel.h"
#include "bindings/boundary.h"
}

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

}  // namespace

EMSCRIPTEN_BINDINGS(tensorscope) {
#define DIRECT(c_name, js_name)
#define BIND(c_name, js_name) emscripten::function(#js_name, &Thunk<c_name>::call);
#include "bindings/exports.h"
}
