// All that the facade knows of the core's structs, constants and functions. No engine includes this file:
// scripts/boundary.mjs turns it into TypeScript, where `enum GROUP { GROUP_name = ... }` becomes
// `GROUP.name`.

#include <stddef.h>

#include "base/parallel.h"
#include "bindings/boundary.h"
#include "op/signature.h"
#include "tensor/print.h"

// ---- Byte offsets. Reading memory is quicker than a call for each field.

// Any LIST, and Attrs.
enum LIST {
  LIST_at = offsetof(Results, at),
  LIST_count = offsetof(Results, count),
};

static_assert(offsetof(Attrs, at) == LIST_at && offsetof(Attrs, count) == LIST_count, "read as a list");

enum TENSOR {
  TENSOR_dtype = offsetof(Tensor, dtype),
  TENSOR_data = offsetof(Tensor, data),
  TENSOR_producer = offsetof(Tensor, producer),
  TENSOR_outputIndex = offsetof(Tensor, output_index),
  TENSOR_isVariable = offsetof(Tensor, is_variable),
  TENSOR_rank = offsetof(Tensor, shape.rank),
  TENSOR_dims = offsetof(Tensor, shape.dims),
  TENSOR_buffer = offsetof(Tensor, buffer),
  TENSOR_holders = offsetof(Tensor, holders),
};

enum STRING {
  STRING_length = offsetof(String, length),
  STRING_bytes = offsetof(String, bytes),
};

enum OP {
  OP_name = offsetof(OpDef, name),
  OP_gradient = offsetof(OpDef, gradient),
  OP_flags = offsetof(OpDef, flags),
  OP_signature = offsetof(OpDef, parsed),
};

enum SIGNATURE {
  SIGNATURE_inputs = offsetof(Signature, inputs),
  SIGNATURE_outputs = offsetof(Signature, outputs),
  SIGNATURE_attrs = offsetof(Signature, attrs),
  SIGNATURE_inputCount = offsetof(Signature, input_count),
  SIGNATURE_outputCount = offsetof(Signature, output_count),
  SIGNATURE_attrCount = offsetof(Signature, attr_count),
};

enum PARAMETER {
  PARAMETER_name = offsetof(Parameter, name),
  PARAMETER_dtype = offsetof(Parameter, dtype),
  PARAMETER_typeAttr = offsetof(Parameter, type_attr),
  PARAMETER_countAttr = offsetof(Parameter, count_attr),
  PARAMETER_isList = offsetof(Parameter, is_list),
  PARAMETER_isVariable = offsetof(Parameter, is_variable),
  PARAMETER_size = sizeof(Parameter),
};

enum ATTR_DEF {
  ATTR_DEF_fallback = offsetof(AttrDef, fallback),
  ATTR_DEF_hasDefault = offsetof(AttrDef, has_default),
  ATTR_DEF_isDerived = offsetof(AttrDef, is_derived),
  ATTR_DEF_allowed = offsetof(AttrDef, allowed),
  ATTR_DEF_size = sizeof(AttrDef),
};

enum ATTR {
  ATTR_name = offsetof(Attr, name),
  ATTR_kind = offsetof(Attr, kind),
  ATTR_count = offsetof(Attr, count),
  ATTR_value = offsetof(Attr, integer),
  ATTR_size = sizeof(Attr),
};

enum NODE {
  NODE_op = offsetof(Node, call.op),
  NODE_attrs = offsetof(Node, call.attrs),
  NODE_inputs = offsetof(Node, call.inputs),
  NODE_outputs = offsetof(Node, call.outputs),
  NODE_inputCount = offsetof(Node, call.input_count),
  NODE_outputCount = offsetof(Node, call.output_count),
  NODE_name = offsetof(Node, call.name),
  NODE_id = offsetof(Node, id),
  NODE_controls = offsetof(Node, controls),
};

static_assert(offsetof(Node, control_count) == NODE_controls + LIST_count, "read as a list");

enum GRAPH {
  GRAPH_nodes = offsetof(Graph, nodes),
  GRAPH_captures = offsetof(Graph, captures),
};

enum CAPTURE {
  CAPTURE_outside = offsetof(Capture, outside),
  CAPTURE_inside = offsetof(Capture, inside),
  CAPTURE_size = sizeof(Capture),
};

enum TAPE {
  TAPE_kept = offsetof(Tape, kept),
};

enum FUNCTION {
  FUNCTION_graph = offsetof(Function, graph),
  FUNCTION_name = offsetof(Function, name),
  FUNCTION_tensors = offsetof(Function, results),
  FUNCTION_parameterCount = offsetof(Function, parameter_count),
  FUNCTION_resultCount = offsetof(Function, result_count),
  FUNCTION_effectCount = offsetof(Function, effects.count),
};

// ---- Constants

enum OP_FLAG {
  OP_FLAG_stateful = OP_STATEFUL,
  OP_FLAG_view = OP_VIEW,
  OP_FLAG_elementwise = OP_ELEMENTWISE,
  OP_FLAG_feedable = OP_FEEDABLE,
  OP_FLAG_variable = OP_VARIABLE,
  OP_FLAG_identity = OP_IDENTITY,
};

enum ATTR_KIND {
  ATTR_KIND_int = ATTR_INT,
  ATTR_KIND_bool = ATTR_BOOL,
  ATTR_KIND_type = ATTR_TYPE,
  ATTR_KIND_float = ATTR_FLOAT,
  ATTR_KIND_ints = ATTR_INTS,
  ATTR_KIND_types = ATTR_TYPES,
  ATTR_KIND_shape = ATTR_SHAPE,
  ATTR_KIND_shapes = ATTR_SHAPES,
  ATTR_KIND_floats = ATTR_FLOATS,
  ATTR_KIND_string = ATTR_STRING,
  ATTR_KIND_strings = ATTR_STRINGS,
  ATTR_KIND_tensor = ATTR_TENSOR,
  ATTR_KIND_func = ATTR_FUNC,
};

enum ERROR_CODE {
  ERROR_CODE_invalidArgument = ERROR_INVALID_ARGUMENT,
  ERROR_CODE_notFound = ERROR_NOT_FOUND,
  ERROR_CODE_failedPrecondition = ERROR_FAILED_PRECONDITION,
  ERROR_CODE_unimplemented = ERROR_UNIMPLEMENTED,
  ERROR_CODE_resourceExhausted = ERROR_RESOURCE_EXHAUSTED,
};

enum PRINT_STYLE {
  PRINT_STYLE_str = PRINT_NUMPY_STR,
  PRINT_STYLE_repr = PRINT_NUMPY_REPR,
  PRINT_STYLE_tf = PRINT_TF,
};

enum LIMIT {
  LIMIT_rank = MAX_RANK,
  LIMIT_threads = MAX_WORKERS,
};

// ---- Functions

#define BIND(c_name, js_name) static void *const bound_##js_name = c_name;
#define DIRECT(c_name, js_name) static void *const direct_##js_name = c_name;
#include "bindings/exports.h"
