// Python's subscripts, as StridedSlice and its kin take them.
#pragma once

#include "op/op.h"
#include "ops/array/window.h"

#define STRIDED_SLICE_ATTRS                                                                    \
  "T:any Index:index begin_mask:int=0 end_mask:int=0 ellipsis_mask:int=0 new_axis_mask:int=0 " \
  "shrink_axis_mask:int=0"

// What inputs 1 to 3 and the masks cut from a tensor of shape `input`, and its shape, as far as they are
// known.
bool slice_strided(const OpCall *call, const Shape *input, Window *window, Shape *shape);
