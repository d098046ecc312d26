// The gradients of the decompositions. They need to know no sizes.
#pragma once

#include "op/gradient.h"

void qr_gradient(Gradient *g);
void svd_gradient(Gradient *g);
void eigh_gradient(Gradient *g);
