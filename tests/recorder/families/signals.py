"""tf.signal."""


def cases(r):
    exact, close = r.using(tolerance=1e-10), r.using(tolerance=1e-4)
    for length in [1, 2, 8, 12, 97]:
        exact.op("signal.fft", r.floats([length], "complex128"))
        close.op("signal.ifft", r.floats([2, length], "complex64"))
    for name in ["fft2d", "ifft2d", "fft3d", "ifft3d"]:
        exact.op(f"signal.{name}", r.floats([2, 3, 4], "complex128"))
    for length in [6, 7]:
        close.op("signal.rfft", r.floats([2, length]))
        close.op("signal.rfft2d", r.floats([2, 3, length]))
        close.op("signal.irfft", r.floats([2, 4], "complex64"), [length])
    values = close.using(gradients=False)
    values.op("signal.rfft", r.floats([6], "float64"), [10])
    values.op("signal.rfft", r.floats([6]), [4])
    values.op("signal.rfft3d", r.floats([2, 3, 4]))
    values.op("signal.irfft", r.floats([3], "complex128"), [12])
    values.op("signal.irfft2d", r.floats([3, 4], "complex64"))
    values.op("signal.irfft3d", r.floats([2, 3, 3], "complex64"))
    r.op("signal.fftshift", r.floats([3, 4]))
    r.op("signal.ifftshift", r.floats([3, 5]), axes=1)
    for length in [1, 6, 7]:
        for name in ["hann", "hamming", "kaiser"]:
            close.op(f"signal.{name}_window", length)
    close.op("signal.hann_window", 6, periodic=False)
    close.op("signal.vorbis_window", 6)
    close.op("signal.kaiser_bessel_derived_window", 6)
    r.op("signal.frame", r.floats([2, 9]), 4, 2)
    r.op("signal.frame", r.floats([7, 2]), 3, 2, pad_end=True, pad_value=5, axis=0)
    r.using(gradients=False).op("signal.frame", r.floats([2]), 4, 2)
    r.op("signal.overlap_and_add", r.floats([2, 3, 5]), 2)
    close.op("signal.stft", r.floats([2, 20]), 6, 3)
    close.op("signal.stft", r.floats([20]), 8, 4, fft_length=10, pad_end=True)
    close.op("signal.inverse_stft", r.floats([3, 5], "complex64"), 6, 3)
    eager = close.using(graph=False)
    for kind in [1, 2, 3, 4]:
        eager.op("signal.dct", r.floats([2, 5]), type=kind)
        eager.op("signal.idct", r.floats([6]), type=kind, norm="ortho" if kind > 1 else None)
    eager.op("signal.dct", r.floats([5]), n=7)
    eager.op("signal.mfccs_from_log_mel_spectrograms", r.floats([2, 6]))
    close.op("signal.linear_to_mel_weight_matrix", 4, 17, 16000, 80.0, 7600.0)
    r.refused("signal.fft2d", r.floats([4], "complex64"))
    r.refused("signal.dct", r.floats([4]), type=5)
    r.refused("signal.linear_to_mel_weight_matrix", upper_edge_hertz=5000.0)
