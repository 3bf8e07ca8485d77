// One Gaussian of a mixture, in units of σ and before smoothing.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

namespace barrow {

struct Gaussian {
  double weight;
  std::vector<double> mean;
  // The covariance's unit eigenvectors one after another, and its eigenvalues.
  std::vector<double> axes;
  std::vector<double> variances;

  // Reads a weight, a mean and a covariance as the flat API lays them out.
  static Gaussian read(const double* fields, const std::vector<double>& centre, double sigma);

  // The coordinates of a point from the mean, along the axes.
  void align(const double* point, double* aligned) const;

  // After smoothing, and without the factor (2π)^(-d/2).
  double logDensity(const double* point) const;

  // Adds the mean and the spread that standard normal `noise` gives.
  void addDraw(const double* noise, double* point) const;

  double varianceAlong(const double* direction) const;
  double totalVariance() const;
};

inline double normalCdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

inline double normalDensity(double z) {
  return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

// out[k] = He_k(z) φ(z), which is the k-th derivative of φ times (-1)^k.
inline void hermiteFunctions(double z, int count, double* out) {
  double before = 0;
  double now = normalDensity(z);
  for (int k = 0; k < count; ++k) {
    out[k] = now;
    now = z * now - k * before;
    before = out[k];
  }
}

}  // namespace barrow
