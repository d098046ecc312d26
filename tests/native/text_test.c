// The ops on text whose inputs random programs seldom hit upon: tables, long strings and row partitions.
#include <string.h>

#include "check.h"
#include "eager/eager.h"
#include "op/gradient.h"
#include "tensor/span.h"

static Tensor *int64s(const int64_t *values, int count) {
  return constant(tensor_from(DT_INT64, &(Shape){1, {count}}, DT_INT64, values));
}
#define INT64S(...) int64s((const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})))

// A string of each length from 0 up.
static Tensor *growing_strings(int count) {
  Tensor *strings = tensor_new(DT_STRING, &(Shape){1, {count}});
  for (int i = 0; i < count; i++) memset(span_store(strings, i, (Span){NULL, i}), 0xE0 + i % 24, i);
  buffer_seal(strings->buffer);
  return builder_own(strings);
}

static Tensor *named_table(void) {
  Attrs attrs = ATTRS(string_attr("shared_name", "kept/words"), int_attr("key_dtype", DT_STRING),
                      int_attr("value_dtype", DT_INT64));
  return build("HashTableV2", attrs, NULL, 0);
}

static void test_tables(void) {
  op3("LookupTableImportV2", named_table(), growing_strings(1), INT64S(1));
  op3("LookupTableImportV2", named_table(), growing_strings(3), INT64S(7, 8, 9));
  Tensor *found = op3("LookupTableFindV2", named_table(), growing_strings(4), scalar(DT_INT64, -1));
  CHECK(!failed() && tensor_int(found, 0) == 7 && tensor_int(found, 2) == 9 && tensor_int(found, 3) == -1);
  Tensor *keys = BUILD("LookupTableExportV2",
                       ATTRS(int_attr("Tkeys", DT_STRING), int_attr("Tvalues", DT_INT64)), named_table());
  CHECK(!failed() && span_at(keys, 2).length == 2);
  op1("DestroyResourceOp", named_table());
  CHECK(tensor_int(op1("LookupTableSizeV2", named_table()), 0) == 0);
  op1("DestroyResourceOp", named_table());
}

static void test_every_length(void) {
  enum { COUNT = 200, BUCKETS = 1000 };
  Tensor *strings = growing_strings(COUNT);
  Attr buckets = int_attr("num_buckets", BUCKETS);
  Tensor *hashes[] = {
      BUILD("StringToHashBucketFast", ATTRS(buckets), strings),
      BUILD("StringToHashBucket", ATTRS(buckets), strings),
      BUILD("StringToHashBucketStrong", ATTRS(buckets, ints_attr("key", (const int64_t[]){1, -2}, 2)),
            strings),
  };
  for (int i = 0; i < COUNT_OF(hashes); i++) CHECK(!failed() && tensor_int(hashes[i], COUNT - 1) < BUCKETS);
  // Each byte starts a character that never goes on, so each is replaced on its own.
  Tensor *splits = BUILD("UnicodeDecode", ATTRS(string_attr("input_encoding", "UTF-8")), strings);
  CHECK(!failed() && tensor_int(splits, COUNT) == COUNT * (COUNT - 1) / 2);
}

static void test_rows(void) {
  Tensor *words = growing_strings(3);
  Tensor *grams =
      BUILD("StringNGrams",
            ATTRS(string_attr("separator", " "), ints_attr("ngram_widths", (const int64_t[]){2}, 1),
                  string_attr("left_pad", "<"), string_attr("right_pad", ">"), int_attr("pad_width", -1),
                  int_attr("preserve_short_sequences", false)),
            words, INT64S(0, 1, 3));
  CHECK(!failed() && tensor_count(grams) == 5 && !strcmp(span_at(grams, 0).at, "< "));
  Tensor *padded =
      BUILD("RaggedTensorToTensor",
            ATTRS({"row_partition_types", ATTR_STRINGS, sizeof "ROW_SPLITS", .text = "ROW_SPLITS"}),
            INT64S(3, 1), words, growing_strings(1), INT64S(0, 1, 3));
  CHECK(!failed() && tensor_count(padded) == 3 && span_at(padded, 1).length == 1);
  Tensor *text = BUILD("UnicodeEncode", ATTRS(string_attr("output_encoding", "UTF-8")),
                       INT_VECTOR(0xE9, 0x1F60A, -1), INT64S(0, 0, 3));
  CHECK(!failed() && !strcmp(span_at(text, 1).at, "\u00e9\U0001F60A\uFFFD"));
}

int main(void) {
  Builder builder = eager_builder();
  builder_open(&builder);
  test_tables();
  test_every_length();
  test_rows();
  CHECK(builder_close());
}
