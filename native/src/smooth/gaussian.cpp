#include "smooth/gaussian.h"

#include <Eigen/Eigenvalues>
#include <numeric>

#include "barrow/smooth.h"
#include "runtime/error.h"

namespace barrow {
namespace {

Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> decompose(const double* matrix, Eigen::Index size) {
  const Eigen::MatrixXd copy = Eigen::Map<const Eigen::MatrixXd>(matrix, size, size);
  return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(copy);
}

}  // namespace

Gaussian Gaussian::read(const double* fields, const std::vector<double>& centre, double sigma) {
  const auto dimension = std::ssize(centre);
  const auto solver = decompose(fields + 1 + dimension, dimension);
  const double* axes = solver.eigenvectors().data();
  Gaussian gaussian{fields[0], {}, {axes, axes + dimension * dimension}};
  for (int axis = 0; axis < dimension; ++axis) {
    gaussian.mean.push_back((fields[1 + axis] - centre[axis]) / sigma);
    gaussian.variances.push_back(std::max(0.0, solver.eigenvalues()[axis]) / sigma / sigma);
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

int findLeastEigenvalue(int dimension, const double* matrix, double* share, char* message) {
  return guarded(message, [&] {
    const auto solver = decompose(matrix, dimension);
    const double least = solver.eigenvalues()[0];
    const double largest = std::max(-least, solver.eigenvalues()[dimension - 1]);
    *share = largest > 0 ? least / largest : 0;
  });
}

}  // namespace barrow
