// The float64 functions of libm, borrowed from JavaScript's Math (see host_math.js): their code and tables
// would be a tenth of the download. Hot float32 loops have vector code of their own. Native builds keep libm.
#include <math.h>

#ifdef __EMSCRIPTEN__

#define FROM_HOST(name)         \
  double host_##name(double x); \
  double name(double x) { return host_##name(x); }

FROM_HOST(sin)
FROM_HOST(cos)
FROM_HOST(tan)
FROM_HOST(asin)
FROM_HOST(acos)
FROM_HOST(atan)
FROM_HOST(sinh)
FROM_HOST(cosh)
FROM_HOST(tanh)
FROM_HOST(asinh)
FROM_HOST(acosh)
FROM_HOST(atanh)
FROM_HOST(exp)
FROM_HOST(expm1)
FROM_HOST(log)
FROM_HOST(log1p)

float expf(float x) { return (float)host_exp(x); }

// A remainder is exact in either width. The attribute stops the compiler from narrowing this to a call of
// itself.
__attribute__((no_builtin)) float fmodf(float x, float y) { return (float)fmod(x, y); }

double host_atan2(double y, double x);
double atan2(double y, double x) { return host_atan2(y, x); }

// JavaScript gives NaN where C gives these two 1.
double host_pow(double x, double y);
double pow(double x, double y) { return x == 1 || (x == -1 && isinf(y)) ? 1 : host_pow(x, y); }

#endif
