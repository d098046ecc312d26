"""What a family's cases(r) is given. docs/testing.md shows how to use it."""

import copy
import functools
import inspect
import itertools
import operator

import numpy as np
import tensorflow as tf
from encoding import Fixed, dtype_of, encode_argument, encode_result, noise, to_tensor

# Python's operators, by the names of the methods that stand for them.
METHODS = {
    ".add": operator.add,
    ".sub": operator.sub,
    ".mul": operator.mul,
    ".div": operator.truediv,
    ".pow": operator.pow,
    ".matmul": operator.matmul,
    ".neg": operator.neg,
    ".at": lambda x, slices: eval(f"x[{slices}]"),
}
TENSORFLOW_ERRORS = (tf.errors.OpError, ValueError, TypeError, LookupError, NotImplementedError)


def is_float(value):
    return isinstance(value, tf.Tensor) and (value.dtype.is_floating or value.dtype.is_complex)


def constant_here(tensor):
    """An eager tensor, made again in the current graph if there is one."""
    return tf.constant(tensor.numpy(), tensor.dtype)


def function_named(name):
    if name.startswith(".") and name not in METHODS:
        return getattr(tf.RaggedTensor, name[1:])
    return METHODS.get(name) or functools.reduce(getattr, name.split("."), tf)


def call(name, args, kwargs, make_input):
    """Calls tf.<name>, with make_input(array) in place of each array."""

    def convert(value):
        if isinstance(value, (np.ndarray, np.generic)):
            return make_input(value)
        if isinstance(value, (list, tuple)):
            return [convert(item) for item in value]
        if isinstance(value, tf.SparseTensor):
            return tf.SparseTensor(*map(constant_here, (value.indices, value.values, value.dense_shape)))
        if isinstance(value, tf.RaggedTensor):
            return tf.nest.map_structure(constant_here, value, expand_composites=True)
        return constant_here(value.tensor) if isinstance(value, Fixed) else value

    function = function_named(name)
    return function(*convert(args), **{key: convert(value) for key, value in kwargs.items()})


def static_shapes(name, args, kwargs, input_shape):
    """The shapes that a graph infers for the results, when the inputs are placeholders."""

    def placeholder(array):
        return tf.compat.v1.placeholder(dtype_of(array), input_shape(np.shape(array)))

    with tf.Graph().as_default():
        results = tf.nest.flatten(call(name, args, kwargs, placeholder))
        return [None if result.shape.rank is None else result.shape.as_list() for result in results]


def gradients(name, args, kwargs):
    """Of the float results, weighted by noise and summed, for each float input. None if there is no such."""
    sources = []

    def watched(array):
        tensor = to_tensor(array)
        if is_float(tensor):
            tape.watch(tensor)
            sources.append(tensor)
        return tensor

    with tf.GradientTape() as tape:
        results = filter(is_float, tf.nest.flatten(call(name, args, kwargs, watched)))
        terms = [tf.reduce_sum(y * to_tensor(noise(y.shape, y.dtype, i, -1, 1))) for i, y in enumerate(results)]
    return tape.gradient(terms, sources) if terms and sources else None


class Recorder:
    fixed = Fixed

    def __init__(self):
        self.cases = []
        self._seeds = itertools.count(100)
        self._options = {}

    def using(self, *, tolerance=None, gradients=None, graph=None, seed=None):
        """A recorder into the same file, with other options.

        tolerance: the relative error allowed in place of the dtype's usual one; 0 asks for the same bits.
        gradients=False, graph=False: leave those checks out.
        seed: call tf.random.set_seed first. Such a case runs only eagerly.
        """
        given = dict(tolerance=tolerance, gradients=gradients, graph=graph, seed=seed)
        other = copy.copy(self)
        other._options = {**self._options, **{key: value for key, value in given.items() if value is not None}}
        return other

    def floats(self, shape, dtype="float32", low=-2, high=2):
        return noise(shape, dtype, next(self._seeds), low, high)

    def ints(self, shape, dtype="int32", low=0, high=10):
        """From low to high - 1."""
        return noise(shape, dtype, next(self._seeds), low, high)

    def bools(self, shape):
        return self.ints(shape, "bool", 0, 2)

    @staticmethod
    def array(values, dtype="float32"):
        return np.array(values, tf.as_dtype(dtype).as_numpy_dtype)

    def op(self, name, /, *args, **kwargs):
        """Records tf.<name>(*args, **kwargs): its values, its static shapes and its gradients."""
        options = self._options
        case = self._start(name, args, kwargs)
        if "seed" in options:
            tf.random.set_seed(options["seed"])
        result = call(name, args, kwargs, to_tensor)
        case["result"] = encode_result(result)
        if "seed" in options or any(isinstance(item, tf.RaggedTensor) for item in tf.nest.flatten(result)):
            case["graph"] = False
            return
        if options.get("graph", True):
            case["staticShapes"] = static_shapes(name, args, kwargs, list)
            try:
                static_shapes(name, args, kwargs, lambda shape: [None] * len(shape))
            except TENSORFLOW_ERRORS:
                case["needsSizes"] = True
        if options.get("gradients", True):
            try:
                found = gradients(name, args, kwargs)
            except TENSORFLOW_ERRORS as error:
                print(f"  {name}: TensorFlow gives no gradient: {str(error)[:100]}")
                return
            if found:
                case["gradients"] = encode_result(found)

    def refused(self, name, /, *args, **kwargs):
        """Records that TensorFlow refuses the call, and stops the recording if it does not."""
        # A misspelt keyword raises TypeError too, and must not be taken for the refusal.
        inspect.signature(function_named(name)).bind(*args, **kwargs)
        case = self._start(name, args, kwargs)
        try:
            call(name, args, kwargs, to_tensor)
        except TENSORFLOW_ERRORS as error:
            # TensorFlow's other classes say which of its layers gave up, and are no promise to users.
            invalid = isinstance(error, (tf.errors.InvalidArgumentError, ValueError, TypeError))
            case["error"] = "InvalidArgumentError" if invalid else "OpError"
        else:
            raise AssertionError(f"TensorFlow accepts {name}{args} {kwargs}")

    def printed(self, array, summarize=3):
        """Records the text of a tensor, of a variable that holds it, and of tf.print."""
        tensor = to_tensor(array)
        case = {"call": "print", "args": [encode_argument(array)], "kwargs": {"summarize": summarize}}
        if tensor.dtype.is_complex:  # tf.print shows none of its digits
            case["texts"] = {"tensor": str(tensor), **({"variable": repr(tf.Variable(tensor))} if array.ndim else {})}
            self.cases.append(case)
            return
        alone = tensor.dtype == tf.string and tensor.shape.rank == 0
        text = tensor if alone else tf.strings.format("{}", tensor, summarize=summarize)
        case["texts"] = {"tensor": str(tensor), "print": text.numpy().decode()}
        if tensor.shape.rank > 0:
            case["texts"]["variable"] = repr(tf.Variable(tensor))
        self.cases.append(case)

    def _start(self, name, args, kwargs):
        case = {"call": name, "args": encode_argument(args)}
        if kwargs:
            case["kwargs"] = {key: encode_argument(value) for key, value in kwargs.items()}
        case.update({key: value for key, value in self._options.items() if key != "gradients"})
        self.cases.append(case)
        return case
