// An einsum as matmuls whose strides do the transposing, so that no operand and no result is copied.
#include <string.h>

#include "ops/einsum.h"
#include "ops/product.h"
#include "ops/weights.h"

// The labels fall into groups, each of which must act as one axis in every tensor that has it.
enum { OUTER_BATCH, INNER_BATCH, ROWS, COLUMNS, DEPTH, GROUPS };

typedef struct {
  const Tensor *tensor;
  size_t strides[GROUPS];  // in elements; 0 for a group that it lacks, or that has no labels
} Layout;

// False if a group's elements are unevenly spaced, or if the groups leave an axis out.
static bool find_strides(const Equation *e, const Labels *groups, const Labels *axes, Layout *layout) {
  const Shape *shape = &layout->tensor->shape;
  size_t steps[LABEL_COUNT] = {0}, count = 1, covered = 1;
  for (int axis = shape->rank; axis--; count *= shape->dims[axis]) steps[(int)axes->at[axis]] = count;
  for (int group = 0; group < GROUPS; group++) {
    size_t *stride = &layout->strides[group];
    for (const char *at = groups[group].at; *at && steps[(int)*at]; at++) {
      if (*stride && *stride != steps[(int)*at] * e->sizes[(int)*at]) return false;
      *stride = steps[(int)*at];
      covered *= e->sizes[(int)*at];
    }
  }
  return covered == count;
}

// False unless the rows or the columns are contiguous. A lone one counts as such.
static bool as_matrix(const Layout *layout, int rows, int columns, GemmMatrix *matrix) {
  size_t down = layout->strides[rows], across = layout->strides[columns];
  *matrix = (GemmMatrix){layout->tensor->data, down ? down : 1, across ? across : 1};
  return down <= 1 || across <= 1;
}

static GemmSteps steps_along(int group, const Layout *a, const Layout *b, const Layout *c) {
  size_t size = dtype_size(c->tensor->dtype);
  return (GemmSteps){a->strides[group] * size, b->strides[group] * size, c->strides[group] * size};
}

bool einsum_in_place(const OpCall *call, const Equation *e) {
  Labels groups[GROUPS] = {0};
  size_t count = einsum_gather_labels(e, BATCH, &groups[OUTER_BATCH]), period = 0;
  Gemm g = {einsum_gather_labels(e, IN_FIRST | IN_OUTPUT, &groups[ROWS]),
            einsum_gather_labels(e, IN_SECOND | IN_OUTPUT, &groups[COLUMNS]),
            einsum_gather_labels(e, IN_BOTH, &groups[DEPTH])};
  if (g.k == 1) return false;
  if (count > 1) {
    char *last = strchr(groups[OUTER_BATCH].at, 0) - 1;
    period = e->sizes[(int)*last];
    groups[INNER_BATCH].at[0] = *last;
    *last = 0;
  }
  Layout layouts[] = {{call->inputs[0]}, {call->inputs[1]}, {call->outputs[0]}};
  for (int i = 0; i <= OUTPUT; i++) {
    if (!find_strides(e, groups, &e->axes[i], &layouts[i])) return false;
  }
  // Rows of C must be contiguous. Where its columns are, compute its transpose, Bᵀ Aᵀ.
  int flips = layouts[OUTPUT].strides[COLUMNS] > 1, rows = ROWS + flips, columns = COLUMNS - flips;
  const Layout *a = &layouts[flips], *b = &layouts[!flips], *c = &layouts[OUTPUT];
  if (flips) g = (Gemm){g.n, g.m, g.k};
  if (c->strides[columns] > 1 || !as_matrix(a, rows, DEPTH, &g.a) || !as_matrix(b, DEPTH, columns, &g.b))
    return false;
  g.c = c->tensor->data;
  g.c_stride = c->strides[rows];
  DType dtype = c->tensor->dtype;
  if (dtype == DT_FLOAT32 && count == 1 && !flips && !reuse_packed_b(call, &g)) return true;
  multiply_matrices(
      &g, dtype,
      (ProductBatch){count, steps_along(INNER_BATCH, a, b, c), period, steps_along(OUTER_BATCH, a, b, c)});
  return true;
}
