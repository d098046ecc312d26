// Lookup tables, which are filled once. A node's table belongs to its session. One that is made eagerly under
// a shared_name that starts with KEPT lasts until DestroyResourceOp, and is also what any node of that name
// gives.
#include <string.h>

#include "base/map.h"
#include "op/formula.h"
#include "op/gradient.h"
#include "ops/extra/text/support.h"

typedef struct {
  Object header;
  DType key_dtype;
  DType value_dtype;
  Tensor *keys;  // NULL until it is filled
  Tensor *values;
  Map rows;          // from a key's bytes to 1 + its position
  MapValue *shared;  // its entry in shared_tables, if any
} Table;

static const char KEPT[] = "kept/";
static Map shared_tables;

static void empty_table(void *object) {
  Table *table = object;
  release(table->keys);
  release(table->values);
  table->keys = table->values = NULL;
  map_clear(&table->rows, NULL);
}

// A new reference.
static Table *open_table(OpCall *call) {
  const char *name = attr_string(call, "shared_name");
  MapValue *shared = map_find(&shared_tables, name, strlen(name));
  if (shared && shared->pointer) return retain(shared->pointer);
  if (call->state) return retain(node_state(call, sizeof(Table), empty_table));
  Table *table = object_new(sizeof(Table), empty_table);
  if (table && !strncmp(name, KEPT, strlen(KEPT)))
    table->shared = map_insert(&shared_tables, name, strlen(name));
  if (table && table->shared) table->shared->pointer = retain(table);
  return table;
}

static bool run_table(OpCall *call) {
  Table *table = open_table(call);
  if (table && !table->keys) {
    table->key_dtype = attr_int(call, "key_dtype");
    table->value_dtype = attr_int(call, "value_dtype");
  }
  if (table && allocate_vector(call->outputs[0], 1)) {
    call->outputs[0]->shape.rank = 0;
    *(Table **)call->outputs[0]->data = table;
    buffer_seal(call->outputs[0]->buffer);
  }
  release(table);
  return !failed();
}

static Table *table_of(const OpCall *call) {
  Table *table = tensor_count(call->inputs[0]) ? *(Table **)call->inputs[0]->data : NULL;
  if (table && table->header.destroy == empty_table) return table;
  invalid("the handle is not that of a lookup table");
  return NULL;
}

static bool require_dtypes(const Table *table, DType keys, DType values) {
  return (keys == table->key_dtype && values == table->value_dtype) ||
         invalid("the table is from %s to %s, not from %s to %s", dtype_name(table->key_dtype),
                 dtype_name(table->value_dtype), dtype_name(keys), dtype_name(values));
}

static Table *filled_table(const OpCall *call) {
  Table *table = table_of(call);
  if (!table || table->keys) return table;
  fail(ERROR_FAILED_PRECONDITION, "the table has not been initialised: run the graph's table initializers");
  return NULL;
}

static bool index_key(Table *table, size_t row) {
  Span key = element_bytes(table->keys, row);
  MapValue *entry = map_insert(&table->rows, key.at, key.length);
  if (!entry) return false;
  if (!entry->number) entry->number = (int64_t)row + 1;
  Span first = element_bytes(table->values, entry->number - 1);
  Span value = element_bytes(table->values, row);
  return (first.length == value.length && !memcmp(first.at, value.at, value.length)) ||
         fail(ERROR_FAILED_PRECONDITION, "keys %lld and %zu are the same, but their values differ",
              (long long)entry->number - 1, row);
}

static bool fill_table(Table *table, const Tensor *keys, const Tensor *values) {
  if (!table || !require_dtypes(table, keys->dtype, values->dtype)) return false;
  if (keys->shape.rank != 1 || !shape_equal(&keys->shape, &values->shape)) {
    return invalid("the keys and the values must be vectors of one length, but have shapes %s and %s",
                   shape_text(&keys->shape), shape_text(&values->shape));
  }
  empty_table(table);
  table->keys = tensor_view(keys);
  table->values = tensor_view(values);
  for (size_t row = 0; row < tensor_count(keys) && !failed(); row++) index_key(table, row);
  if (failed()) empty_table(table);
  return !failed();
}

static bool run_import(OpCall *call) { return fill_table(table_of(call), call->inputs[1], call->inputs[2]); }

static bool infer_text_file(OpCall *call) { return require_scalars(call, 0); }

static Tensor *text_column(const OpCall *call, const char *index, DType dtype) {
  int64_t numbers[] = {attr_int(call, index), attr_int(call, "vocab_size"), attr_int(call, "offset")};
  Tensor *settings = constant(tensor_from(DT_INT64, &(Shape){1, {3}}, DT_INT64, numbers));
  Tensor *cells = ask_host("textColumn", DT_STRING,
                           TENSORS(call->inputs[1], string_attr_tensor(call, "delimiter"), settings));
  return dtype == DT_STRING ? cells : BUILD("StringToNumber", ATTRS(int_attr("out_type", dtype)), cells);
}

static void import_text_file(const OpCall *call, Tensor *const *x, Tensor **y) {
  (void)x, (void)y;
  Table *table = table_of(call);
  if (!table) return;
  Tensor *keys = text_column(call, "key_index", table->key_dtype);
  Tensor *values = text_column(call, "value_index", table->value_dtype);
  if (!failed()) fill_table(table, keys, values);
}

static bool infer_find(OpCall *call) {
  call->outputs[0]->shape = call->inputs[1]->shape;
  return require_scalars(call, 2);
}

static bool run_find(OpCall *call) {
  const Table *table = filled_table(call);
  Tensor *out = call->outputs[0];
  if (!table || !require_dtypes(table, call->inputs[1]->dtype, out->dtype)) return false;
  for (size_t i = 0, count = tensor_count(out); i < count; i++) {
    Span key = element_bytes(call->inputs[1], i);
    const MapValue *entry = map_find(&table->rows, key.at, key.length);
    memcpy(tensor_element(out, i),
           entry ? tensor_element(table->values, entry->number - 1) : call->inputs[2]->data,
           dtype_size(out->dtype));
  }
  return true;
}

static bool run_size(OpCall *call) {
  const Table *table = table_of(call);
  if (table) tensor_set_int(call->outputs[0], 0, table->rows.count);
  return table;
}

static bool infer_export(OpCall *call) {
  call->outputs[0]->shape = call->outputs[1]->shape = (Shape){1, {UNKNOWN}};
  return true;
}

static bool run_export(OpCall *call) {
  const Table *table = filled_table(call);
  Tensor **out = call->outputs;
  if (!table || !require_dtypes(table, out[0]->dtype, out[1]->dtype) ||
      !allocate_vector(out[0], table->rows.count) || !allocate_vector(out[1], table->rows.count)) {
    return false;
  }
  for (size_t row = 0, count = 0; row < tensor_count(table->keys); row++) {
    Span key = element_bytes(table->keys, row);
    if (map_find(&table->rows, key.at, key.length)->number != (int64_t)row + 1) continue;
    memcpy(tensor_element(out[0], count), tensor_element(table->keys, row), dtype_size(out[0]->dtype));
    memcpy(tensor_element(out[1], count++), tensor_element(table->values, row), dtype_size(out[1]->dtype));
  }
  return true;
}

static bool run_destroy(OpCall *call) {
  Table *table = table_of(call);
  if (table && table->shared) {
    table->shared->pointer = NULL;
    table->shared = NULL;
    release(table);
  }
  return !failed();
}

#define HANDLE "table_handle:resource "

OP_TABLE = {
    {"HashTableV2",
     "-> table_handle:resource; shared_name:string= use_node_name_sharing:bool=false key_dtype:any "
     "value_dtype:any",
     infer_scalars, run_table, no_gradient, 0, OP_STATEFUL | OP_ALLOCATES},
    {"LookupTableImportV2", HANDLE "keys:Tin values:Tout ->; Tin:any Tout:any", NULL, run_import, no_gradient,
     0, OP_STATEFUL},
    {"InitializeTableV2", HANDLE "keys:Tkey values:Tval ->; Tkey:any Tval:any", NULL, run_import, no_gradient,
     0, OP_STATEFUL},
    {"InitializeTableFromTextFileV2",
     HANDLE "filename:string ->; key_index:int value_index:int vocab_size:int=-1 delimiter:string=\t "
            "offset:int=0",
     infer_text_file, run_formula, no_gradient, 0, OP_STATEFUL, .detail.formula = import_text_file},
    {"LookupTableFindV2", HANDLE "keys:Tin default_value:Tout -> values:Tout; Tin:any Tout:any", infer_find,
     run_find, no_gradient, 0, OP_STATEFUL},
    {"LookupTableSizeV2", HANDLE "-> size:int64", infer_scalars, run_size, no_gradient, 0, OP_STATEFUL},
    {"LookupTableExportV2", HANDLE "-> keys:Tkeys values:Tvalues; Tkeys:any Tvalues:any", infer_export,
     run_export, no_gradient, 0, OP_STATEFUL | OP_ALLOCATES},
    {"DestroyResourceOp", "resource:resource ->; ignore_lookup_error:bool=true", NULL, run_destroy,
     no_gradient, 0, OP_STATEFUL},
};
