// Every pass in float64, written for size. Items are the whole job.
#include <float.h>

#include "kernels/vector.h"
#include "kernels/window/window.h"

static double *operand(const WindowJob *job, Role role) { return (double *)job->at[role]; }

// The three passes of a convolution have the same terms: each is one of x, w and y times the other two.
static void convolve_pixel(const WindowJob *job, const Quad *taps, size_t lane, size_t pixel) {
  Role result = job->result;
  size_t channels = job->x_step;
  double *y = operand(job, result == Y ? Y : DY) + pixel * job->y_step;
  COMPACT_FOR (size_t tap = 0; tap < window_taps(&job->window); tap++) {
    double *x = (double *)taps[tap].at[lane],
           *filter = operand(job, result == DW ? DW : W) + tap * job->tap_step;
    if (!x) continue;
    if (job->channels == 1 && job->filters == 1) {
      double *to = result == Y ? y : result == DX ? x : filter;
      const double *a = result == DX ? y : x, *b = result == DW ? y : filter;
      VECTORISED_FOR (size_t c = 0; c < channels; c++) to[c] += a[c] * b[c];
      continue;
    }
    COMPACT_FOR (size_t c = 0; c < channels; c++, x++) {
      double *w = filter + c % job->channels * job->y_step;
      COMPACT_FOR (size_t k = c / job->channels * job->filters, end = k + job->filters; k < end; k++) {
        double *to = result == Y ? y + k : result == DX ? x : w + k;
        *to += *(result == DX ? y + k : x) * *(result == DW ? y + k : w + k);
      }
    }
  }
}

// As in TensorFlow, NaN is ignored and no maximum is below the lowest number.
static void pool_pixel(const WindowJob *job, const Quad *taps, size_t lane, size_t pixel) {
  size_t channels = job->x_step;
  double *y = operand(job, Y) + pixel * channels;
  COMPACT_FOR (size_t c = 0; c < channels; c++) y[c] = -DBL_MAX;
  COMPACT_FOR (size_t tap = 0; tap < window_taps(&job->window); tap++) {
    const double *x = (const double *)taps[tap].at[lane];
    if (!x) continue;
    VECTORISED_FOR (size_t c = 0; c < channels; c++) y[c] = y[c] < x[c] ? x[c] : y[c];
  }
}

// The chosen element differs from the maximum as TensorFlow's does, for NaN and -inf.
static void route_pixel(const WindowJob *job, const Quad *taps, size_t lane, size_t pixel) {
  const Quad *end = taps + window_taps(&job->window);
  COMPACT_FOR (; taps != end && !taps->at[lane];) taps++;
  COMPACT_FOR (size_t c = 0; taps != end && c < job->x_step; c++) {
    const double *chosen = (const double *)taps->at[lane];
    COMPACT_FOR (const Quad *tap = taps + 1; tap != end; tap++) {
      const double *x = (const double *)tap->at[lane];
      if (x) chosen = x[c] > chosen[c] ? x : chosen;
    }
    double *dx = operand(job, DX) + (chosen - operand(job, X)) + c,
           *dy = operand(job, DY) + pixel * job->y_step + c;
    *(job->result == DX ? dx : dy) += *(job->result == DX ? dy : dx);
  }
}

static void run(WindowJob *job, size_t first, size_t end, const Workspace *space) {
  size_t pixels = job->batch * window_pixels(&job->window);
  COMPACT_FOR (size_t p = 0; first < end && p < pixels; p++) {
    if (p % 4 == 0)
      window_locate(space->taps, &job->window, job->at[job->at[X] ? X : DX], 2 * job->x_step, NULL, p,
                    pixels);
    (!job->is_max_pool  ? convolve_pixel
     : job->result == Y ? pool_pixel
                        : route_pixel)(job, space->taps, p % 4, p);
  }
}

WindowTask plain_task(const WindowJob *job) { return (WindowTask){run, 1, window_taps(&job->window)}; }
