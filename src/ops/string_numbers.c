// Numbers to strings and back.
#include <math.h>
#include <string.h>

#include "base/host.h"
#include "base/text.h"
#include "kernels/cast.h"
#include "op/infer.h"
#include "tensor/span.h"

// ---- StringToNumber

static bool is_word(Span text, const char *lower_case) {
  if (text.length != strlen(lower_case)) return false;
  for (size_t i = 0; i < text.length; i++) {
    if ((text.at[i] | ('a' - 'A')) != lower_case[i]) return false;
  }
  return true;
}

// In ops/extra. Being weak, it is NULL in the core's engine.
__attribute__((weak)) double parse_decimal(const char *text, size_t length);

static bool parse_float(Span text, bool negative, Tensor *out, size_t index) {
  bool is_infinite = is_word(text, "inf") || is_word(text, "infinity");
  double value =
      is_infinite ? INFINITY : (parse_decimal ? parse_decimal : host_parse_number)(text.at, text.length);
  if (negative) value = -value;
  cast_elements(1, tensor_element(out, index), out->dtype, &value, DT_FLOAT64);
  return !isnan(value) || is_word(text, "nan");
}

static bool parse_integer(Span text, bool negative, Tensor *out, size_t index) {
  bool is_signed = dtype_is(out->dtype, KIND_SIGNED);
  if (!text.length || (negative && !is_signed)) return false;
  uint64_t largest = (UINT64_MAX >> (64 - 8 * dtype_size(out->dtype) + is_signed)) + negative;
  uint64_t value = 0;
  for (size_t i = 0; i < text.length; i++) {
    unsigned digit = text.at[i] - '0';
    if (digit > 9 || value > (largest - digit) / 10) return false;
    value = value * 10 + digit;
  }
  tensor_set_int(out, index, (int64_t)(negative ? -value : value));
  return true;
}

static bool run_to_number(OpCall *call) {
  Tensor *out = call->outputs[0];
  for (size_t i = 0, count = tensor_count(out); i < count; i++) {
    Span whole = span_at(call->inputs[0], i);
    Span text = span_strip(whole);
    bool negative = *text.at == '-';
    if (negative || *text.at == '+') text = span_from(text, 1);
    if (!(dtype_is(out->dtype, KIND_FLOAT) ? parse_float : parse_integer)(text, negative, out, i)) {
      return invalid("'%.*s' (element %zu) is not a number that %s can hold", QUOTED(whole), i,
                     dtype_name(out->dtype));
    }
  }
  return true;
}

// ---- AsString

static bool infer_as_string(OpCall *call) {
  DType dtype = call->inputs[0]->dtype;
  int notations = attr_bool(call, "scientific") + attr_bool(call, "shortest");
  const char *fill = attr_string(call, "fill");
  if (dtype_is(dtype, KIND_HANDLE)) return invalid("a %s has no text", dtype_name(dtype));
  if (!dtype_is(dtype, KIND_FLOAT) && (notations || attr_int(call, "precision") >= 0)) {
    return invalid("precision, scientific and shortest are for floats, not for %s", dtype_name(dtype));
  }
  if (notations > 1) return invalid("choose scientific or shortest, not both");
  if (strlen(fill) > 1 || !strchr(" +-0#", *fill)) {
    return invalid("fill is '%s' but must be one of ' ', '+', '-', '0' and '#'", fill);
  }
  if (attr_int(call, "width") > MAX_PRECISION || attr_int(call, "precision") > MAX_PRECISION) {
    return invalid("width and precision can be at most %d", MAX_PRECISION);
  }
  return infer_same_shape(call);
}

static bool print_element(Text *text, const char *format, const Tensor *x, size_t index) {
  if (x->dtype == DT_BOOL) return text_printf(text, "%s", tensor_int(x, index) ? "true" : "false");
  if (x->dtype == DT_STRING) return text_printf(text, format, span_at(x, index).at);
  if (dtype_is(x->dtype, KIND_FLOAT)) return text_printf(text, format, tensor_double(x, index));
  return text_printf(text, format, (long long)tensor_int(x, index));
}

static const char *conversion(const OpCall *call) {
  DType dtype = call->inputs[0]->dtype;
  if (dtype_is(dtype, KIND_INTEGER)) return dtype_is(dtype, KIND_SIGNED) ? "lld" : "llu";
  if (dtype == DT_STRING) return "s";
  return attr_bool(call, "shortest") ? "g" : attr_bool(call, "scientific") ? "e" : "f";
}

static bool run_as_string(OpCall *call) {
  const Tensor *x = call->inputs[0];
  int64_t width = attr_int(call, "width");
  int64_t precision = attr_int(call, "precision");
  if (x->dtype == DT_STRING && width <= 0) {
    tensor_copy(call->outputs[0], x);
    return true;
  }
  Text format = {0};
  Text text = {0};
  bool ok = text_printf(&format, "%%%s", attr_string(call, "fill")) &&
            (width <= 0 || text_printf(&format, "%d", (int)width)) &&
            (precision < 0 || text_printf(&format, ".%d", (int)precision)) &&
            text_printf(&format, "%s", conversion(call));
  for (size_t i = 0, count = tensor_count(x); ok && i < count; i++) {
    text.count = 0;
    ok =
        print_element(&text, format.at, x, i) && span_store(call->outputs[0], i, (Span){text.at, text.count});
  }
  free(format.at);
  free(text.at);
  return ok;
}

OP_TABLE = {
    {"StringToNumber", "string_tensor:string -> output:out_type; out_type:number=float32", NULL,
     run_to_number, no_gradient},
    {"AsString",
     "input:T -> output:string; T:any precision:int=-1 scientific:bool=false shortest:bool=false "
     "width:int=-1 fill:string=",
     infer_as_string, run_as_string, no_gradient},
};
