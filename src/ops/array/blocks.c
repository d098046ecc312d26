// Ops that move blocks of an image's pixels into its channels or its batch, and back.
#include "kernels/move.h"
#include "ops/array/support.h"
#include "ops/array/window.h"

static bool is_from_space(const OpCall *call) { return call->op->detail.from_space; }

static bool multiply_size(Shape *shape, int axis, int64_t factor) {
  return shape->dims[axis] == UNKNOWN || shape_set(shape, axis, shape->dims[axis] * factor);
}

static bool divide_size(Shape *shape, int axis, int64_t divisor) {
  if (shape->dims[axis] == UNKNOWN) return true;
  if (shape->dims[axis] % divisor) {
    return invalid("the blocks need axis %d to be a multiple of %lld, but its size is %d", axis,
                   (long long)divisor, shape->dims[axis]);
  }
  return shape_set(shape, axis, shape->dims[axis] / divisor);
}

static bool infer_depth(OpCall *call) {
  enum { LARGEST_BLOCK = 46340 };  // its square is the largest that a size can be
  int64_t block = attr_int(call, "block_size");
  if (block < 2 || block > LARGEST_BLOCK) {
    return invalid("block_size is %lld but must be from 2 to %d", (long long)block, LARGEST_BLOCK);
  }
  if (!require_rank(call, 0, 4)) return false;
  Shape *shape = &call->outputs[0]->shape;
  shape_of_rank(shape, 4);
  shape_merge(shape, &call->inputs[0]->shape);
  return is_from_space(call) ? divide_size(shape, 1, block) && divide_size(shape, 2, block) &&
                                   multiply_size(shape, 3, block * block)
                             : multiply_size(shape, 1, block) && multiply_size(shape, 2, block) &&
                                   divide_size(shape, 3, block * block);
}

// In a strip of blocks, space lists the pieces by row and then by block, and depth by block and then by row.
static bool run_depth(OpCall *call) {
  const Tensor *deep = is_from_space(call) ? call->outputs[0] : call->inputs[0];
  ptrdiff_t block = (ptrdiff_t)attr_int(call, "block_size");
  ptrdiff_t inner = is_from_space(call) ? block : deep->shape.dims[2];
  ptrdiff_t outer = is_from_space(call) ? deep->shape.dims[2] : block;
  ptrdiff_t piece = (ptrdiff_t)(bytes_from_axis(deep, 3) / block);
  CopyPlan plan;
  copy_plan_start(&plan, piece);
  copy_plan_repeat(&plan, inner, piece, piece * outer);
  copy_plan_repeat(&plan, outer, piece * inner, piece);
  copy_plan_repeat(&plan, (size_t)shape_span(&deep->shape, 0, 2), piece * inner * outer,
                   piece * inner * outer);
  copy_strided(&plan, call->outputs[0]->data, call->inputs[0]->data);
  return true;
}

static void depth_gradient(Gradient *g) {
  g->dx[0] = build(is_from_space(g->call) ? "DepthToSpace" : "SpaceToDepth", g->call->attrs, g->dy, 1);
}

enum { BLOCK_SHAPE = 1, MARGINS };

// Turns the input's size along the axis after `index` into the output's, and multiplies `blocks` by its
// block.
static bool resolve_spatial_size(const OpCall *call, int index, Shape *shape, int64_t *blocks) {
  int64_t block = tensor_int(call->inputs[BLOCK_SHAPE], index);
  int64_t before = tensor_int(call->inputs[MARGINS], 2 * index);
  int64_t after = tensor_int(call->inputs[MARGINS], 2 * index + 1);
  int axis = index + 1;
  if (block < 1 || block > MAX_ELEMENTS / *blocks) {
    return invalid("the block size %lld must be from 1 to %d", (long long)block,
                   (int)(MAX_ELEMENTS / *blocks));
  }
  *blocks *= block;
  int64_t size = shape->dims[axis];
  int64_t most = is_from_space(call) || size == UNKNOWN ? MAX_ELEMENTS : size * block;
  if (before < 0 || after < 0 || before > most - after) {
    return invalid("'%s' holds [%lld, %lld], but neither can be negative, nor their sum above %lld",
                   input_name(call, MARGINS), (long long)before, (long long)after, (long long)most);
  }
  if (size == UNKNOWN) return true;
  return is_from_space(call)
             ? shape_set(shape, axis, before + size + after) && divide_size(shape, axis, block)
             : shape_set(shape, axis, size * block - before - after);
}

static bool infer_batch(OpCall *call) {
  int32_t spatial = UNKNOWN;
  if (!require_vector(call, BLOCK_SHAPE, &spatial)) return false;
  Shape pairs = {2, {spatial, 2}};
  if (!require_pairs(call, MARGINS, &pairs)) return false;
  spatial = pairs.dims[0];
  Shape *shape = &call->outputs[0]->shape;
  *shape = call->inputs[0]->shape;
  if (spatial == UNKNOWN || shape->rank == UNKNOWN) return shape_of_rank(shape, shape->rank);
  if (!require_min_rank(call, 0, spatial < MAX_RANK ? spatial + 1 : MAX_RANK + 1)) return false;
  if (!call->inputs[BLOCK_SHAPE]->data || !call->inputs[MARGINS]->data) {
    for (int i = 0; i <= spatial; i++) shape->dims[i] = UNKNOWN;
    return true;
  }
  int64_t blocks = 1;
  for (int i = 0; i < spatial; i++) {
    if (!resolve_spatial_size(call, i, shape, &blocks)) return false;
  }
  return is_from_space(call) ? multiply_size(shape, 0, blocks) : divide_size(shape, 0, blocks);
}

// Each position within a block is one strided window of space, and one run of the batch.
static bool run_batch(OpCall *call) {
  Tensor *space = is_from_space(call) ? call->inputs[0] : call->outputs[0];
  Tensor *batch = is_from_space(call) ? call->outputs[0] : call->inputs[0];
  Window in_space = whole_window(&space->shape);
  Window in_batch = in_space;
  int32_t images = space->shape.dims[0];
  if (is_from_space(call)) tensor_clear(batch);
  for (int32_t position = 0; position < batch->shape.dims[0] / images; position++) {
    in_batch.spans[0].start = position * images;
    int32_t rest = position;
    for (int axis = (int)tensor_count(call->inputs[BLOCK_SHAPE]); axis > 0; axis--) {
      int32_t block = (int32_t)tensor_int(call->inputs[BLOCK_SHAPE], axis - 1);
      int64_t offset = rest % block - tensor_int(call->inputs[MARGINS], 2 * axis - 2);
      int64_t skipped = (block - 1 - offset) / block;  // the blocks whose pixel lies in the margin before
      int32_t first = (int32_t)(offset + skipped * block);
      int32_t count = (int32_t)(((int64_t)space->shape.dims[axis] - first + block - 1) / block);
      in_space.spans[axis] = (Span){first, block, count};
      in_batch.spans[axis] = (Span){(int32_t)skipped, 1, count};
      rest /= block;
    }
    if (is_from_space(call)) {
      window_copy(batch, &in_batch, space, &in_space);
    } else {
      window_copy(space, &in_space, batch, &in_batch);
    }
  }
  return true;
}

static void batch_gradient(Gradient *g) {
  g->dx[0] = op3(is_from_space(g->call) ? "BatchToSpaceND" : "SpaceToBatchND", g->dy[0], g->x[1], g->x[2]);
}

static const char depth_signature[] = "input:T -> output:T; T:any block_size:int data_format:NHWC=NHWC";

OP_TABLE = {
    {"DepthToSpace", depth_signature, infer_depth, run_depth, depth_gradient},
    {"SpaceToDepth", depth_signature, infer_depth, run_depth, depth_gradient, .detail.from_space = true},
    {"BatchToSpaceND",
     "input:T block_shape:Tblock_shape crops:Tcrops -> output:T; T:any Tblock_shape:index Tcrops:index",
     infer_batch, run_batch, batch_gradient},
    {"SpaceToBatchND",
     "input:T block_shape:Tblock_shape paddings:Tpaddings -> output:T; T:any Tblock_shape:index "
     "Tpaddings:index",
     infer_batch, run_batch, batch_gradient, .detail.from_space = true},
};
