// The libFuzzer target. random/program.h says what the bytes mean.
#include "random/program.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
  check_program(bytes, count);
  return 0;
}
