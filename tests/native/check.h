// Assertions for the native tests. Each *_test.c is a program with its own main; the first failure ends it.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// CHECK_THAT(n == 3, "n is %d", n)
#define CHECK_THAT(condition, ...)                            \
  do {                                                        \
    if (!(condition)) {                                       \
      fprintf(stderr, "%s:%d: failed: ", __FILE__, __LINE__); \
      fprintf(stderr, __VA_ARGS__);                           \
      fputc('\n', stderr);                                    \
      _Exit(1); /* A leak report would bury the message. */   \
    }                                                         \
  } while (0)

#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)

#define CHECK_NEAR(actual, expected, tolerance)                                                           \
  do {                                                                                                    \
    double got_ = (actual), wanted_ = (expected);                                                         \
    CHECK_THAT(got_ == wanted_ || fabs(got_ - wanted_) <= (tolerance), "%s is %.17g, not %.17g", #actual, \
               got_, wanted_);                                                                            \
  } while (0)

#define CHECK_TEXT(actual, expected)                                                      \
  do {                                                                                    \
    const char *got_ = (actual), *wanted_ = (expected);                                   \
    CHECK_THAT(strcmp(got_, wanted_) == 0, "%s is\n%s\nnot\n%s", #actual, got_, wanted_); \
  } while (0)
