// What the sparse ops share. A sparse tensor arrives as three inputs in a row: a matrix of indices with a row
// for each entry, a vector of values, and the dense shape.
#pragma once

#include "op/gradient.h"
#include "op/infer.h"

// Checks that the three inputs from `first` fit together. `extent` gets the shape of the indices.
bool require_sparse(const OpCall *call, int first, Shape *extent);

// Refuses an index outside the dense shape. `indices` has a row for each of `count` entries.
bool check_indices(const Tensor *indices, size_t count, const Tensor *dense_shape);
// The same, along the first `axes` axes only.
bool check_leading_indices(const Tensor *indices, size_t count, const Tensor *dense_shape, size_t axes);

// Which axes a reduction (inputs: a sparse tensor, then axes) sums over, as a bit each.
bool summed_axes(const OpCall *call, uint32_t *mask);
// For a reduction's gradient: an int64 vector with 0 for each summed axis and 1 for each other.
Tensor *kept_axes(const Gradient *g);
