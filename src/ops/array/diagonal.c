// Ops on the diagonals of a batch of matrices. Each has an older spelling, without `k`, for the main
// diagonal.
#include <string.h>

#include "kernels/move.h"
#include "ops/array/support.h"

// A range of diagonals: 0 is the main one, and those above it are positive.
typedef struct {
  int64_t low;
  int64_t high;
  bool is_known;
} Band;

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

static Tensor *optional_input(const OpCall *call, int input) {
  return input < call->input_count ? call->inputs[input] : NULL;
}

static bool read_band(const Tensor *k, Band *band) {
  *band = (Band){.is_known = !k || k->data};
  if (!k || !k->data) return true;
  size_t count = tensor_count(k);
  if (k->shape.rank <= 1 && count >= 1 && count <= 2) {
    *band = (Band){tensor_int(k, 0), tensor_int(k, count - 1), true};
    if (band->low <= band->high) return true;
  }
  return invalid("k is %s but must be one diagonal, or the lowest and then the highest",
                 ints_text(k, 0, count));
}

static int64_t longest_diagonal(const Shape *matrix, Band band) {
  return least(shape_dim(matrix, -2) + least(band.high, 0), shape_dim(matrix, -1) - most(band.low, 0));
}

// The shape of the band's diagonals when they are stored as rows, the highest first.
static bool packed_shape(const Shape *matrix, Band band, Shape *packed) {
  *packed = UNKNOWN_SHAPE;
  if (!band.is_known || matrix->rank == UNKNOWN) return true;
  int32_t rows = shape_dim(matrix, -2);
  int32_t columns = shape_dim(matrix, -1);
  bool knows_sizes = rows != UNKNOWN && columns != UNKNOWN;
  if (knows_sizes && (band.low <= -most(rows, 1) || band.high >= most(columns, 1))) {
    return invalid("k must be above %d and below %d to name a diagonal of shape %s", -rows, columns,
                   shape_text(matrix));
  }
  *packed = *matrix;
  packed->rank -= 2;
  return (band.low == band.high || shape_push(packed, band.high - band.low + 1)) &&
         shape_push(packed, knows_sizes ? most(longest_diagonal(matrix, band), 0) : UNKNOWN);
}

// Copies the band to whichever of the two is the call's output.
static bool move_band(const OpCall *call, const Tensor *k, const Tensor *matrix, const Tensor *packed) {
  Band band;
  if (!read_band(k, &band)) return false;
  if (!tensor_count(packed)) return true;
  size_t size = dtype_size(matrix->dtype);
  size_t columns = shape_dim(&matrix->shape, -1);
  size_t longest = shape_dim(&packed->shape, -1);
  size_t batch = (size_t)shape_span(&matrix->shape, 0, matrix->shape.rank - 2);
  // The alignment's first word is for the diagonals above the main one, and its second for those below.
  bool left_left = !k || attr_is(call, "align", "LEFT_LEFT");
  bool left_above = left_left || attr_is(call, "align", "LEFT_RIGHT");
  bool left_below = left_left || attr_is(call, "align", "RIGHT_LEFT");
  for (int64_t d = band.low; d <= band.high; d++) {
    size_t length = (size_t)longest_diagonal(&matrix->shape, (Band){d, d});
    bool is_left = (d >= 0 && left_above) || (d <= 0 && left_below);
    char *starts[] = {
        (char *)matrix->data + (d < 0 ? (size_t)-d * columns : (size_t)d) * size,
        (char *)packed->data + ((band.high - d) * longest + (is_left ? 0 : longest - length)) * size};
    size_t steps[] = {(columns + 1) * size, size};
    size_t batch_steps[] = {tensor_bytes(matrix) / batch, tensor_bytes(packed) / batch};
    int to = packed == call->outputs[0];
    CopyPlan plan;
    copy_plan_start(&plan, size);
    copy_plan_repeat(&plan, length, (ptrdiff_t)steps[to], (ptrdiff_t)steps[!to]);
    copy_plan_repeat(&plan, batch, (ptrdiff_t)batch_steps[to], (ptrdiff_t)batch_steps[!to]);
    copy_strided(&plan, starts[to], starts[!to]);
  }
  return true;
}

// Fills the output with the last input, or with zeros in the older spelling.
static void fill_with_padding(const OpCall *call) {
  Tensor *output = call->outputs[0];
  const int64_t zero[2] = {0};  // as wide as complex128
  const void *value = call->input_count > 1 ? call->inputs[call->input_count - 1]->data : zero;
  tensor_fill(output, value);
}

static Tensor *diag_part(const Gradient *g, Tensor *k, Tensor *matrix) {
  return k ? BUILD("MatrixDiagPartV3", g->call->attrs, matrix, k, scalar_like(matrix, 0))
           : op1("MatrixDiagPart", matrix);
}

static Tensor *set_diag(const Gradient *g, Tensor *k, Tensor *matrix, Tensor *diagonal) {
  return k ? BUILD("MatrixSetDiagV3", g->call->attrs, matrix, diagonal, k)
           : op2("MatrixSetDiag", matrix, diagonal);
}

// A size of -1 is the least that holds the diagonals; two of them make a square.
static bool push_matrix_sizes(const OpCall *call, Band band, int32_t length, Shape *shape) {
  int64_t sizes[] = {-1, -1};
  bool is_known = length != UNKNOWN;
  for (int i = 0; i < 2 && call->input_count > 1; i++) {
    if (read_int(call->inputs[2 + i], 0, &sizes[i])) continue;
    sizes[i] = UNKNOWN;
    is_known = false;
  }
  if (is_known) {
    int64_t rows = length - least(band.high, 0);
    int64_t columns = length + most(band.low, 0);
    if (sizes[0] == -1 && sizes[1] == -1) sizes[0] = sizes[1] = most(rows, columns);
    if (sizes[0] == -1) sizes[0] = rows;
    if (sizes[1] == -1) sizes[1] = columns;
    if (least(sizes[0] - rows, sizes[1] - columns) != 0) {
      return invalid(
          "the diagonals fill %lld rows and %lld columns, not %lld and %lld; only one can be larger",
          (long long)rows, (long long)columns, (long long)sizes[0], (long long)sizes[1]);
    }
  }
  return shape_push(shape, sizes[0]) && shape_push(shape, sizes[1]);
}

static bool infer_diag(OpCall *call) {
  const Shape *given = &call->inputs[0]->shape;
  Band band;
  if (!read_band(optional_input(call, 1), &band) || !require_scalars(call, 2)) return false;
  int packed_axes = band.low == band.high ? 1 : 2;
  if (!require_min_rank(call, 0, packed_axes)) return false;
  if (!band.is_known || given->rank == UNKNOWN) return true;
  Shape *shape = &call->outputs[0]->shape;
  *shape = *given;
  shape->rank -= packed_axes;
  if (!push_matrix_sizes(call, band, shape_dim(given, -1), shape)) return false;
  Shape packed;
  return shape_dim(given, -1) <= 0 ||
         (packed_shape(shape, band, &packed) &&
          (shape_merge(&packed, given) || invalid("for this k, 'diagonal' must have shape %s, not %s",
                                                  shape_text(&packed), shape_text(given))));
}

static bool run_diag(OpCall *call) {
  fill_with_padding(call);
  return move_band(call, optional_input(call, 1), call->outputs[0], call->inputs[0]);
}

static void diag_gradient(Gradient *g) {
  if (g->wanted[0]) g->dx[0] = diag_part(g, optional_input(g->call, 1), g->dy[0]);
}

static bool infer_diag_part(OpCall *call) {
  Band band;
  return require_min_rank(call, 0, 2) && require_scalars(call, 2) &&
         read_band(optional_input(call, 1), &band) &&
         packed_shape(&call->inputs[0]->shape, band, &call->outputs[0]->shape);
}

static bool run_diag_part(OpCall *call) {
  fill_with_padding(call);
  return move_band(call, optional_input(call, 1), call->inputs[0], call->outputs[0]);
}

static void diag_part_gradient(Gradient *g) {
  if (g->wanted[0]) g->dx[0] = set_diag(g, optional_input(g->call, 1), zeros_like(g->x[0]), g->dy[0]);
}

static bool infer_set_diag(OpCall *call) {
  const Shape *matrix = &call->inputs[0]->shape;
  const Shape *given = &call->inputs[1]->shape;
  Band band;
  Shape packed;
  call->outputs[0]->shape = *matrix;
  return require_min_rank(call, 0, 2) && read_band(optional_input(call, 2), &band) &&
         packed_shape(matrix, band, &packed) &&
         (shape_merge(&packed, given) ||
          invalid("for matrices of shape %s, 'diagonal' must have shape %s, not %s", shape_text(matrix),
                  shape_text(&packed), shape_text(given)));
}

static bool run_set_diag(OpCall *call) {
  if (!infer_set_diag(call)) return false;
  tensor_copy(call->outputs[0], call->inputs[0]);
  return move_band(call, optional_input(call, 2), call->outputs[0], call->inputs[1]);
}

static void set_diag_gradient(Gradient *g) {
  Tensor *k = optional_input(g->call, 2);
  if (g->wanted[0]) g->dx[0] = set_diag(g, k, g->dy[0], zeros_like(g->x[1]));
  if (g->wanted[1]) g->dx[1] = diag_part(g, k, g->dy[0]);
}

static bool infer_band_part(OpCall *call) {
  call->outputs[0]->shape = call->inputs[0]->shape;
  return require_min_rank(call, 0, 2) && require_scalars(call, 1);
}

static bool run_band_part(OpCall *call) {
  const Tensor *input = call->inputs[0];
  int64_t reach[2];
  for (int i = 0; i < 2; i++) {
    int32_t limit = shape_dim(&input->shape, i - 2);
    reach[i] = tensor_int(call->inputs[i + 1], 0);
    if (reach[i] > limit) {
      return invalid("'%s' is %lld, but for shape %s it must be at most %d, or negative to keep all",
                     input_name(call, i + 1), (long long)reach[i], shape_text(&input->shape), limit);
    }
    if (reach[i] < 0) reach[i] = limit;
  }
  size_t rows = shape_dim(&input->shape, -2);
  size_t columns = shape_dim(&input->shape, -1);
  size_t size = dtype_size(input->dtype);
  tensor_clear(call->outputs[0]);
  for (size_t i = 0, count = tensor_count(input) / columns; i < count; i++) {
    int64_t row = (int64_t)(i % rows);
    int64_t begin = most(row - reach[0], 0);
    int64_t end = least(row + reach[1] + 1, (int64_t)columns);
    if (begin >= end) continue;
    size_t offset = (i * columns + (size_t)begin) * size;
    copy_rows((char *)call->outputs[0]->data + offset, (char *)input->data + offset,
              (size_t)(end - begin) * size, (CopyLoop){1});
  }
  return true;
}

#define ALIGNED "T:any align:LEFT_RIGHT|RIGHT_LEFT|LEFT_LEFT|RIGHT_RIGHT=RIGHT_LEFT"

OP_TABLE = {
    {"MatrixDiag", "diagonal:T -> output:T; T:any", infer_diag, run_diag, diag_gradient},
    {"MatrixDiagV3", "diagonal:T k:int32 num_rows:int32 num_cols:int32 padding_value:T -> output:T; " ALIGNED,
     infer_diag, run_diag, diag_gradient},
    {"MatrixDiagPart", "input:T -> diagonal:T; T:any", infer_diag_part, run_diag_part, diag_part_gradient},
    {"MatrixDiagPartV3", "input:T k:int32 padding_value:T -> diagonal:T; " ALIGNED, infer_diag_part,
     run_diag_part, diag_part_gradient},
    {"MatrixSetDiag", "input:T diagonal:T -> output:T; T:any", infer_set_diag, run_set_diag,
     set_diag_gradient},
    {"MatrixSetDiagV3", "input:T diagonal:T k:int32 -> output:T; " ALIGNED, infer_set_diag, run_set_diag,
     set_diag_gradient},
    {"MatrixBandPart", "input:T num_lower:Tindex num_upper:Tindex -> band:T; T:any Tindex:index",
     infer_band_part, run_band_part, self_adjoint_gradient},
};
