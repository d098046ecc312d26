#include "base/complex.h"
#include "kernels/cast.h"
#include "kernels/move.h"
#include "kernels/vector.h"

enum { BLOCK = 256 };

void cast_real_parts(size_t count, char *to, DType to_dtype, const char *from, DType from_dtype) {
  uint64_t parts[BLOCK];
  size_t to_size = dtype_size(to_dtype), from_size = dtype_size(from_dtype);
  COMPACT_FOR (size_t length; count; count -= length, to += length * to_size, from += length * from_size) {
    length = count < BLOCK ? count : BLOCK;
    if (is_complex(from_dtype)) {
      copy_rows(parts, from, from_size / 2,
                (CopyLoop){length, (ptrdiff_t)from_size / 2, (ptrdiff_t)from_size});
      cast_elements(length, to, to_dtype, parts, dtype_part(from_dtype));
    } else {
      cast_elements(length, parts, dtype_part(to_dtype), from, from_dtype);
      memset(to, 0, length * to_size);
      copy_rows(to, parts, to_size / 2, (CopyLoop){length, (ptrdiff_t)to_size, (ptrdiff_t)to_size / 2});
    }
  }
}
