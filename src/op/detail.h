// What tells apart the ops that share a function. A descriptor sets one field, by name.
#pragma once

#include "kernels/elementwise.h"
#include "kernels/fold.h"
#include "kernels/scatter.h"
#include "tensor/tensor.h"

typedef struct OpCall OpCall;

// Gives each output `y[i]` a value, from the inputs `x`.
typedef void Formula(const OpCall *call, Tensor *const *x, Tensor **y);

typedef enum {
  ROUTE_NONE,
  ROUTE_PASS,
  ROUTE_SWITCH,
  ROUTE_MERGE,
  ROUTE_ENTER,
  ROUTE_EXIT,
  ROUTE_NEXT,
  ROUTE_TRIGGER
} Route;

typedef enum {
  PROBLEM_DETERMINANT,
  PROBLEM_INVERSE,
  PROBLEM_SOLVE,
  PROBLEM_TRIANGULAR_SOLVE,
  PROBLEM_CHOLESKY
} MatrixProblem;

// A struct that is only named here is defined beside the ops that use it.
typedef union {
  const Loops *loops;                   // every op with OP_ELEMENTWISE, and LeakyRelu
  Formula *formula;                     // every op whose `run` is run_formula
  Route route;                          // every op with OP_ROUTES
  Fold fold;                            // reductions, scans, segments, ArgMax and ArgMin
  ScatterMode scatter;                  // the scatters
  MatrixProblem problem;                // determinants, inverses and linear systems
  const struct MatmulSpelling *matmul;  // MatMul and its batched forms
  const struct WindowOp *window;        // convolution and pooling
  const struct UpdateLayout *update;    // the optimizers' updates
  const struct Flow *flow;              // calls, If and While
  const char *combining_op;  // AssignAdd and AssignSub: the op that combines the variable with the value
  struct {
    bool bilinear;
    bool sized_by_image;  // input 1 is an image of the wanted size, and not the size itself
  } resize;
  bool axis_first;         // Concat and Split
  bool from_space;         // SpaceToDepth and SpaceToBatchND
  bool to_upper;           // StringUpper
  bool truncated;          // TruncatedNormal
  bool counts_rows_apart;  // DenseBincount
} OpDetail;
