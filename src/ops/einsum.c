// Einstein summation over one or two tensors, as a batched matmul between two rearrangements.
#include "ops/einsum.h"

#include <string.h>

#include "kernels/move.h"
#include "kernels/transpose.h"
#include "op/execute.h"
#include "op/gradient.h"
#include "op/infer.h"

static bool has(const Labels *labels, char label) { return strchr(labels->at, label); }
static void push(Labels *labels, char label) { labels->at[strlen(labels->at)] = label; }
static bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }

static bool parse(const OpCall *call, Equation *e) {
  const char *text = attr_string(call, "equation"), *at = text;
  for (int i = 0; i <= OUTPUT; i++) {
    if (i == 1 && call->input_count == 1) continue;
    const char *start = at, *end_mark = i == OUTPUT ? "" : i + 1 < call->input_count ? "," : "->";
    while (is_letter(*at)) at++;
    int dots = strncmp(at, "...", 3) ? 0 : 3;
    for (at += dots; is_letter(*at);) at++;
    if (call->input_count > 2 || at - start - dots > MAX_RANK ||
        (*end_mark ? strncmp(at, end_mark, strlen(end_mark)) != 0 : *at)) {
      return invalid(
          "'%s' is no equation for %d input(s): write one or two terms and a result, as in 'ij,jk->ik', each "
          "of at most %d letters and one '...'",
          text, call->input_count, MAX_RANK);
    }
    memcpy(e->terms[i].at, start, at - start);
    at += strlen(end_mark);
  }
  return true;
}

static int count_letters(const Labels *term) { return (int)strlen(term->at) - 3 * has(term, '.'); }

static Labels expand(const Labels *term, int hidden_axes) {
  Labels axes = {0};
  for (const char *at = term->at; *at; at++) {
    if (*at != '.') push(&axes, *at);
    while (*at == '.' && hidden_axes) push(&axes, (char)hidden_axes--);
  }
  return axes;
}

static bool refuse_input(const OpCall *call, const Equation *e, int i, const char *reason) {
  return invalid("in '%s', the term '%s' does not fit shape %s: %s", attr_string(call, "equation"),
                 e->terms[i].at, shape_text(&call->inputs[i]->shape), reason);
}

static bool label_axes(const OpCall *call, Equation *e) {
  *e = (Equation){.has_rank = true};
  if (!parse(call, e)) return false;
  for (int i = 0; i < LABEL_COUNT; i++) e->sizes[i] = i <= LONE ? 1 : UNKNOWN;
  Shape broadcast = {0};
  for (int i = 0; i < call->input_count; i++) {
    const Shape *shape = &call->inputs[i]->shape;
    bool has_ellipsis = has(&e->terms[i], '.');
    if (shape->rank == UNKNOWN) {
      if (has_ellipsis) broadcast.rank = UNKNOWN;
      continue;
    }
    int hidden_axes = shape->rank - count_letters(&e->terms[i]);
    if (hidden_axes < 0 || (hidden_axes && !has_ellipsis))
      return refuse_input(call, e, i, "each axis needs one letter");
    e->axes[i] = expand(&e->terms[i], hidden_axes);
    Shape hidden = {0};
    for (int axis = 0; axis < shape->rank; axis++) {
      char *label = &e->axes[i].at[axis];
      if (!is_letter(*label)) {
        hidden.dims[hidden.rank++] = shape->dims[axis];
        if (shape->dims[axis] == 1) *label = LONE;
      } else if (!dim_merge(&e->sizes[(int)*label], shape->dims[axis])) {
        return invalid("in '%s', '%c' has size %d, but then %d in shape %s", attr_string(call, "equation"),
                       *label, e->sizes[(int)*label], shape->dims[axis], shape_text(shape));
      }
    }
    if (!shape_broadcast(&broadcast, &hidden))
      return refuse_input(call, e, i, "the axes under '...' must broadcast with the other input's");
  }
  const Labels *result = &e->terms[OUTPUT];
  for (const char *at = result->at; *at; at++) {
    if (*at == '.' || has(&e->terms[0], *at) || has(&e->terms[1], *at)) continue;
    return invalid("in '%s', no input has the result's label '%c'", attr_string(call, "equation"), *at);
  }
  if (broadcast.rank > 0 && !has(result, '.')) {
    return invalid("in '%s', '...' stands for shape %s, so the result needs '...' too",
                   attr_string(call, "equation"), shape_text(&broadcast));
  }
  for (int i = 1; i <= broadcast.rank; i++) e->sizes[i] = broadcast.dims[broadcast.rank - i];
  e->has_rank = broadcast.rank != UNKNOWN || !has(result, '.');
  if (e->has_rank) e->axes[OUTPUT] = expand(result, broadcast.rank);
  return true;
}

static bool infer_einsum(OpCall *call) {
  Equation e;
  if (!label_axes(call, &e)) return false;
  Shape *shape = &call->outputs[0]->shape;
  if (e.has_rank) shape->rank = 0;
  for (const char *at = e.axes[OUTPUT].at; *at; at++) {
    if (!shape_push(shape, e.sizes[(int)*at])) return false;
  }
  return true;
}

int32_t einsum_gather_labels(const Equation *e, int places, Labels *order) {
  int32_t count = 1;
  for (const char *at = e->axes[places & IN_OUTPUT ? OUTPUT : places / IN_SECOND].at; *at; at++) {
    int found = has(&e->axes[0], *at) | has(&e->axes[1], *at) << 1 | has(&e->axes[OUTPUT], *at) << 2;
    if (found != places || has(order, *at) || e->sizes[(int)*at] == 1) continue;
    push(order, *at);
    count *= e->sizes[(int)*at];
  }
  return count;
}

// Copies between a tensor with these `axes` and a packed array whose axes are `order`. A repeated label walks
// a diagonal.
static void rearrange(const Equation *e, const Tensor *tensor, const Labels *axes, void *packed,
                      const Labels *order, bool packing) {
  size_t size = dtype_size(tensor->dtype);
  ptrdiff_t steps[LABEL_COUNT] = {0}, step = (ptrdiff_t)size;
  int32_t dims[MAX_RANK], places[MAX_RANK], rank = (int32_t)strlen(order->at), left = rank;
  for (int axis = tensor->shape.rank; axis--; step *= tensor->shape.dims[axis]) {
    steps[(int)axes->at[axis]] += step;
    if (tensor->shape.dims[axis] == 1 || --left < 0) continue;
    int32_t place = (int32_t)(strchr(order->at, axes->at[axis]) - order->at);
    dims[packing ? left : place] = tensor->shape.dims[axis];
    places[packing ? place : left] = packing ? left : place;
  }
  void *to = packing ? packed : tensor->data, *from = packing ? tensor->data : packed;
  if (!left) {
    transpose(to, from, size, rank, dims, places);
    return;
  }
  CopyPlan plan;
  copy_plan_start(&plan, size);
  for (step = (ptrdiff_t)size; rank--; step *= e->sizes[(int)order->at[rank]]) {
    int label = order->at[rank];
    copy_plan_repeat(&plan, e->sizes[label], packing ? step : steps[label], packing ? steps[label] : step);
  }
  if (!packing) memset(to, 0, tensor_bytes(tensor));
  copy_strided(&plan, to, from);
}

// Runs an op on two inputs, which it releases. Any of the three may be NULL after a failure.
static Tensor *consume(const char *type, Tensor *a, Tensor *b) {
  Tensor *inputs[] = {a, b}, *room[1], *result = NULL;
  OpCall call = {op_find(type), NO_ATTRS, inputs, room, 2, 1};
  if (!failed()) {
    if (op_execute(&call)) result = retain(call.outputs[0]);
    op_release_outputs(&call, room);
  }
  release_each(inputs, 2);
  return result;
}

// Input i as [batch, rows, columns], summed over the labels that nothing else has.
static Tensor *as_matrices(const OpCall *call, const Equation *e, int i, int row_places, int column_places) {
  const Tensor *x = call->inputs[i];
  Labels order = {0}, present = {0};
  Shape shape = {4};
  const int places[] = {BATCH, row_places, column_places, 1 << i};
  for (int axis = 0; axis < 4; axis++) shape.dims[axis] = einsum_gather_labels(e, places[axis], &order);
  for (int axis = 0; axis < x->shape.rank; axis++) {
    if (x->shape.dims[axis] != 1) push(&present, e->axes[i].at[axis]);
  }
  if (shape.dims[3] == 1) shape.rank = 3;
  bool is_in_order = !strcmp(order.at, present.at);
  Tensor *matrices = is_in_order ? tensor_view(x) : tensor_new(x->dtype, &shape);
  if (!matrices) return NULL;
  matrices->shape = shape;
  if (!is_in_order) rearrange(e, x, &e->axes[i], matrices->data, &order, true);
  return shape.rank == 3
             ? matrices
             : consume("Sum", matrices, tensor_from(DT_INT32, &(Shape){0}, DT_INT32, &(int32_t){3}));
}

static bool run_einsum(OpCall *call) {
  Tensor *y = call->outputs[0];
  if (!tensor_count(call->inputs[0]) || !tensor_count(call->inputs[call->input_count - 1])) {
    tensor_clear(y);
    return true;
  }
  Equation e;
  if (!label_axes(call, &e)) return false;
  if (einsum_in_place && einsum_in_place(call, &e)) return !failed();
  Tensor *result = as_matrices(call, &e, 0, IN_FIRST | IN_OUTPUT, IN_BOTH);
  if (result && call->input_count == 2) {
    // With nothing to sum over, broadcasting is faster than a batch of tiny matrices.
    result = consume(result->shape.dims[2] == 1 ? "Mul" : "BatchMatMulV2", result,
                     as_matrices(call, &e, 1, IN_BOTH, IN_SECOND | IN_OUTPUT));
  }
  if (!result) return false;
  Labels order = {0};
  einsum_gather_labels(&e, BATCH, &order);
  einsum_gather_labels(&e, IN_FIRST | IN_OUTPUT, &order);
  einsum_gather_labels(&e, IN_SECOND | IN_OUTPUT, &order);
  rearrange(&e, y, &e.axes[OUTPUT], result->data, &order, false);
  release(result);
  return true;
}

// `b` may be NULL.
static Tensor *einsum(Tensor *a, const Labels *a_term, Tensor *b, const Labels *b_term,
                      const Labels *result) {
  char text[3 * sizeof(Labels)];
  format_into(text, sizeof text, "%s%s%s->%s", a_term->at, b ? "," : "", b ? b_term->at : "", result->at);
  return build("Einsum", ATTRS(string_attr("equation", text)), (Tensor *[]){a, b}, b ? 2 : 1);
}

// Writes unused letters for the ellipsis. Its axes can then be summed inside the matmul, not after it.
static void spell_out_ellipsis(Equation *e, int hidden_axes) {
  Labels unused = {0};
  for (char c = 'A'; c <= 'z' && (int)strlen(unused.at) < hidden_axes; c++) {
    if (is_letter(c) && !has(&e->terms[0], c) && !has(&e->terms[1], c)) push(&unused, c);
  }
  for (Labels *term = e->terms; term <= e->terms + OUTPUT; term++) {
    *term = expand(term, hidden_axes);
    for (char *at = term->at; *at; at++) {
      if (!is_letter(*at)) *at = unused.at[*at - 1];
    }
  }
}

static Tensor *input_gradient(const Gradient *g, int i) {
  Equation e = {0};
  parse(g->call, &e);
  const Labels *own = &e.terms[i], *other = &e.terms[!i], *result = &e.terms[OUTPUT];
  int rank = g->y[0]->shape.rank;
  if (!has(own, '.') && rank != UNKNOWN) spell_out_ellipsis(&e, rank - count_letters(result));
  // The input's labels, each once and after any ellipsis: all of them, and those that the matmul can give.
  Labels empty = {""}, dots = {"..."};
  Labels distinct = has(own, '.') ? dots : empty, wide = has(result, '.') ? dots : empty, reached = wide;
  for (const char *at = own->at; *at; at++) {
    if (*at == '.' || has(&distinct, *at)) continue;
    push(&distinct, *at);
    push(&wide, *at);
    if (has(other, *at) || has(result, *at)) push(&reached, *at);
  }
  Tensor *dx = einsum(g->dy[0], result, g->call->input_count == 2 ? g->x[!i] : NULL, other, &reached);
  bool is_plain = !strcmp(distinct.at, own->at), is_complete = !strcmp(reached.at, wide.at);
  Tensor *model =
      is_plain && is_complete ? g->x[i] : einsum(op1("OnesLike", g->x[i]), own, NULL, NULL, &distinct);
  if (!is_complete) dx = einsum(dx, &reached, model, &distinct, &wide);
  if (has(result, '.')) dx = unbroadcast(dx, model);
  return is_plain ? dx : einsum(dx, &distinct, NULL, NULL, own);
}

static void einsum_gradient(Gradient *g) {
  for (int i = 0; i < g->call->input_count; i++) {
    if (g->wanted[i]) g->dx[i] = input_gradient(g, i);
  }
}

OP_TABLE = {
    {"Einsum", "inputs:N*T -> output:T; equation:string N:int T:number", infer_einsum, run_einsum,
     einsum_gradient, KEEP_INPUTS, OP_WIDENS},
};
