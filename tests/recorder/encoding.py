"""Values as the recorded files hold them. tests/support/encoding.mjs reads them back.

A tensor is {dtype, shape} and one of: `data`, all its elements; `data` and `stride`, every stride-th element
of a large result; `noise`, the [seed, low, high] from which both languages make the same input. Complex elements
are held as pairs of parts.
"""

import math

import numpy as np
import tensorflow as tf

MOST_ELEMENTS_KEPT = 120


class Noise(np.ndarray):
    """A read-only array that is recorded as its recipe. Arrays computed from it are recorded in full."""

    recipe = None


class Fixed:
    """A tensor argument that stays a constant in a graph and gets no gradient, such as axes or a shape."""

    def __init__(self, values, dtype=None):
        self.tensor = tf.constant(values, dtype)


def noise(shape, dtype, seed, low, high):
    dtype = tf.as_dtype(dtype)
    if dtype.is_complex:
        array = noise([*shape, 2], dtype.real_dtype, seed, low, high).view(dtype.as_numpy_dtype).reshape(shape)
        array.recipe = [seed, low, high]
        return array
    bits = np.arange(math.prod(shape), dtype=np.uint32) + np.uint32((seed + 1) * 0x9E3779B9 % 2**32)
    for _ in range(2):
        bits = (bits ^ (bits >> 15)) * np.uint32(0x2C1B3C6D)
    values = low + (high - low) * ((bits >> 12) / 2**20)
    values = values.astype(np.float32) if dtype.is_floating else np.floor(values)
    array = values.astype(dtype.as_numpy_dtype).reshape(shape).view(Noise)
    array.recipe = [seed, low, high]
    array.flags.writeable = False
    return array


def dtype_of(array):
    return tf.string if array.dtype.kind in "OSU" else tf.as_dtype(array.dtype)


def to_tensor(array):
    return tf.constant(np.asarray(array), dtype_of(array))


def encode_scalar(value):
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    if isinstance(value, (int, np.integer)):
        return int(value) if abs(int(value)) < 2**53 else str(value)
    if not math.isfinite(value):
        return javascript_name(float(value))
    # The shortest digits that give the value back, without the ".0" of a whole number.
    number = float(value) if isinstance(value, float) else float(str(np.float32(value)))
    return int(number) if number.is_integer() and 0 < abs(number) < 1e9 else number


def javascript_name(number):
    return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"


def encode_tensor(tensor, sampled=False):
    head = {"dtype": tensor.dtype.name, "shape": tensor.shape.as_list()}
    flat = np.array(tensor.numpy(), tensor.dtype.as_numpy_dtype).reshape(-1)
    if tensor.dtype.is_complex:
        flat = flat.view(tensor.dtype.real_dtype.as_numpy_dtype)
    stride = math.ceil(flat.size / MOST_ELEMENTS_KEPT) if sampled and flat.size else 1
    while math.gcd(stride, flat.size) > 1 and stride > 1:  # so that the sample meets every row and column
        stride += 1
    data = [encode_scalar(value) for value in flat[::stride]]
    return {**head, "data": data, **({"stride": stride} if stride > 1 else {})}


def encode_argument(value):
    if isinstance(value, Noise) and value.recipe:
        return {"dtype": dtype_of(value).name, "shape": list(value.shape), "noise": value.recipe}
    if isinstance(value, (np.ndarray, np.generic)):
        return encode_tensor(to_tensor(value))
    if isinstance(value, Fixed):
        return {**encode_tensor(value.tensor), "fixed": True}
    if isinstance(value, tf.SparseTensor):
        return encode_result(value)
    if isinstance(value, tf.RaggedTensor):
        return {"rows": [encode_tensor(part) for part in (value.flat_values, *value.nested_row_splits)]}
    if isinstance(value, (list, tuple)):
        return [encode_argument(item) for item in value]
    if isinstance(value, tf.DType):
        return value.name
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": javascript_name(value)}
    if isinstance(value, int) and abs(value) >= 2**53:
        return {"bigint": str(value)}
    return value


def encode_result(value):
    if value is None:
        return None
    if isinstance(value, tf.SparseTensor):
        return {"sparse": [encode_tensor(part) for part in (value.indices, value.values, value.dense_shape)]}
    if isinstance(value, tf.RaggedTensor):
        return {"ragged": tf.nest.map_structure(encode_scalar, value.to_list()), "dtype": value.dtype.name}
    if isinstance(value, (list, tuple)):
        return [encode_result(item) for item in value]
    return encode_tensor(tf.convert_to_tensor(value), sampled=True)
