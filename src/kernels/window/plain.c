// Every pass in float64, written for size. Items are the whole job.
#include <float.h>

#include "kernels/vector.h"
#include "kernels/window/window.h"

static double *operand(const WindowJob *job, Role role) { return (double *)job->at[role]; }

// The three passes of a convolution have the same terms: each is one of x, w and y times the other two.
static void convolve_pixel(const WindowJob *job, const Quad *taps, size_t pixel) {
  Role result = job->result;
  double *y = operand(job, result == Y ? Y : DY) + pixel * job->y_step;
  COMPACT_FOR (size_t tap = 0; tap < window_taps(&job->window); tap++) {
    double *x = (double *)taps[tap].at[0],
           *filter = operand(job, result == DW ? DW : W) + tap * job->tap_step;
    COMPACT_FOR (size_t c = 0; x && c < job->x_step; c++, x++) {
      double *w = filter + c % job->channels * job->y_step;
      COMPACT_FOR (size_t k = c / job->channels * job->filters, end = k + job->filters; k < end; k++) {
        double *to = result == Y ? y + k : result == DX ? x : w + k;
        *to += *(result == DX ? y + k : x) * *(result == DW ? y + k : w + k);
      }
    }
  }
}

static void pool_pixel(const WindowJob *job, const Quad *taps, size_t pixel) {
  COMPACT_FOR (size_t c = 0, out = pixel * job->y_step; c < job->x_step; c++, out++) {
    const double *chosen = NULL;
    double best = -DBL_MAX;  // differs from the chosen element as TensorFlow's does, for NaN and -inf
    COMPACT_FOR (size_t tap = 0; tap < window_taps(&job->window); tap++) {
      const double *x = (const double *)taps[tap].at[0];
      if (x && (!chosen || x[c] > *chosen)) chosen = x + c;
      if (x && x[c] > best) best = x[c];
    }
    if (job->result == Y) {
      operand(job, Y)[out] = best;
    } else if (chosen) {
      double *dx = operand(job, DX) + (chosen - operand(job, X)), *dy = operand(job, DY) + out;
      *(job->result == DX ? dx : dy) += *(job->result == DX ? dy : dx);
    }
  }
}

static void run(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  COMPACT_FOR (size_t p = 0; first < end && p < job->batch * window_pixels(&job->window); p++) {
    window_locate(space->taps, &job->window, job->at[job->at[X] ? X : DX], 2 * job->x_step, NULL, p, p + 1);
    (job->is_max_pool ? pool_pixel : convolve_pixel)(job, space->taps, p);
  }
}

WindowTask plain_task(const WindowJob *job) { return (WindowTask){run, 1, window_taps(&job->window)}; }
