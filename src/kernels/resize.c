#include "kernels/resize.h"

#include "kernels/vector.h"

void bilinear_row(const BilinearRow *row) {
  BilinearRow r = *row;
  COMPACT_FOR (const Sample *x = r.columns; x != r.columns + r.width; x++, r.resized += r.channels) {
    size_t left = x->low * r.channels, right = x->high * r.channels;
    float across = x->weight;
    VECTORISED_FOR (size_t c = 0; c < r.channels; c++) {
      float top = r.top[left + c] + (r.top[right + c] - r.top[left + c]) * across;
      float bottom = r.bottom[left + c] + (r.bottom[right + c] - r.bottom[left + c]) * across;
      r.resized[c] = top + (bottom - top) * r.weight;
    }
  }
}

void bilinear_row_gradient(const BilinearRow *row) {
  BilinearRow r = *row;
  COMPACT_FOR (const Sample *x = r.columns; x != r.columns + r.width; x++, r.resized += r.channels) {
    COMPACT_FOR (int corner = 0; corner < 4; corner++) {
      float *to = (corner & 2 ? r.bottom : r.top) + (corner & 1 ? x->high : x->low) * r.channels;
      float share = (corner & 2 ? r.weight : 1 - r.weight) * (corner & 1 ? x->weight : 1 - x->weight);
      VECTORISED_FOR (size_t c = 0; c < r.channels; c++) to[c] += r.resized[c] * share;
    }
  }
}
