// The streams that stateful random ops draw from.
#pragma once

#include "kernels/philox.h"
#include "op/op.h"

// The attributes that such an op declares.
#define SEEDS " seed:int=0 seed2:int=0 _epoch:int=0 _once:bool=false"

// Sets `blocks` of the call's stream aside, and gives their start.
bool reserve_stream(const OpCall *call, uint64_t blocks, Philox *from);

// Fills an int32 or int64 tensor from [low, high).
void fill_integers(Tensor *out, Philox from, int64_t low, int64_t high);
