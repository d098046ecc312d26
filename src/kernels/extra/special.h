// Special functions of statistics and signal processing, in float64. Outside their domains they give NaN.
#pragma once

// The x below which the standard normal distribution has probability p.
double normal_quantile(double p);
double inverse_erf(double y);
// The modified Bessel function I of order 0 or 1, times exp(-|x|).
double scaled_bessel(int order, double x);
// The regularised incomplete gamma function, up to x or from x on.
double lower_gamma(double a, double x);
double upper_gamma(double a, double x);
// The regularised incomplete beta function.
double incomplete_beta(double a, double b, double x);
