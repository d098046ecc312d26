"""Every function of the subset, under the module that defines it. A module is loaded when one is first used."""

_TOPICS = {
    "_dtypes": "can_cast dtype promote_types",
    "_array": "ndarray",
    "_convert": "array asanyarray asarray ascontiguousarray broadcast_to copy frombuffer",
    "_ufunc": "result_type ufunc",
    "_elementwise": """absolute add arccos arccosh arcsin arcsinh arctan arctan2 arctanh bitwise_and bitwise_or
        bitwise_xor cbrt ceil conjugate copysign cos cosh deg2rad divide divmod equal exp exp2 expm1 fabs float_power
        floor floor_divide fmax fmin fmod gcd greater greater_equal heaviside hypot invert isfinite isinf isnan lcm
        left_shift less less_equal log log10 log1p log2 logaddexp logical_and logical_not logical_or logical_xor
        maximum minimum multiply negative not_equal positive power rad2deg reciprocal remainder right_shift rint sign
        signbit sin sinh sqrt square subtract tan tanh trunc where""",
    "_reductions": "all any argmax argmin count_nonzero cumprod cumsum max mean min prod ptp std sum var",
    "_printing": "array2string array_repr array_str get_printoptions printoptions set_printoptions",
    "_creation": """arange diag empty empty_like eye fromfunction fromiter full full_like geomspace identity indices
        linspace logspace meshgrid ones ones_like tri tril triu vander zeros zeros_like""",
    "_shaping": """atleast_1d atleast_2d atleast_3d broadcast_arrays broadcast_shapes diagonal expand_dims flip fliplr
        flipud imag matrix_transpose moveaxis ndim ravel real reshape rollaxis rot90 shape size squeeze swapaxes
        transpose""",
    "_joining": """append array_split column_stack concatenate delete dsplit dstack hsplit hstack insert pad repeat
        resize roll split stack tile vsplit vstack""",
    "_picking": """argwhere choose compress copyto diag_indices extract fill_diagonal flatiter flatnonzero ix_
        ndenumerate ndindex nonzero put put_along_axis ravel_multi_index select take take_along_axis tril_indices
        triu_indices unravel_index""",
    "_sorting": """argpartition argsort digitize intersect1d isin lexsort partition searchsorted setdiff1d setxor1d sort
        union1d unique""",
    "_statistics": """average bincount corrcoef cov histogram histogram_bin_edges median nanargmax nanargmin nancumsum
        nanmax nanmean nanmedian nanmin nanprod nanstd nansum nanvar percentile quantile""",
    "_products": "convolve correlate cross dot einsum inner kron matmul outer tensordot trace vdot",
    "_mathematics": """allclose angle array_equal clip diff gradient interp isclose isneginf isposinf nan_to_num poly1d
        polyfit polyval round sinc trapezoid""",
    "_mapping": "apply_along_axis vectorize",
    "_brackets": "c_ mgrid ogrid r_ s_",
    "_questions": """_flags errstate finfo iinfo iscomplex iscomplexobj isreal isrealobj isscalar issubdtype iterable
        seterr shares_memory""",
    "_matrix": "asmatrix matrix",
    "_binary_files": "_tofile fromfile load save savez savez_compressed",
    "_text_files": "fromstring genfromtxt loadtxt savetxt",
}
MODULE_OF = {name: module for module, names in _TOPICS.items() for name in names.split()}

SUBMODULES = "exceptions fft lib linalg random testing _digits _indexing _printing".split()


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


ALIASES = _pairs("""abs=absolute acos=arccos amax=max amin=min around=round asin=arcsin atan=arctan atan2=arctan2
    bitwise_not=invert bool_=bool byte=int8 cdouble=complex128 concat=concatenate conj=conjugate csingle=complex64
    degrees=rad2deg double=float64 fix=trunc half=float16 int_=int64 intc=int32 intp=int64 long=int64 longlong=int64
    mod=remainder permute_dims=transpose pow=power radians=deg2rad short=int16 single=float32 true_divide=divide
    ubyte=uint8 uint=uint64 uintc=uint32 uintp=uint64 ushort=uint16""")

LEGACY_ALIASES = _pairs("""Inf=inf Infinity=inf NAN=nan NaN=nan PINF=inf alltrue=all bool8=bool complex_=complex128
    cumproduct=cumprod float_=float64 in1d=isin infty=inf mat=asmatrix product=prod round_=round row_stack=vstack
    sometrue=any string_=bytes_ trapz=trapezoid unicode_=str_""")
"""What NumPy 2 removed."""
