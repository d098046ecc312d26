"""Special functions, histograms, further distributions and sampled losses."""


def cases(r):
    exact = r.using(tolerance=1e-10)
    exact.op("math.erfinv", r.array([0, -0.3, 0.6, 0.999999, 1e-12], "float64"))
    exact.op("math.ndtri", r.array([0.5, 0.3, 0.975, 1e-200], "float64"))
    r.using(gradients=False).op("math.ndtri", r.array([0, 1]))
    r.op("math.erfcinv", r.floats([4], low=0.1, high=1.9))
    for name in ["i0", "i1", "i0e", "i1e"]:
        exact.op(f"math.bessel_{name}", r.array([0, -0.5, 3, 24, -26, 300], "float64"))
    values = exact.using(gradients=False)
    for name in ["igamma", "igammac"]:
        values.op(f"math.{name}", r.floats([4, 1], "float64", 0.1, 30), r.floats([5], "float64", 0, 30))
    values.op("math.betainc", *[r.floats([9], "float64", 0, high) for high in [9, 9, 1]])
    r.op("math.lbeta", r.floats([2, 3], low=0.5, high=4))
    r.op("math.polyval", [r.floats([]), r.floats([]), r.floats([])], r.floats([3]))
    r.using(gradients=False).op("math.zero_fraction", r.ints([9], high=3))
    r.op("histogram_fixed_width", r.floats([40]), [-1.0, 1.5], 5)
    r.op("histogram_fixed_width_bins", r.floats([2, 4]), [-1.0, 1.5], 5)
    for side in ["left", "right"]:
        r.op("searchsorted", r.array([[1, 3, 3, 5, 8], [0, 0, 2, 4, 4]], "int32"), r.ints([2, 8]), side=side)
    r.op("broadcast_dynamic_shape", r.fixed([2, 1]), r.fixed([4, 1, 3]))
    for name in ["is_non_decreasing", "is_strictly_increasing"]:
        r.op(f"math.{name}", r.array([[1, 2], [2, 5]], "int32"))
    r.op("nn.compute_average_loss", r.floats([3, 2]), r.floats([3]))
    r.op("nn.compute_average_loss", r.floats([3]), global_batch_size=8)
    r.op("nn.scale_regularization_loss", r.floats([3]))
    r.op("nn.log_poisson_loss", r.array([0.5, 1, 4]), r.floats([3]), compute_full_loss=True)
    seeded = r.using(seed=7)
    seeded.op("random.gamma", [6], [0.4, 1.0, 3.5], 2.0)
    seeded.op("random.poisson", [6], [0.5, 4.0, 40.0])
    seeded.op("random.log_uniform_candidate_sampler", r.array([[0], [7]], "int64"), 1, 6, True, 12)
    problem = [r.floats([9, 3]), r.floats([9]), r.array([[1, 4], [0, 8]], "int64"), r.floats([2, 3]), 3, 9, 2]
    sampled = [r.fixed([4, 2, 0], "int64"), r.fixed([[0.5, 0.2], [0.9, 0.1]]), r.fixed([0.2, 0.4, 0.9])]
    for name in ["nce_loss", "sampled_softmax_loss"]:
        r.op(f"nn.{name}", *problem, sampled_values=sampled)
        seeded.op(f"nn.{name}", *problem)
