// Bilinear resizing and its gradient on every small size, against a sum over each pair of pixels.
#include "check.h"
#include "op/execute.h"

// How much input `from` of `size` counts in output `to` of `count`, with half-pixel centres.
static double share(int from, int size, int to, int count) {
  double at = fmin(size - 1, fmax(0, (to + 0.5) * size / count - 0.5));
  return fmax(0, 1 - fabs(at - from));
}

static Tensor *patterned(Shape shape) {
  Tensor *tensor = tensor_new(DT_FLOAT32, &shape);
  for (size_t i = 0; i < tensor_count(tensor); i++) tensor_set_int(tensor, i, (int64_t)(i * 7 % 11) - 5);
  return tensor;
}

static void check_op(const char *type, Tensor *input, Tensor *second, bool backward) {
  Tensor *room[1];
  OpCall call = {
      op_find(type), ATTRS(int_attr("half_pixel_centers", true)), (Tensor *[]){input, second}, room, 2, 1};
  CHECK_THAT(op_execute(&call), "%s", error_message());
  const int32_t *in = input->shape.dims, *out = room[0]->shape.dims;
  for (int i = 0; i < (int)tensor_count(room[0]); i++) {
    int pixel = i / out[3], at[] = {pixel / out[2] / out[1], pixel / out[2] % out[1], pixel % out[2]};
    double sum = 0;
    for (int p = 0; p < in[1] * in[2]; p++) {
      int from[] = {0, p / in[2], p % in[2]};
      double term = tensor_double(input, (at[0] * in[1] * in[2] + p) * in[3] + i % in[3]);
      for (int a = 1; a < 3; a++)
        term *= backward ? share(at[a], out[a], from[a], in[a]) : share(from[a], in[a], at[a], out[a]);
      sum += term;
    }
    CHECK_NEAR(tensor_double(room[0], i), sum, 1e-4);
  }
  op_release_outputs(&call, room);
}

int main(void) {
  for (int channels = 1; channels < 14; channels += 1 + channels / 4 * 2) {
    for (int sizes = 0; sizes < 81; sizes++) {
      int32_t width = 1 + sizes / 9, size[] = {1 + sizes % 5, 1 + sizes % 9};
      Tensor *x = patterned((Shape){4, {2, 1 + sizes % 4, width, channels}});
      Tensor *dy = patterned((Shape){4, {2, size[0], size[1], channels}});
      Tensor *wanted = tensor_from(DT_INT32, &(Shape){1, {2}}, DT_INT32, size);
      check_op("ResizeBilinear", x, wanted, false);
      check_op("ResizeBilinearGrad", dy, x, true);
      release_each((Tensor *[]){x, dy, wanted}, 3);
    }
  }
  return 0;
}
