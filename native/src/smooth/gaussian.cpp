#include "smooth/gaussian.h"

#include <algorithm>
#include <numeric>

#include "matrices/symmetric.h"

namespace barrow {

Gaussian Gaussian::read(const double* fields, const std::vector<double>& centre, double sigma) {
  const size_t size = centre.size();
  Gaussian gaussian{fields[0], {}, std::vector<double>(size * size), std::vector<double>(size)};
  findEigenvectors(static_cast<int>(size), fields + 1 + size, gaussian.axes.data(),
                   gaussian.variances.data());
  for (size_t axis = 0; axis < size; ++axis) {
    gaussian.mean.push_back((fields[1 + axis] - centre[axis]) / sigma);
    gaussian.variances[axis] = std::max(0.0, gaussian.variances[axis]) / sigma / sigma;
  }
  return gaussian;
}

void Gaussian::align(const double* point, double* aligned) const {
  const size_t size = mean.size();
  for (size_t k = 0; k < size; ++k) {
    aligned[k] = 0;
    for (size_t i = 0; i < size; ++i) aligned[k] += axes[k * size + i] * (point[i] - mean[i]);
  }
}

double Gaussian::logDensity(const double* point) const {
  thread_local std::vector<double> aligned;
  aligned.resize(mean.size());
  align(point, aligned.data());
  double total = 0;
  for (size_t k = 0; k < mean.size(); ++k) {
    total -= (aligned[k] * aligned[k] / (1 + variances[k]) + std::log1p(variances[k])) / 2;
  }
  return total;
}

void Gaussian::addDraw(const double* noise, double* point) const {
  const size_t size = mean.size();
  for (size_t k = 0; k < size; ++k) {
    const double length = noise[k] * std::sqrt(variances[k]);
    for (size_t i = 0; i < size; ++i) point[i] += axes[k * size + i] * length;
    point[k] += mean[k];
  }
}

double Gaussian::varianceAlong(const double* direction) const {
  const size_t size = mean.size();
  double variance = 0;
  for (size_t k = 0; k < size; ++k) {
    const double part = std::inner_product(direction, direction + size, &axes[k * size], 0.0);
    variance += variances[k] * part * part;
  }
  return variance;
}

double Gaussian::totalVariance() const {
  return std::accumulate(variances.begin(), variances.end(), 0.0);
}

}  // namespace barrow
