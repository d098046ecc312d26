// The shapes of 3-D convolution and pooling.
#pragma once

#include "op/infer.h"

enum { BATCH, DEPTH, HEIGHT, WIDTH, CHANNELS, RANK };

// One op's geometry, with channels last whatever its data_format.
typedef struct {
  Shape x, y, filter;
  int64_t taps[RANK], strides[RANK], dilations[RANK];
} VolumeGeometry;

static inline bool is_convolution(const OpCall *call) { return call->op->name[0] == 'C'; }
static inline bool is_channels_first(const OpCall *call) { return attr_is(call, "data_format", "NCDHW"); }

// How many elements a window spans along an axis.
static inline int64_t window_reach(const VolumeGeometry *g, int axis) {
  return (g->taps[axis] - 1) * g->dilations[axis] + 1;
}

// Checks the call as it reads it. In a graph, sizes may be UNKNOWN.
bool read_volume_geometry(const OpCall *call, VolumeGeometry *g);

// Inference for an op whose result has the shape of the output, of the input, or of the filter.
bool infer_volume_forward(OpCall *call);
bool infer_volume_to_input(OpCall *call);
bool infer_volume_to_filter(OpCall *call);
