#include "base/dtype.h"

#include "base/complex.h"

const DTypeTraits dtype_traits[DT_COUNT] = {
    [DT_UNKNOWN] = {"unknown", 0, 0, DT_UNKNOWN},
    [DT_FLOAT16] = {"float16", 2, KIND_FLOAT, DT_FLOAT32},
    [DT_BFLOAT16] = {"bfloat16", 2, KIND_FLOAT, DT_FLOAT32},
    [DT_FLOAT32] = {"float32", 4, KIND_FLOAT, DT_FLOAT32},
    [DT_FLOAT64] = {"float64", 8, KIND_FLOAT, DT_FLOAT64},
    [DT_COMPLEX64] = {"complex64", 8, KIND_COMPLEX, DT_COMPLEX64},
    [DT_COMPLEX128] = {"complex128", 16, KIND_COMPLEX, DT_COMPLEX128},
    [DT_INT8] = {"int8", 1, KIND_SIGNED, DT_INT32},
    [DT_INT16] = {"int16", 2, KIND_SIGNED, DT_INT32},
    [DT_INT32] = {"int32", 4, KIND_SIGNED, DT_INT32},
    [DT_INT64] = {"int64", 8, KIND_SIGNED, DT_INT64},
    [DT_UINT8] = {"uint8", 1, KIND_UNSIGNED, DT_INT32},
    [DT_UINT16] = {"uint16", 2, KIND_UNSIGNED, DT_INT32},
    [DT_UINT32] = {"uint32", 4, KIND_UNSIGNED, DT_INT64},
    [DT_UINT64] = {"uint64", 8, KIND_UNSIGNED, DT_UINT64},
    [DT_BOOL] = {"bool", 1, KIND_BOOL, DT_BOOL},
    [DT_STRING] = {"string", sizeof(void *), KIND_STRING, DT_STRING},
    [DT_RESOURCE] = {"resource", sizeof(void *), KIND_HANDLE, DT_RESOURCE},
    [DT_VARIANT] = {"variant", sizeof(void *), KIND_HANDLE, DT_VARIANT},
};
