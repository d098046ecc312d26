from keras import constraints, initializers, layers, regularizers

ACTIVATIONS = """celu elu exponential gelu hard_shrink hard_sigmoid hard_silu hard_tanh leaky_relu linear
    log_sigmoid log_softmax mish relu relu6 selu sigmoid silu soft_shrink softmax softplus softsign sparse_plus
    sparse_sigmoid squareplus tanh tanh_shrink""".split()
SEEDED = """GlorotNormal GlorotUniform HeNormal HeUniform LecunNormal LecunUniform RandomNormal RandomUniform
    TruncatedNormal""".split()


def cases(r):
    for name in ACTIVATIONS:
        r.layer(layers.Activation(name), r.floats([2, 4], low=-3.5, high=3.5))
    # Keras's symbolic shape is wrong for this one, which halves an axis.
    r.using(symbolic=False).layer(layers.Activation("glu"), r.floats([2, 4]))

    for seed, name in enumerate(SEEDED):
        r.call(getattr(initializers, name)(seed=seed), [2, 3, 2])
    r.call(initializers.VarianceScaling(2.0, "fan_out", "untruncated_normal", seed=1), [5])
    r.using(tolerance=1e-6).call(initializers.GlorotUniform(seed=1), [2, 2], "float64")
    for shape in [[2, 5], [2, 2, 3], [3, 3]]:
        r.call(initializers.Orthogonal(2.0, seed=1), shape)
    for fixed in [initializers.Zeros(), initializers.Ones(), initializers.Constant(0.5)]:
        r.call(fixed, [2, 3])

    penalties = [regularizers.L1(), regularizers.L2(0.5), regularizers.L1L2(0.1, 0.2), regularizers.L1L2()]
    penalties += [regularizers.OrthogonalRegularizer(), regularizers.OrthogonalRegularizer(0.5, "columns")]
    limits = [constraints.MaxNorm(), constraints.MinMaxNorm(1, 2, 0.5, [0, 1])]
    for part in [*penalties, *limits, constraints.NonNeg(), constraints.UnitNorm(1)]:
        r.call(part, r.floats([3, 4]))
