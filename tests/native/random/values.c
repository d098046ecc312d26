#include "values.h"

#include <math.h>
#include <string.h>

#include "base/complex.h"
#include "kernels/cast.h"
#include "tensor/span.h"

enum { MOST_ELEMENTS = 6000, TEXT_BYTES = 32 };

bool is_wild;

int64_t random_int(void) {
  if (!goes_wild(10)) return PICK(int, 0, 0, 0, 1, 1, 1, 2, 2, 3, -1, -1, -2);
  return PICK(int64_t, INT32_MAX, INT32_MIN, -INT32_MAX, INT64_MAX, INT64_MIN, 1LL << 32, (1LL << 32) + 1,
              1 << 30, 65536, 46341, 255, 64, 17, 16);
}

int32_t random_size(void) {
  if (one_in(12)) return PICK(int, 0, 7, 8, 9, 16, 17, 33, 70);
  return PICK(int, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5);
}

Shape random_shape(int rank) {
  Shape shape = {rank};
  for (int i = 0; i < rank; i++) shape.dims[i] = rank > 6 ? 1 + one_in(3) : random_size();
  if (rank < 2 || !goes_wild(4)) return shape;
  // With no elements, a tensor can have axes whose product fits no integer.
  for (int i = 0; i < rank; i++) {
    if (one_in(2)) shape.dims[i] = PICK(int, INT32_MAX, INT32_MAX - 1, 1 << 30, 65536, 65537);
  }
  shape.dims[below(rank)] = 0;
  return shape;
}

Shape partly_known(const Shape *shape) {
  if (one_in(2)) return *shape;
  Shape known = one_in(3) ? UNKNOWN_SHAPE : *shape;
  for (int i = 0; i < known.rank; i++) {
    if (one_in(2)) known.dims[i] = UNKNOWN;
  }
  return known;
}

DType random_dtype(uint32_t dtypes) {
  if (dtypes >> DT_FLOAT32 & 1 && one_in(2)) return DT_FLOAT32;
  if (dtypes >> DT_INT32 & 1 && one_in(4)) return DT_INT32;
  for (;;) {
    DType dtype = below(DT_COUNT);
    if (dtypes >> dtype & 1 && dtype_exists(dtype) && !dtype_is(dtype, KIND_HANDLE)) return dtype;
  }
}

static double random_float(void) {
  if (goes_wild(12)) return PICK(double, NAN, INFINITY, -INFINITY, -0.0, 3e38, -1e300, 1e-40, 4e9, 1e19, 0.1);
  return (below(25) - 8) / 4.0;
}

static void random_text(char *text) {
  if (one_in(2)) return pick_text("ab, 1-.e\xC3\xA9\n'\"\\", text, 8);
  pick_word("|,| |0|12|-7| 3 |1.5|-2e3|0x1F|inf|nan|99999999999999999999|a b,c|\xF0\x9F\x98\x80", text);
}

Tensor *random_tensor(DType dtype, const Shape *shape) {
  Tensor *tensor = shape_count(shape) <= MOST_ELEMENTS ? tensor_new(dtype, shape) : NULL;
  for (size_t i = 0; tensor && i < tensor_count(tensor); i++) {
    if (dtype == DT_STRING) {
      char text[TEXT_BYTES];
      random_text(text);
      span_store(tensor, i, (Span){text, strlen(text)});
    } else if (dtype_is(dtype, KIND_FLOAT)) {
      cast_elements(1, (char *)tensor->data + i * dtype_size(dtype), dtype, &(double){random_float()},
                    DT_FLOAT64);
    } else if (is_complex(dtype)) {
      cast_elements(1, tensor_element(tensor, i), dtype, (double[]){random_float(), random_float()},
                    DT_COMPLEX128);
    } else if (!dtype_is(dtype, KIND_HANDLE)) {
      tensor_set_int(tensor, i, random_int());
    }
  }
  if (tensor) buffer_seal(tensor->buffer);
  return tensor;
}

// ---- Attributes

typedef struct {
  int64_t ints[MAX_RANK];
  char text[TEXT_BYTES];
} Payload;

static int64_t random_int_attr(const char *name, const Shape *main) {
  if (goes_wild(8)) return random_int();
  if (strstr(name, "_mask")) return below(8);
  if (!strncmp(name, "num", 3)) return main->rank && one_in(2) ? main->dims[0] : 1 + below(4);
  return is_choice("block_size|width|precision", name) ? 2 + below(2) : random_int();
}

static int random_ints(const char *name, Attrs earlier, int rank, int64_t *ints) {
  const Attr *format = attrs_find(earlier, "data_format");
  const Attr *padding = attrs_find(earlier, "padding");
  bool is_window = is_choice("strides|ksize|dilations", name);
  bool is_padding = padding && !is_window;
  if (is_padding && strcmp(padding->text, "EXPLICIT") != 0) return 0;
  int count = goes_wild(30) || !(is_window || is_padding) ? below(3) : is_window ? 4 + (rank == 5) : 8;
  int first_spatial = format && format->text[1] == 'C' ? 2 : 1;
  for (int i = 0; i < count; i++) {
    int axis = (is_padding ? i / 2 : i) - first_spatial;
    ints[i] = is_window + (axis >= 0 && axis < 2 + (rank == 5) ? PICK(int, 0, 0, 1, 2) : 0);
    if (goes_wild(12) || !(is_window || is_padding)) ints[i] = random_int();
  }
  return count;
}

static void random_string(const AttrDef *def, int list_length, char *text) {
  if (def->allowed) return pick_word(def->allowed, text);
  if (!strcmp(def->fallback.name, "equation")) {
    if (goes_wild(2)) return pick_text("iijjkZ,,...->-> ", text, 20);
    return pick_word(list_length == 1 ? "ij->ji|ii->i|ii|i->|...i->...|ijk->kj|i->ii|...->..."
                                      : "ij,jk->ik|ij,ij->i|i,j->ij|...i,...i->...|bij,bkj->bik|ii,ij|,->",
                     text);
  }
  pick_word("||0| |utf-8|, ", text);
}

static Attr random_fused_ops(const char *name, int list_length, char *text) {
  const char *choices[] = {"Relu|Tanh|NoOp|Elu", "BiasAdd|BiasAdd,Relu6|BiasAdd,LeakyRelu|Add,Sigmoid|Prelu",
                           "BiasAdd,Add|BiasAdd,Prelu|BiasAdd,Add,Relu", "BiasAdd,Add,Prelu|Add,Add,x"};
  pick_word(choices[goes_wild(4) ? below(4) : list_length], text);
  Attr attr = {name, ATTR_STRINGS, (int32_t)strlen(text) + 1, .text = text};
  for (char *comma; (comma = strrchr(text, ','));) *comma = 0;
  return attr;
}

bool random_attrs(const Signature *signature, const Shape *main, int list_length, Attrs *attrs) {
  Attr list[MAX_PARAMETERS];
  Payload payloads[MAX_PARAMETERS];
  int count = 0;
  for (const AttrDef *def = signature->attrs; def < signature->attrs + signature->attr_count; def++) {
    const char *name = def->fallback.name;
    AttrKind kind = def->fallback.kind;
    bool has_partner = kind == ATTR_STRINGS || !strcmp(name, "explicit_paddings");
    if (def->is_derived || (def->has_default && !has_partner && !one_in(3))) continue;
    Payload *payload = &payloads[count];
    Attr attr = {name, kind, .ints = payload->ints};
    if (kind == ATTR_INT) {
      attr.integer = random_int_attr(name, main);
    } else if (kind == ATTR_BOOL) {
      attr.integer = below(2);
    } else if (kind == ATTR_TYPE) {
      attr.integer = random_dtype(def->dtypes ? def->dtypes : 1U << DT_FLOAT32);
    } else if (kind == ATTR_FLOAT) {
      attr.real = random_float();
    } else if (kind == ATTR_INTS) {
      attr.count = random_ints(name, (Attrs){list, count}, main->rank, payload->ints);
    } else if (kind == ATTR_TYPES) {
      for (; attr.count < list_length; attr.count++) payload->ints[attr.count] = DT_FLOAT32;
    } else if (kind == ATTR_SHAPE) {
      Shape shape = one_in(4) ? random_shape(below(3)) : partly_known(main);
      attr = shape_attr(name, &shape, payload->ints);
    } else if (kind == ATTR_STRING) {
      random_string(def, list_length, payload->text);
      attr = string_attr(name, payload->text);
    } else if (kind == ATTR_STRINGS) {
      attr = random_fused_ops(name, list_length, payload->text);
    } else if (def->has_default) {
      continue;
    } else {
      return false;
    }
    list[count++] = attr;
  }
  return attrs_copy(attrs, (Attrs){list, count});
}
