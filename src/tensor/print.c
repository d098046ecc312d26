// Brackets, line breaks and the "..." of long axes. print_element.c writes what goes between them.
#include "tensor/print.h"

#include <stdlib.h>
#include <string.h>

#include "base/complex.h"
#include "tensor/print_complex.h"

// NumPy's default print options.
enum { LINE_WIDTH = 75, SUMMARY_OVER = 1000, EDGE_ITEMS = 3 };

static const char REPR_PREFIX[] = "array(";

typedef struct {
  Text *out;
  const Tensor *tensor;
  PrintStyle style;
  int64_t edge;  // how many items show at each end of an axis
  int margin;    // the column of the first bracket
  int line_start;
  Column columns[2];  // the second is for imaginary parts
  Text word;
} Printer;

static bool put(Printer *printer, const char *text) { return text_append(printer->out, text, strlen(text)); }

static bool start_line(Printer *printer, int breaks, int indent) {
  for (int i = 0; i < breaks; i++) {
    if (!put(printer, "\n")) return false;
  }
  printer->line_start = printer->out->count;
  return text_printf(printer->out, "%*s", printer->margin + indent, "");
}

static bool fits(const Printer *printer, int length, int width) {
  return length <= width - (printer->out->count - printer->line_start);
}

// Whether item `i` is the first of those that "..." stands for.
static bool starts_gap(const Printer *printer, int64_t i, int64_t size) {
  return i == printer->edge && size > 2 * printer->edge;
}

static int64_t next_shown(const Printer *printer, int64_t i, int64_t size) {
  return starts_gap(printer, i, size) ? size - printer->edge : i + 1;
}

static void visit_shown(Printer *printer, int axis, size_t outer,
                        void visit(Column *, const Tensor *, size_t)) {
  const Shape *shape = &printer->tensor->shape;
  if (axis == shape->rank) {
    visit(printer->columns, printer->tensor, outer);
    return;
  }
  int64_t size = shape->dims[axis];
  for (int64_t i = 0; i < size; i = next_shown(printer, i, size)) {
    if (!starts_gap(printer, i, size)) visit_shown(printer, axis + 1, (size_t)(outer * size + i), visit);
  }
}

// Puts `word` after a space, or on a new line if NumPy would.
static bool put_next_word(Printer *printer) {
  Text *out = printer->out;
  int rank = printer->tensor->shape.rank;
  int closing = rank + (printer->style == PRINT_NUMPY_REPR);
  if (printer->style == PRINT_TF || fits(printer, 1 + printer->word.count, LINE_WIDTH - closing)) {
    if (!put(printer, " ")) return false;
  } else {
    while (out->at[out->count - 1] == ' ') out->count--;
    if (!start_line(printer, 1, rank)) return false;
  }
  return text_append(out, printer->word.at, (size_t)printer->word.count);
}

static bool print_element(Printer *printer, Text *to, size_t index) {
  const Tensor *tensor = printer->tensor;
  if (printer->style == PRINT_TF) return tensor_print_element(to, tensor, index, PRINT_TF);
  if (complex_print && is_complex(tensor->dtype)) return complex_print(to, printer->columns, tensor, index);
  return column_print(to, printer->columns, tensor, index);
}

static bool print_axis(Printer *printer, int axis, size_t outer) {
  const Shape *shape = &printer->tensor->shape;
  int64_t size = shape->dims[axis];
  int inner_axes = shape->rank - 1 - axis;
  if (!put(printer, "[")) return false;
  for (int64_t i = 0; i < size; i = next_shown(printer, i, size)) {
    size_t index = (size_t)(outer * size + i);
    bool gap = starts_gap(printer, i, size), first = i == 0 && !gap;
    if (!first && printer->style == PRINT_NUMPY_REPR && !put(printer, ",")) return false;
    bool ok;
    if (inner_axes) {
      ok = (first || start_line(printer, inner_axes, axis + 1)) &&
           (gap ? put(printer, "...") : print_axis(printer, axis + 1, index));
    } else if (first) {
      ok = print_element(printer, printer->out, index);
    } else {
      printer->word.count = 0;
      ok = (gap ? text_append(&printer->word, "...", 3) : print_element(printer, &printer->word, index)) &&
           put_next_word(printer);
    }
    if (!ok) return false;
  }
  return put(printer, "]");
}

static bool print_numpy_elements(Printer *printer, size_t count) {
  if (count == 0) return put(printer, "[]");
  printer->edge = count > SUMMARY_OVER ? EDGE_ITEMS : MAX_ELEMENTS;
  bool has_parts = is_complex(printer->tensor->dtype);
  visit_shown(printer, 0, 0, has_parts ? complex_note_range : column_note_range);
  visit_shown(printer, 0, 0, has_parts ? complex_fit : column_fit);
  return print_axis(printer, 0, 0);
}

// The end of a repr names the shape and the dtype, unless the elements imply them.
static bool print_repr_end(Printer *printer, size_t count) {
  const Tensor *tensor = printer->tensor;
  DType dtype = tensor->dtype;
  bool with_shape = count > SUMMARY_OVER || (count == 0 && tensor->shape.rank > 1);
  bool with_dtype = count == 0 || !(dtype_part(dtype) == DT_FLOAT64 || dtype == DT_INT64 || dtype == DT_BOOL);
  if (!with_shape && !with_dtype) return put(printer, ")");
  Text *end = &printer->word;
  end->count = 0;
  if (with_shape && !text_printf(end, "shape=%s%s", shape_text(&tensor->shape), with_dtype ? ", " : "")) {
    return false;
  }
  if (with_dtype && !text_printf(end, "dtype=%s", dtype == DT_STRING ? "object" : dtype_name(dtype)))
    return false;
  return text_append(end, ")", 1) && put(printer, ",") &&
         (fits(printer, 1 + end->count, LINE_WIDTH) ? put(printer, " ") : start_line(printer, 1, 0)) &&
         put(printer, end->at);
}

static bool print_tf(Printer *printer, size_t count, int summarize) {
  const Tensor *tensor = printer->tensor;
  printer->edge = (int64_t)(summarize < 0 || (size_t)summarize > count ? count : (size_t)summarize);
  // With no element to show, TensorFlow writes nothing at all for bool, not even brackets.
  if (printer->edge == 0 && tensor->dtype == DT_BOOL) return put(printer, "");
  if (tensor->shape.rank > 0) return print_axis(printer, 0, 0);
  return printer->edge ? print_element(printer, printer->out, 0) : put(printer, "...");
}

bool tensor_print(Text *out, const Tensor *tensor, PrintStyle style, int summarize) {
  if (!dtype_is(tensor->dtype, KIND_NUMBER | KIND_BOOL | KIND_STRING | (complex_print ? KIND_COMPLEX : 0)))
    return text_printf(out, "<unprintable>");
  if (!tensor->data) {
    return fail(ERROR_FAILED_PRECONDITION, "print: this tensor has no value yet. Run it in a session first.");
  }
  size_t count = tensor_count(tensor);
  Printer printer = {out, tensor, style, .line_start = out->count};
  bool ok;
  if (style == PRINT_TF) {
    ok = print_tf(&printer, count, summarize);
  } else if (tensor->shape.rank == 0) {
    ok = tensor_print_element(out, tensor, 0, style);
  } else if (style == PRINT_NUMPY_STR) {
    ok = print_numpy_elements(&printer, count);
  } else {
    printer.margin = (int)strlen(REPR_PREFIX);
    ok = put(&printer, REPR_PREFIX) && print_numpy_elements(&printer, count) &&
         print_repr_end(&printer, count);
  }
  free(printer.word.at);
  return ok;
}
