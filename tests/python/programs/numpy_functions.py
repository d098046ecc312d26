"""One line for each behaviour of NumPy that the random cases of numpy_properties.py do not reach."""

# ruff: noqa: E501
import copy  # noqa: F401
import io
import pickle  # noqa: F401
import warnings

import numpy as np

warnings.simplefilter("ignore")
a = np.arange(12).reshape(3, 4)
f = np.array([[4.0, 1.5, -2.0], [1.5, 3.0, 0.25], [-2.0, 0.25, 5.0]])
v = np.array([3.0, np.nan, -1.0, 3.0])
m = np.matrix([[1, 2], [3, 5]])
R, G, L = np.random.RandomState, np.random.default_rng, np.linalg


def after(statement):
    b = a.copy()
    exec(statement, globals(), {"b": b})
    return b


def printed(value, **options):
    with np.printoptions(**options):
        return repr(value)


def reloaded(save, load, *values, **keywords):
    file = io.BytesIO()
    save(file, *values, **keywords)
    file.seek(0)
    return load(file)


CASES = """
np.array([1, 2.5]), np.array([True, 2]), np.array([]), np.array([[], []]), np.array(3), np.array([2**63]), np.array([2**70])
np.array(["a", "bcd"]), np.array([b"a", b""]), np.array([1, "a"]), np.array([None, 1]), np.array(range(2)), np.array({1})
np.array([a[0], a[1]], "f4"), np.array([np.float32(1), 2]), np.array([np.int8(1), np.uint8(2)]), np.array([a[0], [1, 2, 3, 4]])
np.array([[1], [2, 3]])
np.array([[1], [2, 3]], object), np.array(["1.5", "2"]).astype(float), a[0].astype(str), np.array([1.7, -1.7], int)
np.array([300], "uint8")
np.float32(0.1), str(np.float32(1e7)), np.float64(1e16), np.float16(0.1), np.int8(3), np.True_, np.complex64(1 + 2j), np.str_("a")
f"{np.float32(0.1)} {np.float32(0.1):.3f} {np.int64(4):3d} {np.array(2.5):.1f} {a[0]}", round(np.float32(2.567), 2), round(np.float64(2.5))
np.float32(1) / 3, 1 - np.float32(0.1), np.int8(100) + np.int8(100), np.int32(7) / 2, np.float64(1) / 0, np.int64(7) // 0, [0] * np.int64(2)
np.float32([1, 2]), np.int32(2.9), isinstance(np.float64(1), float), {np.int64(1): 2}[1], np.float32(2).reshape(1), np.float64(2).real
np.dtype("f4"), np.dtype(int), np.dtype("U3"), np.dtype(object), np.float32, a.dtype == "int64", np.dtype(bool).str, type(a)
np.finfo("float32").eps, np.finfo(float).max, np.iinfo("int16"), np.issubdtype(a.dtype, np.integer), np.result_type("i1", "u1", 1.0)
a.strides, a.T.strides, a[::-1, ::2].strides, a.nbytes, a.T.flags["C_CONTIGUOUS"], np.shares_memory(a, a[1:]), a.T.reshape(2, 2, 3).strides
after("b.T[1] = -1"), after("b[::2].reshape(2, 2, 2)[..., 0] = 9"), after("b[1:] = b[:-1]"), after("b += b[0]"), after("b.shape = 2, 6")
after("b[b > 5] *= 2"), after("b.flat[::5] = 0"), after("np.add.at(b, ([0, 0], [1, 1]), 5)"), after("np.fill_diagonal(b, 7)"), after("b[0, 0] = 2.9")
after("b += 0.5")
after("b[0] = [1, 2]")
a[3]
a[[0, 5]]
a[0.5]
bool(a)
a + a.T
a.sum(2)
a.reshape(5, -1)
np.frombuffer(a.astype("i2").tobytes(), "u1")[:6], np.float32([1]).view("i4"), a.tolist(), a.item(5), list(a[0]), 3 in a
pickle.loads(pickle.dumps(f.astype("f4"))), copy.deepcopy(a.T), copy.copy(np.float32(2)), a.ravel("F"), a.reshape(2, 6, order="F")
np.arange(2000).reshape(2, 10, 100), np.linspace(0, 1, 30, dtype="f4"), np.zeros((0, 3)), np.array([1e-5, np.inf]), np.array([1 + 2j, -0.5j])
printed(f / 3, precision=2), printed(f * 1e-6, suppress=True), printed(a, threshold=5, edgeitems=1), printed(f, linewidth=20, sign="+")
printed(f, formatter={"float": "{:.2f}".format}), printed(f, floatmode="fixed", precision=3), printed(np.float32(1), legacy="1.25")
np.arange(0, 1, 0.3), np.arange(5, 0, -2), np.arange(0.1, 0.5, 0.1, dtype="f4").tolist(), np.linspace(-1, 1, 7).tolist(), np.logspace(0, 2, 3)
np.eye(2, 3, 1), np.diag([1, 2], -1), np.triu(a, 1), np.tril(a), np.full((2,), 7), np.ones_like(f, bool), np.meshgrid([1, 2], [3, 4, 5])
np.r_[1:4, 0.5], np.c_[a[0], a[1]], np.mgrid[0:2, 0:1:3j], np.indices((1, 2)), np.fromfunction(lambda i, j: i + j, (2, 2)), np.geomspace(1, 8, 4)
np.vstack([a[0], a[1]]), np.hstack([a, a]), np.dstack([a[0], a[1]]), np.stack([a[0], a[1]], -1), np.append(a, 1.5), np.array_split(a[0], 3)
np.tile([1, 2], (2, 2)), np.repeat(a, [1, 0, 2], 0), np.repeat(1.0, 3), np.roll(a, 1), np.rot90(a), np.delete(a, [0, -1], 1), np.resize(a, 3)
np.insert(a, 1, 9, axis=1), np.insert(a[0], [3, 1], [7, 8]), np.insert(a, 0, [7, 8, 9], 1), np.rollaxis(np.ones((2, 3, 4)), 2).shape
[np.pad(a[0], (5, 2), mode) for mode in ("constant", "edge", "reflect", "symmetric", "wrap")], np.pad(a, 1, constant_values=-1)
np.where(a > 9), np.where(a > 5, 1, 0.5), np.argwhere(a == 6), np.unravel_index(7, a.shape), np.take(a, [1, 5]), np.choose([0, 1], [[1, 2], [3, 4]])
np.sort(v), np.argsort(v), np.unique([3, 1, 3], True, True, True), np.unique(["b", "a", "b"]), np.unique(a // 8, axis=0), np.lexsort(([1, 0], [2, 2]))
np.setdiff1d(a, [1, 2]), np.intersect1d(a, [1, 20]), np.isin(a[0], [1]), np.searchsorted(a[0], [1, 9]), np.digitize([0.5, 2], [0, 1, 2])
np.median(a), np.median(v), np.percentile(a, [10, 50], axis=1), np.quantile(f.astype("f4"), 0.25), np.average(a, 0, [1, 2, 3]), np.ptp(a)
np.histogram(f, 3), np.histogram(a, [0, 5, 11], density=True), np.bincount([1, 1, 3]), np.cov(f), np.corrcoef(f[0], f[1])
np.nanmean(v).round(9), np.nanmax(v), np.nansum(v), np.nanargmin(v), np.nanstd(v).round(9), np.nanmedian(v), np.argmax(v), np.nan_to_num(v)
a @ a.T, np.dot(a[0], a[1]), np.dot(f, f[0]), np.outer([1, 2], [3, 4]), np.kron([1, 2], a[:1]), np.cross(f[0], f[1]), np.trace(a), np.inner(a, a)
np.einsum("ij,kj,k->i", a, a, [1, 2, 3]), np.einsum("ii", f), np.einsum("...j->...", a), np.tensordot(a, a), np.dot(a, np.ones((2, 4, 1)))
np.convolve(a[0], [1, 2], "same"), np.convolve(a[0], [1, 2]), np.correlate(a[1], [1, 2]), np.diff(a, axis=0), np.gradient(f[0]), np.trapezoid(f)
np.round(f / 7, 2), np.round(1234, -2), np.clip(a, 2, 5.5), np.isclose(v, 3), np.allclose(f, f + 1e-9), np.interp([-1, 0.5, 9], [0, 1], [2, 4])
np.polyfit([0, 1, 2, 3], [1, 3, 4, 8], 2), np.poly1d([1, 2])(3), np.vectorize(max)(a[0], 2), np.apply_along_axis(np.cumsum, 0, a)
np.log2(8), np.log10([1000, 2]), np.cbrt(27), np.hypot(3, 4), 1 // np.array([0.1]), np.gcd(a[1], 6), np.maximum.accumulate(v), np.uint8([1]) == -1
np.abs([3 + 4j]), np.angle([1j]), np.exp([1j]), np.array([1 + 2j]).imag, np.array([1j]) @ np.array([2j]), np.array(["a", "b"]) == "a"
np.fft.fft(a[1]).round(9) + 0, np.fft.irfft(np.fft.rfft(f[0]), 3).round(9), np.fft.fftfreq(5), np.fft.fftshift(a)
m * m, m.I, m[0], m[:, 1], m.sum(0), m.mean(), m**2, m.T, np.multiply(m, m), 2 * m, m.A1, m.argmax(1), list(m), m.flatten(), m.std(1)
np.column_stack((np.transpose(np.matrix([1.5, 2])), m)), np.matrix("1 2; 3 4").tolist(), m[0, 1], m / 2, m.astype("f4"), np.array(m)
L.inv(f), L.det(f).round(9), L.solve(f, f[0] + 1), L.cholesky(f), L.svd(f)[1], abs(L.svd(f)[2]), L.eigh(f)[0], np.sort(L.eigvals(f).real), L.qr(f)
L.pinv(f[:2]), L.lstsq(f[:, :2], f[2] + 1), L.matrix_rank(a), L.matrix_power(f, -2), np.array([L.norm(f, o) for o in (None, 1, 2, np.inf, "nuc")])
L.norm(a, axis=1, keepdims=True), L.norm(f[0], 1), np.lib.stride_tricks.sliding_window_view(a, 3, 1)
L.inv(np.ones((2, 2)))
R(0).rand(3).tolist(), R(1).randn(3).tolist(), R(2).normal([0, 10], 2).tolist(), R(3).uniform(-1, 1), R([1, 2]).random(), R(0).randn(20000)[-1]
R(0).randint(10, size=5), R(0).randint(-5, 2**40), R(0).randint(0, 200, 5, "u1"), R(0).randint(2, size=5, dtype=bool), R(0).randint([1, 5], 9)
R(0).choice(5, 3), R(0).choice(9, 4, False), R(0).choice(["a", "b"]), R(0).choice(3, 4, p=[0.1, 0.2, 0.7]), R(0).choice(3, 2, False, [0.1, 0.2, 0.7])
R(0).permutation(6), after("R(1).shuffle(b)"), R(0).binomial(1, 0.3, 6), R(0).binomial(500, 0.6, 300)[-5:], R(0).poisson([2, 50], (99, 2))[-2:]
R(0).exponential(2, 2), R(0).gamma([0.5, 3], size=(9, 2))[-1], R(0).beta([0.5, 2], 0.5), R(0).lognormal(size=2), R(0).multinomial(9, [0.2, 0.3, 0.5], 2)
R(0).dirichlet([1, 2]), R(0).laplace(size=2), R(0).chisquare(3, 2), R(0).multivariate_normal([0, 1], np.eye(2), 2), (np.random.seed(4), np.random.rand())
G(0).random(2).tolist(), G(42).integers(0, 10, 5), G(1).integers(5), G(2).permutation(5), G(3).choice(20, 4, replace=False), G(2**70).uniform(1, 2)
G(0).normal(size=3).tolist(), G(1).standard_normal(30000)[-3:], G(0).random(2, "f4"), G(0).binomial(9, 0.5, 3), G(0).choice([1, 2], 3, p=[0.5, 0.5])
reloaded(np.save, np.load, f.T), reloaded(np.save, np.load, ["a", "bc"]), dict(reloaded(np.savez_compressed, np.load, a, x=1.5))
reloaded(np.savetxt, np.loadtxt, f, header="x y z"), reloaded(np.savetxt, io.BytesIO.read, a, fmt="%d", delimiter=",")
np.loadtxt(["x,y", "1,2", "", "3,4"], delimiter=",", skiprows=1, usecols=1), np.genfromtxt(["1,,x", "4,5,6"], delimiter=",")
np.loadtxt(["1 x"])
np.average(np.uint8([200, 100]), weights=np.uint8([3, 1])), np.average(np.int16([1, 2]), weights=np.float32([1, 2])), a.reshape(6, 2, order="A")
np.tile(m, (2, 1)) * m, np.repeat(m, 2, 0), np.delete(m, 0, 0), np.insert(m, 0, 1, 1), np.sort(-m)
np.testing.assert_allclose(f, f + 1e-9), np.testing.assert_array_equal(v, v), np.testing.assert_equal({"a": [1]}, {"a": [1]})
np.testing.assert_almost_equal(1.0, 1.1)
"""

for case in CASES.strip().splitlines():
    print(">>>", case[:50])
    try:
        print(repr(eval(case)))
    except Exception as error:
        print(
            [
                kind.__name__
                for kind in (AssertionError, IndexError, OverflowError, TypeError, ValueError)
                if isinstance(error, kind)
            ]
        )
