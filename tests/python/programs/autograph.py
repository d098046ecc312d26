import collections
import sys
import traceback

import tensorflow as tf


def show(function, *calls, tensorflow_converts=True):
    """Where TensorFlow's AutoGraph gives up, its eager answer is the one to match."""
    traced = tf.function(function) if tensorflow_converts or "tensorscope" in sys.modules else function
    for args in calls:
        result = traced(*[tf.constant(arg) for arg in args])
        print(function.__name__, args, tf.nest.map_structure(lambda x: tf.constant(x).numpy().tolist(), result))


def refused(function, *args):
    try:
        tf.function(function)(*[tf.constant(arg) for arg in args])
    except (TypeError, ValueError) as error:
        print(function.__name__, "TypeError" if isinstance(error, TypeError) else "ValueError")


def sign(x):
    if x > 0:
        return 1
    elif x == 0:
        return 0
    else:
        return -1


def nested_return(x):
    if x > 0:
        if x > 10:
            return x * 100.0
        y = x + 1
    else:
        scratch = tf.stack([x, x])
        y = tf.reduce_sum(scratch)
    return y


def overwritten_number(x):
    factor = 1
    if x > 0:
        factor = 2
        y = x * factor
    else:
        y = x * factor
    return y


def overwritten_argument(x):
    if x > 0:
        x = x + 1
        return x
    return x * 2


def overwritten_in_loop(n):
    total = 0
    for i in tf.range(n):
        step = 1
        if i % 2 == 0:
            step = 10
            total += step
            continue
        total += step
    return total


def read_by_closures(x):
    factor = 1

    def inner():
        return factor

    def outer():
        return inner()

    held = [outer]
    if x > 0:
        factor = 2
    return x * held[0]()


def collatz(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def odd_sum(n):
    total = 0
    for i in tf.range(100):
        if i >= n:
            break
        if i % 2 == 0:
            continue
        total += i
    return total


def first_above(values, limit):
    for value in values:
        if value > limit:
            return value
    return -1.0


def logic(a, b):
    return a > 0 and b > 0, a > 0 or b > 0, not a > 0, 0 < a < b


def pairs(n):
    count = 0
    for i in range(n):
        for j in tf.range(i):
            if j > 2:
                break
            count += 1
    return count


def squares(n):
    array = tf.TensorArray(tf.int32, size=0, dynamic_size=True)
    for i in tf.range(n):
        array = array.write(i, i * i)
    return array.stack()


def growing(n):
    x = tf.zeros([1], tf.int32)
    for i in tf.range(n):
        tf.autograph.experimental.set_loop_options(shape_invariants=[(x, tf.TensorShape([None]))])
        x = tf.concat([x, [i]], 0)
    return x


def last_square(n):
    for i in tf.range(n):
        square = i * i
    return square


def from_dataset(limit):
    total = tf.constant(0, tf.int64)
    for i, (a, b) in enumerate(tf.data.Dataset.range(10).map(lambda x: (x, x if x > 2 else -x))):
        if tf.cast(i, tf.int32) > limit:
            break
        total += a * b
    return total


def helpers(x):
    state = {"sum": x}
    calls = 0

    def clip(value):
        nonlocal calls
        calls += 1
        return value if value < 3 else tf.constant(3)

    if x > 1:
        state["sum"] += clip(x)
    return state, [sign(x - k) for k in range(3)], calls, float(x)


def python_only(_):
    seen = []
    for i in range(5):
        try:
            if i == 1:
                continue
            seen.append(6 // (3 - i))
        except ZeroDivisionError:
            break
        else:
            seen.append(0)
    else:
        seen.append(-1)
    while (n := len(seen)) < 6:
        seen.append(n)
    return seen


show(sign, [3], [0], [-2])
show(nested_return, [20.0], [2.0], [-2.0], tensorflow_converts=False)
show(overwritten_number, [3], [-3])
show(overwritten_argument, [3], [-3])
show(overwritten_in_loop, [5])
show(read_by_closures, [3], [-3])
show(collatz, [6], [1])
show(odd_sum, [0], [8])
show(first_above, [[1.0, 5.0, 9.0], 2.0], [[1.0, 5.0, 9.0], 20.0], tensorflow_converts=False)
show(logic, [1, 2], [-1, 2], [-1, -2])
show(pairs, [6])
show(squares, [4])
show(growing, [3])
show(last_square, [4])
show(from_dataset, [4], [40])
show(helpers, [1], [7])
show(python_only, [0])


def one_sided(x):
    if x > 0:
        y = x
    return y


def two_dtypes(x):
    if x > 0:
        y = tf.constant(1)
    else:
        y = tf.constant(1.0)
    return y


def reshaped(n):
    x = tf.zeros([1])
    for _ in tf.range(n):
        x = tf.concat([x, x], 0)
    return x


for function in (one_sided, two_dtypes, reshaped):
    refused(function, 1)


class Base:
    def step(self, x):
        return x + 1 if x > 0 else x


class Counter(Base):
    def __init__(self):
        self.total = tf.Variable(0)

    @tf.function
    def step(self, x):
        for _ in tf.range(3):
            if x < 5:
                x = Base.step(self, x)
                self.total.assign_add(1)
        return collections.namedtuple("Step", "x total")(x, self.total)


class Child(Base):
    __extra = 10

    def step(self, x):
        if x > 0:
            x = super().step(x) + self.__extra
        return x


show(Child().step, [1], tensorflow_converts=False)
counter = Counter()
step = counter.step(tf.constant(3))
print(type(step).__name__, int(step.x), int(step.total))


@tf.function
def power(x, n):
    result = 1.0
    for _ in tf.range(n):
        result *= x
    return result


x = tf.constant(2.0)
with tf.GradientTape() as tape:
    tape.watch(x)
    y = power(x, tf.constant(3))
print(tape.gradient(y, x))
print(tf.autograph.to_code(sign).startswith("def tf__sign(x):"))


@tf.function
def failing(x):
    if x > 0:
        x = {}["missing"]
    return x


try:
    failing(tf.constant(1))
except KeyError:
    print('x = {}["missing"]' in traceback.format_exc())
